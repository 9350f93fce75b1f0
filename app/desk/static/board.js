// Shows the map that the address describes, and again whenever the book's files change.

import { call } from "./api.js";
import { BoardPage } from "./board-page.js";
import { Position } from "./board-position.js";
import { fill, h } from "./dom.js";
import { chosenLayers } from "./editions.js";
import { dress, foreignNote, main, notice, showErrors, watchBook } from "./frame.js";
import { editionOf, readState } from "./state.js";

let page = null, latest = 0;

/** With `earlier`, the page that it replaces, it keeps the view and what undo goes back to. */
async function open(state, earlier) {
  const turn = ++latest, edition = editionOf(state), position = new Position(edition);
  main.setAttribute("aria-busy", "true");
  const book = await call("book", edition), tools = book.errors ? book : await call("map_tools", edition);
  const situation = state.situation ?? { ...(tools.start && { map: tools.start }), ...state.given };
  const isBlank = !tools.maps || (!tools.start && !state.situation && !situation.map);
  const errors = tools.errors ?? (isBlank ? null : await position.load({ situation }));
  if (turn !== latest) return;
  main.setAttribute("aria-busy", "false");
  if (!book.errors) dress(book, "Map");
  if (errors) return fail(errors, earlier);
  fill(notice, !earlier && foreignNote(state, book));
  if (isBlank) return fill(main, h("h1", "No map"), h("p", tools.maps ? ["This book ships no map. Load one with ", h("code", "rulewright map --load"), ". "] : "This book’s rules use no map. ", h("a", { href: "/" }, "Go to the questions")));
  Object.assign(state, { layers: chosenLayers(book.layers), book: book.book, rules: book.fingerprint });
  if (earlier) Object.assign(position, { earlier: earlier.position.earlier, later: earlier.position.later });
  page = new BoardPage(book, tools, position, state, (layers) => open({ ...page.state, layers }, page));
  fill(main, page.element);
  if (earlier) page.view.look(earlier.view.camera);
  page.save();
}

function fail(errors, isSamePage) {
  showErrors(errors);
  if (!isSamePage) fill(main, h("p", h("a", { href: "/map" }, "Go to an empty map")));
}

function openAddress(earlier) {
  try {
    open(readState(location.hash), earlier);
  } catch (error) {
    fail([error]);
  }
}

document.body.classList.add("wide");
addEventListener("hashchange", () => openAddress());
watchBook(() => openAddress(page?.element.isConnected ? page : null));
openAddress();
