// A scratch pad for a house rule: its errors as it is typed, and its effect on the current situation.

import { call, refresher } from "./api.js";
import { compared, comparison } from "./compare.js";
import { button, fill, h, problem } from "./dom.js";
import { editionPath } from "./editions.js";
import { download } from "./sharing.js";

const FILE = "scratch-pad.rules";
const PAUSE = 600;
const SKETCH = 'rule H1 "A name for it"\n  says "The rule in your own words."\n  add 1 to TERM when CONDITION';

export class Pad {
  constructor(table) {
    const { state } = (this.table = table);
    const plain = { spellcheck: "false", autocapitalize: "none", autocomplete: "off", wrap: "off" };
    this.text = h("textarea", { ...plain, id: "pad", rows: 8, placeholder: SKETCH, value: state.pad ?? state.adopted ?? "", "aria-describedby": "pad-findings" });
    this.text.addEventListener("input", () => table.update({ pad: this.text.value }, PAUSE, this));
    this.text.addEventListener("keydown", (event) => this.keepIndent(event));
    this.findings = h("div", { id: "pad-findings", role: "status" });
    this.effect = h("div");
    this.element = h("div", h("label.caption", { for: "pad" }, "Your house rule"), this.text, this.findings, this.effect);
    this.refresh = refresher(this.findings, () => this.check(), (checked) => this.show(checked));
    this.refreshEffect = refresher(
      this.effect,
      () => this.sound && compared(table, [{ house_rule: null }, { house_rule: this.sound }]),
      (both) => fill(this.effect, both && comparison(state, both, ["Without it", "With your rule"])),
    );
  }

  keepIndent(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const line = this.text.value.slice(0, this.text.selectionStart).split("\n").pop();
    // Unlike setting the value, this leaves the browser's undo working.
    if (document.execCommand("insertText", false, `\n${/^ */.exec(line)[0]}`)) event.preventDefault();
  }

  async check() {
    const text = this.text.value;
    return text.trim() ? { text, ...(await call("check", { layers: this.table.state.layers, house_rule: text })) } : {};
  }

  show({ text, status, errors = [], warnings = [] }) {
    this.sound = status === "ok" ? text : null;
    this.text.setAttribute("aria-invalid", errors.length > 0);
    const glossary = h("a", { href: `/site/${editionPath(this.table.book.layers)}/glossary.html`, target: "rulebook" }, "glossary");
    const advice = ["Write it as the book’s own rules are written; the ", glossary, " lists the terms that it can change. Nothing is saved to the book."];
    fill(
      this.findings,
      !text && h("p.aside", advice),
      errors.map((error) => this.located(error)),
      warnings.filter((warning) => warning.file === FILE).map((warning) => this.located(warning)),
      this.sound && h(
        "div.tools",
        h("span.sound", "No errors"),
        text !== this.table.state.adopted && button("Play with this rule", () => this.table.reopen({ adopted: text })),
        button("Download", () => download("house.rules", text.endsWith("\n") ? text : `${text}\n`, "application/octet-stream")),
      ),
    );
    this.refreshEffect();
  }

  located(error) {
    if (error.file !== FILE || !error.line) return problem(error);
    const element = problem({ ...error, file: null });
    element.classList.add(error.severity);
    element.firstChild.prepend(button(`Line ${error.line}`, () => this.goTo(error), { class: "quiet" }), " ");
    return element;
  }

  goTo({ line, column = 1 }) {
    const at = this.text.value.split("\n").slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
    this.text.focus();
    this.text.setSelectionRange(at, at + /^\w*/.exec(this.text.value.slice(at))[0].length);
  }
}
