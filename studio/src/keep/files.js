// The games that can be opened, where the open one is kept, and its earlier texts.

import * as api from "../api.js";
import { connection, Refusal } from "../connection.js";
import {
  baseName,
  button,
  complain,
  dialogOf,
  download,
  find,
  html,
  linesOnlyIn,
  on,
  refill,
  show,
  when,
} from "../dom.js";
import { keysFrom, onChangeElsewhere, recall, recallHere, remember, rememberHere } from "../storage.js";
import { Disk } from "./disk.js";
import { Work } from "./work.js";

/** @import {Studio} from "../shapes.js" */

/** The name of a game that is in no file, and the id of the first such. */
export const UNNAMED = "rules.snl";

/** @param {Work} work */
const titleOf = ({ name, text }) => /^game "((?:\\.|[^"\\])+)"/im.exec(text)?.[1] ?? baseName(name);

/** @param {string} text */
const fingerprint = (text) => [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0, 7);

/** A draft that was kept under the path as it was typed is this file's only if it began from this text. @param {Work} work */
function adoptDraftByName(work) {
  const draft = recall(`draft:${work.name}`);
  if (work.name === work.id || draft?.name || typeof draft?.text !== "string" || recall(work.key)) return;
  if (draft.from === work.original) work.keep(draft.text);
  else if (!work.earlier.length) work.shelve(`Kept for a file named ${work.name}`, draft.text);
}

export class Files {
  #menu = find("file", HTMLSelectElement);
  #earlier = dialogOf("earlier");
  #onText;
  #openKey;
  /** @type {Work[]} */
  #works = [];
  /** @type {Disk | undefined} */
  #disk;
  /** Whether the open text names files besides itself, as far as is known. */
  needsOtherFiles = false;

  /**
   * @param {Studio} studio @param {() => void} onText Another game is open, or its text was changed from outside the editor.
   * @param {() => Promise<unknown>} ready
   */
  constructor({ served, first_game, examples }, onText, ready) {
    /** Resolves once all that has been typed or asked for is in the text. */
    this.ready = ready;
    this.#onText = onText;
    /** The served file, if it can be saved. */
    this.file = served?.path ? new Work("file", served.path, served) : undefined;
    const id = served ? `own-${fingerprint(served.rules)}` : UNNAMED;
    const first = this.file ?? new Work("own", id, served ?? { name: UNNAMED, rules: first_game });
    this.#works = [first, ...examples.map((example) => new Work("example", example.name, example))];
    this.#findOwnGames();
    this.#openKey = `open:${served ? first.id : ""}`;
    this.work = this.#works.find(({ id }) => id === recallHere(this.#openKey)) ?? first;

    if (this.file) {
      adoptDraftByName(this.file);
      const disk = (this.#disk = new Disk(this.file, () => this.#changed()));
      connection.addEventListener("beat", () => disk.look());
      disk.look();
    }
    onChangeElsewhere((key) => {
      if (!key.startsWith("draft:")) return;
      this.#findOwnGames();
      this.#works.find((work) => work.key === key)?.takeUp();
      this.#changed();
    });
    addEventListener("beforeunload", (event) => this.#works.some((work) => !work.isKept) && event.preventDefault());
    on("file", "change", () => {
      const work = this.#works.find(({ id }) => id === this.#menu.value) ?? first;
      return this.ready().then(() => this.#open(work));
    });
    on("download", "click", () => this.ready().then(() => this.#download()));
    on("versions", "click", () => this.#showEarlier());
    on("revert", "click", () => this.#replace(this.work.original, "Before Revert"));
    this.#describe();
  }

  get current() {
    return { name: this.work.name, rules: this.work.text };
  }

  /** Without its ending. */
  get downloadName() {
    const { name } = this.work;
    const title = titleOf(this.work)
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .toLowerCase();
    return name === UNNAMED && title && titleOf(this.work) !== name ? title : baseName(name).replace(/\.[^.]*$/, "");
  }

  /** The editor's text has changed. @param {string} text */
  keep(text) {
    if (text === this.work.text) return;
    if (this.work.keep(text)) complain("another tab had a newer text of this game; it is kept under Earlier");
    this.#describe();
  }

  async save() {
    await this.ready();
    return this.work === this.file ? this.#disk?.save() : this.#download();
  }

  /** A new game goes in the served file's place, or else beside the others. @param {string} rules */
  begin(rules) {
    const work = this.file ?? new Work("own", `own-${Date.now()}`, { name: UNNAMED, rules });
    if (this.file) work.shelve("Before a new game was begun");
    else this.#works.push(work);
    work.keep(rules);
    this.#open(work);
  }

  #findOwnGames() {
    for (const key of keysFrom("draft:").filter((key) => /^draft:(own-\d+|rules\.snl)$/.test(key))) {
      if (this.#works.some((work) => work.key === key)) continue;
      this.#works.push(new Work("own", key.slice("draft:".length), { name: recall(key).name ?? UNNAMED, rules: "" }));
    }
  }

  /** @param {Work} work */
  #open(work) {
    this.work = work;
    rememberHere(this.#openKey, work.id);
    this.#changed();
  }

  #changed() {
    this.#describe();
    this.#onText();
  }

  /** @param {string} text @param {string} why */
  #replace(text, why) {
    this.work.shelve(why);
    this.work.keep(text);
    this.#changed();
  }

  /** @returns {[string, string]} */
  #status() {
    const { kind, text, original, isKept } = this.work;
    const onDisk = kind === "file" ? this.#disk?.status : undefined;
    if (!isKept && onDisk?.[1] !== "good")
      return ["Not kept: this browser has no room. Save or download your game", "error"];
    if (onDisk) return onDisk;
    if (kind === "example" && text === original) return ["An example that comes with snl", ""];
    return ["Kept in this browser only; Download makes a file", "warning"];
  }

  #describe() {
    const [[textContent, className], where] = [this.#status(), find("where", HTMLElement)];
    if (where.textContent !== textContent) Object.assign(where, { textContent, className });
    where.title = this.work === this.file ? this.work.id : "";
    find("save", HTMLElement).hidden = this.work !== this.file;
    find("revert", HTMLButtonElement).disabled = this.work.text === this.work.original;

    const section = (/** @type {Work} */ { kind, name }) =>
      kind !== "example" ? "Your games" : name.includes("/invalid/") ? "Faults to mend" : "Examples";
    const caption = (/** @type {Work} */ work) =>
      work.kind === "file"
        ? baseName(work.id)
        : titleOf(work) + (work.kind === "example" && work.text !== work.original ? " (changed)" : "");
    const groups = ["Your games", "Examples", "Faults to mend"].map((label) => {
      const works = this.#works.filter((work) => section(work) === label);
      return html("optgroup", { label }, ...works.map((work) => new Option(caption(work), work.id)));
    });
    refill(this.#menu, groups);
    if (this.#menu.value !== this.work.id) this.#menu.value = this.work.id;
  }

  /** The text is written so that it needs no other file. Failing that, it goes as it is. */
  async #download() {
    const [file, name, needsOthers] = [this.current, `${this.downloadName}.snl`, this.needsOtherFiles];
    const rules = await api.edit(file, { act: "stand_alone" }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (needsOthers) complain(`${name} lacks the other files that it names, because ${error.message}`);
      return file.rules;
    });
    download(new Blob([rules], { type: "application/octet-stream" }), name);
  }

  #showEarlier() {
    const { work } = this;
    const rows = work.earlier.map(({ text, why, time }) =>
      html(
        "li",
        {},
        html(
          "div",
          {},
          html("p", {}, `${why} · ${when(time)}`),
          html("p", { class: "hint" }, ...linesOnlyIn(text, work.text)),
        ),
        button("Restore", () => (this.#earlier.close(), this.#replace(text, "Before an earlier text was restored"))),
      ),
    );
    const none =
      "None yet. A text is put here when Revert, Replace all, a new game, a save or another tab replaces it.";
    const forget = () => {
      if (!confirm(`Delete “${titleOf(work)}” from this browser for good?`)) return;
      for (const key of [work.key, `earlier:${work.id}`]) remember(key, null);
      this.#works = this.#works.filter((other) => other !== work);
      this.#earlier.close();
      this.#open(this.#works[0]);
    };
    const canBeDeleted = work.kind === "own" && work !== this.#works[0];
    const deleting = canBeDeleted ? [html("li", {}, button("Delete this game…", forget))] : [];
    show("earlier-list", ...(rows.length ? rows : [html("li", { class: "hint" }, none)]), ...deleting);
    this.#earlier.showModal();
  }
}
