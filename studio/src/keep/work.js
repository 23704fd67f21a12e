// One game's text as the browser keeps it, with the earlier texts that something other than typing has replaced.

import { isKept, recall, remember } from "../storage.js";

const MOST_EARLIER = 30;

/** @typedef {{text: string, why: string, time: number}} EarlierText */

export class Work {
  /** What this tab last read or wrote. @type {string | undefined} */
  #seen;

  /**
   * @param {"file" | "own" | "example"} kind Whether it is the served file, lives in the browser, or comes with snl.
   * @param {string} id @param {import("../shapes.js").RuleFile} file
   */
  constructor(kind, id, { name, rules }) {
    this.kind = kind;
    this.id = id;
    this.key = `draft:${id}`;
    this.name = name;
    /** What Revert goes back to. */
    this.original = rules;
    /** The original that the text was made from. */
    this.from = rules;
    this.text = rules;
    const draft = this.#stored();
    // An untouched file has no draft, so that a later change on the disk shows.
    if (draft && (kind === "own" || draft.text !== draft.from)) this.takeUp();
    this.#seen = draft?.text;
  }

  /** @returns {{from: string, text: string} | null} */
  #stored() {
    const draft = recall(this.key);
    return typeof draft?.text === "string" && typeof draft.from === "string" ? draft : null;
  }

  get isKept() {
    return isKept(this.key);
  }

  /** Takes the text that was stored last, by any tab. */
  takeUp() {
    const draft = this.#stored();
    if (!draft) return;
    if (!this.isKept || (draft.text === this.#seen && draft.from === this.from)) return;
    [this.from, this.text, this.#seen] = [draft.from, draft.text, draft.text];
    if (this.kind === "own" || draft.from === draft.text) this.original = draft.from;
  }

  /** Returns whether that displaced a text that this tab had not heard of, which is then among the earlier ones. @param {string} text */
  keep(text) {
    const other = this.#stored()?.text;
    const displaces = other !== undefined && other !== this.#seen && other !== text;
    if (displaces) this.shelve("Written in another tab", other);
    if (text === this.original) this.from = text;
    this.text = this.#seen = text;
    remember(this.key, { name: this.name, from: this.from, text });
    return displaces;
  }

  /** The latest first. @returns {EarlierText[]} */
  get earlier() {
    return recall(`earlier:${this.id}`) ?? [];
  }

  /** @param {string} why */
  shelve(why, text = this.text) {
    const others = this.earlier.filter((earlier) => earlier.text !== text);
    remember(`earlier:${this.id}`, [{ text, why, time: Date.now() }, ...others].slice(0, MOST_EARLIER));
  }
}
