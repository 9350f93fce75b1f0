// What is printed on the map. `scale` is the pixels to a hex's side, and decides how much detail is worth drawing.

import { FONT, mixed, outline, outlines, rim, stroke, symbol, theme, wash, write } from "./board-shapes.js";

const TEXTURED = 9, NUMBERED = 21;
const LINES = { thin: [0.06], thick: [0.15], dashed: [0.07, [0.14, 0.19]], wavy: [0.13], arrow: [0.09] };

const isWet = (place) => Boolean(place.surface) && !place.size;

export function paintTerrain(pen, chart, places, scale) {
  const look = theme(), hexes = places.filter((place) => !place.size), dry = hexes.filter((place) => !isWet(place));
  const paint = (group, colourOf) => {
    for (const place of group) {
      pen.fillStyle = colourOf(place) ? look.ground(colourOf(place)) : look.blank;
      pen.beginPath();
      outline(pen, place, -0.6 / scale).fill(); // a little over, or seams show
    }
  };
  paint(hexes.filter(isWet), (place) => (place.surface === "islet" ? chart.water : place.colour));
  const shore = rim(dry.filter((place) => place.colour), (other) => !other || !isWet(other));
  const islets = hexes.filter((place) => place.surface === "islet").map((place) => [place, islet(place)]);
  for (const [, path] of islets) shore.addPath(path);
  for (const width of [0.75, 0.36]) stroke(pen, shore, look.shallows, width);
  paint(dry, (place) => place.colour);
  for (const [place, path] of islets) wash(pen, path, place.colour ? look.ground(place.colour) : look.blank);
  for (const place of scale >= TEXTURED ? hexes : []) if (place.texture) paintTexture(pen, place);
  pen.globalAlpha = Math.min(1, scale / 16);
  stroke(pen, outlines(hexes), look.grid, 0.6 / scale);
  pen.globalAlpha = 1;
  stroke(pen, shore, look.shore, Math.max(0.04, 0.9 / scale));
  for (const box of places.filter((place) => place.size)) paintBox(pen, chart, box, scale);
}

export function paintTexture(pen, { texture, colour = "#cccccc", surface, x, y }) {
  symbol(pen, texture, x, y, surface ? 0.55 : 0.95, mixed(theme().ground(colour), theme().ink, 0.22), { weight: 1.1 });
}

/** A different coast for each, but always the same one. */
function islet({ x, y }) {
  const path = new Path2D(), seed = x * 12.9 + y * 7.3;
  for (let at = 0; at <= 24; at++) {
    const angle = (at * Math.PI) / 12, radius = 0.52 + 0.08 * Math.sin(2 * angle + seed) + 0.05 * Math.sin(3 * angle + 2 * seed) + 0.025 * Math.sin(5 * angle - seed);
    path.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  return path;
}

function paintBox(pen, chart, box, scale) {
  const look = theme(), path = outlines([box]);
  wash(pen, path, box.colour ? look.ground(box.colour) : look.blank);
  stroke(pen, path, look.ink, Math.max(0.05, 1 / scale), box.links ? [] : [0.15, 0.2]);
  if (box.links) stroke(pen, outlines([box], 0.14), look.grid, 1 / scale);
  const size = Math.min(box.size[1] / 3.4, Math.max(0.45, 11 / scale));
  write(pen, box.names[0] ?? box.hex, box.x, box.y - box.size[1] / 2 + 0.25 + size / 2, size, look.ink, { widest: box.size[0] - 0.5 });
}

export function paintControl(pen, chart, control, isShown) {
  for (const { colour, hexes } of control) {
    const held = new Set(chart.all(hexes)), places = [...held].filter(isShown), path = new Path2D();
    for (const place of places) place.surface === "islet" && !place.size ? path.addPath(islet(place)) : outline(path, place);
    wash(pen, path, colour, 0.07);
    pen.save();
    pen.clip(path);
    pen.globalAlpha = 0.6;
    stroke(pen, rim(places.filter((place) => place.size || !place.surface), (other) => held.has(other) && !other.surface), colour, 0.3);
    for (const place of places.filter((each) => each.surface === "islet" && !each.size)) stroke(pen, islet(place), colour, 0.26);
    pen.restore();
  }
}

export function paintHexsides(pen, chart, isShown) {
  for (const style of chart.data.hexsides) {
    const sides = style.sides.map(([one, other, isMutual]) => [chart.byHex.get(one), chart.byHex.get(other), isMutual]);
    paintLine(pen, style, sides.filter(([one, other]) => one && other && !one.size && !other.size && isShown(one)));
  }
}

export function paintLine(pen, { line, colour = "#444444" }, sides) {
  const path = new Path2D();
  for (const [one, other, isMutual] of sides) {
    const length = Math.hypot(other.x - one.x, other.y - one.y), [dx, dy] = [(other.x - one.x) / length, (other.y - one.y) / length];
    const at = (over, along) => [(one.x + other.x) / 2 + over * dx - along * dy, (one.y + other.y) / 2 + over * dy + along * dx];
    const through = (...points) => points.forEach((point, index) => path[index ? "lineTo" : "moveTo"](...at(...point)));
    if (line === "arrow") {
      through([-0.4, 0], [0.4, 0]);
      for (const end of isMutual ? [1, -1] : [1]) through([0.2 * end, -0.17], [0.4 * end, 0], [0.2 * end, 0.17]);
    } else if (line === "wavy") {
      through([0, -0.5]);
      path.bezierCurveTo(...at(0.3, -0.15), ...at(-0.3, 0.15), ...at(0, 0.5));
    } else through([0, -0.5], [0, 0.5]);
  }
  stroke(pen, path, theme().line(colour), ...LINES[line]);
}

export function paintSymbols(pen, places, scale) {
  const look = theme();
  for (const place of places) {
    if (scale >= NUMBERED && !place.size) write(pen, place.hex, place.x, place.y - 0.58, Math.min(0.34, Math.max(0.22, 8.5 / scale)), `${look.ink}99`, { weight: 400, widest: 1.1 });
    const { symbols } = place, size = symbols.length > 2 ? 0.42 : 0.52, half = Math.ceil(symbols.length / 2);
    const rows = symbols.length > 3 ? [symbols.slice(0, half), symbols.slice(half)] : [symbols];
    rows.forEach((row, down) => {
      const y = place.y + (place.size ? 0.35 : 0) + (down - (rows.length - 1) / 2) * size;
      row.forEach((style, at) => paintSymbol(pen, style, place.x + (at - (row.length - 1) / 2) * size * 1.05, y, size));
    });
  }
}

export const paintSymbol = (pen, style, x, y, size) =>
  symbol(pen, style.symbol, x, y, size, style.ink ? theme().line(style.ink) : theme().ink, { halo: `${theme().halo}b0` });

/** Where names would overlap, the place with more symbols keeps its own. */
export function paintNames(pen, chart, isShown, scale) {
  const look = theme(), size = Math.max(0.32, (scale < 14 ? 9.5 : 11) / scale), taken = [];
  const named = chart.places.filter((place) => place.names.length && !place.size && (scale >= 12 || place.symbols.length > (scale < 6)));
  pen.font = `600 20px ${FONT}`;
  for (const place of named.sort((one, other) => other.symbols.length - one.symbols.length)) {
    const width = (pen.measureText(place.names[0]).width * size) / 20 + 0.2, y = place.y + 0.58 + size / 2;
    if (taken.some((other) => Math.abs(other.y - y) < size * 1.1 && Math.abs(other.x - place.x) < (other.width + width) / 2)) continue;
    taken.push({ x: place.x, y, width });
    if (isShown(place)) write(pen, place.names[0], place.x, y, size, look.ink, { halo: `${look.halo}d0` });
  }
}
