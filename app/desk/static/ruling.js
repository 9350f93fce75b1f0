// The ruling on the current situation, and the play of its dice and choices.

import { call, refresher } from "./api.js";
import { button, fill, h, heading, problem, refill, tick, worded } from "./dom.js";
import { withoutPath } from "./form.js";
import { prompt } from "./prompt.js";
import { share } from "./sharing.js";
import { hashOf, parted, queryOf } from "./state.js";
import { tasks } from "./tasks.js";
import { Trace } from "./trace.js";
import { remarks, verdict } from "./verdict.js";

const MOST_DICE = 8;

export class Ruling {
  constructor(table, onanswer) {
    Object.assign(this, { table, onanswer, state: table.state, detail: "short", trace: new Trace(2), earlier: [] });
    this.element = h("div");
    this.refresh = refresher(this.element, () => call("ask", this.query()), (answer) => this.show(answer));
  }

  query() {
    return { ...queryOf(this.state), side: this.state.side, view: this.detail };
  }

  show(answer) {
    const view = answer.view ?? {};
    refill(
      this.element,
      tasks(view.tasks, answer.layers),
      verdict({ ...answer, errors: answer.errors?.filter((error) => !this.isInForm(error)) }, this.wanted(answer)),
      this.tools(answer),
      view.trace?.length > 0 && [
        h("div.bar", h("h2", answer.status === "needs" ? "So far" : "Why"), this.trace.buttons(), tick("Every rule", this.detail === "full", (full) => this.setDetail(full), { id: "full" })),
        this.trace.draw(view.trace, answer.layers),
      ],
      remarks(answer.warnings?.filter((warning) => warning.name !== "manual-step"), view.notes),
    );
    this.onanswer(answer);
    if (this.isPlaying) {
      const first = (selector) => [...this.element.querySelectorAll(selector)].find((each) => !each.closest("details"));
      (first(".prompt :is(input, select)") ?? first(".prompt .primary") ?? first(".prompt button") ?? first(".words")).focus();
    }
    this.isPlaying = false;
  }

  setDetail(full) {
    this.detail = full ? "full" : "short";
    this.refresh();
  }

  isInForm(error) {
    return Boolean(error.path && this.table.form.holder(error.path));
  }

  pointer(text, path) {
    return h("p", worded(text), " ", button("Go to the field", () => this.table.form.focus(path), { class: "quiet" }));
  }

  wanted(answer) {
    if (answer.status !== "needs") return answer.errors?.filter((error) => this.isInForm(error)).map((error) => this.pointer(withoutPath(error), error.path));
    const { request, needs: [need], view } = answer;
    if (view.prompt.elsewhere) return h("p", worded(view.prompt.text), " This is not yours to answer: send the link on.");
    if (request || need.startsWith("cell:")) {
      return [!request && h("p", "The book lacks this table cell. If you own the table, read it off."), this.promptFor(answer)];
    }
    return this.pointer(view.prompt.text, need);
  }

  /** What was typed into a prompt stays for as long as the same thing is asked. */
  promptFor(answer) {
    const key = JSON.stringify([answer.needs, answer.request, this.state.played]);
    if (this.asking?.key !== key || this.isPlaying) this.asking = { key, element: prompt(answer, (reply) => this.reply(reply)) };
    return this.asking.element;
  }

  tools(answer) {
    const { played, side } = this.state, dice = answer.dice ?? [];
    const isMine = answer.request && !answer.view.prompt.elsewhere;
    const next = answer.view?.prompt?.elsewhere ? (answer.request?.by ?? null) : side;
    const sharing = h("div");
    return [
      h(
        "div.tools",
        dice.length > 0 && h("span.dice", { role: "img", "aria-label": `Dice so far: ${dice.join(", ")}` }, dice.length > MOST_DICE && "…", dice.slice(-MOST_DICE).map((face) => h("span.die", String(face)))),
        this.earlier.length > 0 && button("Undo", () => this.play(this.earlier.pop()), { id: "undo" }),
        Object.keys(played).length > 0 && button("Start again", () => this.advance({}), { id: "again" }),
        isMine && !side && button("Play to the end", () => this.reply({ finish: true }), { id: "finish", title: "Rolls every die and takes every default" }),
        button(next === side ? "Copy link" : `Copy link for ${next ? heading(next) : "the referee"}`, () => this.share(sharing, next), { id: "share" }),
      ),
      sharing,
    ];
  }

  share(element, side) {
    const link = new URL(hashOf({ ...this.state, side, tab: null, pad: null, other: null }), location.href).href;
    share(element, link, "The link holds both sides’ inputs, secret ones too. It opens on any desk that serves this book.");
  }

  async reply(reply) {
    if (this.isReplying || this.isPlaying) return; // a double click
    const complaint = fill(this.element.querySelector(".complaint")), asked = this.query();
    this.isReplying = true;
    this.element.setAttribute("aria-busy", "true");
    const answer = await call("reply", { ...asked, ...reply });
    this.isReplying = false;
    if (JSON.stringify(asked) !== JSON.stringify(this.query())) return; // the form changed meanwhile
    if (answer.situation) return this.advance(parted(answer.situation, this.table.form.fields).played);
    this.element.setAttribute("aria-busy", "false");
    fill(complaint, answer.errors?.map((error) => problem({ ...error, message: withoutPath(error) })) ?? verdict(answer));
  }

  advance(played) {
    this.earlier.push(this.state.played);
    this.play(played);
  }

  play(played) {
    this.isPlaying = true;
    this.table.update({ played });
  }
}
