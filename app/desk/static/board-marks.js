// An answer on the map: washes, lines and rings under the counters, and figures over them.

import { mixed, outlines, rim, stroke, theme, wash, write } from "./board-shapes.js";

const RINGS = ["spot", "gap", "fault"];

/** The colours of each hex of a shade. Amounts run from pale to deep. */
export function shadesOf({ values }) {
  const amounts = values.map((value) => value.amount ?? 0), low = Math.min(...amounts), span = Math.max(...amounts) - low;
  return values.map((value) => value.colours ?? [mixed(theme().pale, theme().deep, span ? ((value.amount ?? low) - low) / span : 0.4)]);
}

export function paintMarks(pen, chart, marks, scale) {
  const look = theme();
  for (const mark of marks) {
    const places = chart.all(mark.hexes), inside = new Set(places);
    if (mark.form === "zone" || mark.form === "fault") wash(pen, outlines(places), look[mark.form], 0.3);
    if (mark.form === "shade") {
      const shades = shadesOf(mark);
      // A hex with several colours shows them one within the other.
      mark.hexes.forEach((hex, at) => shades[at].forEach((colour, depth) => wash(pen, outlines(chart.all([hex]), depth * 0.35), colour, depth ? 0.8 : 0.38)));
    }
    if (mark.form === "zone" || mark.form === "shade") stroke(pen, rim(places, (other) => inside.has(other)), look.zone, Math.max(0.07, 1.5 / scale));
  }
  // Where the two share hexes, the route that is open lies on top.
  for (const form of ["broken", "route"]) for (const mark of marks) if (mark.form === form) paintRoute(pen, chart.all(mark.hexes), form, scale);
  for (const form of RINGS) for (const mark of marks) if (mark.form === form) paintRing(pen, chart.all(mark.hexes), form, scale);
}

export function paintFigures(pen, chart, marks, scale, isOccupied) {
  const look = theme();
  for (const mark of marks.filter((each) => each.form === "shade" && scale >= 10)) {
    mark.hexes.forEach((hex, at) => {
      const place = chart.byHex.get(hex), { text } = mark.values[at];
      if (!place || !text) return;
      const isAside = isOccupied(hex) || place.symbols.length > 0;
      write(pen, text, place.x - (isAside ? 0.5 : 0), place.y - (isAside ? 0.45 : 0), Math.max(isAside ? 0.4 : 0.52, 9 / scale), look.ink, { weight: 700, halo: look.halo, widest: 1.4 });
    });
  }
}

export function paintRing(pen, places, form, scale) {
  const path = outlines(places, 0.03), width = Math.max(form === "fault" ? 0.15 : 0.1, 2 / scale);
  stroke(pen, path, theme().halo, width * 1.8);
  stroke(pen, path, theme()[form], width, form === "gap" ? [0.2, 0.25] : []);
}

/** It stops short of the last centre, so that its head shows beside a counter there. */
export function paintRoute(pen, places, form, scale) {
  const points = places.filter((place, at) => place !== places[at - 1]);
  if (points.length < 2) return;
  const look = theme(), width = Math.max(0.17, 2.5 / scale), colour = form === "broken" ? look.fault : look.route;
  const [before, last] = points.slice(-2), angle = Math.atan2(last.y - before.y, last.x - before.x);
  const back = (by, aside = 0) => [last.x - by * Math.cos(angle) - aside * Math.sin(angle), last.y - by * Math.sin(angle) + aside * Math.cos(angle)];
  const line = new Path2D(), head = new Path2D(), base = 0.5 + 2.6 * width;
  line.moveTo(points[0].x, points[0].y);
  for (const [at, point] of points.slice(1, -1).entries()) line.arcTo(point.x, point.y, points[at + 2].x, points[at + 2].y, 0.45);
  line.lineTo(...back(base));
  for (const corner of [back(0.5), back(base, 1.7 * width), back(base, -1.7 * width), back(0.5)]) head.lineTo(...corner);
  stroke(pen, line, `${look.halo}d0`, width * 1.8);
  stroke(pen, head, `${look.halo}d0`, width * 0.8);
  stroke(pen, line, colour, width, form === "broken" ? [width * 1.2, width * 2.2] : []);
  wash(pen, head, colour);
}
