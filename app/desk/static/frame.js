// The header and footer that every page of the desk has.

import { h } from "./dom.js";
import { editionPath, learnLayers } from "./editions.js";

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
