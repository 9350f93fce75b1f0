// A place is where one value of a situation is kept: `{path, get, set}`. Setting one makes those above it.

export const isMap = (value) => value?.constructor === Object;

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const COUNTED = /^(\d{1,2}) ?[x×] (.+)/;

export const dotted = (path) => path.replace(/\[([^\]]*)\]/g, ".$1");

export const isUnder = (path, above) => path === above || path.startsWith(`${above}.`);

/** A value that is back at its default is dropped, so that a link holds only what was changed. */
export function fieldOf(place, field) {
  const fields = () => (isMap(place.get()) ? place.get() : {});
  const given = () => (Object.hasOwn(fields(), field.name) ? fields()[field.name] : undefined);
  return {
    path: place.path ? `${place.path}.${field.name}` : field.name,
    given,
    get: () => (given() === undefined ? field.default : given()),
    set(value) {
      const isUnsaid = value === undefined || same(value, field.default) || (same(value, {}) && !field.required && !field.default);
      const { [field.name]: _, ...rest } = fields();
      place.set(isUnsaid ? rest : { ...fields(), [field.name]: value });
    },
  };
}

/** A record with a short spelling, seen as a map that holds the spelling under `key`. */
export function unspelt(place, key) {
  return {
    path: place.path,
    get: () => (isMap(place.get()) ? place.get() : place.get() ? { [key]: place.get() } : {}),
    set: (value) => place.set(Object.keys(value).some((name) => name !== key) ? value : value[key]),
  };
}

export const itemsOf = (place) => (Array.isArray(place.get()) ? place.get() : []);

/** Details cannot be given for `3 x ITEM`, so one of the three takes them; `onsplit` is then called. */
export function itemOf(place, index, spellingKey, onsplit) {
  return {
    path: `${place.path}.${index}`,
    get: () => itemsOf(place)[index],
    set(value) {
      const before = itemsOf(place)[index];
      const [, count, one] = (spellingKey && isMap(value) && typeof before === "string" && COUNTED.exec(before)) || [];
      const rest = count > 2 ? [`${count - 1} x ${one}`] : count > 1 ? [one] : [];
      place.set(itemsOf(place).toSpliced(index, 1, count ? { ...value, [spellingKey]: one } : (value ?? ""), ...rest));
      if (count) onsplit();
    },
  };
}
