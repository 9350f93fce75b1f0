// The page of saved games: the list, or the game that the address names.

import { call } from "./api.js";
import { fill, h, heading, problem, select, tick } from "./dom.js";
import { chosenLayers, layerPicker } from "./editions.js";
import { dress, main, showErrors, WATCH_PAUSE } from "./frame.js";
import { GamePage, gameHash } from "./game.js";

let page = null, latest = 0;

async function open() {
  const turn = ++latest, fields = new URLSearchParams(location.hash.slice(1));
  const [game, side] = ["game", "side"].map((key) => fields.get(key) || undefined);
  page = null;
  fill(main, h("p.aside.waiting", "Opening…")); // the last side's secrets go at once
  const book = await call("book");
  const loaded = book.errors ? book : await (game ? call("game", { game, side }) : call("games"));
  if (turn !== latest) return;
  showErrors(loaded.errors);
  if (loaded.errors) return fill(main, h("p", h("a", { href: "#" }, "Go to the games")));
  dress(book, game ?? "Games", loaded.layers);
  page = game && new GamePage(book, loaded);
  fill(main, page ? page.element : listPage(book, loaded));
}

function listPage(book, { scenarios, saved, folder }) {
  const card = ({ game, scenario, entries }) =>
    h("li", h("a.name", { href: gameHash(game) }, game), h("p.aside", `${heading(scenario)}, ${entries} ${entries === 1 ? "entry" : "entries"}`),
      h("p.asks", book.sides.map((side) => h("a", { href: gameHash(game, side) }, `as ${side}`))));
  return [
    h("h1", "Games"),
    h("h2", "Go on with a game"),
    saved.length ? h("ul.cards", saved.map(card)) : h("p.aside", "There is no saved game of this book yet."),
    h("p.aside", "Games are kept in ", h("code", folder), "."),
    h("h2", "Start a scenario"),
    scenarios.length ? startForm(book, scenarios, saved) : h("p.aside", "The book's manifest lists no games."),
  ];
}

function startForm(book, scenarios, saved) {
  const freeName = (stem, serial = 1) => {
    const name = `${stem}${serial > 1 ? `-${serial}` : ""}.json`;
    return saved.some(({ game }) => game === name) ? freeName(stem, serial + 1) : name;
  };
  const query = { scenario: scenarios[0].name, layers: chosenLayers(book.layers) };
  const name = h("input", { type: "text", id: "name", required: true, autocomplete: "off", value: freeName(query.scenario) });
  const seed = h("input.short", { type: "number", id: "seed", placeholder: "random" });
  const complaint = h("div.complaint", { role: "alert" });
  const choose = (scenario) => {
    if (name.value === freeName(query.scenario)) name.value = freeName(scenario);
    query.scenario = scenario;
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    const started = await call("game_start", { ...query, game: name.value.trim(), seed: seed.value ? Number(seed.value) : undefined });
    if (started.errors) fill(complaint, started.errors.map(problem));
    else location.hash = gameHash(started.game, query.side);
  };
  const field = (id, label, control) => h("div.field", h("label", { for: id }, label), control);
  return h(
    "form.form.starting",
    { onsubmit },
    field("scenario", "Scenario", select(scenarios.map((each) => [each.name, each.title]), query.scenario, choose, { id: "scenario" })),
    field("name", "File", name),
    field("seed", "Seed of the dice", seed),
    book.sides.length > 0 && field("side", "Open as", select([[undefined, "Referee"], ...book.sides.map((side) => [side, heading(side)])], undefined, (side) => (query.side = side), { id: "side" })),
    layerPicker("Edition", book, query.layers, (layers) => (query.layers = layers)),
    h("p", tick("Ask the referee for reconstructed table cells", false, (strict) => (query.strict = strict))),
    h("div.buttons", h("button.primary", { type: "submit" }, "Start")),
    complaint,
  );
}

/** Another window, or the command line, may make the next move. */
async function watch() {
  await (!document.hidden && page?.catchUp?.());
  setTimeout(watch, WATCH_PAUSE);
}

addEventListener("hashchange", open);
open();
watch();
