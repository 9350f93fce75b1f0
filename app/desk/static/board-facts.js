// The form for the facts that the board does not show.

import { fill, h } from "./dom.js";
import { Form, neededMarks, wrongMarks } from "./form.js";
import { withoutBlankRows } from "./state.js";

const TYPING_PAUSE = 400;

export class BoardFacts {
  holder = h("div");
  element = h("details.board-more", h("summary", "The rest of the situation"), this.holder);

  constructor(tools, position) {
    Object.assign(this, { tools, position, names: new Set(tools.fields.map((field) => field.name)) });
  }

  part(situation, isOwn) {
    return Object.fromEntries(Object.entries(situation).filter(([name]) => this.names.has(name) === isOwn));
  }

  /** What is being typed stays as it is typed. */
  show() {
    const data = this.part(this.position.situation, true);
    if (this.isSending || JSON.stringify(data) === this.shown) return;
    this.shown = JSON.stringify(data);
    this.form = new Form("facts", this.tools, data, (changed) => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.send(changed), TYPING_PAUSE);
    });
    fill(this.holder, this.form.element);
  }

  async send(data) {
    this.isSending = true;
    const errors = await this.position.change((situation) => ({ situation: { ...this.part(situation, false), ...withoutBlankRows(data) } }));
    this.isSending = false;
    this.shown = JSON.stringify(this.part(this.position.situation, true));
    this.form.mark(wrongMarks(errors));
  }

  need(paths) {
    this.form.mark(neededMarks(paths));
  }

  focus(path) {
    this.element.open = true;
    this.form.focus(path);
  }
}
