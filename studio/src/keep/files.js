// The games that can be opened, and where the open one is kept.

import * as api from "../api.js";
import { isServersRefusal, Refusal } from "../connection.js";
import {
  baseName,
  button,
  complain,
  dialogOf,
  downloadRules,
  fileNameOf,
  find,
  html,
  on,
  refill,
  show,
  titleIn,
} from "../dom.js";
import { keysFrom, onChangeElsewhere, onDisplaced, recall, recallHere, remember, rememberHere } from "../storage.js";
import { connection } from "../transport.js";
import { Disks } from "./disks.js";
import { earlierOf, rowsOf, shelve } from "./earlier.js";
import { canUseFiles, pickPlaceFor, servedPlace } from "./places.js";
import { Status } from "./status.js";
import { Work } from "./work.js";

/** @import {RuleFile, Studio} from "../shapes.js" */
/** @import {Place} from "./places.js" */

/** The name of a game that is in no file, and the id of the first such. */
export const UNNAMED = "rules.snl";
const SECTIONS = ["Your games", "Built-in games", "Examples", "Faults to mend"];

/** @param {Work} work */
const titleOf = ({ name, text, title }) => titleIn(text) ?? title ?? baseName(name);

/** @param {Work} work */
const sectionOf = ({ kind, name }) =>
  SECTIONS[kind === "built-in" ? 1 : kind !== "example" ? 0 : name.includes("/invalid/") ? 3 : 2];

/** @param {Work} work */
function captionOf(work) {
  const [title, name] = [titleOf(work), baseName(work.id)];
  if (work.kind === "file") return title === name ? name : `${title} (${name})`;
  return title + (work.isSnls && work.text !== work.original ? " (changed)" : "");
}

/** @param {string} text */
const fingerprint = (text) => [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0, 7);

/** A draft that was kept under the path as it was typed is this file's only if it began from this text. @param {Work} work */
async function adoptDraftByName(work) {
  const draft = recall(`draft:${work.name}`);
  if (work.name === work.id || draft?.name || typeof draft?.text !== "string" || recall(work.key)) return;
  if (draft.from === work.original) (work.keep(draft.text), remember(`draft:${work.name}`, null));
  else if (!(await earlierOf(work.id)).length) work.shelve(`Kept for a file named ${work.name}`, draft.text);
}

export class Files {
  #menu = find("file", HTMLSelectElement);
  #earlier = dialogOf("earlier");
  #status;
  #onText;
  #openKey;
  /** @type {Work[]} */
  #works = [];
  #disks;
  /** Whether the open text names files besides itself, if that is known. @type {boolean | undefined} */
  needsOtherFiles;

  /**
   * @param {Studio} studio @param {Map<string, Place>} places The files that were opened or saved to, by game.
   * @param {(ofOthers: boolean) => void} onText Another game is open, or its text was changed from outside the editor; or
   *   a file that it names was.
   * @param {() => Promise<unknown>} ready
   */
  constructor({ served, first_game, built_in, examples }, places, onText, ready) {
    /** Resolves once all that has been typed or asked for is in the text. */
    this.ready = ready;
    this.#onText = onText;
    /** The served file, if it can be saved. */
    this.file = served?.path ? new Work("file", served.path, served) : undefined;
    const id = served && !this.file ? `own-${fingerprint(served.rules)}` : UNNAMED;
    const first = this.file ?? new Work("own", id, served ?? { name: UNNAMED, rules: first_game });
    this.#works = [
      first,
      ...built_in.map(({ name, rules }) => new Work("built-in", `built-in:${name}`, { name: UNNAMED, rules })),
      ...examples.map((example) => new Work("example", example.name, example)),
    ];
    this.#findOwnGames();
    this.#openKey = `open:${served ? first.id : ""}`;
    this.work = this.#works.find(({ id }) => id === recallHere(this.#openKey)) ?? first;
    this.#disks = new Disks(
      places,
      () => this.#works,
      (ofOthers) => this.#changed(ofOthers),
    );
    this.#status = new Status(() => [this.work, this.#disks.of(this.work)]);

    if (this.file && served) {
      adoptDraftByName(this.file);
      this.#disks.watch(this.file, servedPlace(this.file.id), served.others);
    }
    connection.addEventListener("beat", () => [this.file, this.work].forEach((work) => this.#disks.of(work)?.look()));
    onChangeElsewhere((key) => {
      if (!key.startsWith("draft:")) return;
      this.#findOwnGames();
      const work = this.#works.find((work) => work.key === key);
      if (work && !recall(key) && this.#canDelete(work)) return this.#drop(work);
      const from = work?.from;
      work?.takeUp();
      if (work?.from !== from) this.#disks.of(work)?.distrust();
      this.#changed();
    });
    onDisplaced((key, { text }) => {
      const work = this.#works.find((work) => work.key === key);
      if (!work || text === work.text) return;
      shelve(work.id, text, "Written in another tab");
      complain("another tab had a newer text of this game; it is kept under Earlier");
    });
    on("file", "change", () => this.open(this.#menu.value));
    on("download", "click", () => this.ready().then(() => this.#download()));
    on("versions", "click", () => this.#showEarlier());
    on("revert", "click", () => this.#replace(this.work.original, "Before Revert"));
    this.#describe();
  }

  /** Changes whenever a file does that the open text may name. */
  get others() {
    return (this.work === this.file && this.#disks.of(this.file)?.others) || "";
  }

  /** Nothing if there is no such game. @param {string} id */
  titleOf(id) {
    const work = this.#works.find((work) => work.id === id);
    return work && titleOf(work);
  }

  /** @param {string} title Of the open game. */
  entitle(title) {
    this.work.title = title;
    this.#describe();
  }

  /** @param {string} id */
  async open(id) {
    await this.ready();
    this.#open(this.#works.find((work) => work.id === id) ?? this.#works[0]);
  }

  /** The id of the game that has this text, which is added to the user's own if there is none. @param {RuleFile} file */
  idOf(file) {
    const known = [this.work, ...this.#works].find(({ text }) => text === file.rules);
    return (known ?? this.#add(file)).id;
  }

  /** @param {RuleFile} file */
  #add(file) {
    const work = new Work("own", `own-${Date.now()}`, file);
    this.#works.push(work);
    work.keep();
    return work;
  }

  get current() {
    return { name: this.work.name, rules: this.work.text };
  }

  /** Without its ending. */
  get downloadName() {
    const { name } = this.work;
    const title = fileNameOf(titleOf(this.work));
    return name === UNNAMED && title && titleOf(this.work) !== name ? title : baseName(name).replace(/\.[^.]*$/, "");
  }

  /** The editor's text has changed. @param {string} text */
  keep(text) {
    if (text === this.work.text) return;
    this.work.keep(text);
    this.#describe();
  }

  async save() {
    await this.ready();
    const disk = this.#disks.of(this.work);
    if (!disk) return canUseFiles() ? this.#saveAs() : this.#download();
    const isServed = this.work === this.file;
    return disk.save().catch((error) => complain(error, isServed ? {} : { "Save elsewhere…": () => this.#saveAs() }));
  }

  /** An example, or a game that must be rewritten to stand alone, is saved as a new game. */
  async #saveAs() {
    const saved = this.work;
    const place = await pickPlaceFor(`${this.downloadName}.snl`);
    const [rules, old] = await Promise.all([this.#standingAlone(place.path), place.read()]);
    await place.save({ ...old, rules });
    const work = saved.kind === "own" && rules === saved.text ? saved : this.#add({ name: place.path, rules });
    if (old.rules && old.rules !== rules) work.shelve("In the file before a save", old.rules);
    work.original = rules;
    work.keep(rules);
    await this.#disks.tie(work, place);
    this.#open(work);
  }

  /** Opens a file's rules as one of the user's games. @param {RuleFile} file @param {Place} [place] Where Save writes. */
  async adopt(file, place) {
    await this.ready();
    if (!place) return this.open(this.idOf(file));
    const work = (await this.#disks.ownerOf(place)) ?? this.#add(file);
    await this.#disks.tie(work, place);
    this.#open(work);
  }

  /** The open game gets a text with its other files written into it. Its own file must stay as it is. @param {string} text */
  async absorb(text) {
    const untied = this.#disks.untie(this.work.id);
    this.#replace(text, "Before its files were written into it");
    await untied;
  }

  /** A new game goes in the served file's place, or else beside the others. @param {string} rules */
  begin(rules) {
    this.file?.shelve("Before a new game was begun");
    this.file?.keep(rules);
    this.#open(this.file ?? this.#add({ name: UNNAMED, rules }));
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

  /** @param {Work} work */
  #canDelete(work) {
    return work.kind === "own" && work !== this.#works[0];
  }

  /** It has been deleted, here or in another tab. @param {Work} work */
  #drop(work) {
    this.#works = this.#works.filter((other) => other !== work);
    if (work === this.work) this.#earlier.close();
    this.#open(work === this.work ? this.#works[0] : this.work);
  }

  #changed(ofOthers = false) {
    this.#describe();
    this.#onText(ofOthers && this.work === this.file);
  }

  /** @param {string} text @param {string} why */
  #replace(text, why) {
    this.work.shelve(why);
    this.work.keep(text);
    this.#changed();
  }

  #describe() {
    this.#status.show();
    find("save", HTMLElement).hidden = !this.#disks.of(this.work) && !canUseFiles();
    find("revert", HTMLButtonElement).disabled = this.work.text === this.work.original;
    const groups = SECTIONS.map((label) => {
      const works = this.#works.filter((work) => sectionOf(work) === label);
      return html("optgroup", { label }, ...works.map((work) => new Option(captionOf(work), work.id)));
    });
    refill(this.#menu, groups);
    if (this.#menu.value !== this.work.id) this.#menu.value = this.work.id;
  }

  async #download() {
    const name = `${this.downloadName}.snl`;
    downloadRules(await this.#standingAlone(name), name);
  }

  /** The text, written so that it needs no other file. Failing that, it goes as it is. @param {string} name */
  async #standingAlone(name) {
    const [file, needsOthers] = [this.current, this.needsOtherFiles];
    const { rules } = await api.edit(file, { act: "stand_alone" }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      const lacks = [
        ...(recall(this.work.typedKey) ? ["the title or the sentences that you have just typed"] : []),
        ...(isServersRefusal(error) || needsOthers !== false ? ["any other files that it names"] : []),
      ];
      if (lacks.length) complain(`${name} lacks ${lacks.join(", and ")}, because ${error.message}`);
      return file;
    });
    return rules;
  }

  async #showEarlier() {
    const { work } = this;
    const texts = await earlierOf(work.id);
    const rows = rowsOf(texts, work.text, {
      restore: ({ text }) => (this.#earlier.close(), this.#replace(text, "Before an earlier text was restored")),
      forget: ({ key }) => (remember(key, null), this.#showEarlier()),
    });
    const none =
      "None yet. A text is put here when Revert, Replace all, a new game, a save, another tab or another program replaces it.";
    const forget = () => {
      if (!confirm(`Delete “${titleOf(work)}” from this browser for good?`)) return;
      for (const key of [work.key, work.typedKey, ...texts.map(({ key }) => key)]) remember(key, null);
      this.#disks.untie(work.id);
      this.#drop(work);
    };
    const deleting = this.#canDelete(work) ? [html("li", {}, button("Delete this game…", forget))] : [];
    show("earlier-list", ...(rows.length ? rows : [html("li", { class: "hint" }, none)]), ...deleting);
    this.#earlier.showModal();
  }
}
