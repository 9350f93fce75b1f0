// A form made from the shapes that /api/form gives. A field shows if it is required, changed or needed.

import { button, capitalized, h, heading, refill, select, spaced, tick, worded } from "./dom.js";
import { dotted, fieldOf, isMap, isUnder, itemOf, itemsOf, unspelt } from "./places.js";

const FEW_KEYS = 2;

export class Form {
  /** `onchange` is given the new data. `name` keeps the ids of two forms apart. */
  constructor(name, { fields, records, about = "the game" }, data, onchange) {
    // Parameters come first, then facts in the order that the situation gives them.
    const rank = (field) => ("idle" in field ? Object.keys(data).indexOf(field.name) + 1 || Number.MAX_VALUE : 0);
    Object.assign(this, { name, fields: fields.toSorted((one, other) => rank(one) - rank(other)), records, about, data });
    this.root = { path: "", get: () => this.data, set: (value) => onchange((this.data = value)) };
    this.opened = new Map(); // of each record that shows all its fields, those that showed before
    this.marks = [];
    this.element = h("div.form");
    this.draw();
  }

  draw(focus) {
    this.hidden = [];
    this.explained = new Set();
    const { shown, more } = this.record(this.root, this.fields, this.about);
    refill(this.element, shown, more);
    this.showMarks();
    if (focus) this.focus(focus);
  }

  /** Shows every field of a record. */
  open(path) {
    this.opened.set(path, []);
    this.draw();
  }

  /** Each mark has a `path`, a `text`, and a `tone`: `wrong` or `needed`. */
  mark(marks) {
    this.marks = marks.map((mark) => ({ ...mark, path: dotted(mark.path) }));
    if (this.hidden.some((path) => this.isMarked(path))) this.draw();
    else this.showMarks();
  }

  isMarked(path) {
    return this.marks.some((mark) => isUnder(mark.path, path));
  }

  /** The innermost field that holds this path. */
  holder(path) {
    return [...this.element.querySelectorAll("[data-path]")].findLast((each) => isUnder(dotted(path), each.dataset.path));
  }

  focus(path) {
    const holder = this.holder(path);
    (holder?.querySelector("input, select") ?? holder?.querySelector("button"))?.focus();
  }

  showMarks() {
    for (const old of this.element.querySelectorAll(".mark")) old.remove();
    for (const old of this.element.querySelectorAll("[data-tone]")) delete old.dataset.tone;
    for (const old of this.element.querySelectorAll("[aria-describedby]")) {
      old.removeAttribute("aria-describedby");
      old.removeAttribute("aria-invalid");
    }
    for (const [index, mark] of this.marks.entries()) {
      const holder = this.holder(mark.path), id = `${this.name}-mark-${index}`;
      if (!holder) continue;
      holder.dataset.tone = mark.tone;
      holder.append(h("p.mark", { id }, worded(mark.text)));
      const control = holder.querySelector("input, select");
      control?.setAttribute("aria-describedby", id);
      control?.setAttribute("aria-invalid", mark.tone === "wrong");
    }
  }

  id(place, part = "") {
    return `${this.name}:${place.path}${part && `:${part}`}`;
  }

  /** The fields to show, and the button that shows or hides the rest. */
  record(place, fields, what, besides) {
    const focused = document.activeElement?.closest("[data-path]")?.dataset.path ?? "";
    const earlier = this.opened.get(place.path);
    const isUrgent = (field) => {
      const own = fieldOf(place, field);
      return field.required || own.given() !== undefined || this.isMarked(own.path) || isUnder(focused, own.path);
    };
    const first = fields.filter((field) => (earlier ? earlier.includes(field.name) || (field.idle && isUrgent(field)) : isUrgent(field)));
    const rest = fields.filter((field) => !first.includes(field));
    const offered = rest.filter((field) => !field.idle);
    this.hidden.push(...rest.filter((field) => field.idle || !earlier).map((field) => fieldOf(place, field).path));
    const strays = Object.keys(isMap(place.get()) ? place.get() : {}).filter((key) => key !== besides && !fields.some((field) => field.name === key));
    const toggle = () => {
      if (!this.opened.delete(place.path)) this.opened.set(place.path, first.map((field) => field.name));
      this.draw();
    };
    const attributes = { id: this.id(place, "more"), "aria-expanded": String(Boolean(earlier)), class: "more" };
    const amount = earlier ? "Less" : `${offered.length} more`, label = [amount, h(place.path ? "span.unseen" : "span", ` about ${what}`)];
    return {
      shown: [first.map((field) => this.field(place, field)), strays.map((name) => this.stray(fieldOf(place, { name }), name))],
      more: offered.length > 0 && [
        besides ? button("⋯", toggle, { ...attributes, class: "icon", "aria-label": `Details of ${what}`, title: "Details" }) : button(label, toggle, attributes),
        earlier && h("div.rest", offered.map((field) => this.field(place, field))),
      ],
    };
  }

  field(above, field) {
    const place = fieldOf(above, field), { shape } = field, label = heading(field.label ?? field.name);
    const attributes = { "data-path": place.path };
    if (this.isOneLine(shape)) {
      return h("div.field", attributes, h("label", { for: this.id(place) }, label), this.control(place, shape, label, field));
    }
    const isNone = shape.optional && field.default !== null;
    const setNone = (checked) => {
      place.set(checked ? null : undefined);
      this.draw();
    };
    return h(
      `fieldset.${shape.is}`,
      attributes,
      h("legend", label),
      isNone && tick("none", place.get() === null, setNone, { id: this.id(place, "none") }),
      !(isNone && place.get() === null) && this.control(place, shape, label, field),
    );
  }

  stray(place, name) {
    const remove = () => {
      place.set(undefined);
      this.draw();
    };
    return h("div.field", { "data-path": place.path }, h("span", heading(name)), button("Remove", remove));
  }

  spelling(shape) {
    return shape.is === "record" ? this.records[shape.kind].spelling : undefined;
  }

  isOneLine(shape) {
    return ["flag", "word", "line"].includes(shape.is) || Boolean(this.spelling(shape));
  }

  control(place, shape, label, field = {}) {
    const own = { id: this.id(place), "aria-label": label };
    switch (shape.is) {
      case "flag":
        if (typeof field.default === "boolean" && !shape.optional) {
          return h("input", { ...own, type: "checkbox", checked: place.get() === true, onchange: (event) => place.set(event.target.checked) });
        }
        return this.menu(place, shape, field, own, [[true, "yes"], [false, "no"]]);
      case "word":
        return this.menu(place, shape, field, own, shape.words.map((word) => [word, spaced(word)]));
      case "line":
        return this.line(place, (place.given ?? place.get)(), { ...own, class: shape.numeric && "short", placeholder: field.usual, title: capitalized(shape.hint) });
      case "ticks":
        return h("div.choices", shape.words.map((word) => this.tickOf(place, word)));
      case "list":
      case "pairs":
        return this.list(place, shape, label, field);
      default:
        if (this.spelling(shape)) return this.spelt(place, shape, own, field);
        return Object.values(this.record(place, this.fieldsOf(shape), label.toLowerCase()));
    }
  }

  fieldsOf(shape) {
    if (shape.is === "record") return this.records[shape.kind].fields;
    return shape.fields.map((field) => ({ required: shape.fields.length <= FEW_KEYS, ...field }));
  }

  menu(place, shape, field, attributes, options) {
    const value = place.get() === "" ? undefined : place.get();
    if (shape.optional) options.unshift([null, "none"]);
    if (field.default === undefined) options.unshift([undefined, "—"]);
    if (!options.some(([each]) => each === value)) options.push([value, String(value)]);
    return select(options, value, place.set, attributes);
  }

  line(place, value, attributes) {
    const oninput = (event) => place.set(event.target.value.trim() ? event.target.value : undefined);
    const plain = { type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
    return h("input", { ...plain, ...attributes, value: value === null ? "none" : (value ?? ""), oninput });
  }

  tickOf(place, word) {
    const onchange = (checked) => place.set([...itemsOf(place).filter((each) => each !== word), ...(checked ? [word] : [])]);
    return tick(spaced(word), itemsOf(place).includes(word), onchange, { id: this.id(place, word) });
  }

  spelt(place, shape, attributes, field) {
    const { spelling, fields } = this.records[shape.kind], whole = unspelt(place, spelling.key);
    const text = fieldOf(whole, { name: spelling.key });
    // What the spelling says needs no field, unless the situation gives it apart.
    const details = fields
      .filter((each) => !spelling.fields.includes(each.name) || fieldOf(whole, each).given() !== undefined)
      .map((each) => ({ ...each, required: each.required && !spelling.fields.includes(each.name) }));
    const { shown, more } = this.record(whole, details, attributes["aria-label"], spelling.key);
    const [toggle, rest] = more || [];
    const input = this.line(text, text.get(), { ...attributes, placeholder: field.usual ?? `such as ${spelling.example}` });
    return h("div.spelt", h("div.line", input, toggle), h("div.details", shown, rest));
  }

  list(place, shape, label, field) {
    if (shape.is === "pairs" && isMap(place.get())) {
      const map = place, pairs = (data) => (isMap(data) ? Object.entries(data).map(([key, value]) => ({ key, value })) : data);
      place = { ...map, get: () => pairs(map.get()) };
    }
    const isOneLine = this.isOneLine(shape.item), spelling = this.spelling(shape.item);
    const add = () => {
      const items = itemsOf(place);
      if (items.at(-1) !== "") place.set([...items, isOneLine ? "" : {}]);
      this.draw(`${place.path}.${itemsOf(place).length - 1}`);
    };
    const remove = (index) => {
      place.set(itemsOf(place).toSpliced(index, 1));
      for (const path of this.opened.keys()) if (isUnder(path, place.path)) this.opened.delete(path);
      this.draw();
      document.getElementById(this.id(place, "add")).focus();
    };
    const onkeydown = (event) => event.key === "Enter" && event.target.type === "text" && isOneLine && (event.preventDefault(), add());
    const count = itemsOf(place).length || Number(isOneLine && Boolean(field.required) && place.get() === undefined);
    const rows = Array.from({ length: count }, (_, index) => {
      const item = itemOf(place, index, spelling?.key, () => this.draw()), name = `${label} ${index + 1}`;
      return h(
        "div.row",
        { "data-path": item.path, onkeydown },
        h(isOneLine ? "div.item" : "div.item.card", this.control(item, shape.item, name)),
        button("×", () => remove(index), { class: "icon", "aria-label": `Remove ${name}`, title: "Remove" }),
      );
    });
    const adding = button("+ Add", add, { id: this.id(place, "add"), class: "add", "aria-label": `Add to ${label}` });
    return [rows, h("div.under", adding, spelling && this.explanation(shape.item.kind, spelling))];
  }

  /** Once for each kind. */
  explanation(kind, spelling) {
    if (this.explained.has(kind)) return null;
    this.explained.add(kind);
    return h(
      "details.spelling",
      h("summary", "How to write one"),
      h("p", spelling.forms.map((form, index) => [index > 0 && " or ", h("code", form)]), ". Several alike: ", h("code", `3 x ${spelling.example}`), "."),
      Object.entries(spelling.words).map(([name, words]) => h("p", h("b", `${spaced(name)}: `), words.map(spaced).join(", "))),
    );
  }
}

export const withoutPath = (error) => (error.path ? error.message.replace(`${error.path}: `, "") : error.message);

/** The marks for an answer's `errors`, and for its `needs`. */
export const wrongMarks = (errors = []) => errors.filter((error) => error.path).map((error) => ({ path: error.path, text: withoutPath(error), tone: "wrong" }));
export const neededMarks = (paths = []) => paths.map((path) => ({ path, text: "The ruling needs this.", tone: "needed" }));
