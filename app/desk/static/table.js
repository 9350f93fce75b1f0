// The page of one question: its form, and beside it the panels that answer.

import { Compare } from "./compare.js";
import { button, capitalized, fill, h, heading, select, spaced, tick, worded } from "./dom.js";
import { layerPicker } from "./editions.js";
import { Form, neededMarks, wrongMarks } from "./form.js";
import { Odds } from "./odds.js";
import { Pad } from "./pad.js";
import { Ruling } from "./ruling.js";
import { situationName } from "./start.js";
import { hashOf, withoutBlankRows } from "./state.js";
import { ruleLink } from "./trace.js";
import { verdictText } from "./verdict.js";

const TYPING_PAUSE = 300;
const MOST_RELATED = 6;
const TABS = { ruling: "Ruling", odds: "Odds", compare: "Compare", house: "House rule" };

export class Table {
  /** `open` shows the page of another state. */
  constructor(book, shapes, state, open) {
    Object.assign(this, { book, state, open });
    this.question = book.questions.find((each) => each.name === shapes.question);
    this.form = new Form("given", shapes, state.given, (given) => this.update({ given }, TYPING_PAUSE));
    this.panels = { ruling: new Ruling(this, (answer) => this.mark(answer)), compare: new Compare(this), house: new Pad(this) };
    if (this.question.form === "procedure") this.panels.odds = new Odds(this);
    if (!Object.hasOwn(this.panels, state.tab)) state.tab = null;
    this.tabs = Object.keys(TABS).filter((tab) => this.panels[tab]).map((tab) => this.tabButton(tab));
    this.panel = h("div", { id: "panel", role: "tabpanel" });
    const answers = h("section.answers", { "aria-label": "Answer" }, h("div.tabs", { role: "tablist" }, this.tabs), this.panel);
    this.glance = button("", () => answers.scrollIntoView(), { class: "glance", tabindex: "-1", "aria-hidden": "true" });
    this.announcer = h("p.unseen", { role: "status" });
    this.element = h(
      "div",
      this.title(),
      this.settings(),
      h("div.table", h("section.situation", { "aria-label": "Situation" }, this.examples(), this.form.element, this.related(), this.glance), answers),
      this.announcer,
    );
    this.showTab(state.tab ?? "ruling");
    if (state.tab) this.panels.ruling.refresh();
  }

  get current() {
    return this.panels[this.state.tab ?? "ruling"];
  }

  /** The ruling is kept up even when hidden, since it marks the form. `only` is the one panel that is affected. */
  update(changes, delay = 0, only = null) {
    Object.assign(this.state, changes);
    this.save();
    for (const panel of only ? [only] : new Set([this.panels.ruling, this.current])) panel.refresh(delay);
  }

  save() {
    if (this.element.isConnected) history.replaceState(null, "", hashOf(this.state));
  }

  reopen(changes) {
    this.open({ ...this.state, ...changes }, { earlier: this.panels.ruling.earlier });
  }

  mark(answer) {
    this.form.mark([...wrongMarks(answer.errors), ...neededMarks(answer.needs)]);
    this.glance.dataset.status = answer.status;
    for (const element of [this.glance, this.announcer]) fill(element, worded(capitalized(verdictText(answer))));
  }

  title() {
    const { name, rule, title } = this.question;
    return h("div.title", h("h1", { tabindex: "-1" }, heading(name)), rule && h("p.aside", ruleLink(rule, this.book.layers), " ", title?.length < 60 && title));
  }

  settings() {
    const { book, state } = this;
    const sides = [[null, "the referee"], ...[...new Set([...book.sides, state.side])].filter(Boolean).map((side) => [side, spaced(side)])];
    return h(
      "div.settings",
      layerPicker("Edition", book, book.layers, (layers) => this.reopen({ layers })),
      state.adopted && tick("your house rule", true, () => this.reopen({ adopted: null, pad: state.pad || state.adopted })),
      sides.length > 1 && h("label.tick", h("span.name", "Seen by"), select(sides, state.side ?? null, (side) => this.update({ side }), { id: "side" })),
      tick("no reconstructed table cells", Boolean(state.strict), (strict) => this.update({ strict }), { id: "strict" }),
    );
  }

  examples() {
    const { layers, adopted, side, strict, tab, pad, other, question } = this.state;
    const href = (situation) => hashOf({ question, situation, layers, adopted, side, strict, tab, pad, other });
    const shipped = this.book.situations.filter((each) => each.questions.includes(question));
    const chips = shipped.map(({ name, about }) => h("a.chip", { href: href(name), title: about }, situationName(name)));
    const onclick = (event) => (event.target.href = `/map${hashOf({ ...this.state, given: withoutBlankRows(this.state.given) })}`);
    const isOnMap = this.book.has_map && "map" in this.state.given;
    return [h("div.bar", h("h2", "Situation"), isOnMap && h("a.quiet", { href: "/map", onclick }, "Show on the map"), h("a.quiet", { href: href() }, "Clear")), chips.length > 0 && h("div.examples", chips)];
  }

  /** The other questions that this situation is enough for. */
  related() {
    const isShared = (slot) => this.question.parameters.some((own) => own.name === slot.name && own.type === slot.type);
    const suits = (other) => other !== this.question && other.parameters.some(isShared) && other.parameters.every((slot) => "default" in slot || isShared(slot));
    const ask = (other) => {
      const dropped = this.question.parameters.filter((own) => !other.parameters.some((slot) => slot.name === own.name && slot.type === own.type));
      const given = Object.fromEntries(Object.entries(this.state.given).filter(([key]) => !dropped.some((slot) => slot.name === key)));
      location.hash = hashOf({ ...this.state, question: other.name, given, played: { cells: this.state.played.cells } });
    };
    const others = this.book.questions.filter(suits).slice(0, MOST_RELATED);
    return others.length > 0 && h("div.related", h("span.aside", "Also ask"), others.map((other) => button(spaced(other.name), () => ask(other), { class: "chip" })));
  }

  tabButton(tab) {
    const onkeydown = (event) => {
      const at = this.tabs.indexOf(event.target);
      const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % this.tabs.length, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      this.tabs.at(next).focus();
      this.tabs.at(next).click();
    };
    return button(TABS[tab], () => this.showTab(tab), { id: `tab-${tab}`, role: "tab", "aria-controls": "panel", onkeydown });
  }

  showTab(tab) {
    this.state.tab = tab === "ruling" ? null : tab;
    for (const each of this.tabs) {
      each.setAttribute("aria-selected", each.id === `tab-${tab}`);
      each.tabIndex = each.id === `tab-${tab}` ? 0 : -1;
    }
    this.panel.setAttribute("aria-labelledby", `tab-${tab}`);
    fill(this.panel, this.current.element);
    this.update({}, 0, this.current);
  }
}
