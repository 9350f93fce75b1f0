// All that the desk shows follows from one state, which lives in the address after the `#`.

import { isMap } from "./places.js";

const VERSION = "1";
const WORDS = ["question", "situation", "side", "tab", "book", "rules"];
const PLAYED = ["dice", "choices", "draws", "cells"];

const isLayers = (value) => Array.isArray(value) && value.every((each) => typeof each === "string");
const isText = (value) => typeof value === "string";
const isFlag = (value) => value === true;
const PACKED = { given: isMap, played: isMap, layers: isLayers, other: isLayers, pad: isText, adopted: isText, strict: isFlag };

/** `situation` names a shipped one, until it is opened into what is `given` and what has been `played`. */
export function readState(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const state = Object.fromEntries(WORDS.filter((key) => fields.get(key)).map((key) => [key, fields.get(key)]));
  if ((fields.get("v") ?? VERSION) !== VERSION) throw new Error("This link was made by a newer Rulewright.");
  if (!fields.has("data")) return state;
  try {
    const bytes = Uint8Array.from(atob(fields.get("data").replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
    const data = JSON.parse(new TextDecoder().decode(bytes));
    for (const [key, fits] of Object.entries(PACKED)) if (fits(data[key])) state[key] = data[key];
  } catch {
    throw new Error("This link is damaged. Part of it may have been cut off: ask for it again.");
  }
  return state;
}

export function hashOf(state) {
  const fields = new URLSearchParams(WORDS.filter((key) => state[key]).map((key) => [key, state[key]]));
  const packed = Object.keys(PACKED).filter((key) => state[key]).map((key) => [key, state[key]]);
  if (packed.length) {
    const bytes = new TextEncoder().encode(JSON.stringify(Object.fromEntries(packed)));
    const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    fields.set("v", VERSION);
    fields.set("data", text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  return `#${fields}`;
}

/** A whole situation as the two parts of a state. `fields` are the form's, which win over like names. */
export function parted(situation, fields) {
  const isPlayed = ([key]) => PLAYED.includes(key) && !fields.some((field) => field.name === key);
  const entries = Object.entries(situation).filter(([, value]) => value?.length !== 0);
  return {
    given: Object.fromEntries(Object.entries(situation).filter((entry) => !isPlayed(entry))),
    played: Object.fromEntries(entries.filter(isPlayed)),
  };
}

export const editionOf = (state) => ({ layers: state.layers, house_rule: state.adopted });

export const queryOf = (state) => ({
  ...editionOf(state),
  question: state.question,
  situation: { ...withoutBlankRows(state.given), ...state.played },
  strict: state.strict,
  view: "short",
});

/** A row that was added to a list but not filled in yet is no error. */
export function withoutBlankRows(data) {
  if (Array.isArray(data)) return data.slice(0, data.findLastIndex((item) => item !== "") + 1).map(withoutBlankRows);
  return isMap(data) ? Object.fromEntries(Object.entries(data).map(([key, item]) => [key, withoutBlankRows(item)])) : data;
}
