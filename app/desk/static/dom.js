// Every element is made here, and text only ever becomes a text node.

/** `h("p.aside", {onclick}, "text", child)`. A child that is false, null or undefined is left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value" || name === "checked") element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

/** Like `fill`, and the same control, or one with its id, keeps the focus. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  fill(element, children);
  const again = focused?.isConnected ? focused : focused?.id && document.getElementById(focused.id);
  if (!again) return;
  again.focus({ preventScroll: true });
  if (focused.selectionStart != null) again.setSelectionRange?.(focused.selectionStart, focused.selectionEnd);
}

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

export const tick = (label, checked, onchange, attributes = {}) =>
  h("label.tick", h("input", { type: "checkbox", checked, onchange: (event) => onchange(event.target.checked), ...attributes }), label);

/** `options` are pairs of a value and its label. */
export function select(options, chosen, onchange, attributes = {}) {
  const element = h("select", attributes, options.map(([, label]) => h("option", label)));
  element.selectedIndex = options.findIndex(([value]) => value === chosen);
  element.addEventListener("change", () => onchange(options[element.selectedIndex][0]));
  return element;
}

export const spaced = (name) => String(name).replaceAll("_", " ");

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const heading = (name) => capitalized(spaced(name));

/** A message, with what it quotes in backticks set as code. */
export const worded = (text) => text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? h("code", part) : part));

export function problem(error) {
  const place = error.file && [error.file.split(/[\\/]/).pop(), error.line, error.column].filter(Boolean).join(":");
  return h(
    "div.problem",
    h("p", place && h("span.place", `${place} `), worded(error.message)),
    error.excerpt && h("pre", error.excerpt),
  );
}
