// The outlines, symbols and colours that a map is drawn with. A length of 1 is the side of a hex.

export const FONT = "system-ui, sans-serif";
export const ACROSS = Math.sqrt(3); // from one centre to the next

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const spelt = (levels) => `#${levels.map((each) => Math.round(each).toString(16).padStart(2, "0")).join("")}`;

export function mixed(one, other, share) {
  const ends = channels(other);
  return spelt(channels(one).map((each, at) => each + (ends[at] - each) * share));
}

/** Darker, with its hue brought out so that it is still told from the others. */
function dimmed(colour) {
  const mean = channels(colour).reduce((sum, each) => sum + each) / 3;
  return spelt(channels(colour).map((each) => Math.max(0, 0.33 * mean + 0.62 * (each - mean))));
}

export function inkOn(colour) {
  const [red, green, blue] = channels(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 135 ? "#1b1812" : "#fffdf6";
}

const DAY = {
  table: "#e7e2d6", blank: "#f4f1e8", ink: "#2c271e", halo: "#fbf8ee", grid: "#3c372d38", shore: "#4d7d99", shallows: "#ffffff38",
  chosen: "#111111", route: "#5b21b6", zone: "#0b6fd0", pale: "#59b2ff", deep: "#14329c", fault: "#d01818", gap: "#b26a00", spot: "#0a7d4b",
  ground: (colour) => colour,
  line: (colour) => colour,
};
const NIGHT = {
  table: "#121316", blank: "#202126", ink: "#ece8dc", halo: "#14161a", grid: "#ffffff22", shore: "#6fa3c2", shallows: "#9fd4ff14",
  chosen: "#ffffff", route: "#d2b2ff", zone: "#63b8ff", pale: "#3b74d9", deep: "#9fdcff", fault: "#ff6a5e", gap: "#f2c14e", spot: "#5be0a0",
  ground: dimmed,
  line: (colour) => mixed(colour, "#ffffff", 0.35),
};
export const darkness = matchMedia("(prefers-color-scheme: dark)");
export const theme = () => (darkness.matches ? NIGHT : DAY);

/** A hex, or the rectangle of a place off the grid. `inset` shrinks it. */
export function outline(path, place, inset = 0) {
  if (place.size) {
    const [width, height] = place.size.map((each) => each - 2 * inset);
    path.roundRect(place.x - width / 2, place.y - height / 2, width, height, 0.25);
    return path;
  }
  // Back to the start by a line: closePath slows down as a path grows.
  for (let at = 0; at <= 6; at++) {
    const [x, y] = place.corners[at % 6];
    path[at ? "lineTo" : "moveTo"](place.x + x * (1 - inset), place.y + y * (1 - inset));
  }
  return path;
}

export const outlines = (places, inset) => places.reduce((path, place) => outline(path, place, inset), new Path2D());

/** The sides of these places that do not face one that `isInside`. */
export function rim(places, isInside) {
  const path = new Path2D();
  for (const place of places) {
    if (place.size) outline(path, place);
    else place.beside.forEach((other, at) => {
      if (isInside(other)) return;
      const [one, next] = [place.corners[at], place.corners[(at + 1) % 6]];
      path.moveTo(place.x + one[0], place.y + one[1]);
      path.lineTo(place.x + next[0], place.y + next[1]);
    });
  }
  return path;
}

export function stroke(pen, path, colour, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.setLineDash(dashes);
  pen.stroke(path);
  pen.setLineDash([]);
}

export function wash(pen, path, colour, alpha = 1) {
  Object.assign(pen, { fillStyle: colour, globalAlpha: alpha });
  pen.fill(path);
  pen.globalAlpha = 1;
}

/** Centred text. Browsers set tiny fonts badly, so it is set large and scaled down. */
export function write(pen, text, x, y, size, colour, { weight = 600, halo, widest } = {}) {
  const scale = size / 20, room = widest && widest / scale;
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  Object.assign(pen, { font: `${weight} 20px ${FONT}`, textAlign: "center", textBaseline: "middle", fillStyle: colour });
  if (halo) Object.assign(pen, { strokeStyle: halo, lineWidth: 5, lineJoin: "round" }).strokeText(text, 0, 1, room);
  pen.fillText(text, 0, 1, room);
  pen.restore();
}

const circle = (radius, x = 0, y = 0) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
const spikes = (count, inner) =>
  `M${Array.from({ length: 2 * count }, (_, at) => [Math.sin, (angle) => -Math.cos(angle)].map((part) => part((at * Math.PI) / count) * (at % 2 ? inner : 11))).join("L")}Z`;
const BOX = "M-13-8h26v16h-26Z";

// What is filled and what is stroked, about the origin and some 20 high.
const SYMBOLS = {
  dot: [circle(5.5)],
  ring: [null, circle(6)],
  square: ["M-3.5-3.5h7v7h-7Z", "M-7-7h14v14h-14Z"],
  diamond: ["M0-9L8 0 0 9-8 0Z"],
  triangle: ["M0-9L9 7H-9Z"],
  star: [spikes(5, 4.6)],
  burst: [spikes(9, 5.5)],
  flag: ["M-5-9L9-4.5-5 0Z", "M-5-9V9"],
  anchor: [null, `${circle(2, 0, -7)}M0-5V9M-4-2h8M-8 3Q-6 9 0 9Q6 9 8 3`],
  battlement: ["M-9 7V-7h4v4h3v-4h4v4h3v-4h4V7Z"],
  shore: ["M-9 1Q0-10 9 1Z", "M-9 6q2.25-3 4.5 0t4.5 0t4.5 0t4.5 0"],
  runway: [null, `${circle(9)}M-6 6L6-6M-8-2L8 3`],
  box: [null, BOX],
  crossed_box: [null, `${BOX}M-13-8L13 8M-13 8L13-8`],
  oval_box: [null, `${BOX}M-4-4h8a4 4 0 0 1 0 8h-8a4 4 0 0 1 0-8`],
  dotted_box: [circle(3), BOX],
  slashed_box: [null, `${BOX}M-13 8L13-8`],
  winged_box: [null, `${BOX}M-8 3q4-8 8 0q4-8 8 0`],
  waved_box: [null, `${BOX}M-9 0q3-6 6 0t6 0t6 0`],
  plane: ["M0-10Q2-9 2-4L13-1V2L2 2 1 7 5 8V10H-5V8L-1 7-2 2-13 2V-1L-2-4Q-2-9 0-10Z"],
  ship: ["M-16 2H17L13 7H-14ZM-10 2V-1H-5V-4H-2V-1H0V-8H2V-4H5V-1H10V2Z", "M9-1L14-2M-9-1L-14-2"],
  flat_ship: ["M-17-1H17V1H15L12 7H-13L-15 1H-17ZM2-1V-5H4V-9H5.5V-5H8V-1Z"],
  submarine: ["M-16 4Q-12 1-3 1V-4H0V-8H1.5V-4H4V1Q14 1 16 4Q14 7 0 7Q-12 7-16 4Z"],
  trees: [`${circle(2.6, -9, -3)}${circle(2.6, 8, -6)}${circle(2.6, 1, 7)}${circle(2, -5, -5)}${circle(2, 11, -3)}${circle(2, 5, 8)}${circle(2, -10, 7)}`],
  peaks: ["M-4-7L3 5H-2ZM7-2L12 7H8Z", "M-12 5L-4-7 3 5M2 3L7-2 12 7"],
  reeds: [null, "M-12-1h9M-7.5-1v-5M-9.5-1l-2-4M-5.5-1l2-4M2 7h9M6.5 7v-5M4.5 7l-2-4M8.5 7l2-4M3-5h7"],
  dots: [[[-9, -4], [-1, -7], [8, -4], [-4, 1], [5, 2], [-9, 6], [0, 8], [10, 7]].map(([x, y]) => circle(1, x, y)).join("")],
};
const paths = new Map(Object.entries(SYMBOLS).map(([name, parts]) => [name, parts.map((part) => part && new Path2D(part))]));

export function symbol(pen, name, x, y, size, colour, { halo, weight = 2 } = {}) {
  const [filled, stroked] = paths.get(name);
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 20, size / 20);
  for (const part of halo ? [filled, stroked].filter(Boolean) : []) stroke(pen, part, halo, 4.5);
  if (filled) Object.assign(pen, { fillStyle: colour }).fill(filled);
  if (stroked) stroke(pen, stroked, colour, weight);
  pen.restore();
}

/** A small picture for a list. `draw` has a pen whose origin is the centre, and on which the whole is `span` wide. */
export function thumbnail(pixels, span, draw) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.ceil(pixels * Math.max(2, devicePixelRatio));
  canvas.style.width = canvas.style.height = `${pixels}px`;
  canvas.ariaHidden = "true";
  const pen = canvas.getContext("2d");
  pen.setTransform(canvas.width / span, 0, 0, canvas.width / span, canvas.width / 2, canvas.width / 2);
  draw(pen);
  return canvas;
}
