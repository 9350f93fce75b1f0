// {{ mark }}
// Search and previews. Every page reads the same without them.
"use strict";

const MOST_MATCHES = 30;

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => plain(text).match(/\d+(?:\.\d+)+\w*|[\p{L}\p{N}]+/gu) ?? [];
const rules = window.RULES.map(([id, address, title, summary]) => ({ id, address, title, summary }));
const byAddress = new Map(rules.map((rule) => [rule.address, rule]));
const byAnchor = new Map(rules.map((rule) => [rule.address.slice(rule.address.indexOf("#")), rule]));

function describe(element, rule) {
  const heading = document.createElement("b");
  const summary = document.createElement("span");
  heading.textContent = `${rule.id} ${rule.title}`;
  summary.textContent = rule.summary;
  element.replaceChildren(heading, summary);
  return element;
}

function score(rule, words) {
  rule.words ??= [[plain(rule.id)], wordsOf(rule.title), wordsOf(rule.summary)];
  const weights = words.map((word) => {
    const [id, title, summary] = rule.words.map((field) => field.some((each) => each.startsWith(word)));
    return 100 * (rule.words[0][0] === word) + 8 * id + 4 * title + summary;
  });
  return weights.includes(0) ? 0 : weights.reduce((sum, weight) => sum + weight, 0);
}

function setUpSearch(input, list) {
  let current = 0;
  const options = () => [...list.querySelectorAll("a")];
  const show = (open) => {
    list.hidden = !open;
    input.setAttribute("aria-expanded", open);
  };
  const select = (position) => {
    const all = options();
    current = (position + all.length) % (all.length || 1);
    all.forEach((option, index) => option.setAttribute("aria-selected", index === current));
    input.setAttribute("aria-activedescendant", all[current]?.id ?? "");
    all[current]?.scrollIntoView({ block: "nearest" });
  };
  input.addEventListener("input", () => {
    const words = wordsOf(input.value);
    const scored = rules.map((rule) => [score(rule, words), rule]).filter(([points]) => points);
    const matches = scored.sort(([one], [other]) => other - one).slice(0, MOST_MATCHES).map(([, rule], index) => {
      const option = Object.assign(document.createElement("a"), { href: rule.address, id: `match-${index}`, tabIndex: -1 });
      option.setAttribute("role", "option");
      return describe(option, rule);
    });
    const none = Object.assign(document.createElement("p"), { textContent: "No rule has all of these words." });
    list.replaceChildren(...(matches.length ? matches : [none]));
    show(words.length > 0);
    select(0);
  });
  input.addEventListener("keydown", (event) => {
    const action = {
      ArrowDown: () => select(current + 1),
      ArrowUp: () => select(current - 1),
      Enter: () => !list.hidden && options()[current]?.click(),
      Escape: () => show(false),
    }[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  });
  document.addEventListener("click", (event) => event.target !== input && show(false));
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input) {
      event.preventDefault();
      input.select();
      input.focus();
    }
  });
  input.parentElement.hidden = false;
}

function setUpPreviews(main) {
  const preview = Object.assign(document.createElement("div"), { id: "preview", hidden: true });
  preview.setAttribute("role", "tooltip");
  document.body.append(preview);
  const follow = (event) => {
    const link = event.target.closest("a:not(.number)");
    const address = link?.getAttribute("href");
    const rule = byAddress.get(address) ?? byAnchor.get(address);
    preview.hidden = !rule;
    if (rule) {
      describe(preview, rule).style.left = 0;
      const { left, top, bottom } = link.getBoundingClientRect();
      const above = bottom + preview.offsetHeight + 12 > innerHeight;
      preview.style.left = `${Math.max(4, Math.min(left, document.documentElement.clientWidth - preview.offsetWidth - 4))}px`;
      preview.style.top = `${scrollY + (above ? top - preview.offsetHeight - 6 : bottom + 6)}px`;
      link.setAttribute("aria-describedby", "preview");
    }
  };
  const hide = () => (preview.hidden = true);
  main.addEventListener("mouseover", follow);
  main.addEventListener("focusin", follow);
  main.addEventListener("mouseleave", hide);
  main.addEventListener("focusout", hide);
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
}

setUpSearch(document.getElementById("search"), document.getElementById("matches"));
setUpPreviews(document.querySelector("main"));
