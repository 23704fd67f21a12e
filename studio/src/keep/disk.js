// The served file: what is on the disk now, and saving over it.

import * as api from "./api.js";
import { isRefusal, Refusal } from "../connection.js";
import { baseName, complain, dismissComplaint } from "../dom.js";

export class Disk {
  #work;
  #onChange;
  /** `null` until it has been read. @type {api.OnDisk | null} */
  #known = null;
  /** Reads and writes take turns, so that an old text is never taken for a new one. */
  #queue = Promise.resolve();
  #isReading = false;
  /** Why the file cannot be read, if it cannot. */
  #trouble = "";

  /** @param {import("./work.js").Work} work @param {() => void} onChange Of the file, and perhaps of the text with it. */
  constructor(work, onChange) {
    this.#work = work;
    this.#onChange = onChange;
  }

  get #hasChanged() {
    const { text, from } = this.#work;
    return typeof this.#known?.rules === "string" && ![text, from].includes(this.#known.rules);
  }

  /** @returns {[string, string]} A sentence and its tone. */
  get status() {
    const path = this.#work.id.replace(/^.+?((?:[/\\][^/\\]+){2})$/, "…$1");
    if (this.#trouble) return [`Kept in this browser; ${this.#trouble}`, "error"];
    if (!this.#known) return [`Reading ${path}`, ""];
    if (this.#known.rules === this.#work.text) return [`Saved in ${path}`, "good"];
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
      await this.#read();
      const [work, rules] = [this.#work, this.#work.text];
      if (this.#hasChanged) return this.#refuse();
      try {
        const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? "";
        const old = this.#known;
        this.#known = await api.saveFile({ path: work.id, rules, version: old?.version ?? null }, key);
        if (old?.rules && old.rules !== rules) work.shelve("In the file before a save", old.rules);
      } catch (error) {
        if (isRefusal(error, "changed_on_disk")) return this.#read().then(() => this.#refuse());
        if (!isRefusal(error, "wrong_key")) throw error;
        return complain(
          "not saved: open the whole address that `snl serve` printed this time, with its key. Your text will be there",
        );
      }
      work.original = work.from = rules;
      work.keep(work.text);
      this.#onChange();
    });
  }

  /** @param {() => Promise<void>} action */
  #inTurn(action) {
    const done = this.#queue.then(action);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Unless the text has unsaved changes, it is replaced by what is in the file. */
  async #read() {
    const work = this.#work;
    try {
      const found = await api.readFile();
      if (found.path !== work.id)
        throw new Refusal({ code: "other_file", error: `this server has ${found.path} open, not ${work.id}` });
      [this.#known, this.#trouble] = [found, ""];
      work.original = this.#known.rules ?? work.original;
      if ([work.from, work.original].includes(work.text)) work.text = work.from = work.original;
    } catch (error) {
      if (isRefusal(error, "internal", "other_file")) this.#trouble = error.message;
      throw error;
    } finally {
      this.#onChange();
    }
  }

  #refuse() {
    const [work, theirs] = [this.#work, this.#work.original];
    complain(
      `not saved, because ${baseName(work.id)} has changed on the disk. Either text can be had back under Earlier`,
      {
        "Take the file's text": () => {
          work.shelve("Yours, when the file had changed");
          work.keep(work.original);
          this.#onChange();
        },
        "Save mine over it": () => {
          work.from = theirs;
          return this.save();
        },
      },
    );
  }
}
