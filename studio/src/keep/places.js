// Files that Save can write: the served one, and those that the browser lends to the page.

import { openDB } from "../../vendor/idb.js";
import { decode } from "../api.js";
import { get, Refusal, send, withKey } from "../connection.js";

/**
 * @typedef {{path: string, rules: string | null, version: string | null, others: string}} OnDisk
 * @typedef {{path: string, read(): Promise<OnDisk>, save(file: Omit<OnDisk, "others">): Promise<OnDisk>,
 *   askPermission?(): Promise<unknown>, handle?: FileSystemFileHandle}} Place `save` refuses a `version` that is not the file's.
 */

const STORE = "handles";
const WRITING = { mode: "readwrite" };

/** @param {string} path @returns {Place} */
export const servedPlace = (path) => ({
  path,
  read: () => get("file"),
  save: (file) => send("file", { method: "PUT", body: JSON.stringify(file), headers: withKey() }),
});

export const canUseFiles = () => "showSaveFilePicker" in window;

/** @param {FileSystemFileHandle} handle @returns {Place} */
export function placeOf(handle) {
  const path = handle.name;
  /** @type {OnDisk} */
  let known = { path, rules: null, version: null, others: "" };
  let hasWindowsLineEnds = false;

  /** @param {unknown} error @returns {never} */
  function fail(error) {
    if (!(error instanceof DOMException)) throw error;
    const why =
      error.name === "NotAllowedError" ? `press Save, and let the page use ${path}` : `${path}: ${error.message}`;
    throw new Refusal({ code: "internal", error: why });
  }

  async function read() {
    const file = await handle.getFile().catch((error) => (error.name === "NotFoundError" ? null : fail(error)));
    const version = file && `${file.lastModified} ${file.size}`;
    if (version === known.version) return known;
    hasWindowsLineEnds = Boolean((await file?.text())?.includes("\r\n"));
    return (known = { ...known, rules: file && (await decode(file)), version });
  }

  /** The browser writes a copy, and puts it in the file's place. @type {Place["save"]} */
  async function save({ rules, version }) {
    if ((await read()).version !== version)
      throw new Refusal({ code: "changed_on_disk", error: `${path} has changed on the disk` });
    const stream = await handle.createWritable().catch(fail);
    await new Blob([(hasWindowsLineEnds ? rules?.replaceAll("\n", "\r\n") : rules) ?? ""])
      .stream()
      .pipeTo(stream)
      .catch(fail);
    known = { ...known, version: null };
    return read();
  }

  return { path, handle, read, save, askPermission: () => handle.requestPermission(WRITING).catch(fail) };
}

/** @param {string} suggestedName */
export const pickPlaceFor = async (suggestedName) => placeOf(await window.showSaveFilePicker({ suggestedName }));

/** A handle is not JSON, so it has a database of its own. Losing one only makes Save ask where. @template T @param {(database: import("idb").IDBPDatabase) => Promise<T>} use */
async function withHandles(use) {
  const database = await openDB("snl-files", 1, { upgrade: (fresh) => void fresh.createObjectStore(STORE) });
  return use(database).finally(() => database.close());
}

/** By the id of their game. @returns {Promise<Map<string, Place>>} */
export async function keptPlaces() {
  if (!canUseFiles()) return new Map();
  const all = withHandles((database) => {
    const { store } = database.transaction(STORE);
    return Promise.all([store.getAllKeys(), store.getAll()]);
  });
  const [ids, handles] = await all.catch(() => [[], []]);
  return new Map(ids.map((id, index) => [String(id), placeOf(handles[index])]));
}

/** The id of the game that is saved in this file, if one is. @param {Place} place */
export async function gameIn({ handle }) {
  for (const [id, kept] of await keptPlaces()) if (handle && (await kept.handle?.isSameEntry(handle))) return id;
}

/** @param {string} id Of a game. @param {Place | null} place null forgets it. */
export const keepPlace = (id, place) =>
  withHandles(
    async (database) => void (await (place ? database.put(STORE, place.handle, id) : database.delete(STORE, id))),
  ).catch(() => {});
