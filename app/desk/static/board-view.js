// A board that can be panned, zoomed and clicked. It knows no rules, and calls no API.

import { boundsOf, placeName } from "./board-chart.js";
import { paintChosen, paintPile } from "./board-counters.js";
import { listen } from "./board-input.js";
import { Scene } from "./board-scene.js";
import { darkness, outlines, stroke, theme } from "./board-shapes.js";
import { button, fill, h, spaced, tick } from "./dom.js";

const CLOSEST = 90, READABLE = 30, PAUSE = 120;
const KEYS = "Arrow keys go from hex to hex. Enter picks the hex, then each counter in it. Plus and minus zoom, and 0 shows the whole map.";

export class BoardView {
  /**
   * `onpick(place, counter)` follows a click or Enter. With `onmove(counter, place, isWholeStack)`, counters can be dragged.
   * Give it what /api/map, /api/position and /api/map_ask give, by `setMap`, `setPosition` and `setMarks`.
   */
  constructor({ onpick, onmove }) {
    Object.assign(this, { onpick, onmove, scene: new Scene(), camera: { x: 0, y: 0, scale: 10, width: 0, height: 0 } });
    this.canvas = h("canvas", { tabindex: "0", role: "application", "aria-label": "Board", "aria-description": KEYS });
    Object.assign(this, { caption: h("p.board-title"), readout: h("p.board-readout"), announcer: h("p.unseen", { role: "status" }), names: h("datalist", { id: "place-names" }) });
    const zoom = (label, sign, action) => button(sign, action, { "aria-label": label, title: label });
    const zooming = h("div.board-zoom", zoom("Zoom in", "+", () => this.zoom(1.5)), zoom("Zoom out", "−", () => this.zoom(1 / 1.5)), zoom("Whole map", "⤢", () => this.frame()));
    const layer = (label, key) => tick(label, true, (isOn) => this.change({ [key]: isOn, hasNewGround: true }));
    this.controlTick = layer("control", "showsControl");
    this.window = h("div.board-window", this.canvas, this.caption, zooming);
    this.element = h("div.board-view", this.window, h("div.board-under", this.readout, layer("counters", "showsCounters"), this.controlTick, this.finder()), this.announcer);
    listen(this);
    new ResizeObserver(() => this.resize()).observe(this.window);
    darkness.addEventListener("change", () => this.change({ hasNewGround: true }));
  }

  get chart() {
    return this.scene.chart;
  }

  setMap(data) {
    const isSame = this.chart?.data.title === data.title && this.chart.data.places.length === data.places.length;
    this.scene.setMap(data);
    fill(this.caption, data.invented && h("b", "Invented"), data.partial && h("b", "Partial"), data.title || "A map written into the situation");
    fill(this.names, data.places.flatMap((place) => place.names).sort().map((value) => h("option", { value })));
    this.hover(null);
    if (isSame) return;
    this.picked = this.cursor = null;
    this.frame();
  }

  setPosition(position) {
    this.scene.setPosition(position);
    this.controlTick.hidden = position.control.length === 0;
    this.redraw();
  }

  setMarks(marks) {
    this.change({ marks });
  }

  /** Shows a hex, and perhaps a counter in it, as picked. */
  choose(hex, counter) {
    this.picked = hex;
    this.cursor = hex ?? this.cursor;
    this.change({ chosen: counter });
  }

  change(changes) {
    Object.assign(this.scene, changes, { isStale: true });
    this.redraw();
  }

  stackAt(hex) {
    return this.scene.stacks.get(hex) ?? [];
  }

  holderOf(hex) {
    return this.scene.control.find((each) => each.hexes.includes(hex))?.holder;
  }

  finder() {
    const input = h("input", { type: "search", list: "place-names", "aria-label": "Go to a hex or place", placeholder: "Go to a hex or place", autocomplete: "off" });
    const onsubmit = (event) => {
      event.preventDefault();
      const place = this.chart.find(input.value);
      if (!place) return fill(this.readout, fill(this.announcer, `The map has no “${input.value}”.`).textContent);
      input.value = "";
      this.look({ x: place.x, y: place.y, scale: Math.max(this.camera.scale, READABLE) });
      this.canvas.focus({ preventScroll: true });
      this.point(place);
      this.onpick(place);
    };
    return h("form", { onsubmit }, input, this.names);
  }

  /** Puts the keyboard's cursor on a place. */
  point(place) {
    this.cursor = place.hex;
    this.reveal([place.hex]);
    this.hover(place);
    fill(this.announcer, [this.readout.textContent, ...this.stackAt(place.hex).map((each) => `${each.count} ${each.label}`)].join(". "));
  }

  hover(place) {
    if (place === this.hovered) return;
    this.hovered = place;
    const holder = place && this.holderOf(place.hex);
    fill(this.readout, place && [h("b", placeName(place)), " ", spaced(place.about) || "not known", holder && `; held by ${spaced(holder)}`]);
    this.redraw();
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.window;
    Object.assign(this.camera, { width, height });
    if (this.framing) this.frame(this.framing.hexes);
    this.draw();
  }

  scaleFor({ left, right, top, bottom }, margin) {
    return Math.min(this.camera.width / (right - left + margin), this.camera.height / (bottom - top + margin));
  }

  /** Fills the window with these hexes, or with the whole map. It holds until the user moves the map. */
  frame(hexes = [], closest = READABLE * 1.2) {
    const places = this.chart?.all(hexes) ?? [];
    if (this.chart && this.camera.width) {
      const bounds = places.length ? boundsOf(places) : this.chart.bounds, scale = this.scaleFor(bounds, places.length ? 5 : 1.5);
      if (places.length && scale < 1.25 * this.scaleFor(this.chart.bounds, 1.5)) return this.frame();
      this.look({ x: (bounds.left + bounds.right) / 2, y: (bounds.top + bounds.bottom) / 2, scale: Math.min(scale, places.length ? closest : CLOSEST / 1.5) });
    }
    this.framing = { hexes };
  }

  /** Moves only if one of them is out of sight. */
  reveal(hexes) {
    const { x, y, width, height, scale } = this.camera;
    const isHidden = (place) => Math.abs(place.x - x) + 1 > width / scale / 2 || Math.abs(place.y - y) + 1 > height / scale / 2;
    if (this.chart.all(hexes).some(isHidden)) this.frame(hexes, scale);
  }

  look({ x, y, scale = this.camera.scale }) {
    const { left, right, top, bottom } = this.chart.bounds;
    Object.assign(this.camera, { x: Math.max(left, Math.min(x, right)), y: Math.max(top, Math.min(y, bottom)), scale });
    this.framing = null;
    this.redraw();
  }

  /** The point `about` stays where it is in the window. */
  zoom(factor, about = this.camera) {
    const { x, y, scale: before } = this.camera, scale = Math.min(CLOSEST, Math.max(before * factor, Math.min(before, this.scaleFor(this.chart.bounds, 6))));
    this.look({ x: about.x + ((x - about.x) * before) / scale, y: about.y + ((y - about.y) * before) / scale, scale });
  }

  redraw() {
    this.request ||= requestAnimationFrame(() => this.draw());
  }

  draw(isPaused = false) {
    const { scene, camera, chart } = this, look = theme(), { scale } = camera;
    cancelAnimationFrame(this.request);
    clearTimeout(this.sharpening);
    this.request = null;
    if (!chart || !camera.width || !camera.height) return;
    if (scene.isStale || (isPaused && !scene.isSharpFor(camera))) scene.paint(camera);
    if (!scene.isSharpFor(camera)) this.sharpening = setTimeout(() => this.draw(true), PAUSE);
    const pen = scene.show(this.canvas, camera), picked = chart.byHex.get(this.picked);
    for (const box of new Set([picked, this.hovered])) {
      if (box?.links) stroke(pen, outlines(chart.all(Object.keys(box.links)), 0.15), look.chosen, 1.5 / scale, [4 / scale, 4 / scale]);
    }
    if (this.hovered) stroke(pen, outlines([this.hovered]), `${look.chosen}80`, 1.5 / scale);
    const pile = picked && scene.pilesAt(picked).find((each) => each.counters[0] === scene.chosen);
    if (pile) paintChosen(pen, pile, scale);
    else if (picked) [[look.halo, 5], [look.chosen, 2.2]].forEach(([colour, width]) => stroke(pen, outlines([picked]), colour, width / scale));
    if (this.canvas.matches(":focus-visible")) stroke(pen, outlines(chart.all([this.cursor]), -0.12), look.chosen, 2 / scale, [3 / scale, 5 / scale]);
    if (this.dragged) paintPile(pen, this.dragged, scale);
  }
}
