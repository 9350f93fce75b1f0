// Handing something to the user: a file to save, or a link to pass on.

import { fill, h } from "./dom.js";

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The link also shows in `element`, since a browser may refuse the clipboard. */
export async function share(element, link, caution) {
  const input = h("input", { type: "text", readonly: true, value: link, "aria-label": "Link" });
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  fill(element, h("div.sharing", input, h("p.aside", { role: "status" }, isCopied && "Copied. ", caution)));
  input.select();
}
