// The manual steps that play has reached: those since the last die or choice, to be done now, and the earlier ones.

import { h } from "./dom.js";
import { ruleLink } from "./trace.js";

export function tasks({ now = [], earlier = [] } = {}, layers) {
  const item = (task, box) => h("li", h("label", box && h("input", { type: "checkbox" }), h("span", task.text)), task.rule && ruleLink(task.rule, layers));
  if (now.length + earlier.length === 0) return null;
  return h(
    "section.tasks",
    { "aria-label": "By hand" },
    earlier.length > 0 && h("details", h("summary", `By hand, earlier (${earlier.length})`), h("ol", earlier.map((task) => item(task, false)))),
    now.length > 0 && [h("h2", "By hand, now"), h("ol.now", now.map((task) => item(task, true)))],
  );
}
