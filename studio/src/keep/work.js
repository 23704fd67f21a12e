// One game's text as the browser keeps it.

import { recall, remember } from "../storage.js";
import { shelve } from "./earlier.js";

export class Work {
  /** What was last sent to be saved. It may be in the file although no answer came. @type {string | undefined} */
  sent;
  /** As the server has found it, which may be in a base. @type {string | undefined} */
  title;

  /**
   * @param {"file" | "own" | "built-in" | "example"} kind Whether it is the served file, lives in the browser, or comes
   *   with snl.
   * @param {string} id @param {import("../shapes.js").RuleFile} file
   */
  constructor(kind, id, { name, rules }) {
    this.kind = kind;
    this.id = id;
    this.key = `draft:${id}`;
    /** For words in a field, until the server has written them into the text. */
    this.typedKey = `typed:${id}`;
    this.name = name;
    /** What Revert goes back to. */
    this.original = rules;
    /** The original that the text was made from. */
    this.from = rules;
    this.text = rules;
    const draft = this.#stored();
    if (draft && (kind === "own" || kind === "file" || draft.text !== draft.from)) this.takeUp();
    if (kind === "file") this.meet(rules);
  }

  get isSnls() {
    return this.kind === "built-in" || this.kind === "example";
  }

  /** @returns {{from: string, text: string, sent?: string} | null} */
  #stored() {
    const draft = recall(this.key);
    return typeof draft?.text === "string" && typeof draft.from === "string" ? draft : null;
  }

  /** Takes the text that was stored last, by any tab. */
  takeUp() {
    const draft = this.#stored();
    if (!draft) return;
    [this.from, this.text, this.sent] = [draft.from, draft.text, draft.sent];
    if (this.kind === "own" || draft.from === draft.text) this.original = draft.from;
  }

  /** @param {string} text */
  keep(text = this.text) {
    if (text === this.original) this.from = text;
    this.text = text;
    remember(this.key, { name: this.name, from: this.from, text, sent: this.sent });
  }

  /** The file has these rules. They take the place of a text that has no unsaved changes. @param {string} rules */
  meet(rules) {
    this.original = rules;
    if (rules === this.sent || (rules === this.text && rules !== this.from)) {
      [this.from, this.sent] = [rules, undefined];
      this.keep();
    } else if (this.text === this.from && rules !== this.from) {
      // A text that was never touched here is the other editor's to keep.
      if (this.#stored()) (this.shelve("Saved here, before the file was changed elsewhere"), remember(this.key, null));
      this.text = this.from = rules;
      // Nothing else would list it.
      if (this.kind === "own") this.keep();
    }
  }

  /** @param {string} why */
  shelve(why, text = this.text) {
    shelve(this.id, text, why);
  }
}
