// What only the referee may do: override a fact, let the game play on, and replay it in another edition.

import { call } from "./api.js";
import { button, capitalized, fill, h, problem, select } from "./dom.js";
import { chosenLayers, layerPicker } from "./editions.js";

export const refereeTools = (page) => h("div.referee", overriding(page), playing(page), replaying(page));

function tool(title, onsend, ...controls) {
  const report = h("div.report", { role: "status" });
  const onsubmit = (event) => {
    event.preventDefault();
    onsend(report, event.target);
  };
  return h("details", h("summary", title), h("form", { onsubmit }, controls), report);
}

const submit = (label) => h("button", { type: "submit" }, label);

function overriding(page) {
  const text = h("textarea", { rows: 2, required: true, spellcheck: "false", "aria-label": "Changes", placeholder: "PATH=VALUE, or remove PATH: one a line" });
  const reason = h("input", { type: "text", required: true, autocomplete: "off", "aria-label": "Reason", placeholder: "The reason, for the log" });
  const send = async (report, form) => (await page.send("game_override", { text: text.value, reason: reason.value }, report)) && form.reset();
  return tool("Override a fact", send, text, h("div.buttons", reason, submit("Override")));
}

function playing(page) {
  let by = "defaults";
  const count = h("input.short", { type: "number", min: 1, max: 2000, value: 10, required: true, "aria-label": "Entries" });
  const ways = select([["defaults", "by default choices"], ["random", "by random legal choices"]], by, (way) => (by = way), { "aria-label": "How" });
  const send = (report) => page.send("game_play", { by, entries: count.valueAsNumber }, report);
  return tool("Let it play on", send, h("div.buttons", count, "entries", ways, submit("Play")));
}

function replaying(page) {
  let layers = chosenLayers(page.loaded.layers);
  const send = async (report) => {
    const asked = layers;
    fill(report, h("p.aside", "Replaying…"));
    const { view, errors } = await call("game_replay", { game: page.loaded.game, layers: asked });
    if (errors) return fill(report, errors.map(problem));
    const ends = view.ends?.map((lines, index) => h("div", h("h3", view.editions[index]), h("ul", lines.map((line) => h("li", line)))));
    fill(
      report,
      h("p.finding", capitalized(view.verdict)),
      ends && h("div.pair", ends),
      view.causes && h("p", `Because of ${view.causes}.`),
      h("div.buttons", button("Move the game to this edition", () => page.send("game_repin", { layers: asked }, report))),
    );
  };
  return tool("Replay in another edition", send, layerPicker("Edition", page.book, layers, (chosen) => (layers = chosen)), h("div.buttons", submit("Replay")));
}
