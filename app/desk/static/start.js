// The first page: the situations that the book ships, and its questions by section.

import { fill, h, heading, spaced, worded } from "./dom.js";
import { hashOf } from "./state.js";

const MOST_OFFERED = 3;

export const situationName = (name) => name.split(/[-_ ]/).map(heading).join(" ");

export function startPage(book, state) {
  const link = (question, situation) => hashOf({ question, situation, layers: state.layers, adopted: state.adopted });
  const card = ({ name, about, questions, is_position: isPosition, asks }) =>
    h(
      "li",
      h("a.name", { href: link(questions[0], name) }, situationName(name)),
      about && h("p.aside", { title: about }, worded(about)),
      h("p.asks", isPosition && h("a", { href: `/map${link(asks, name)}` }, "on the map"), questions.slice(0, MOST_OFFERED).map((question) => h("a", { href: link(question, name) }, spaced(question)))),
    );
  const entry = (question) =>
    h("li", h("a", { href: link(question.name) }, heading(question.name)), h("span.rule-number", { title: question.title }, question.number));
  const found = h("div");
  const search = h("input.finder", { type: "search", "aria-label": "Find a question", placeholder: "Find a question by its words or its rule number" });
  const draw = () => {
    const words = search.value.toLowerCase().split(/[\s_-]+/);
    const fits = (...texts) => words.every((word) => texts.join(" ").toLowerCase().includes(word));
    const situations = book.situations.filter((each) => each.questions.length && fits(each.name, each.about));
    const sections = Map.groupBy(book.questions.filter((each) => fits(each.name, each.title, each.rule, each.section)), (each) => each.section);
    const cards = situations.length > 0 && [h("h2", "Start from a situation"), h("ul.cards", situations.map(card))];
    const questions = sections.size > 0 && [
      h("h2", "Ask a question"),
      h("div.sections", [...sections].map(([title, each]) => h("section", h("h3", title), h("ul", each.map(entry))))),
    ];
    fill(found, search.value.trim() ? [questions, cards] : [cards, questions], !cards && !questions && h("p.aside", "Nothing matches."));
  };
  search.addEventListener("input", draw);
  search.addEventListener("keydown", (event) => event.key === "Enter" && found.querySelector("a")?.click());
  draw();
  return [h("h1", { tabindex: "-1" }, "What do you want a ruling on?"), search, found];
}
