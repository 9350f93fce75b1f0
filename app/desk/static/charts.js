// Odds as bars, for one edition or for two.

import { button, capitalized, h } from "./dom.js";
import { remarks } from "./verdict.js";

const LONGEST_FRACTION = 15;

function percent(share) {
  const text = (100 * share).toFixed(1);
  return share > 0 && text === "0.0" ? "<0.1%" : share < 1 && text === "100.0" ? ">99.9%" : `${text}%`;
}

function bar(share, kind, interval) {
  const filled = h(`span.filled.${kind}`), whisker = interval && h("span.whisker");
  filled.style.width = `${100 * share}%`;
  if (whisker) Object.assign(whisker.style, { left: `${100 * interval[0]}%`, right: `${100 * (1 - interval[1])}%` });
  return h("div.track", { "aria-hidden": "true" }, filled, whisker);
}

const table = (caption, rows) => h("table.bars", h("caption", caption), h("tbody", rows));
const label = (text) => h("th", { scope: "row" }, capitalized(text));

/** Rows that share a `group` stand under its name. */
const grouped = (entries, row) =>
  [...Map.groupBy(entries, (each) => each.group ?? "")]
    .sort(([one], [other]) => Boolean(one) - Boolean(other))
    .map(([name, members]) => [name !== "" && h("tr.group", h("th", { colspan: 4, scope: "rowgroup" }, capitalized(name))), members.map(row)]);

function chances(caption, bars) {
  const exact = (each) => each.interval?.map(percent).join(" – ") ?? (each.exact.length <= LONGEST_FRACTION ? each.exact : "");
  const row = (each) =>
    h("tr", label(each.label), h("td.plot", bar(each.share, each.unknown ? "unknown" : "first", each.interval)), h("td.figure", percent(each.share)), h("td.exact", exact(each)));
  return table(caption, bars.map(row));
}

function means(entries) {
  const most = Math.max(...entries.map((each) => Math.abs(each.mean)));
  const row = (each) =>
    h("tr", label(each.label), h("td.plot", bar(Math.abs(each.mean) / most, "mean")), h("td.figure", each.mean.toFixed(2)), h("td.exact", each.interval?.map((end) => end.toFixed(2)).join(" – ")));
  return entries.length > 0 && table("On average", grouped(entries, row));
}

const method = (odds) =>
  odds.samples ? `Too large for exact odds: estimated from ${odds.samples.toLocaleString("en")} plays, with 95% intervals.` : "Exact odds, before any die is rolled.";

export function oddsChart(odds, sharpen) {
  const { view } = odds;
  return [
    chances(`Chance of each ${view.subject}`, view.bars),
    h("p.aside", method(odds), " ", odds.samples && button("Play four times as many", () => sharpen(4 * odds.samples), { class: "quiet" })),
    means(view.means),
    view.outcomes.length > 0 && h("details.notes", h("summary", "Each outcome in full"), chances("Outcomes, likeliest first", view.outcomes)),
    remarks(view.warnings, view.notes),
  ];
}

export function pairedChart(both, names) {
  const paired = (caption, key, figure, format, change) => {
    const idOf = (each) => `${each.group} ${each.label}`;
    const sides = both.map((odds) => new Map(odds.view[key].map((each) => [idOf(each), each[figure]])));
    const entries = [...new Map(both.flatMap((odds) => odds.view[key]).map((each) => [idOf(each), each])).values()];
    const most = key === "bars" ? 1 : Math.max(...sides.flatMap((side) => [...side.values()].map(Math.abs)));
    const row = (entry) => {
      const [one, other] = sides.map((side) => side.get(idOf(entry)) ?? 0);
      return h(
        "tr",
        label(entry.label),
        h("td.plot", bar(Math.abs(one) / most, "first"), bar(Math.abs(other) / most, "second")),
        h("td.figure", h("div", format(one)), h("div", format(other))),
        h("td.exact", one === other ? "same" : h("b", `${other > one ? "+" : "−"}${change(Math.abs(other - one))}`)),
      );
    };
    return entries.length > 0 && table(caption, grouped(entries, row));
  };
  const fixed = (number) => number.toFixed(2), averages = paired("On average", "means", "mean", fixed, fixed);
  return [
    paired(`Chance of each ${both[0].view.subject}`, "bars", "share", percent, (share) => `${(100 * share).toFixed(1)} points`),
    h("p.legend", names.map((name, index) => h("span", h(`span.swatch.${index ? "second" : "first"}`), name))),
    h("p.aside", method(both.find((odds) => odds.samples) ?? both[0])),
    averages && h("details.notes", h("summary", "Averages"), averages),
    remarks([...new Map(both.flatMap((odds) => odds.view.warnings).map((each) => [each.message, each])).values()]),
  ];
}
