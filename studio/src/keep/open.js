// Open…, and files that are dropped on the page: a rule file, with the bases, sheets and pictures that it names.

import * as api from "../api.js";
import { baseName, complain, dismissComplaint, find, on, sentence, show } from "../dom.js";
import { heldOpen, isPicture, onPick, pictureIn, uriOf } from "../make/pictures.js";
import { canUseFiles, placeOf } from "./places.js";

/** @import {RuleFile} from "../shapes.js" */
/** @typedef {{path: string, file: File, handle?: FileSystemFileHandle}} Given The path is from the folder that was dropped. */

const MOST_FILES = 5000;
const MOST_GAMES = 12;

/** @param {{name: string}} file */
const isRules = ({ name }) => /\.snl$/i.test(name);

/** @param {string[]} names */
const listed = (names) => names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");

/** Files that are picked one by one have no folders, and Windows and macOS ignore letter case. @param {string} path @param {Given[]} given */
function fileAt(path, given) {
  const plain = (/** @type {string} */ text) => text.normalize().toLowerCase();
  const ways = [
    (/** @type {Given} */ one) => one.path === path,
    (/** @type {Given} */ one) => plain(one.path) === plain(path),
    (/** @type {Given} */ one) => plain(one.path) === plain(baseName(path)),
  ];
  return ways.map((fits) => given.filter(fits)).find((found) => found.length === 1)?.[0];
}

/**
 * The rules with the files that they name written into them. One file may name others, so it takes some rounds.
 * @param {RuleFile} file @param {Given[]} given
 */
async function gather(file, given) {
  /** @type {Record<string, string>} */
  const uris = Object.create(null);
  /** @type {Set<Given>} */
  const used = new Set();
  for (;;) {
    const { rules, lacking } = await api.gather(file, uris);
    const before = used.size;
    for (const path of lacking) {
      const found = fileAt(path, given);
      if (!found || used.has(found)) continue;
      if (lacking.some((other) => other !== path && fileAt(other, given) === found))
        throw new Error(`the rules name several files that are called ${found.file.name}; drop their whole folder`);
      // A picture that the browser cannot read stays lacking.
      const uri = await (isPicture(found.file) ? pictureIn(found.file).catch(() => "") : uriOf(found.file));
      if (uri) (used.add(found), (uris[path] = uri));
    }
    if (used.size === before)
      return { rules: used.size && rules ? rules : file.rules, isWhole: rules !== null, lacking, used };
  }
}

/** Chromium gives a page on a disk only handles, and the other browsers have only entries. @typedef {FileSystemHandle | FileSystemEntry} Item */

/** @param {Item} folder @returns {AsyncGenerator<Item>} */
async function* itemsIn(folder) {
  if ("kind" in folder) return yield* /** @type {FileSystemDirectoryHandle} */ (folder).values();
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  /** @type {() => Promise<Item[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await next(); some.length; some = await next()) yield* some;
}

/** Nothing for a folder. @param {Item} item @returns {Promise<File> | undefined} */
function fileOf(item) {
  if ("kind" in item) return item instanceof FileSystemFileHandle ? item.getFile() : undefined;
  if (item.isFile)
    return new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (item).file(resolve, reject));
}

/** @param {Item} folder @param {string} path @param {Given[]} given */
async function addFolder(folder, path, given) {
  for await (const item of itemsIn(folder)) {
    if (item.name.startsWith(".")) continue;
    if (given.length >= MOST_FILES) throw new Error(`a folder may have ${MOST_FILES} files at most`);
    const file = await fileOf(item);
    if (file) given.push({ path: `${path}/${item.name}`, file });
    else await addFolder(item, `${path}/${item.name}`, given);
  }
}

/** The browser lends all this only while the event lasts. @param {DataTransfer} transfer */
const itemsOf = (transfer) =>
  [...transfer.items].flatMap((item) => {
    const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
    const folder = entry?.isDirectory ? entry : null;
    const handle = file && entry && (folder || isRules(file)) ? item.getAsFileSystemHandle?.().catch(() => null) : null;
    return file ? [{ file, folder, handle }] : [];
  });

/** @param {import("./files.js").Files} files */
export function offerOpening(files) {
  /** What was given for a game that still lacks a base or a sheet. @type {WeakMap<object, Given[]>} */
  const waiting = new WeakMap();

  /** @param {Awaited<ReturnType<typeof gather>>} gathered @param {string} name */
  function tell({ isWhole, lacking, used }, name) {
    const names = listed([...used].map(({ file }) => file.name));
    if (used.size && isWhole) show("did", ...sentence(`these are now written into the game: ${names}.`));
    if (lacking.length) complain(`${name} also needs ${listed(lacking)}. Drop what it needs here, or its whole folder`);
  }

  /** @param {Given} one @param {Given[]} given */
  async function read(one, given) {
    const text = await api
      .decode(one.file)
      .catch(({ message }) => Promise.reject(new Error(`cannot open ${one.path}: ${message}`)));
    const others = given.filter((other) => other !== one);
    return { one, text, ...(await gather({ name: one.path, rules: text }, others)) };
  }

  /** @param {Awaited<ReturnType<typeof read>>} game */
  async function adopt(game) {
    const [{ file, handle }, isRewritten] = [game.one, game.rules !== game.text];
    if (isRewritten && files.work.kind === "own" && files.work.text === game.text) await files.absorb(game.rules);
    // A file whose text was rewritten is not the one to save in.
    else
      await files.adopt({ name: file.name, rules: game.rules }, handle && !isRewritten ? placeOf(handle) : undefined);
    if (!game.isWhole) waiting.set(files.work, [...game.used]);
    tell(game, file.name);
  }

  /** @param {Given[]} given */
  async function open(given) {
    /** @type {Awaited<ReturnType<typeof read>>[]} */
    const all = [];
    /** @type {unknown[]} */
    const faults = [];
    for (const one of given.filter(({ file }) => isRules(file)))
      await read(one, given).then(
        (game) => all.push(game),
        (error) => faults.push(error),
      );
    const games = all.filter(({ one }) => !all.some((other) => other.used.has(one)));
    const offered = games.length ? games : all;
    if (offered.length > MOST_GAMES)
      throw new Error(`there are ${offered.length} games here; open one, with its own files`);
    const choices = Object.fromEntries(offered.map((game) => [game.one.path, () => adopt(game)]));
    if (offered.length > 1) return complain("there are several games here. Which one?", choices);
    if (offered.length) await adopt(offered[0]);
    if (faults.length) throw faults[0];
  }

  /** Files that the open game lacks, which may be its base. Resolves to whether they are for it. @param {Given[]} given */
  async function complete(given) {
    const { work, current } = files;
    if (work === files.file) return false;
    const earlier = (waiting.get(work) ?? []).filter((old) => given.every(({ path }) => path !== old.path));
    const gathered = await gather(current, [...earlier, ...given]);
    const isUsed = (/** @type {Given} */ one) => gathered.used.has(one);
    // A rule file that it does not name is another game, whose files may have the same names.
    const isForIt = given.some(isUsed) && given.filter(({ file }) => isRules(file)).every(isUsed);
    if (!isForIt || work !== files.work || work.text !== current.rules) return false;
    waiting.set(work, gathered.isWhole ? [] : [...gathered.used]);
    if (gathered.isWhole) await files.absorb(gathered.rules);
    tell(gathered, "this game");
    return true;
  }

  /** @param {Given[]} given */
  async function take(given) {
    dismissComplaint();
    await files.ready();
    const hasRules = given.some(({ file }) => isRules(file));
    if (await complete(given).catch((error) => (hasRules ? false : Promise.reject(error)))) return;
    if (hasRules) return open(given);
    throw new Error(
      "there is no rule file (.snl) among these. Questions go on the Questions tab, a picture on its cell or card, and a board from elsewhere under New…",
    );
  }

  /** @param {FileSystemFileHandle} handle @returns {Promise<Given>} */
  const lent = async (handle) => ({ path: handle.name, file: await handle.getFile(), handle });
  const input = find("open-files", HTMLInputElement);
  onPick(input, (picked) => take(picked.map((file) => ({ path: file.name, file }))));
  on("open", "click", async () =>
    canUseFiles()
      ? take(await Promise.all((await window.showOpenFilePicker({ multiple: true })).map(lent)))
      : input.click(),
  );

  /** @param {DragEvent} event @param {boolean} onlyGames Else the places that take sheets and pictures have had their turn. */
  function drop(event, onlyGames) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The browser would else open the file in place of the studio.
    event.preventDefault();
    if (document.querySelector("dialog[open]")) return;
    const items = itemsOf(event.dataTransfer);
    if (onlyGames && !items.some(({ file, folder }) => folder || isRules(file))) return;
    event.stopPropagation();
    for (const place of document.querySelectorAll(".dropping")) place.classList.remove("dropping");
    const collect = async () => {
      /** @type {Given[]} */
      const given = [];
      for (const { file, folder, handle } of items)
        if (folder) await addFolder((await handle) ?? folder, folder.name, given);
        else given.push({ path: file.name, file, handle: (await handle) ?? undefined });
      return given;
    };
    heldOpen(collect().then(take)).catch(complain);
  }
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => drop(event, true), { capture: true });
  addEventListener("drop", (event) => drop(event, false));
}
