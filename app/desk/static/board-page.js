// The page of the map: a position that a referee sets up, and asks about by clicking.

import { BoardAnswer } from "./board-answer.js";
import { BoardCard } from "./board-card.js";
import { keyOf } from "./board-counters.js";
import { BoardFacts } from "./board-facts.js";
import { fileTools } from "./board-files.js";
import { mapKey } from "./board-key.js";
import { movedTo, shifted } from "./board-position.js";
import { BoardView } from "./board-view.js";
import { button, fill, h, problem, refill, select } from "./dom.js";
import { layerPicker } from "./editions.js";
import { situationName } from "./start.js";
import { hashOf } from "./state.js";
import { remarks } from "./verdict.js";

export class BoardPage {
  view = new BoardView({ onpick: (place, counter) => this.pick(place, counter), onmove: (...drag) => this.drop(...drag) });
  parts = Object.fromEntries(["bar", "aim", "report", "notes", "key"].map((name) => [name, h(`div.board-${name}`)]));

  /** `reopen` shows the same position in another edition. */
  constructor(book, tools, position, state, reopen) {
    Object.assign(this, { book, tools, position, state, card: new BoardCard(this), answer: new BoardAnswer(this), facts: new BoardFacts(tools, position) });
    const { bar, aim, report, notes, key } = this.parts, { view } = this;
    report.role = "alert";
    aim.role = "status";
    view.window.append(aim);
    position.onchange = () => this.show();
    this.files = fileTools(this);
    const more = (title, ...body) => h("details.board-more", h("summary", title), body);
    const legend = tools.warnings.length > 0 && more("The legend has mistakes", tools.warnings.map(problem));
    const side = h("div.board-side", report, this.card.element, this.answer.element, notes, this.facts.element, more("Key", key), more("Edition", layerPicker("Edition", book, book.layers, reopen)), legend);
    this.element = h("div.board-page", { onkeydown: (event) => this.press(event) }, h("h1.unseen", "Map"), bar, view.element, side);
    if (state.question) this.answer.ask({ question: state.question, arguments: position.read.arguments });
    this.show();
    view.frame(position.read.counters.map((each) => each.hex));
  }

  show() {
    const { view, position, parts } = this;
    if (view.chart?.data !== position.chart) view.setMap(position.chart);
    view.setPosition(position.read);
    this.facts.show();
    this.card.show();
    refill(parts.bar, this.bar());
    fill(parts.key, mapKey(view));
    fill(parts.report);
    const partial = position.chart.partial && h("p.aside", "This map has gaps, so most questions will need more than it says. Places whose position is unknown lie in rows under the grid.");
    fill(parts.notes, partial, remarks(position.read.warnings));
    const { click } = this.answer.asked ?? {};
    if (click?.counter && !position.read.counters.some((each) => keyOf(each) === keyOf({ fact: each.fact, value: click.counter }))) this.answer.ask(null);
    else if (this.answer.asked) this.answer.refresh();
    this.save();
  }

  bar() {
    const { position, tools, book } = this, { map } = position.situation, named = tools.maps.includes(map) ? map : null;
    const maps = [...(named ? [] : [[null, "The situation’s own"]]), ...tools.maps.map((name) => [name, situationName(name)])];
    const shipped = book.situations.filter((each) => each.is_position);
    const open = (each) => each && (location.hash = hashOf({ ...this.state, given: null, question: each.asks, situation: each.name }));
    return [
      h("label.tick", h("span.name", "Map"), select(maps, named, (name) => name && this.changeMap(name), { id: "map" })),
      shipped.length > 0 && select([[null, "Open a position…"], ...shipped.map((each) => [each, situationName(each.name)])], null, open, { "aria-label": "Open a position" }),
      button("Undo", () => this.report(position.step("earlier", "later")), { id: "undo", "aria-disabled": String(!position.earlier.length) }),
      button("Redo", () => this.report(position.step("later", "earlier")), { id: "redo", "aria-disabled": String(!position.later.length) }),
      this.files,
    ];
  }

  /** A hex's number means nothing on another map, so the counters come off. */
  async changeMap(map) {
    const { position, view } = this, hadCounters = position.read.counters.length > 0;
    this.answer.ask(null);
    await this.report(position.change((situation) => ({ situation: { map, ...this.facts.part(situation, true) } })));
    view.frame();
    if (hadCounters && position.situation.map === map) fill(this.parts.report, h("p.note", "The counters stayed on the other map. Undo goes back to them."));
  }

  save() {
    const { question, arguments: given } = this.answer.asked ?? {};
    Object.assign(this.state, { situation: null, question, given: { ...this.position.situation, ...given } });
    if (this.element?.isConnected) history.replaceState(null, "", hashOf(this.state));
  }

  /** Shows why a change was refused, over the position as it still stands. */
  async report(change) {
    const errors = await change;
    if (!errors) return;
    this.show();
    fill(this.parts.report, h("div.verdict.error", errors.slice(0, 3).map(problem)));
  }

  pick(place, counter) {
    const aimed = this.aimed;
    this.aim(null);
    if (aimed) return aimed(place);
    this.view.choose(place.hex, counter);
    this.card.show();
  }

  /** The next place that is picked goes to `use`. */
  aim(use, text) {
    this.aimed = use;
    this.view.canvas.classList.toggle("aiming", Boolean(use));
    fill(this.parts.aim, use && [h("span", h("b", text), " Pick a hex."), button("Cancel", () => this.aim(null))]);
    if (use) this.view.canvas.focus();
  }

  offer({ label, ask, targeted }, place, counter) {
    const send = (target) => this.answer.ask({ question: ask, click: { label, hex: place.hex, counter: counter?.value, target: target?.hex } });
    this.aim(targeted ? send : null, label);
    if (!targeted) send();
  }

  aimMove() {
    const taken = this.card.taken();
    this.aim((place) => this.move([taken], place), "Move to…");
  }

  drop(counter, place, isWholeStack) {
    const one = counter === this.view.scene.chosen ? this.card.taken() : { ...counter, count: counter.tallied ? counter.count : 1 };
    this.aim(null);
    this.move(isWholeStack ? [counter, ...this.view.stackAt(counter.hex).filter((each) => each !== counter)] : [one], place);
  }

  /** It shows at once, and a question about a counter follows it. */
  move(taken, { hex }) {
    const { view, position } = this, { click } = this.answer.asked ?? {};
    const subject = click?.counter && taken.find((each) => keyOf(each) === keyOf({ ...each, value: click.counter }));
    if (subject && click.target) this.answer.ask(null);
    else if (subject) Object.assign(click, { hex, counter: movedTo(subject, hex).value });
    view.choose(hex, movedTo(taken[0], hex));
    view.setPosition({ ...position.read, counters: shifted(view.scene.counters, taken, hex) });
    this.card.show();
    this.report(position.shift(taken, hex));
  }

  remove() {
    this.report(this.position.shift([this.card.taken()]));
    this.view.canvas.focus({ preventScroll: true });
  }

  /** Picks the counter that a change adds. */
  async following(change) {
    const before = new Map(this.position.read.counters.map((each) => [keyOf(each), each.count])), errors = await change();
    const added = !errors && this.position.read.counters.find((each) => each.count > (before.get(keyOf(each)) ?? 0));
    if (added) this.pick(added, added);
    if (!errors) this.view.canvas.focus({ preventScroll: true });
    return errors;
  }

  press(event) {
    const key = event.key.toLowerCase(), isCommand = event.ctrlKey || event.metaKey, isOnCounter = event.target === this.view.canvas && this.view.scene.chosen && !isCommand;
    if (key === "escape") return this.aim(null);
    if (event.target.matches("input, textarea")) return;
    if (isCommand && (key === "z" || key === "y")) this.report(key === "y" || event.shiftKey ? this.position.step("later", "earlier") : this.position.step("earlier", "later"));
    else if (isOnCounter && key === "m") this.aimMove();
    else if (isOnCounter && (key === "delete" || key === "backspace")) this.remove();
    else return;
    event.preventDefault();
  }
}
