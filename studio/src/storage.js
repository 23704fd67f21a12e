// What outlives a reload. All tabs share it, and hear of each other's changes.

const PREFIX = "snl:";

/** What the browser would not keep, which then lasts as long as the page. @type {Map<string, string>} */
const unkept = new Map();

/** @param {string} key @returns {any} null if there is nothing. */
export function recall(key) {
  try {
    return JSON.parse(unkept.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether it is kept. @param {string} key @param {unknown} value null forgets it. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unkept.delete(key);
  } catch {
    unkept.set(key, JSON.stringify(value));
  }
  return !unkept.has(key);
}

/** @param {string} key */
export const isKept = (key) => !unkept.has(key);

/** @param {string} beginning */
export function keysFrom(beginning) {
  const keys = new Set(unkept.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // This browser keeps nothing.
  }
  return [...keys].filter((key) => key.startsWith(beginning) && recall(key) !== null).sort();
}

/** @param {(key: string) => void} action */
export function onChangeElsewhere(action) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && action(key.slice(PREFIX.length)));
}

/** What this tab is looking at; a new tab begins where the last one was. @param {string} key @returns {any} */
export const recallHere = (key) => history.state?.[key] ?? recall(key);

/** @param {string} key @param {unknown} value */
export function rememberHere(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
  remember(key, value);
}
