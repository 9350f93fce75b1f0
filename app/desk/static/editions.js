// Choosing the layers of an edition.

import { h, refill, select, tick } from "./dom.js";

let optional = new Set();

export function learnLayers(book) {
  optional = new Set(book.available.filter((layer) => !layer.fixed).map((layer) => layer.name));
}

/** Without the scratch pad and the layers from --with, which the desk adds by itself. */
export const chosenLayers = (layers) => layers.filter((written) => optional.has(written.split("@")[0]));

export const editionPath = (layers) => encodeURIComponent(chosenLayers(layers).join(",") || "printed");

export const editionName = (layers) => layers.map((name) => name.replace("@", " up to ")).join(" + ") || "as printed";

/** `layers` are written as for --layers. Those that the desk was started `--with` cannot be left out. */
export function layerPicker(label, book, layers, onchange) {
  const chosen = new Map(layers.map((written) => [written.split("@")[0], written.split("@")[1] ?? ""]));
  const element = h("div.layers", { role: "group", "aria-label": label });
  const set = (name, date) => {
    if (date === null) chosen.delete(name);
    else chosen.set(name, date);
    draw();
    const own = book.available.filter((layer) => chosen.has(layer.name) && !layer.fixed);
    onchange(own.map((layer) => [layer.name, chosen.get(layer.name)].filter(Boolean).join("@")));
  };
  const control = ({ name, title, fixed, dates }) => {
    const id = `${label}:${name}`, until = chosen.get(name);
    const moments = [...new Set([...dates.slice(0, -1), until])].filter(Boolean).map((date) => [date, `up to ${date}`]);
    return h(
      "span.layer",
      { title },
      tick(name.replace(/[_-]/g, " "), fixed || chosen.has(name), (checked) => set(name, checked ? "" : null), { id, disabled: fixed }),
      chosen.has(name) && moments.length > 0 && select([["", "all"], ...moments], until, (date) => set(name, date), { id: `${id}:date`, "aria-label": `${name} up to` }),
    );
  };
  const draw = () => refill(element, h("span.name", label), h("span", "printed rules"), book.available.filter((layer) => !layer.scratch).map(control));
  draw();
  return element;
}
