// The rules behind a ruling, as a tree that opens level by level.

import { button, h } from "./dom.js";
import { editionPath } from "./editions.js";

export const ruleLink = (id, layers, title) =>
  h("a.number", { href: `/rule/${editionPath(layers)}/${encodeURIComponent(id)}`, target: "rulebook", title }, id);

/** A span is text, or text and its styles. */
export function spans(line, layers, says) {
  return line.map((span) => {
    const [text, styles] = typeof span === "string" ? [span] : span;
    if (!styles || !text) return text;
    return styles === "cyan" ? ruleLink(text, layers, says) : h("span", { class: styles }, text);
  });
}

export class Trace {
  /** It remembers what was opened, so the tree keeps its shape while the situation changes. */
  constructor(levels) {
    this.levels = levels;
    this.chosen = new Map();
  }

  draw(nodes, layers) {
    this.element = h("div.trace");
    this.redraw = () => this.element.replaceChildren(this.branch(nodes, layers, "", 0));
    this.depth = depthOf(nodes);
    this.redraw();
    return this.element;
  }

  buttons() {
    const step = (by) => () => {
      this.levels = Math.max(0, Math.min(Math.min(this.levels, this.depth - 1) + by, this.depth - 1));
      this.chosen.clear();
      this.redraw();
    };
    return [button("Open a level", step(1), { id: "deeper", class: "quiet" }), button("Close a level", step(-1), { id: "shallower", class: "quiet" })];
  }

  branch(nodes, layers, above, level) {
    return h("ul", nodes.map((node, index) => h("li", this.node(node, layers, `${above}.${index}`, level))));
  }

  node(node, layers, key, level) {
    const line = h("span", spans(node.line, layers, node.says));
    if (!node.under.length) return h("div.leaf", line);
    const details = h("details", { open: this.chosen.get(key) ?? level < this.levels }, h("summary", line));
    const grow = () => details.open && details.children.length === 1 && details.append(this.branch(node.under, layers, key, level + 1));
    details.addEventListener("toggle", () => {
      this.chosen.set(key, details.open);
      grow();
    });
    grow();
    return details;
  }
}

const depthOf = (nodes) => nodes.reduce((most, node) => Math.max(most, 1 + depthOf(node.under)), 0);
