// The ruling on what was asked of the board. It is asked again whenever the position changes.

import { call, refresher } from "./api.js";
import { marksKey } from "./board-key.js";
import { button, h, heading, refill, spaced, tick } from "./dom.js";
import { hashOf } from "./state.js";
import { Trace } from "./trace.js";
import { remarks, verdict } from "./verdict.js";

export class BoardAnswer {
  /** `asked` has a `question`, and either its `arguments` or the `click` that gives them. */
  asked = null;
  detail = "short";
  trace = new Trace(1);
  element = h("section.board-answer", { "aria-label": "Answer", "aria-live": "polite" });

  constructor(page) {
    this.page = page;
    this.refresh = refresher(this.element, () => this.load(), (answer) => this.show(answer));
  }

  ask(asked) {
    Object.assign(this, { asked, isNew: true });
    this.page.view.setMarks([]);
    refill(this.element, asked && h("p.aside", "Asking…"));
    this.refresh();
  }

  load() {
    const { position, state } = this.page, { question, click, arguments: given } = this.asked ?? {};
    const situation = { ...position.situation, ...(click ? {} : given) };
    return question && call("map_ask", { ...position.edition, question, situation, click, strict: state.strict, view: this.detail });
  }

  show(answer) {
    const { page, asked } = this, marks = answer?.marks ?? [], view = answer?.view ?? {};
    if (answer) asked.arguments = answer.arguments ?? asked.arguments;
    page.view.setMarks(marks);
    page.save();
    page.facts.need(answer?.needs ?? []);
    if (!answer) return;
    if (this.isNew) page.view.reveal([asked.click?.hex, ...marks.flatMap((mark) => mark.hexes)]);
    const setDetail = (isFull) => {
      this.detail = isFull ? "full" : "short";
      this.refresh();
    };
    refill(
      this.element,
      h("div.bar", h("h2", this.title()), button("×", () => this.ask(null), { class: "icon", "aria-label": "Clear the answer", title: "Clear" })),
      verdict(briefly(answer), this.wanted(answer)),
      marksKey(page.view, marks),
      answer.arguments && h("p", h("a.quiet", { href: `/${hashOf({ ...page.state, tab: null })}` }, answer.request ? "Play it out in the form" : "Open in the form")),
      view.trace?.length > 0 && [
        h("div.bar", h("h2", "Why"), this.trace.buttons(), tick("Every rule", this.detail === "full", setDetail, { id: "full" })),
        this.trace.draw(view.trace, answer.layers),
      ],
      remarks(answer.warnings, view.notes),
    );
    if (this.isNew) this.element.querySelector(".verdict").scrollIntoView({ block: "nearest" });
    this.isNew = false;
  }

  title() {
    const { question, click } = this.asked, name = (hex) => this.page.view.chart.nameOf(hex);
    if (!click) return heading(question);
    return `${name(click.hex)}: ${click.target ? `${click.label.replace(/…$/, "")} ${name(click.target)}` : click.label}`;
  }

  wanted({ status, request, needs }) {
    if (status !== "needs" || request) return null;
    if (/^map(\.|$)/.test(needs[0])) return h("p", "This map does not say. Choose a fuller one, or load your own with ", h("code", "rulewright map --load"), ".");
    return this.page.facts.form.holder(needs[0]) && h("p", button("Go to the field", () => this.page.facts.focus(needs[0]), { class: "quiet" }));
  }
}

/** Without the bare lists of hexes, which the marks give by name. */
function briefly(answer) {
  const { status, question, value, view, marks } = answer;
  if (status !== "answered") return answer;
  const listed = (name) => marks.find((mark) => mark.label === name && ["route", "broken", "zone", "shade"].includes(mark.form));
  const count = listed(spaced(question))?.hexes.length;
  if (count === Object.keys(value ?? {}).length) return { ...answer, view: { ...view, verdict: `${count} ${count === 1 ? "hex" : "hexes"}`, parts: [] } };
  return { ...answer, view: { ...view, parts: view.parts.filter(([name, lines]) => !listed(name) && String(lines) !== "nothing") } };
}
