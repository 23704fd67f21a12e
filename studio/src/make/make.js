// The view for making a game: sends each edit to the server, and hands the answers to the parts of the page.

import * as api from "../api.js";
import { Board } from "../board.js";
import { isRefusal, Refusal } from "../connection.js";
import { badge, complain, dismissComplaint, find, on, sentence, show } from "../dom.js";
import { prefer, recall } from "../storage.js";
import { CellForm } from "./cell.js";
import { Changes } from "./changes.js";
import { Editor } from "./editor.js";
import { Figures } from "./figures.js";
import { Handles } from "./handles.js";
import { Impact } from "./impact.js";
import { showProblems, showTests } from "./problems.js";
import { Questions } from "./questions.js";
import { Replay } from "./replay.js";
import { Switches } from "./switches.js";

/** @import {Act, Check, Edited, RuleFile, Vocabulary} from "../shapes.js" */
/** @typedef {(act: Act, onError?: (error: unknown) => void) => Promise<Edited | null>} Acting Null if nothing was done. */

/** Milliseconds for which the last verdict may stand, dimmed, on a text that it is not about. */
const GRACE = 150;
const TABS = [...find("tabs", HTMLElement).querySelectorAll("button")];

/** @param {string} panel */
function showTab(panel) {
  for (const tab of TABS) {
    const id = tab.getAttribute("aria-controls") ?? "";
    Object.assign(tab, { ariaSelected: String(id === panel), tabIndex: id === panel ? 0 : -1 });
    find(id, HTMLElement).hidden = id !== panel;
  }
  if (panel !== recall("tab")) prefer("tab", panel);
}

for (const [index, tab] of TABS.entries()) {
  tab.addEventListener("click", () => showTab(tab.getAttribute("aria-controls") ?? ""));
  tab.addEventListener("keydown", ({ key }) => {
    const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    const next = TABS[(index + step + TABS.length) % TABS.length];
    if (step) (next.focus(), next.click());
  });
}

export class Make {
  #files;
  #editor;
  #onCheck;
  #board = new Board(find("board", HTMLElement), find("key", HTMLElement));
  #replay = new Replay(this.#board);
  #impact = new Impact(() => this.#cell.show());
  #figures = new Figures(this.#impact);
  #baseChanges = new Changes();
  /** @type {Acting} */
  #act = (act, onError) => this.#change((file) => api.edit(file, act), onError);
  /** @type {CellForm} */
  #cell = new CellForm({
    act: this.#act,
    select: (cell) => this.#select(cell),
    impact: (cell) => this.#impact.ofJump(cell),
  });
  #handles = new Handles({
    act: this.#act,
    select: (cell) => this.#select(cell),
    // Whoever has the text open wants to see what is written there.
    reveal: () => find("text", HTMLElement).hidden && showTab("board-tools"),
    open: () => (showTab("board-tools"), this.#cell.focus()),
    givePicture: (cell, file) => this.#cell.givePicture(cell, file),
  });
  #questions = new Questions(this.#act, () => this.#files.work.shelve("Before its questions were replaced"));
  #houseRules = new Switches(find("switches", HTMLElement), this.#act);
  #asking = new Switches(find("asking", HTMLElement), this.#act);
  /** Calls off the work for the previous edit, which also stops it on the server. */
  #work = new AbortController();
  /** Changes are worked out one after the other, each on the text that the last has left. @type {Promise<unknown>} */
  #changes = Promise.resolve();
  #lateVerdict = 0;

  /** @param {import("../keep/files.js").Files} files @param {Vocabulary} vocabulary @param {(check: Check | null) => void} onCheck */
  constructor(files, vocabulary, onCheck) {
    this.#files = files;
    this.#onCheck = onCheck;
    this.#editor = new Editor(vocabulary, (goesOn) => {
      dismissComplaint();
      show("did");
      for (const switches of [this.#houseRules, this.#asking]) switches.forgetNotes();
      files.keep(this.#editor.text);
      this.#replay.end();
      this.refresh(goesOn);
    });
    on("tabs", "click", () => this.#questions.reveal());
    on("search", "input", () => this.#houseRules.search(find("search", HTMLInputElement).value));
    on("undo", "click", () => this.undo());
    on("redo", "click", () => this.redo());
    on("tidy", "click", () =>
      this.#change(async (file) => ({ rules: await api.format(file), told: "tidied the text" })),
    );
    const panel = recall("tab");
    showTab(TABS.some((tab) => tab.getAttribute("aria-controls") === panel) ? panel : "board-tools");
  }

  undo() {
    return this.#changes.then(() => this.#editor.undo());
  }

  redo() {
    return this.#changes.then(() => this.#editor.redo());
  }

  /** Figures take the server's time, so they are worked out only for someone who can see them. @param {boolean} isWatched */
  watch(isWatched) {
    this.#figures.watch(isWatched);
  }

  /** Resolves once every change that has been asked for is in the text. A field is left, which asks for its own. */
  settled() {
    const focused = document.activeElement;
    if (focused instanceof HTMLInputElement) (focused.blur(), focused.focus());
    return this.#changes;
  }

  /** Shows the open game, with its text as it is kept. @param {boolean} ofOthers Whether a file that it names has changed. */
  follow(ofOthers = false) {
    const { work } = this.#files;
    const isAnother = this.#editor.open(work);
    if (isAnother) {
      dismissComplaint();
      show("did");
      this.#questions.reset();
      this.#cell.open(work);
      this.#replay.end();
      this.#board.draw(null);
      this.#handles.update(null, []);
      this.#showTitle("Board");
      this.#figures.reset();
      this.#files.needsOtherFiles = undefined;
      for (const id of ["problems", "failures", "tested"]) show(id);
    }
    if (ofOthers) this.#figures.reset();
    if (work.text !== this.#editor.text) this.#editor.replace(work.text);
    else if (isAnother || ofOthers) this.refresh();
    if (ofOthers) show("did", "A file that this game names is new or has changed, and was read from the disk.");
  }

  /** @param {boolean} goesOn Whether the text's change, if there is one, is part of the one before. */
  refresh(goesOn = true) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    this.#board.suspend();
    this.#figures.suspend(goesOn);
    this.#baseChanges.suspend();
    this.#questions.suspend();
    this.#onCheck(null);
    for (const id of ["verdict", "tested"]) find(id, HTMLElement).className = "badge stale";
    clearTimeout(this.#lateVerdict);
    this.#lateVerdict = window.setTimeout(() => (badge("verdict", "Checking…"), show("tested")), GRACE);
    find("undo", HTMLButtonElement).disabled = !this.#editor.canUndo;
    find("redo", HTMLButtonElement).disabled = !this.#editor.canRedo;
    this.#examine(this.#files.current, signal).catch(complain);
  }

  /** @param {(file: RuleFile) => Promise<Edited>} rewrite @param {(error: unknown) => void} onError */
  #change(rewrite, onError = complain) {
    const { work } = this.#files;
    const change = async () => {
      while (work === this.#files.work) {
        const file = this.#files.current;
        const edited = await rewrite(file);
        if (work !== this.#files.work || work.text !== file.rules) continue;
        this.#editor.replace((this.#figures.untyped = edited.rules));
        show("did", ...[edited.told, ...(edited.notes ?? [])].flatMap((told) => [...sentence(told), ". "]));
        return edited;
      }
      return null;
    };
    const made = this.#changes.then(change).catch((error) => (onError(error), null));
    this.#changes = made;
    return made;
  }

  /** @param {number} cell */
  #select(cell) {
    this.#cell.select(cell);
    this.#handles.point(cell);
  }

  /** @param {RuleFile} file @param {AbortSignal} signal */
  async #examine(file, signal) {
    const actions = {
      select: (/** @type {import("../shapes.js").Place} */ place) => (showTab("text"), this.#editor.select(place)),
      // A fix and a witness are about the text that was checked.
      fix: (/** @type {import("../shapes.js").Fix} */ fix) =>
        this.#editor.text === file.rules && this.#editor.apply(fix),
      replay: (/** @type {import("../shapes.js").Witness} */ witness) =>
        this.#editor.text === file.rules && this.#replay.begin(file, witness),
    };
    /** @param {boolean} quick */
    const check = async (quick) => {
      const found = await api.check(file, { quick }, signal).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        clearTimeout(this.#lateVerdict);
        badge("verdict", quick ? "Not checked" : "Not checked to the end", "warning");
        if (quick) (show("tested"), this.#board.fade());
        throw error;
      });
      clearTimeout(this.#lateVerdict);
      this.#editor.mark(found.diagnostics, file.name);
      // The quick check's doubts are shown only if the full one shares them.
      showProblems(quick ? { ...found, unproved: [] } : found, file.name, actions);
      this.#onCheck(found);
      return found;
    };
    const { game, unproved, diagnostics } = await check(true);
    for (const tools of document.querySelectorAll("fieldset")) tools.disabled = !game;
    if (!game) this.#files.needsOtherFiles = undefined;
    if (!game?.tests) showTests(null, file.name, actions);
    if (!game)
      return badge(
        "board-note",
        this.#board.fade() ? "As before the errors" : "Appears once the errors are mended",
        "warning",
      );
    this.#showTitle(game.title);
    this.#files.entitle(game.title);
    this.#files.needsOtherFiles = game.other_files > 0;
    if (unproved.length && !diagnostics.length) badge("verdict", "Checking…");
    const measured = this.#figures.update(file, game);
    // The figures have just set the number of players.
    this.#baseChanges.update(file, game.base);
    await Promise.all([this.#draw(file, signal), measured]);
    if (game.tests) showTests(await api.test(file, signal), file.name, actions);
    // Nobody has asked for this one, so the badge says all that there is to say if it takes too long.
    if (unproved.length) await check(false).catch((error) => error instanceof Refusal || Promise.reject(error));
  }

  /** @param {RuleFile} file @param {AbortSignal} signal */
  async #draw(file, signal) {
    const drawn = api
      .render(file, signal)
      .catch((error) => (isRefusal(error, "too_much_work") ? null : Promise.reject(error)));
    const [drawing, overview] = await Promise.all([drawn, api.overview(file, signal)]);
    this.#board.draw(drawing);
    badge("board-note", drawing ? "" : "Too large to draw", "warning");
    this.#handles.update(drawing, overview.jumps);
    this.#handles.point(this.#cell.update(overview));
    this.#houseRules.update(overview.house_rules.filter(({ section }) => section !== "Questions"));
    this.#asking.update(overview.house_rules.filter(({ section }) => section === "Questions"));
    this.#questions.update(
      file,
      overview.colours.map(({ name }) => name),
    );
  }

  /** @param {string} title */
  #showTitle(title) {
    show("title", title);
    document.title = `${title} · snl studio`;
  }
}
