// All that is on a board, and its picture. Panning and zooming reuse the last picture until they pause.

import { Chart } from "./board-chart.js";
import { keyOf, paintPile, pilesIn } from "./board-counters.js";
import { paintControl, paintHexsides, paintNames, paintSymbols, paintTerrain } from "./board-ground.js";
import { paintFigures, paintMarks } from "./board-marks.js";
import { theme } from "./board-shapes.js";

const MARGIN = 0.3; // of the window, on each side

export class Scene {
  counters = [];
  control = [];
  marks = [];
  showsControl = true;
  showsCounters = true;
  layers = { ground: document.createElement("canvas"), whole: document.createElement("canvas") };

  setMap(data) {
    this.chart = new Chart(data);
    this.hasNewGround = true;
    this.setPosition({ counters: [], control: [] });
  }

  setPosition({ counters, control }) {
    this.hasNewGround ||= JSON.stringify(control) !== JSON.stringify(this.control);
    Object.assign(this, { counters, control, stacks: Map.groupBy(counters.filter((each) => each.hex), (each) => each.hex) });
    const { data, byHex, strays } = this.chart, lacking = [...this.stacks.keys()].filter((hex) => !byHex.has(hex) || strays.includes(hex));
    if (String(lacking) !== String(strays)) Object.assign(this, { chart: new Chart(data, lacking), hasNewGround: true });
    this.chosen = this.chosen && counters.find((each) => keyOf(each) === keyOf(this.chosen));
    this.isStale = true;
  }

  pilesAt(place) {
    return this.showsCounters && this.stacks.has(place.hex) ? pilesIn(place, this.stacks.get(place.hex), this.chosen) : [];
  }

  /** `camera` has the `x` and `y` of the window's centre, its `width` and `height` in pixels, and a `scale`. */
  isSharpFor(camera) {
    const { taken } = this;
    const covers = (axis, side) => Math.abs(camera[axis] - taken[axis]) * camera.scale <= (taken[side] - camera[side]) / 2;
    return taken?.scale === camera.scale && taken.ratio === devicePixelRatio && covers("x", "width") && covers("y", "height");
  }

  paint(camera) {
    const { ground, whole } = this.layers, { chart } = this, isMoved = !this.isSharpFor(camera);
    if (isMoved) this.taken = { ...camera, width: Math.ceil(camera.width * (1 + 2 * MARGIN)), height: Math.ceil(camera.height * (1 + 2 * MARGIN)), ratio: devicePixelRatio };
    const { x, y, width, height, scale } = this.taken;
    const isShown = (place) => Math.abs(place.x - x) < width / scale / 2 + 4 && Math.abs(place.y - y) < height / scale / 2 + 3;
    const places = chart.places.filter(isShown);
    if (isMoved || this.hasNewGround) {
      const pen = penFor(ground, this.taken);
      paintTerrain(pen, chart, places, scale);
      if (this.showsControl) paintControl(pen, chart, this.control, isShown);
      paintHexsides(pen, chart, isShown);
      paintSymbols(pen, places, scale);
    }
    const pen = penFor(whole, this.taken, ground);
    paintMarks(pen, chart, this.marks, scale);
    paintNames(pen, chart, isShown, scale);
    for (const place of places) for (const pile of this.pilesAt(place)) paintPile(pen, pile, scale);
    paintFigures(pen, chart, this.marks, scale, (hex) => this.stacks.has(hex));
    this.isStale = this.hasNewGround = false;
  }

  /** Gives a pen on `canvas` that draws in the map's own lengths. */
  show(canvas, camera) {
    const pen = penFor(canvas, camera), { taken, layers: { whole } } = this, zoom = camera.scale / taken.scale;
    const corner = (axis, side) => Math.round((canvas[side] - whole[side] * zoom) / 2 + (taken[axis] - camera[axis]) * camera.scale * devicePixelRatio);
    pen.save();
    pen.resetTransform();
    pen.drawImage(whole, corner("x", "width"), corner("y", "height"), whole.width * zoom, whole.height * zoom);
    pen.restore();
    return pen;
  }
}

function penFor(canvas, { x, y, width, height, scale }, under) {
  const pen = canvas.getContext("2d"), size = scale * devicePixelRatio;
  for (const [side, length] of Object.entries({ width, height })) {
    if (canvas[side] !== Math.round(length * devicePixelRatio)) canvas[side] = Math.round(length * devicePixelRatio);
  }
  pen.resetTransform();
  if (under) pen.drawImage(under, 0, 0);
  else Object.assign(pen, { fillStyle: theme().table }).fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(size, 0, 0, size, canvas.width / 2 - x * size, canvas.height / 2 - y * size);
  return pen;
}
