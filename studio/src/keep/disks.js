// Which game is saved in which file. All tabs agree on it.

import { onChangeElsewhere, prefer } from "../storage.js";
import { Disk } from "./disk.js";
import { gameIn, keepPlace, keptPlaces } from "./places.js";

/** @import {Place} from "./places.js" */
/** @import {Work} from "./work.js" */

/** Handles are kept elsewhere, so a change to this tells the other tabs to look there. */
const NEWS = "places-changed";

export class Disks {
  /** @type {Map<Work, Disk>} */
  #all = new Map();
  #works;
  #onChange;

  /**
   * @param {Map<string, Place>} places By the id of their game.
   * @param {() => Work[]} works @param {(ofOthers: boolean) => void} onChange
   */
  constructor(places, works, onChange) {
    this.#works = works;
    this.#onChange = onChange;
    this.#follow(places);
    onChangeElsewhere(async (key) => key === NEWS && (this.#follow(await keptPlaces()), onChange(false)));
  }

  /** @param {Map<string, Place>} places */
  #follow(places) {
    for (const work of this.#works().filter(({ kind }) => kind === "own")) {
      const place = places.get(work.id);
      if (place) this.watch(work, place);
      else this.#all.delete(work);
    }
  }

  /** @param {Work | undefined} work */
  of(work) {
    return work && this.#all.get(work);
  }

  /** The game that is saved in this file, if one is. @param {Place} place */
  async ownerOf(place) {
    const id = await gameIn(place);
    return this.#works().find((work) => work.id === id);
  }

  /** @param {Work} work @param {Place} place */
  watch(work, place, others = "") {
    const disk = new Disk(work, place, others, this.#onChange);
    this.#all.set(work, disk);
    disk.look();
  }

  /** Two games would save over each other, so one that had this file until now loses it. @param {Work} work @param {Place} place */
  async tie(work, place) {
    const earlier = await gameIn(place);
    if (earlier) await this.untie(earlier);
    await keepPlace(work.id, place);
    this.watch(work, place);
    prefer(NEWS, Math.random());
  }

  /** @param {string} id Of a game. */
  async untie(id) {
    for (const work of this.#all.keys()) if (work.id === id) this.#all.delete(work);
    await keepPlace(id, null);
    prefer(NEWS, Math.random());
  }
}
