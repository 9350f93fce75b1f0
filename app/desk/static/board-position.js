// The situation on the board, and the changes to it. The desk reads each change before it counts.

import { call } from "./api.js";
import { keyOf } from "./board-counters.js";

export class Position {
  earlier = [];
  later = [];
  queue = Promise.resolve();

  /** `onchange` is called when `read` is new, and `chart` with it if the map is another. */
  constructor(edition, onchange) {
    Object.assign(this, { edition, onchange });
  }

  get situation() {
    return this.read.situation;
  }

  /** One at a time, so that each change builds on the last. Gives the errors, if it is refused. */
  inTurn(work) {
    return (this.queue = this.queue.then(work, work));
  }

  async load(query) {
    const read = await call("position", { ...this.edition, ...query });
    if (read.errors) return read.errors;
    if (JSON.stringify(read.situation.map) !== JSON.stringify(this.read?.situation.map)) {
      const chart = await call("map", { ...this.edition, situation: { map: read.situation.map } });
      if (chart.errors) return chart.errors;
      this.chart = chart;
    }
    this.read = read;
  }

  /** `queryFor` is given the situation as it then stands. */
  change(queryFor) {
    return this.inTurn(async () => {
      const before = this.situation, errors = await this.load(queryFor(before));
      if (errors) return errors;
      if (JSON.stringify(before) !== JSON.stringify(this.situation)) Object.assign(this, { earlier: [...this.earlier, before], later: [] });
      this.onchange();
    });
  }

  edit(changesFor) {
    return this.change((situation) => ({ situation: { ...situation, ...changesFor(situation) } }));
  }

  /** `from` is "earlier" to undo, or "later" to redo. */
  step(from, to) {
    return this.inTurn(async () => {
      if (!this[from].length) return;
      const before = this.situation, errors = await this.load({ situation: this[from].at(-1) });
      if (errors) return errors;
      this[from].pop();
      this[to].push(before);
      this.onchange();
    });
  }

  /** Takes `count` of each of these counters off the board, and puts them in `hex` if there is one. */
  shift(taken, hex) {
    return this.edit(() => valuesOf(shifted(this.read.counters, taken, hex), taken));
  }

  place(fact, value, count) {
    const added = { fact, value, count };
    return this.edit(() => valuesOf([...this.read.counters, added], [added]));
  }

  replace(counter, value) {
    return this.edit(() => valuesOf([...shifted(this.read.counters, [counter]), { ...counter, value }], [counter]));
  }
}

export const movedTo = (counter, hex) => ({ ...counter, hex, value: { ...counter.value, hex } });

export function shifted(counters, taken, hex) {
  const counts = new Map(taken.map((each) => [keyOf(each), each.count]));
  return counters.flatMap((each) => {
    const count = Math.min(each.count, counts.get(keyOf(each)) ?? 0);
    return [count < each.count && { ...each, count: each.count - count }, count > 0 && hex && { ...movedTo(each, hex), count }].filter(Boolean);
  });
}

/** The whole of each fact that one of the `changed` belongs to. */
const valuesOf = (counters, changed) =>
  Object.fromEntries(changed.map(({ fact }) => [fact, counters.filter((each) => each.fact === fact).flatMap((each) => Array(each.count).fill(each.value))]));
