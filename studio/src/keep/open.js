// Open…, and files that are dropped on the page: a rule file, with the bases, sheets and pictures that it names.

import * as api from "../api.js";
import { baseName, complain, dismissComplaint, find, on, sentence, show } from "../dom.js";
import { heldOpen, isPicture, onPick, pictureIn, uriOf } from "../make/pictures.js";
import { canUseFiles, placeOf } from "./places.js";

/** @import {RuleFile} from "../shapes.js" */
/** @typedef {{path: string, file: File, handle?: FileSystemFileHandle}} Given The path is from the folder that was dropped. */

const MOST_FILES = 5000;
const MOST_GAMES = 12;
/** A picture with more bytes is made smaller. */
const SMALL = 100_000;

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
      used.add(found);
      uris[path] = await (isPicture(found.file) && found.file.size > SMALL ? pictureIn : uriOf)(found.file);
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
  /** @param {Awaited<ReturnType<typeof gather>>} gathered @param {string} name */
  function tell({ isWhole, lacking, used }, name) {
    const names = listed([...used].map(({ file }) => file.name));
    if (used.size && isWhole) show("did", ...sentence(`these are now written into the game: ${names}.`));
    if (lacking.length)
      complain(`${name} also needs ${listed(lacking)}. Drop all that it needs here, or its whole folder`);
  }

  /** @param {Given[]} given */
  async function open(given) {
    dismissComplaint();
    await files.ready();
    const candidates = given.filter(({ file }) => isRules(file));
    /** @type {(Awaited<ReturnType<typeof gather>> & {one: Given})[]} */
    const all = [];
    for (const one of candidates) {
      const file = { name: one.path, rules: await api.decode(one.file) };
      all.push({ one, ...(await gather(file, given)) });
    }
    const games = all.filter(({ one }) => !all.some((other) => other.one !== one && other.used.has(one)));
    /** A file whose text was changed is not the one to save in. @param {(typeof all)[number]} game */
    const adopt = async (game) => {
      const { file, handle } = game.one;
      await files.adopt(
        { name: file.name, rules: game.rules },
        handle && !game.used.size ? placeOf(handle) : undefined,
      );
      tell(game, file.name);
    };
    const offered = games.length ? games : all;
    if (offered.length === 1) return adopt(offered[0]);
    if (offered.length > MOST_GAMES)
      throw new Error(`there are ${offered.length} games here; open one, with its own files`);
    complain(
      "there are several games here. Which one?",
      Object.fromEntries(offered.map((game) => [game.one.path, () => adopt(game)])),
    );
  }

  /** Files that the open game lacks, which may be its base. Resolves to whether it took any. @param {Given[]} given */
  async function complete(given) {
    await files.ready();
    const { work, current } = files;
    if (files.needsOtherFiles) return false;
    const gathered = await gather(current, given);
    if (!gathered.used.size || work !== files.work || work.text !== current.rules) return false;
    if (gathered.isWhole) files.replace(gathered.rules, "Before its files were written into it");
    tell(gathered, "this game");
    return true;
  }

  /** @param {Given[]} given */
  async function take(given) {
    if (!given.some(({ file }) => isRules(file) && file.name === baseName(files.work.name)) && (await complete(given)))
      return;
    if (given.some(({ file }) => isRules(file))) return open(given);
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
