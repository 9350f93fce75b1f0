/** Always gives an answer: one whose status is `error` if the desk cannot be reached. */
export async function call(name, query = {}) {
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(query) };
    return await (await fetch(`/api/${name}`, options)).json();
  } catch {
    return { status: "error", errors: [{ message: "The desk does not answer. Start it again with `rulewright serve`." }] };
  }
}

/**
 * Gives a function that brings `element` up to date, after a `delay` in which it is not called again.
 * One `load` runs at a time, and only the result of the latest is shown.
 */
export function refresher(element, load, show) {
  let wanted = 0, running = false, timer = null;
  async function run() {
    timer = null;
    if (running) return;
    running = true;
    const turn = wanted, result = await load();
    running = false;
    if (turn !== wanted) return timer || run();
    element.setAttribute("aria-busy", "false");
    show(result);
  }
  return (delay = 0) => {
    wanted += 1;
    element.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(run, delay);
  };
}
