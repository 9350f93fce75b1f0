// The map in words: what its colours and an answer's marks mean, and what stands in a place.

import { placeName } from "./board-chart.js";
import { faceOf } from "./board-counters.js";
import { paintLine, paintSymbol, paintTexture } from "./board-ground.js";
import { paintRing, paintRoute, shadesOf } from "./board-marks.js";
import { outlines, stroke, theme, thumbnail, wash } from "./board-shapes.js";
import { button, capitalized, h, spaced } from "./dom.js";

const MOST_NAMED = 40;
const TILE = { x: 0, y: 0, size: [1.6, 1.6] };

const swatch = (draw) => thumbnail(20, 1.9, draw);
const patch = (colour, alpha) => swatch((pen) => wash(pen, outlines([TILE]), colour, alpha));

/** Only what this map has. */
export function mapKey({ chart: { data }, scene }) {
  const used = new Set(data.places.flatMap((place) => place.styles));
  const ground = (style) => (pen) => {
    if (style.colour) wash(pen, outlines([TILE]), theme().ground(style.colour));
    if (style.colour) stroke(pen, outlines([TILE]), theme().grid, 0.08);
    if (style.texture) paintTexture(pen, { ...style, ...TILE });
    if (style.symbol) paintSymbol(pen, style, 0, 0, 1.4);
  };
  const line = (style) => (pen) => {
    pen.scale(1.6, 1.6);
    paintLine(pen, style, [[{ x: -1, y: -1 }, { x: 1, y: 1 }, true]]);
  };
  return h(
    "ul.board-key",
    data.styles.map((style, at) => used.has(at) && (style.colour || style.symbol || style.texture) && h("li", swatch(ground(style)), spaced(style.label))),
    data.hexsides.map((style) => style.sides.length > 0 && h("li", swatch(line(style)), spaced(style.label))),
    scene.control.map(({ holder, colour }) => h("li", patch(colour, 0.6), `held by ${spaced(holder)}`)),
  );
}

/** Each mark with its hexes, for those who cannot see the map too. */
export function marksKey(view, marks) {
  const name = (hex) => view.chart.nameOf(hex);
  const line = (picture, label, hexes, joint, texts = hexes.map(name)) =>
    h("li", picture, h("span", button(capitalized(label), () => view.frame(hexes), { class: "quiet", title: "Show on the map" }), " ", hexes.length > MOST_NAMED ? `${hexes.length} hexes` : texts.join(joint)));
  const lines = (mark) => {
    const { form, label, hexes, values } = mark;
    if (form === "route" || form === "broken") return line(swatch((pen) => paintRoute(pen, [{ x: -0.8, y: 0 }, { x: 1.4, y: 0 }], form, 11)), label, hexes, " → ");
    if (form === "zone") return line(patch(theme().zone, 0.45), label, hexes, ", ");
    if (form !== "shade") return line(swatch((pen) => paintRing(pen, [TILE], form, 11)), label, hexes, ", ");
    const shades = shadesOf(mark), groups = Map.groupBy(hexes.keys(), (at) => values[at].word ?? label);
    return [...groups].map(([word, places]) =>
      line(patch(shades[places[0]][0], 0.6), word, places.map((at) => hexes[at]), ", ", places.map((at) => name(hexes[at]) + (values[at].text ? ` (${values[at].text})` : ""))));
  };
  return marks.length > 0 && h("ul.board-marks", { "aria-label": "On the map" }, marks.map(lines));
}

export function placeHeading(place) {
  const links = Object.entries(place.links ?? {}).map(([hex, length]) => `${hex} (${length})`);
  return [
    h("h2", placeName(place)),
    h("p.aside", capitalized(spaced(place.about)) || "The map says nothing of this place.", links.length > 0 && `. Leads to ${links.join(", ")}.`),
  ];
}

export function stackList(view, hex, onpick) {
  const stack = view.stackAt(hex);
  const item = (counter, at) => {
    const label = `${counter.count > 1 ? `${counter.count} × ` : ""}${spaced(counter.label)}`;
    return button([faceOf(counter.face), counter.count > 1 && !counter.tallied && h("span", `×${counter.count}`)], () => onpick(counter), { id: `stack-${at}`, "aria-label": label, title: label, "aria-pressed": String(counter === view.scene.chosen) });
  };
  return stack.length > 0 && h("div.board-stack", { role: "group", "aria-label": "Stack" }, stack.map(item));
}
