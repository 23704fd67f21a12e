// What outlives a reload, in IndexedDB. All tabs share it, and hear of each other's changes.
//
// The page reads from a copy in memory. All that is not kept yet is written in one transaction, so a text is never
// replaced without the copy of it that goes under Earlier.

import { openDB } from "../vendor/idb.js";

/** Keys that begin so hold much and are seldom wanted, so they are not copied into memory. It sorts after the others. */
export const SHELF = "~";
/** A game that was sent has its own, apart from the receiver's work. */
const DATABASE = document.documentElement.dataset.database ?? "snl";
const STORE = "kept";
/** Milliseconds until a write that failed is tried again. */
const RETRY = 3000;

/** @typedef {{json: string, stamp: number}} Entry Each write has a stamp of its own. */

/** @type {Map<string, Entry>} */
const copy = new Map();
/** The stamps of what this tab knows to be stored. @type {Map<string, number | undefined>} */
const stamps = new Map();
/** What is yet to be written; no entry is a deletion. @type {Map<string, {entry?: Entry, isWork: boolean}>} */
const unkept = new Map();
const channel = new BroadcastChannel(DATABASE);
/** @type {{changed: ((key: string) => void)[], displaced: ((key: string, value: any) => void)[], status: (() => void)[]}} */
const listeners = { changed: [], displaced: [], status: [] };

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let database;
/** @type {Promise<boolean> | undefined} */
let writing;
let hasFailed = false;
let retry = 0;
let isAskedToLast = false;

/** @returns {Promise<import("idb").IDBPDatabase>} */
function open() {
  const reopen = () => void (database = undefined);
  return (database ??= openDB(DATABASE, 1, {
    upgrade: (fresh) => void fresh.createObjectStore(STORE),
    blocking: () => void database?.then((old) => (old.close(), reopen())),
    // The browser has cleared the site's data, or lost it, under an open page.
    terminated() {
      reopen();
      for (const [key, entry] of copy) unkept.set(key, { entry, isWork: true });
      write();
    },
  }).catch((error) => (reopen(), Promise.reject(error))));
}

/** @param {IDBKeyRange} range @returns {Promise<[string, Entry][]>} */
async function read(range) {
  try {
    const { store } = (await open()).transaction(STORE);
    const [keys, entries] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    return keys.map((key, index) => [String(key), entries[index]]);
  } catch {
    // This browser keeps nothing, as the first write will show.
    return [];
  }
}

async function commit() {
  const transaction = (await open()).transaction(STORE, "readwrite");
  /** @type {typeof unkept} */
  const written = new Map();
  const writeAll = async () => {
    // This also meets what a listener adds.
    for (const [key, change] of unkept) {
      written.set(key, change);
      const [old] = await Promise.all([
        transaction.store.get(key),
        change.entry ? transaction.store.put(change.entry, key) : transaction.store.delete(key),
      ]);
      if (old && old.stamp !== stamps.get(key) && old.json !== change.entry?.json)
        for (const listener of listeners.displaced) listener(key, JSON.parse(old.json));
    }
  };
  const failed = (/** @type {unknown} */ error) => (transaction.abort(), Promise.reject(error));
  await Promise.all([writeAll().catch(failed), transaction.done]);
  for (const [key, change] of written) {
    stamps.set(key, change.entry?.stamp);
    if (unkept.get(key) === change) unkept.delete(key);
    if (!key.startsWith(SHELF)) channel.postMessage(key);
  }
}

/** Resolves to whether all is kept. */
export function write() {
  return (writing ??= (async () => {
    do
      hasFailed = await commit().then(
        () => false,
        () => true,
      );
    while (unkept.size && !hasFailed);
    writing = undefined;
    clearTimeout(retry);
    if (hasFailed) retry = window.setTimeout(write, RETRY);
    for (const listener of listeners.status) listener();
    return !hasFailed;
  })());
}

/** @param {string} key @param {unknown} value @param {boolean} isWork */
function change(key, value, isWork) {
  const entry = value === null ? undefined : { json: JSON.stringify(value), stamp: Math.random() };
  if (entry && !key.startsWith(SHELF)) copy.set(key, entry);
  else copy.delete(key);
  unkept.set(key, { entry, isWork });
  write();
}

/** @param {string} key @returns {any} null if there is nothing. */
export const recall = (key) => JSON.parse(copy.get(key)?.json ?? "null");

/** Keeps a user's work. @param {string} key @param {unknown} value null forgets it. */
export function remember(key, value) {
  change(key, value, true);
  // Without this, a browser that is short of room may clear a site's data unasked.
  if (!isAskedToLast) navigator.storage?.persist?.().catch(() => {});
  isAskedToLast = true;
  for (const listener of listeners.status) listener();
}

/** Keeps what is no loss, such as the tab that is open. @param {string} key @param {unknown} value */
export const prefer = (key, value) => change(key, value, false);

/** How it is with the user's work. */
export function keeping() {
  if (![...unkept.values()].some(({ isWork }) => isWork)) return "kept";
  return hasFailed ? "failed" : "writing";
}

/** @param {string} beginning */
export const keysFrom = (beginning) => [...copy.keys()].filter((key) => key.startsWith(beginning)).sort();

/** Each key on the shelf that begins so, and its value. @param {string} beginning @returns {Promise<[string, any][]>} */
export async function fromShelf(beginning) {
  const before = [...unkept];
  /** @type {Map<string, Entry | undefined>} */
  const found = new Map(await read(IDBKeyRange.bound(beginning, `${beginning}\uffff`)));
  for (const [key, { entry }] of [...before, ...unkept]) if (key.startsWith(beginning)) found.set(key, entry);
  return [...found].flatMap(([key, entry]) => (entry ? [[key, JSON.parse(entry.json)]] : []));
}

/** @param {(key: string) => void} action */
export const onChangeElsewhere = (action) => listeners.changed.push(action);

/**
 * For a value that is written over although this tab has not heard of it. What the action remembers is kept with that.
 * @param {(key: string, value: any) => void} action
 */
export const onDisplaced = (action) => listeners.displaced.push(action);

/** For when `keeping` may have changed. @param {() => void} action */
export const onKeeping = (action) => listeners.status.push(action);

/** What this tab is looking at; a new tab begins where the last one was. @param {string} key @returns {any} */
export const recallHere = (key) => history.state?.[key] ?? recall(key);

/** @param {string} key @param {unknown} value */
export function rememberHere(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
  if (value !== recall(key)) prefer(key, value);
}

channel.addEventListener("message", async ({ data: key }) => {
  const [[, entry] = []] = await read(IDBKeyRange.only(key));
  if (unkept.has(key) || entry?.stamp === stamps.get(key)) return;
  if (entry) copy.set(key, entry);
  else copy.delete(key);
  stamps.set(key, entry?.stamp);
  for (const listener of listeners.changed) listener(key);
});
addEventListener("beforeunload", (event) => keeping() !== "kept" && event.preventDefault());

for (const [key, entry] of await read(IDBKeyRange.upperBound(SHELF, true))) {
  copy.set(key, entry);
  stamps.set(key, entry.stamp);
}
