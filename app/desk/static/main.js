// Shows the page that the address describes, and again whenever the book's files change.

import { call } from "./api.js";
import { fill, h, heading, refill } from "./dom.js";
import { chosenLayers } from "./editions.js";
import { dress, foreignNote, main, notice, showErrors, watchBook } from "./frame.js";
import { startPage } from "./start.js";
import { editionOf, parted, readState } from "./state.js";
import { Table } from "./table.js";

let table = null, latest = 0, isOpening = false;

/** With `earlier`, the states that undo goes back to, it is the same page again. */
async function open(state, { earlier } = {}) {
  const turn = ++latest;
  isOpening = true;
  main.setAttribute("aria-busy", "true");
  const loaded = await load(state);
  if (turn !== latest) return;
  isOpening = false;
  main.setAttribute("aria-busy", "false");
  if (loaded.errors) return fail(loaded.errors, earlier);
  if (earlier && table) Object.assign(state, { given: table.state.given, played: table.state.played, pad: state.pad && (table.state.pad || state.pad) });
  show(loaded, state, earlier);
}

async function load(state) {
  const edition = editionOf(state), { question, situation } = state;
  const book = await call("book", edition);
  if (book.errors || !question) return book.errors ? book : { book };
  const shapes = await call("form", { ...edition, question });
  const shipped = situation ? await call("situation", { ...edition, question, situation }) : {};
  return { book, shapes, shipped: shipped.situation, errors: shapes.errors ?? shipped.errors };
}

function show({ book, shapes, shipped }, state, earlier) {
  dress(book, shapes && heading(shapes.question));
  fill(notice, !earlier && foreignNote(state, book));
  const isFirst = !main.querySelector("h1");
  if (shapes) {
    const isWhole = (field) => field.required && field.shape.is === "record" && !field.shape.optional && !shapes.records[field.shape.kind].spelling;
    const blank = Object.fromEntries(shapes.fields.filter(isWhole).map((field) => [field.name, {}]));
    const opened = { question: shapes.question, situation: null, layers: chosenLayers(book.layers), book: book.book, rules: book.fingerprint };
    table = new Table(book, shapes, { given: blank, played: {}, ...state, ...(shipped && parted(shipped, shapes.fields)), ...opened }, open);
    table.panels.ruling.earlier = earlier ?? [];
    refill(main, table.element);
    table.save();
  } else {
    table = null;
    fill(main, startPage(book, state));
  }
  if (earlier || isFirst) return;
  scrollTo(0, 0);
  main.querySelector("h1").focus({ preventScroll: true });
}

/** A page that is open stays, so that a slip in a rule file loses nothing. */
function fail(errors, isSamePage) {
  showErrors(errors);
  if (isSamePage) return;
  table = null;
  fill(main, h("p", h("a", { href: "/" }, "Go to the questions")));
}

function openAddress(options) {
  try {
    open(readState(location.hash), options);
  } catch (error) {
    fail([error]);
  }
}

addEventListener("hashchange", () => openAddress());
watchBook(() => openAddress(table ? { earlier: table.panels.ruling.earlier } : {}), () => isOpening);
openAddress();
