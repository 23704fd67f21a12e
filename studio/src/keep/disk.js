// A game's file: what is on the disk now, and saving over it.

import { isRefusal, Refusal } from "../connection.js";
import { baseName, complain, dismissComplaint } from "../dom.js";
import { recall } from "../storage.js";

/** @import {OnDisk, Place} from "./places.js" */

/** Editors add and strip blanks at the ends of lines unasked, which is nobody's work. @param {string} text */
const bare = (text) =>
  text
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();

export class Disk {
  #work;
  #place;
  #onChange;
  /** `null` until it has been read. @type {OnDisk | null} */
  #known = null;
  /** Reads and writes take turns, so that an old text is never taken for a new one. */
  #queue = Promise.resolve();
  #isReading = false;
  /** Why the file cannot be read, if it cannot. */
  #trouble = "";

  /**
   * @param {import("./work.js").Work} work @param {Place} place @param {string} others
   * @param {(ofOthers: boolean) => void} onChange Of the file, and perhaps of the text or of the files that it names.
   */
  constructor(work, place, others, onChange) {
    this.#work = work;
    this.#place = place;
    this.path = place.path;
    /** The version of the files that it names. */
    this.others = others;
    this.#onChange = onChange;
  }

  get #hasChanged() {
    const [{ text, from }, theirs] = [this.#work, this.#known?.rules];
    if (typeof theirs !== "string" || theirs === text || theirs === from) return false;
    return ![text, from].map(bare).includes(bare(theirs));
  }

  /** Another tab has saved, so what was read here is old. */
  distrust() {
    this.#known = null;
    this.#inTurn(() => this.#read()).catch(() => {});
  }

  /** @returns {[string, string]} A sentence and its tone. */
  get status() {
    const path = this.path.replace(/^.+?((?:[/\\][^/\\]+){2})$/, "…$1");
    if (this.#trouble) return [`Kept in this browser; ${this.#trouble}`, "error"];
    if (!this.#known) return [`Reading ${path}`, ""];
    if (this.#known.rules === this.#work.text && !recall(this.#work.typedKey)) return [`Saved in ${path}`, "good"];
    if (this.#known.rules === null && this.#place.handle)
      return [`Not saved: ${path} is gone. Your text is kept in this browser`, "error"];
    if (this.#hasChanged)
      return [`Not saved: ${path} has changed on the disk. Your text is kept in this browser`, "error"];
    return [`Not saved to ${path} yet; kept in this browser`, "warning"];
  }

  async look() {
    if (this.#isReading) return;
    this.#isReading = true;
    await this.#inTurn(() => this.#read()).catch(() => {});
    this.#isReading = false;
  }

  save() {
    dismissComplaint();
    return this.#inTurn(async () => {
      await this.#place.askPermission?.();
      await this.#read();
      const [work, rules] = [this.#work, this.#work.text];
      if (this.#hasChanged) return this.#refuse();
      const old = this.#known;
      if (old?.rules && old.rules !== rules) work.shelve("In the file before a save", old.rules);
      work.sent = rules;
      work.keep();
      try {
        this.#learn(await this.#place.save({ path: this.path, rules, version: old?.version ?? null }));
      } catch (error) {
        if (isRefusal(error, "changed_on_disk"))
          return this.#read().then(() => void (this.#hasChanged && this.#refuse()));
        if (!isRefusal(error, "wrong_key")) throw error;
        complain(
          "not saved: open the whole address that `snl serve` printed this time, with its key. Your text will be there",
        );
      }
    });
  }

  /** @param {OnDisk} found */
  #learn(found) {
    const ofOthers = found.others !== this.others;
    [this.#known, this.others, this.#trouble] = [found, found.others, ""];
    if (found.rules !== null) this.#work.meet(found.rules);
    this.#onChange(ofOthers);
  }

  /** @param {() => Promise<void>} action */
  #inTurn(action) {
    const done = this.#queue.then(action);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @returns {Promise<void>} */
  async #read() {
    const work = this.#work;
    try {
      const { from } = work;
      const found = await this.#place.read();
      if (found.path !== this.path)
        throw new Refusal({ code: "other_file", error: `this server has ${found.path} open, not ${this.path}` });
      // Another tab may have saved since that was read.
      return from === work.from ? this.#learn(found) : await this.#read();
    } catch (error) {
      if (isRefusal(error, "internal", "other_file")) this.#trouble = error.message;
      this.#onChange(false);
      throw error;
    }
  }

  #refuse() {
    const [work, theirs] = [this.#work, this.#work.original];
    complain(
      `not saved, because ${baseName(this.path)} has changed on the disk. Either text can be had back under Earlier`,
      {
        "Take the file's text": () => {
          work.shelve("Yours, when the file had changed");
          work.keep(work.original);
          this.#onChange(false);
        },
        "Save mine over it": () => {
          work.from = theirs;
          return this.save();
        },
      },
    );
  }
}
