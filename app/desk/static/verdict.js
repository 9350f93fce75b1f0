// How an answer ended, and what qualifies it.

import { capitalized, h, problem, worded } from "./dom.js";
import { spans } from "./trace.js";

const LONGEST_CHANGES = 160;

export const verdictText = (answer) => answer.view?.verdict ?? "This cannot be ruled on";

export function verdict(answer, ...more) {
  const view = answer.view ?? { parts: [], facts: [], reasons: [] };
  const text = verdictText(answer), facts = view.facts.map((line) => h("p", capitalized(line)));
  return h(
    `div.verdict.${answer.status}`,
    h(text.length > 40 ? "p.words.long" : "p.words", { tabindex: "-1" }, worded(capitalized(text))),
    view.parts.length > 0 && h("dl", view.parts.map(([name, value]) => [h("dt", capitalized(name)), h("dd", value.map((line) => h("div", line.split(/(?<=,) /).map((item) => [h("span", item), " "]))))])),
    view.reasons.map((line) => h("p", spans(line, answer.layers))),
    view.facts.join("").length > LONGEST_CHANGES ? h("details", h("summary", "What changes in the game"), facts) : facts,
    answer.status === "conflict" && h("p", "Neither overrides or follows the other, so the book does not decide this."),
    answer.errors?.map(problem),
    more,
  );
}

export function remarks(warnings = [], notes = []) {
  return [
    warnings.map((warning) => h("p.note", worded(warning.message))),
    notes.length > 0 && h("details.notes", h("summary", `Readings and policies (${notes.length})`), notes.map((note) => h("p.aside", worded(note)))),
  ];
}
