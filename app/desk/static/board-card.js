// The place that is picked: its stack, what can be asked of it, and the referee's changes to it.

import { placeHeading, stackList } from "./board-key.js";
import { button, capitalized, fill, h, problem, refill, select, spaced } from "./dom.js";
import { Form } from "./form.js";
import { withoutBlankRows } from "./state.js";

const MOST_AT_ONCE = 99;

export class BoardCard {
  element = h("section.board-card", { "aria-label": "Place" });
  drafts = new Map(); // the last counter of each fact that was placed

  constructor(page) {
    this.page = page;
  }

  /** `mode` is the form that is open: "place" or "change". */
  show(mode = null) {
    const { view, tools } = this.page, place = view.chart.byHex.get(view.picked), counter = view.scene.chosen;
    if (!place) return fill(this.element, h("p.aside", "Click a hex or a counter to ask about it. Drag a counter to move it, or with Shift its whole stack. Drag the map to pan, and scroll to zoom."));
    const offers = (subject, about) => {
      const offered = [...tools.questions.entries()].filter(([, offer]) => offer.for === subject);
      return offered.length > 0 && h("div.examples", offered.map(([at, offer]) => button(offer.label, () => this.page.offer(offer, place, about), { class: "chip", id: `offer-${at}` })));
    };
    const toggle = (label, wanted) => button(label, () => this.open(mode === wanted ? null : wanted), { id: wanted, class: "quiet", "aria-expanded": String(mode === wanted) });
    refill(
      this.element,
      placeHeading(place),
      stackList(view, place.hex, (each) => this.page.pick(place, each === counter ? undefined : each)),
      counter && h("div.board-counter", h("h3", capitalized(spaced(counter.label))), offers(counter.fact, counter), this.handling(counter, toggle("Change", "change")), mode === "change" && this.changing(counter)),
      offers("hex"),
      h("div.board-edits", tools.control && this.holding(place), tools.counters.length > 0 && toggle("Place a counter", "place")),
      mode === "place" && this.placing(place),
    );
  }

  open(mode) {
    this.show(mode);
    this.element.querySelector("form :is(select, input)")?.focus();
  }

  handling(counter, change) {
    const amount = counter.count > 1 && counting(counter.tallied ? counter.count : 1, counter.count);
    this.taken = () => ({ ...counter, count: amount ? countIn(amount) : 1 });
    return h(
      "div.board-edits",
      amount && h("label.tick", amount, `of ${counter.count}`),
      button("Move to…", () => this.page.aimMove(), { id: "move", class: "quiet", "aria-keyshortcuts": "M" }),
      button("Remove", () => this.page.remove(), { id: "remove", class: "quiet", "aria-keyshortcuts": "Delete" }),
      change,
    );
  }

  holding({ hex }) {
    const { position, tools: { control: { fact, holders } }, view } = this.page, own = position.situation[fact]?.[hex];
    const usual = own ? "(as the rest says)" : `(${spaced(view.holderOf(hex) ?? "nobody")})`;
    const set = (holder) => this.page.report(position.edit((situation) => ({ [fact]: { ...situation[fact], [hex]: holder } })));
    return h("label.tick", "Held by", select([[undefined, usual], ...holders.map((word) => [word, spaced(word)])], own, set, { id: "holder" }));
  }

  placing({ hex }) {
    const { tools, position } = this.page, amount = counting(1, MOST_AT_ONCE);
    this.sort ??= tools.counters[0];
    const choose = (sort) => {
      this.sort = sort;
      this.show("place");
    };
    const sorts = tools.counters.length > 1 && select(tools.counters.map((each) => [each, capitalized(each.label)]), this.sort, choose, { id: "sort", "aria-label": "Kind of counter" });
    return this.form(this.sort, this.drafts.get(this.sort) ?? {}, sorts, [h("button.primary", { type: "submit" }, "Place"), amount], (data) => {
      this.drafts.set(this.sort, data);
      return position.place(this.sort.fact, { ...data, hex }, countIn(amount));
    });
  }

  changing(counter) {
    const sort = this.page.tools.counters.find((each) => each.fact === counter.fact), { hex, ...data } = counter.value;
    return this.form(sort, data, null, h("button.primary", { type: "submit" }, "Apply"), (changed) => this.page.position.replace(this.taken(), { ...changed, hex }));
  }

  form(sort, data, above, buttons, send) {
    const fields = sort.fields.filter((field) => field.name !== "hex"), complaint = h("div.complaint", { role: "alert" });
    const form = new Form("counter", { fields, records: this.page.tools.records, about: "it" }, data, () => {});
    const onsubmit = async (event) => {
      event.preventDefault();
      const lacking = fields.filter((field) => field.required && !("default" in field) && form.data[field.name] === undefined);
      form.mark(lacking.map((field) => ({ path: field.name, text: "A counter needs this.", tone: "needed" })));
      if (lacking.length) return form.focus(lacking[0].name);
      const errors = await this.page.following(() => send(withoutBlankRows(form.data)));
      fill(complaint, errors?.slice(0, 1).map((error) => problem({ message: error.message.replace(/^\w+\[\d+\]\./, "") })));
    };
    return h("form.board-form", { onsubmit }, above, form.element, h("div.buttons", buttons), complaint);
  }
}

const counting = (value, max) => h("input", { type: "number", min: 1, max, value, "aria-label": "How many" });

const countIn = (input) => Math.max(1, Math.min(Math.floor(input.valueAsNumber) || 1, Number(input.max)));
