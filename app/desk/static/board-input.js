// The mouse, fingers and keys on a BoardView.

const SLACK = 5; // pixels that a click may wander
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function listen(view) {
  const { canvas, camera } = view, pointers = new Map();
  let press = null, track = null;
  const on = (name, handle) => canvas.addEventListener(name, (event) => view.chart && handle(event), { passive: false });

  function under({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const x = camera.x + (clientX - left - width / 2) / camera.scale, y = camera.y + (clientY - top - height / 2) / camera.scale;
    const place = view.chart.at(x, y), covers = (pile) => Math.max(Math.abs(pile.x - x), Math.abs(pile.y - y)) <= pile.size / 2;
    return { x, y, place, pile: place && view.scene.pilesAt(place).findLast(covers) };
  }

  function release() {
    press = view.dragged = null;
    view.redraw();
  }

  function pinch(before, now, other) {
    const gap = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    view.zoom(gap(now) / gap(before), under(other));
  }

  on("pointerdown", (event) => {
    if (event.button > 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    if (pointers.size > 1) return release();
    const { place, pile } = under(event);
    // A finger drags only the counter that is picked, or it could never pan a crowded map.
    const isHeld = view.onmove && pile && (event.pointerType !== "touch" || pile.counters[0] === view.scene.chosen);
    press = { start: event, place, pile, isHeld };
  });

  on("pointermove", (event) => {
    const before = pointers.get(event.pointerId), { x, y, place, pile } = under(event);
    if (!before) {
      canvas.classList.toggle("on-counter", Boolean(pile));
      return view.hover(place);
    }
    if (press && !press.isMoved && Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) < SLACK) return;
    pointers.set(event.pointerId, event);
    if (press) press.isMoved = true;
    if (pointers.size > 1) return pinch(before, event, [...pointers.values()].find((each) => each !== event));
    if (!press?.isHeld) return view.look({ x: camera.x - (event.clientX - before.clientX) / camera.scale, y: camera.y - (event.clientY - before.clientY) / camera.scale });
    view.dragged = { x, y, size: 1.2, counters: event.shiftKey ? view.stackAt(press.place.hex) : [{ ...press.pile.counters[0], count: 1 }] };
    view.hover(place);
    view.redraw();
  });

  on("pointerup", (event) => {
    const { place, pile, isMoved, isHeld } = press ?? {}, goal = under(event).place;
    const isInside = document.elementFromPoint(event.clientX, event.clientY) === canvas;
    pointers.delete(event.pointerId);
    release();
    if (isMoved && isHeld && isInside && goal && goal !== place) view.onmove(pile.counters[0], goal, event.shiftKey);
    if (isMoved || !place) return;
    // A second click on a pile goes on to the next counter in it.
    const order = view.stackAt(place.hex).filter((each) => pile?.counters.includes(each));
    view.hover(place);
    view.onpick(place, order[(order.indexOf(view.scene.chosen) + 1) % order.length]);
  });

  on("pointercancel", (event) => pointers.delete(event.pointerId) && release());
  on("pointerleave", (event) => event.pointerType === "touch" || view.hover(null));
  on("blur", () => view.redraw());
  on("focus", () => {
    view.cursor ??= (view.chart.at(camera.x, camera.y) ?? view.chart.places[0])?.hex;
    view.redraw();
  });

  on("wheel", (event) => {
    event.preventDefault();
    view.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)), under(event));
  });

  on("keydown", (event) => {
    const here = view.chart.byHex.get(view.cursor) ?? view.chart.places[0], way = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !here) return;
    if (way && event.shiftKey) view.look({ x: camera.x + (way[0] * 80) / camera.scale, y: camera.y + (way[1] * 80) / camera.scale });
    else if (way) {
      if (track?.key !== event.key || track.reached !== here) track = { key: event.key, from: here };
      track.reached = view.chart.toward(here, way, track.from) ?? here;
      view.point(track.reached);
    } else if (event.key === "Enter" || event.key === " ") {
      const stack = view.stackAt(here.hex);
      view.onpick(here, view.picked === here.hex ? stack[stack.indexOf(view.scene.chosen) + 1] : undefined);
      view.announcer.textContent = `Picked ${view.scene.chosen?.label ?? here.hex}`;
    } else if (["+", "=", "-"].includes(event.key)) view.zoom(event.key === "-" ? 1 / 1.5 : 1.5, here);
    else if (event.key === "0") view.frame();
    else return event.key === "Escape" && release();
    event.preventDefault();
  });
}
