// One game: whose move it is, the facts and the log, for the referee or for one side.

import { call } from "./api.js";
import { button, capitalized, fill, h, heading, problem, select, spaced, worded } from "./dom.js";
import { editionName } from "./editions.js";
import { GameBoard } from "./game-board.js";
import { entry, logOf } from "./game-log.js";
import { refereeTools } from "./game-referee.js";
import { prompt } from "./prompt.js";
import { ruleLink } from "./trace.js";
import { remarks } from "./verdict.js";

const MORE_ENTRIES = 100;
const FEW_LINES = 4;

export const gameHash = (game, side) => `#${new URLSearchParams(side ? { game, side } : { game })}`;

export class GamePage {
  constructor(book, loaded) {
    this.book = book;
    this.parts = Object.fromEntries(["head", "move", "facts", "log"].map((name) => [name, h(`div.game-${name}`)]));
    this.loaded = loaded;
    this.opened = new Set(); // the facts that are unfolded
    const { head, move, facts, log } = this.parts;
    this.board = new GameBoard(this);
    this.element = h("div.game-page", head, this.board.element, h("div.game", h("div", move, !loaded.side && refereeTools(this), facts), log));
    this.show(loaded);
  }

  get query() {
    return { game: this.loaded.game, side: this.loaded.side };
  }

  show(loaded) {
    this.loaded = loaded;
    const { head, move, facts, log } = this.parts, { view } = loaded;
    const sides = [[undefined, "Referee"], ...view.sides.map((side) => [side, heading(side)])];
    const seenBy = select(sides, loaded.side, (side) => (location.hash = gameHash(loaded.game, side)), { "aria-label": "Seen by" });
    fill(
      head,
      h("div.title", h("h1", heading(loaded.scenario.replaceAll("-", " "))), h("p.aside", `${loaded.game} · ${editionName(loaded.layers)}`)),
      view.sides.length > 0 && h("div.settings", h("label.tick", h("span.name", "Seen by"), seenBy)),
      remarks(loaded.warnings),
    );
    this.board.show(loaded);
    fill(move, this.standing(), this.tools(), h("div.report", { role: "status" }, loaded.note && h("p.note", worded(loaded.note)), loaded.fault && entry(loaded.fault, loaded.layers)));
    fill(facts, h("div.bar", h("h2", "On the table")), view.facts.length ? h("dl.facts", view.facts.map((fact) => this.fact(...fact))) : h("p.aside", "Every fact holds its default."));
    const earlier = view.has_earlier && button("Earlier entries", () => this.send("game", { last: view.log.length + MORE_ENTRIES }), { class: "quiet" });
    fill(log, h("div.bar", h("h2", "Log")), logOf(this), earlier);
  }

  standing() {
    const { status, prompt: request, view, layers, side } = this.loaded;
    const steps = view.where.map((step, index) => [index > 0 && " › ", step.title ?? capitalized(spaced(step.name)), " ", step.rule && ruleLink(step.rule, layers)]);
    const isNew = request?.rule && request.rule !== view.where.at(-1)?.rule;
    const controls = view.prompt && prompt({ request: request.kind === "give" ? null : request, view }, (reply) => this.send("game_act", reply));
    const handOver = side && request?.waiting && h("p", h("a", { href: gameHash(this.loaded.game, request.by) }, `Hand over to ${request.by ?? "the referee"}`));
    return h(
      `div.verdict.${status === "over" ? "answered" : "needs"}`,
      h("p.words.long", { tabindex: "-1" }, capitalized(view.verdict)),
      (steps.length > 0 || isNew) && h("p.where", steps, isNew && [steps.length > 0 && " › ", ruleLink(request.rule, layers)]),
      view.told.map((line) => h("p.told", capitalized(line))),
      view.parts.length > 0 && h("dl", view.parts.map(([name, lines]) => [h("dt", capitalized(name)), h("dd", lines.map((line) => h("div", line)))])),
      controls,
      view.prompt?.shape && !view.prompt.options && !["line", "word", "flag"].includes(view.prompt.shape.is) && this.typing(request),
      handOver,
      this.board.order,
    );
  }

  /** An order is often quicker typed than filled in. */
  typing(request) {
    const input = h("input", { type: "text", autocomplete: "off", spellcheck: "false", required: true, "aria-label": "Typed choice" });
    const onsubmit = (event) => {
      event.preventDefault();
      this.send("game_act", { text: input.value });
    };
    const ontoggle = (event) => (this.isTyping = event.target.open);
    return h(
      "details.typing",
      { open: Boolean(this.isTyping), ontoggle },
      h("summary", "Type it"),
      h("form.buttons", { onsubmit }, input, h("button", { type: "submit" }, "Send")),
      h("p.aside", worded(request.form)),
      request.spelling.length > 1 && h("details", h("summary", "Every field"), request.spelling.slice(1).map((line) => h("p.aside", worded(line)))),
    );
  }

  tools() {
    const { prompt: request, side, entries } = this.loaded;
    const isChance = ["roll", "draw"].includes(request?.kind) && !request.waiting;
    return h(
      "div.tools",
      (side || entries > 0) && button("Undo", () => this.send("game_undo"), { id: "undo" }),
      isChance && button("Roll until a choice", () => this.send("game_play", { by: "dice" })),
    );
  }

  fact(name, lines) {
    const rows = lines.map((line) => h("div", line));
    const ontoggle = (event) => this.opened[event.target.open ? "add" : "delete"](name);
    const isLong = lines.length > FEW_LINES || lines.join("").length > 60 * FEW_LINES;
    return [h("dt", name), h("dd", isLong ? h("details", { open: this.opened.has(name), ontoggle }, h("summary", `${lines.length} ${lines.length === 1 ? "item" : "items"}`), rows) : rows)];
  }

  /** Gives whether it was accepted. What was typed stays if it was not. */
  async send(name, more = {}, complaint = this.parts.move.querySelector(".report")) {
    if (this.isBusy) return false; // a double click
    this.isBusy = true;
    this.element.setAttribute("aria-busy", "true");
    const answer = await call(name, { ...this.query, at: name === "game" ? undefined : this.loaded.revision, ...more });
    this.isBusy = false;
    this.element.setAttribute("aria-busy", "false");
    fill(complaint, answer.refusal ? entry(answer.refusal, this.loaded.layers) : answer.errors?.map(problem));
    if (!answer.view) return false;
    this.show(answer);
    const controls = [...this.parts.move.querySelectorAll(".typing[open] input, .prompt :is(input, select, .primary)")];
    if (name !== "game") (controls.findLast((each) => each.closest(".typing")) ?? controls.find((each) => !each.closest("details")) ?? this.parts.move.querySelector(".words")).focus({ preventScroll: true });
    return true;
  }

  async catchUp() {
    const known = this.loaded.revision, { revision } = await call("game_revision", { game: this.loaded.game });
    if (revision && revision !== known && known === this.loaded.revision) await this.send("game");
  }
}
