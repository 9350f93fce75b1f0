// A game's log, newest first. Each entry's trace is fetched when it is opened.

import { call } from "./api.js";
import { capitalized, fill, h, problem, worded } from "./dom.js";
import { ruleLink, spans, Trace } from "./trace.js";

const MOST_CHANGES = 6;

export function entry(ruling, layers, ...more) {
  const changes = ruling.changes.map(({ text, rules }) => h("li", text, rules.map((rule) => [" ", ruleLink(rule, layers)])));
  const rest = changes.splice(MOST_CHANGES);
  return h(
    ruling.is_referees ? "div.entry.referees" : "div.entry",
    h("p.input", ruling.number != null && h("span.serial", `${ruling.number}. `), capitalized(ruling.text)),
    ruling.refusal && h("p.refusal", worded(ruling.refusal)),
    ruling.reasons.map((line) => h("p", spans(line, layers))),
    ruling.errors.map(problem),
    h("ul", ruling.revealed.map((line) => h("li.told", capitalized(line))), changes),
    rest.length > 0 && h("details", h("summary", `${rest.length} more`), h("ul", rest)),
    ruling.warnings.map((warning) => h("p.aside", worded(warning.message))),
    more,
  );
}

export function logOf(page) {
  const { view, layers, revision } = page.loaded;
  const why = (index) => {
    const reasons = h("div");
    const ontoggle = async (event) => {
      if (!event.target.open || reasons.hasChildNodes()) return;
      const { ruling, errors } = await call("game_trace", { ...page.query, at: revision, entry: index + 1 });
      if (errors) return fill(reasons, errors.map(problem));
      fill(reasons, ruling.trace.length ? new Trace(6).draw(ruling.trace, layers) : h("p.aside", "No rule has more to show."));
    };
    return h("details.why", { ontoggle }, h("summary", "Why"), reasons);
  };
  return h("ol.log", view.log.map((ruling, index) => h("li", entry(ruling, layers, why(index)))));
}
