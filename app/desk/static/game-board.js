// A game's position on its map. Clicks on it draft the order that the game waits for.

import { call } from "./api.js";
import { marksKey, placeHeading, stackList } from "./board-key.js";
import { BoardView } from "./board-view.js";
import { button, fill, h, refill } from "./dom.js";
import { chosenLayers } from "./editions.js";
import { Form } from "./form.js";
import { withoutBlankRows } from "./state.js";

export class GameBoard {
  element = h("div.game-board");
  order = h("div.board-order"); // the page puts it beside the prompt
  view = new BoardView({ onpick: (place, counter) => this.pick(place, counter) });

  constructor(page) {
    this.page = page;
  }

  async show({ view: { board }, layers, revision }) {
    this.board = board;
    if (revision !== this.revision) Object.assign(this, { revision, draft: {}, last: null });
    if (!board) return [this.element, this.order].forEach((each) => fill(each));
    const source = JSON.stringify([board.map, layers]), isNew = source !== this.source;
    const chart = isNew && (await call("map", { layers: chosenLayers(layers), situation: { map: board.map } }));
    if (board !== this.board || chart.errors) return;
    this.source = source;
    if (chart) this.view.setMap(chart);
    this.view.setPosition(board);
    this.view.setMarks(board.marks);
    if (chart) this.view.frame(board.counters.map((each) => each.hex));
    else this.view.reveal(board.marks.flatMap((mark) => mark.hexes));
    if (!this.view.element.isConnected) fill(this.element, this.view.element);
    this.describe();
  }

  /** The fields of the order that a click can fill: the wanted ones, or failing those any. */
  get slots() {
    const fields = (this.board.order?.fields ?? []).map((field) => {
      const item = field.shape.item ?? field.shape;
      return { ...field, item, isList: field.shape.is === "list", facts: Object.keys(this.board.kinds).filter((fact) => this.board.kinds[fact] === item.kind) };
    });
    const clickable = fields.filter((field) => field.item.hex || field.facts.length);
    return clickable.some((field) => field.required) ? clickable.filter((field) => field.required) : clickable;
  }

  /** A click fills the first empty field that can take it. Another in the same place corrects that one. */
  pick(place, counter) {
    const takes = (slot) => slot.item.hex || slot.facts.includes(counter?.fact), open = this.slots.filter(takes);
    const isCorrection = this.last?.hex === place.hex && !this.last.slot.item.hex && takes(this.last.slot) && this.slots.length > 1;
    const slot = isCorrection ? this.last.slot : (open.find((each) => this.draft[each.name] === undefined) ?? open.at(-1));
    if (slot) {
      const value = slot.item.hex ? place.hex : counter.written, earlier = isCorrection ? [] : (this.draft[slot.name] ?? []);
      const alike = earlier.filter?.((each) => JSON.stringify(each) === JSON.stringify(value)) ?? [];
      // One click more than there are of a thing takes it out of the list again.
      const list = () => (alike.length < (slot.item.hex ? 1 : counter.count) ? [...earlier, value] : earlier.filter((each) => !alike.includes(each)));
      this.draft = { ...this.draft, [slot.name]: slot.isList ? list() : value };
      this.last = { slot, hex: place.hex };
    }
    this.view.choose(place.hex, counter);
    this.describe();
  }

  describe() {
    const { view, board } = this, place = view.chart.byHex.get(view.picked), isDrafted = Object.keys(this.draft).length > 0;
    refill(
      this.order,
      marksKey(view, board.marks),
      place && [placeHeading(place), stackList(view, place.hex, (counter) => this.pick(place, counter))],
      isDrafted ? this.drafted() : this.slots.length > 0 && h("p.aside", `Click on the map to fill in: ${this.slots.map((slot) => slot.label ?? slot.name).join(", ").replaceAll("_", " ")}.`),
    );
  }

  drafted() {
    const { order } = this.board, complaint = h("div.complaint", { role: "alert" });
    const form = new Form("order", { ...order, about: "the order" }, this.draft, (draft) => (this.draft = draft));
    const onsubmit = (event) => {
      event.preventDefault();
      const data = withoutBlankRows(this.draft);
      this.page.send("game_act", { items: [order.is_record ? data : (data.choice ?? null)] }, complaint);
    };
    const clear = () => {
      Object.assign(this, { draft: {}, last: null });
      this.describe();
    };
    return h("form", { onsubmit, "aria-label": "Order from the map" }, form.element, h("div.buttons", h("button.primary", { type: "submit" }, "Give this order"), button("Clear", clear)), complaint);
  }
}
