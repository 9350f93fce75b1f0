// The controls for the roll, draw or choice that a procedure waits for. `reply` takes `{text}` or `{items}`.

import { button, capitalized, h, select, spaced, tick, worded } from "./dom.js";
import { Form } from "./form.js";
import { withoutBlankRows } from "./state.js";

const MOST_BUTTONS = 8;

export function prompt(answer, reply) {
  const { request, view: { prompt } } = answer;
  const { controls, value } = controlsFor(request, prompt, reply);
  const onsubmit = (event) => {
    event.preventDefault();
    reply(value());
  };
  return h("form.prompt", { onsubmit }, h("p", worded(prompt.text)), controls, h("div.complaint", { role: "alert" }));
}

const submit = (label) => h("button.primary", { type: "submit" }, label);

function controlsFor(request, prompt, reply) {
  if (!request) return typed("Value", submit("Use this value"));
  if (request.kind === "roll") {
    const input = h("input.short", { type: "text", inputmode: "numeric", autocomplete: "off", "aria-label": "Dice", placeholder: Array(Math.min(request.count, 3)).fill(`1–${request.sides}`).join(" ") });
    const label = h("span", "Roll for me"), sending = submit(label);
    input.addEventListener("input", () => (label.textContent = input.value.trim() ? "Use these dice" : "Roll for me"));
    return { controls: h("div.buttons", input, sending), value: () => ({ text: input.value.trim() }) };
  }
  const isSeveral = request.kind === "draw" || request.several;
  const chance = request.kind === "draw" && button("Draw for me", () => reply({ text: "" }));
  if (prompt.options && isSeveral) return several(prompt.options, chance);
  if (prompt.options) return one(prompt, reply);
  const field = { name: "choice", label: request.name, shape: prompt.shape, required: true };
  const form = new Form("reply", { fields: [field], records: prompt.records }, { choice: prompt.default }, () => {});
  if (!form.element.querySelector("input, select")) form.open("choice");
  const bounds = [request.low != null && `from ${request.low}`, request.high != null && `to ${request.high}`].filter(Boolean).join(" ");
  const value = () => ({ items: [withoutBlankRows(form.data).choice ?? (isSeveral ? [] : null)] });
  const own = [form.element, h("div.buttons", submit("Choose"), bounds && h("span.aside", capitalized(bounds)))];
  if (!prompt.usual || form.isOneLine(prompt.shape)) return { controls: own, value };
  const usual = h("div.buttons", button("Take the default", () => reply({ text: "" }), { class: "primary" }));
  return { controls: [h("ul.usual", prompt.usual.map((line) => h("li", line))), usual, h("details", h("summary", "Choose otherwise"), own)], value };
}

function typed(label, sending) {
  const input = h("input", { type: "text", autocomplete: "off", "aria-label": label });
  return { controls: h("div.buttons", input, sending), value: () => ({ text: input.value.trim() }) };
}

function one(prompt, reply) {
  const none = prompt.shape.optional ? [{ value: null, label: "none", usual: !prompt.options.some((each) => each.usual) }] : [];
  const options = [...prompt.options, ...none];
  const label = (option) => (option.value === true ? "Yes" : option.value === false ? "No" : capitalized(spaced(option.label)));
  if (options.length <= MOST_BUTTONS) {
    const buttons = options.map((option) => button(label(option), () => reply({ items: [option.value] }), { class: option.usual > 0 && "primary" }));
    return { controls: h("div.buttons", buttons) };
  }
  let chosen = options.find((option) => option.usual) ?? options[0];
  const menu = select(options.map((option) => [option, label(option)]), chosen, (option) => (chosen = option), { "aria-label": "Choice" });
  return { controls: h("div.buttons", menu, submit("Choose")), value: () => ({ items: [chosen.value] }) };
}

function several(options, chance) {
  const counts = options.map((option) => option.usual);
  const rows = options.map((option, index) => {
    if (option.most === 1) return tick(option.label, option.usual > 0, (checked) => (counts[index] = Number(checked)));
    const oninput = (event) => (counts[index] = event.target.valueAsNumber || 0);
    return h("label.tick", h("input.short", { type: "number", min: 0, max: option.most, value: option.usual, oninput }), `of ${option.most} ${option.label}`);
  });
  const value = () => ({ items: [options.flatMap((option, index) => Array(counts[index]).fill(option.value))] });
  return { controls: [h("div.options", rows), h("div.buttons", submit(chance ? "Use this draw" : "Choose"), chance)], value };
}
