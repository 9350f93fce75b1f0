// The odds of the current situation.

import { call, refresher } from "./api.js";
import { oddsChart } from "./charts.js";
import { fill, h } from "./dom.js";
import { queryOf } from "./state.js";
import { verdict } from "./verdict.js";

/** From the start of play. The choices that were made count only if the book has no default to take instead. */
export async function oddsOf(state, options) {
  const { cells, choices } = state.played;
  const ask = (played) => call("odds", { ...queryOf({ ...state, played }), ...options, estimate: true });
  const odds = await ask({ cells });
  return choices && odds.needs?.[0].startsWith("choice:") ? ask({ cells, choices }) : odds;
}

export const refereesView = (state) => state.side && h("p.note", "This is the referee’s view: it takes in both sides’ secrets.");

export class Odds {
  constructor({ state }) {
    this.element = h("div", h("p.aside.waiting", "Working out the odds…"));
    let samples;
    const show = (odds) => fill(this.element, refereesView(state), odds.status === "answered" ? oddsChart(odds, sharpen) : verdict(odds));
    const refresh = refresher(this.element, () => oddsOf(state, { samples }), show);
    const sharpen = (more, delay) => {
      samples = more;
      refresh(delay);
    };
    this.refresh = (delay) => sharpen(undefined, delay);
  }
}
