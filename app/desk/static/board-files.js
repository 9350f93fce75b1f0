// A position as an ordinary situation: in a file, or in a link.

import { button, h } from "./dom.js";
import { download, share } from "./sharing.js";

export function fileTools(page) {
  const { position, parts: { report } } = page;
  const save = () => download("position.yaml", position.read.text, "text/yaml");
  const open = async () => {
    const text = textOf(new Uint8Array(await chooser.files[0].arrayBuffer()));
    chooser.value = "";
    await page.report(position.change(() => ({ text })));
    page.view.frame(position.read.counters.map((each) => each.hex));
  };
  const link = () => share(report, location.href, "It holds the whole situation, and opens on any desk that serves this book.");
  const chooser = h("input", { type: "file", accept: ".yaml,.yml,.json", hidden: true, onchange: open });
  return h("div.board-files", button("Open a file", () => chooser.click()), chooser, button("Save", save), button("Copy link", link));
}

/** In the encodings that the command line reads. */
function textOf(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
