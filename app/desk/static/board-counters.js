// Counters, and the piles that they make in a place.

import { inkOn, mixed, stroke, symbol, theme, thumbnail, wash, write } from "./board-shapes.js";

const MOST_UNDER = 3, MOST_SPRITES = 600;
const LAYOUTS = [
  [1.12, [0, -0.04]],
  [0.8, [-0.42, -0.02], [0.42, -0.02]],
  [0.7, [0, -0.46], [-0.39, 0.26], [0.39, 0.26]],
  [0.66, [-0.36, -0.42], [0.36, -0.42], [-0.36, 0.27], [0.36, 0.27]],
];
const sprites = new Map();

/** Equal for the same counters, however the order of their fields. */
export const keyOf = (counter) => counter && JSON.stringify([counter.fact, Object.entries(counter.value).sort()]);

/** One pile for each fact, and in a box for each colour too. The `chosen` counter is on top of its own. */
export function pilesIn(place, counters, chosen) {
  const groups = [...Map.groupBy(counters, (each) => each.fact + (place.size ? each.face.colour : "")).values()];
  while (!place.size && groups.length > LAYOUTS.length) groups.push(groups.splice(-2).flat());
  const [size, ...offsets] = place.size ? shelved(place.size, groups.length) : LAYOUTS[groups.length - 1];
  return groups.map((group, at) => ({
    counters: group.includes(chosen) ? [chosen, ...group.filter((each) => each !== chosen)] : group,
    x: place.x + offsets[at][0],
    y: place.y + offsets[at][1],
    size,
  }));
}

function shelved([width, height], count) {
  const rows = count > 4 ? 2 : 1, columns = Math.ceil(count / rows), step = Math.min(1.35, (width - 0.4) / columns, (height - 1.1) / rows);
  return [step * 0.83, ...Array.from({ length: count }, (_, at) => [((at % columns) - (columns - 1) / 2) * step, 0.4 + (Math.floor(at / columns) - (rows - 1) / 2) * step])];
}

export function paintPile(pen, { counters, x, y, size }, scale) {
  const faces = counters.flatMap((each) => Array(each.tallied ? 1 : each.count).fill(each.face));
  const shown = faces.slice(0, MOST_UNDER + 1), span = size * 1.2;
  for (const [depth, face] of [...shown.entries()].reverse()) {
    const shift = depth * size * 0.065;
    pen.drawImage(sprite(face, span * scale * devicePixelRatio), x + shift - span / 2, y + shift - span / 2, span, span);
  }
  if (faces.length < 2 || size * scale < 15) return;
  const badge = new Path2D(), radius = Math.max(size * 0.16, 5.5 / scale), at = [x + size * 0.47, y - size * 0.44];
  badge.arc(...at, radius, 0, 2 * Math.PI);
  wash(pen, badge, "#26221b");
  stroke(pen, badge, "#fffdf6", radius / 6);
  write(pen, String(faces.length), ...at, radius * 1.45, "#fffdf6", { weight: 700, widest: radius * 1.6 });
}

function sprite(face, pixels) {
  const width = Math.ceil(pixels), key = JSON.stringify([face, width]);
  if (sprites.size > MOST_SPRITES) sprites.clear();
  if (!sprites.has(key)) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height: width }), pen = canvas.getContext("2d");
    pen.setTransform(width / 1.2, 0, 0, width / 1.2, width / 2, width / 2);
    paintFace(pen, face);
    sprites.set(key, canvas);
  }
  return sprites.get(key);
}

export const faceOf = (face) => thumbnail(38, 1.16, (pen) => paintFace(pen, face));

function paintFace(pen, face) {
  const colour = face.faded ? mixed(face.colour, "#e8e6e0", 0.62) : face.colour, ink = face.faded ? "#5d5a52" : inkOn(colour);
  const card = (shift) => {
    const path = new Path2D();
    path.roundRect(shift - 0.5, shift - 0.5, 1, 1, face.round ? 0.5 : 0.1);
    return path;
  };
  const light = pen.createLinearGradient(-0.5, -0.5, 0.5, 0.5);
  light.addColorStop(0, mixed(colour, "#ffffff", 0.16));
  light.addColorStop(1, mixed(colour, "#000000", 0.06));
  wash(pen, card(0.05), "#000000", 0.35);
  wash(pen, card(0), light);
  stroke(pen, card(0), mixed(colour, "#000000", 0.6), 0.03);
  const hasHead = Boolean(face.symbol || face.word), y = face.text ? -0.19 : 0, widest = face.round ? 0.7 : 0.88;
  if (face.symbol) symbol(pen, face.symbol, 0, y, face.text ? 0.46 : 0.62, ink, { weight: 1.7 });
  else if (face.word) write(pen, face.word, 0, y, 0.25, ink, { widest });
  write(pen, face.text, 0, hasHead ? 0.27 : 0, !hasHead ? 0.5 : face.text.length > 5 ? 0.29 : 0.38, ink, { weight: 700, widest });
}

export function paintChosen(pen, { x, y, size }, scale) {
  const path = new Path2D();
  path.roundRect(x - size * 0.54, y - size * 0.54, size * 1.08, size * 1.08, size * 0.13);
  stroke(pen, path, theme().halo, 5 / scale);
  stroke(pen, path, theme().chosen, 2.2 / scale);
}
