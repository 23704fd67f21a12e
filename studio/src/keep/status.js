// The line that says where the open game is. It calls nothing kept that is not.

import { find } from "../dom.js";
import { keeping, onKeeping } from "../storage.js";
import { hasServer } from "../transport.js";

/** @import {Disk} from "./disk.js" */
/** @import {Work} from "./work.js" */

/** Milliseconds for which a write may take before the page says so. */
const GRACE = 250;
const NO_ROOM = "this browser has no room, or keeps nothing";

export class Status {
  #open;
  /** When the browser began to write what it has yet to keep. */
  #writingSince = Infinity;

  /** @param {() => [Work, Disk | undefined]} open The open game, and its file if it has one. */
  constructor(open) {
    this.#open = open;
    onKeeping(() => {
      if (keeping() !== "writing") this.#writingSince = Infinity;
      else if (this.#writingSince === Infinity) {
        this.#writingSince = performance.now();
        setTimeout(() => this.show(), GRACE + 1);
      }
      this.show();
    });
  }

  show() {
    const [[work, disk], where] = [this.#open(), find("where", HTMLElement)];
    const [textContent, className] = this.#inWords(work, disk?.status);
    if (where.textContent !== textContent) Object.assign(where, { textContent, className });
    where.title = disk?.path ?? "";
  }

  /** @param {Work} work @param {[string, string] | undefined} onDisk @returns {[string, string]} A sentence and its tone. */
  #inWords(work, onDisk) {
    const saved = onDisk?.[1] === "good" && onDisk[0];
    if (keeping() === "failed" && saved) return [`${saved}. Not kept: earlier texts and play; ${NO_ROOM}`, "error"];
    if (keeping() === "failed") return [`Not kept: ${NO_ROOM}. Save or download your game`, "error"];
    if (performance.now() - this.#writingSince > GRACE && !saved) return ["Writing to this browser…", "warning"];
    if (onDisk) return onDisk;
    if (work.isSnls && work.text === work.original) return ["An example that comes with snl", ""];
    const at = hasServer ? `, at ${location.host}` : "";
    return [`Kept in this browser only${at}; Download makes a file`, "warning"];
  }
}
