// The places of one map: where each lies, what is beside it, and how it looks.

import { ACROSS } from "./board-shapes.js";

const STRAY = [4.4, 2.4], PLAIN = "#d8cfb6";
const folded = (text) => text.toLowerCase().replace(/[\s_-]+/g, " ").trim();
const ring = (turn, radius) => Array.from({ length: 6 }, (_, at) => [Math.cos, Math.sin].map((part) => radius * part(((at + turn) * Math.PI) / 3)));

export const placeName = (place) => [...new Set([...place.names, place.hex])].join(" · ");

export class Chart {
  /** `data` is what /api/map gives. `strays` are hexes that it lacks, but that counters stand in. */
  constructor(data, strays = []) {
    Object.assign(this, { data, strays });
    const turn = data.lines === "rows" ? -0.5 : 0, corners = ring(turn, 1);
    this.places = data.places.map((place) => {
      const styles = place.styles.map((at) => data.styles[at]), last = (key) => styles.findLast((style) => style[key])?.[key];
      return { ...place, corners, colour: last("colour") ?? (place.unknown || place.size ? undefined : PLAIN), surface: last("surface"), texture: last("texture"), symbols: styles.filter((style) => style.symbol) };
    });
    const { left, bottom } = boundsOf(this.places);
    this.places.push(...strays.map((hex, at) => ({ hex, names: [], styles: [], symbols: [], about: "", unknown: true, size: STRAY, x: left + (at + 0.5) * (STRAY[0] + 0.4), y: bottom + STRAY[1] })));
    this.bounds = boundsOf(this.places);
    this.byHex = new Map(this.places.map((place) => [place.hex, place]));
    this.water = data.styles.find((style) => style.surface === "water")?.colour;
    this.boxes = this.places.filter((place) => place.size);
    const hexes = this.places.filter((place) => !place.size);
    this.cells = Map.groupBy(hexes, ({ x, y }) => `${Math.floor(x / 2)} ${Math.floor(y / 2)}`);
    const steps = ring(turn + 0.5, ACROSS);
    for (const place of hexes) place.beside = steps.map(([x, y]) => this.hexAt(place.x + x, place.y + y, 0.1));
  }

  hexAt(x, y, within = 1) {
    let best;
    for (let column = Math.floor((x - within) / 2); column <= (x + within) / 2; column++) {
      for (let row = Math.floor((y - within) / 2); row <= (y + within) / 2; row++) {
        for (const place of this.cells.get(`${column} ${row}`) ?? []) {
          if (Math.hypot(place.x - x, place.y - y) <= (best ? Math.hypot(best.x - x, best.y - y) : within)) best = place;
        }
      }
    }
    return best;
  }

  at(x, y) {
    return this.boxes.find((box) => Math.abs(box.x - x) <= box.size[0] / 2 && Math.abs(box.y - y) <= box.size[1] / 2) ?? this.hexAt(x, y);
  }

  nameOf(hex) {
    return this.byHex.get(hex)?.names[0] ?? hex;
  }

  all(hexes) {
    return hexes.map((hex) => this.byHex.get(hex)).filter(Boolean);
  }

  /** By its number or name, or failing that by how one starts. */
  find(text) {
    const wanted = folded(text), first = (fits) => this.places.find((place) => [place.hex, ...place.names].map(folded).some(fits));
    return wanted && (first((name) => name === wanted) ?? first((name) => name.startsWith(`${wanted} `)) ?? first((name) => name.startsWith(wanted)));
  }

  /** The nearest place that way. Of two, the one nearer to `track`, so that a key goes straight on over a zigzag. */
  toward(from, [dx, dy], track = from) {
    let best, least = Infinity;
    for (const place of this.places) {
      const ahead = (place.x - from.x) * dx + (place.y - from.y) * dy;
      const aside = (point) => Math.abs((place.x - point.x) * dy + (place.y - point.y) * dx);
      const cost = ahead + 1.4 * aside(from) + 0.1 * aside(track);
      if (ahead > 1 && cost < least - 0.01) [best, least] = [place, cost];
    }
    return best;
  }
}

export function boundsOf(places) {
  const edge = (pick, axis, sign) => places.reduce((most, place) => pick(most, place[axis] + sign * (place.size ? place.size[axis === "x" ? 0 : 1] / 2 : 1)), places[0]?.[axis] ?? sign);
  return { left: edge(Math.min, "x", -1), right: edge(Math.max, "x", 1), top: edge(Math.min, "y", -1), bottom: edge(Math.max, "y", 1) };
}
