// What every page of the desk has: a header, a footer, a notice of what is wrong, and a watch on the book.

import { call } from "./api.js";
import { fill, h, problem } from "./dom.js";
import { editionPath, learnLayers } from "./editions.js";

export const WATCH_PAUSE = 1000;
export const [main, notice] = ["main", "notice"].map((id) => document.getElementById(id));

export function dress(book, title, layers = book.layers) {
  learnLayers(book);
  document.title = [title, book.title].filter(Boolean).join(" · ");
  document.getElementById("title").textContent = book.title;
  document.getElementById("credit").textContent = book.credit ?? "";
  document.getElementById("rulebook").href = `/site/${editionPath(layers)}/index.html`;
  document.getElementById("to-map").hidden = !book.has_map;
}

export function foreignNote(state, book) {
  const caution = state.book === book.book ? "another version of these rules, so its ruling may differ here" : `another book, ${state.book}`;
  return Boolean(state.rules) && state.rules !== book.fingerprint && h("p.note", `This link was made with ${caution}.`);
}

export const showErrors = (errors) => fill(notice, errors && h("div.verdict.error", h("p.words.long", "This cannot be opened"), errors.map(problem)));

/** Calls `onchange` whenever the book's files have changed, but does not look while `isBusy`. */
export async function watchBook(onchange, isBusy = () => false, known = undefined) {
  const { revision = known } = document.hidden || (known && isBusy()) ? {} : await call("revision");
  if (known && revision !== known) onchange();
  setTimeout(watchBook, WATCH_PAUSE, onchange, isBusy, revision);
}
