// One situation in two editions.

import { call, refresher } from "./api.js";
import { pairedChart } from "./charts.js";
import { fill, h } from "./dom.js";
import { editionName, layerPicker } from "./editions.js";
import { oddsOf, refereesView } from "./odds.js";
import { editionOf, queryOf } from "./state.js";
import { Trace } from "./trace.js";
import { verdict } from "./verdict.js";

export async function compared({ state, question }, editions) {
  const answers = await Promise.all(editions.map((edition) => call("ask", { ...queryOf(state), ...edition, side: state.side })));
  const odds = question.form === "procedure" ? await Promise.all(editions.map((edition) => oddsOf(state, edition))) : [];
  return { answers, odds };
}

export function comparison(state, { answers, odds }, names) {
  const differ = (both, essence) => JSON.stringify(essence(both[0])) !== JSON.stringify(essence(both[1]));
  const hasOdds = odds.length > 0 && odds.every((each) => each.status === "answered");
  const isOpen = answers.every((answer) => answer.status === "needs");
  const rulings = differ(answers, (answer) => [answer.status, answer.value, answer.facts, answer.forbidden_by, answer.needs]);
  const chances = hasOdds && !odds.some((each) => each.samples) && differ(odds, ({ view }) => [view.bars, view.outcomes, view.means]);
  const finding = rulings ? "The rulings differ." : isOpen ? "Neither ruling is decided yet." : "The ruling is the same.";
  const column = (answer, index) =>
    h("section", h("h3", names[index]), verdict(answer), answer.view && new Trace(2).draw(answer.view.trace, answer.layers));
  return [
    h("p.finding", { role: "status" }, answers.every((answer) => answer.status === "error") ? "Neither edition can rule on this." : finding, chances && " The odds differ."),
    hasOdds && [refereesView(state), pairedChart(odds, names)],
    h("div.pair", answers.map(column)),
  ];
}

export class Compare {
  constructor(table) {
    const { state, book } = table;
    const spare = book.available.find((each) => !each.fixed);
    const other = () => state.other ?? (state.layers.length || !spare ? [] : [spare.name]);
    const result = h("div", h("p.aside.waiting", "Asking both editions…"));
    this.element = h("div", h("div.bar", layerPicker("Compare with", book, other(), (chosen) => table.update({ other: chosen }))), result);
    this.refresh = refresher(
      result,
      () => compared(table, [editionOf(state), { layers: other(), house_rule: null }]),
      (both) => fill(result, comparison(state, both, [editionName(book.layers), editionName(both.answers[1].layers ?? other())])),
    );
  }
}
