// Plays the rolls that lead to a fault, on the board that is being made. It touches no game that people are playing.

import * as api from "../play/api.js";
import { movesIn } from "../board.js";
import { isRefusal } from "../connection.js";
import { find, on, pause, show } from "../dom.js";
import { linesOf, showThrow } from "../play/table.js";

/** @import {Standing, Told} from "../play/shapes.js" */
/** @import {RuleFile, Witness} from "../shapes.js" */

/** Milliseconds between two rolls. */
const PAUSE = 300;
/** A roll that loops is told until this many of its lines and moves have shown that. */
const MOST_STEPS = 40;

export class Replay {
  #panel = find("replay", HTMLElement);
  #board;
  #run = new AbortController();

  /** @param {import("../board.js").Board} board */
  constructor(board) {
    this.#board = board;
    on("replay-close", "click", () => this.end());
  }

  end() {
    if (this.#panel.hidden) return;
    this.#run.abort();
    this.#board.hurry();
    this.#board.place([], null);
    this.#reveal(false);
  }

  /** @param {RuleFile} file @param {Witness} witness */
  async begin(file, { players, ...script }) {
    this.end();
    const { signal } = (this.#run = new AbortController());
    for (const id of ["replay-story", "replay-dice"]) show(id);
    this.#reveal(true);
    this.#panel.scrollIntoView({ block: "nearest" });
    const game = await api.createGame(file, { players, script }).catch((error) => (this.end(), Promise.reject(error)));
    try {
      await this.#play(game, signal);
    } finally {
      api.deleteGame(game.id);
    }
  }

  /** @param {Standing} game @param {AbortSignal} signal */
  async #play(game, signal) {
    while (!signal.aborted) {
      this.#board.place(game.players, game.next);
      if (game.next === null || !(game.extra_move || game.scripted_faces || game.scripted_choices)) break;
      await pause(PAUSE);
      try {
        const rolled = await api.roll(game, {});
        const waiting = rolled.question ?? rolled.choice;
        await this.#tell(waiting ?? rolled, signal);
        if (waiting) break;
        game = rolled;
      } catch (error) {
        if (!isRefusal(error, "faulty_rules")) throw error;
        const { events = [], story = [] } = error.roll ?? {};
        await this.#tell({ events: events.slice(0, MOST_STEPS), story: story.slice(0, MOST_STEPS) }, signal);
        return this.#conclude(`This roll meets the fault: ${error.message}`, signal);
      }
    }
    this.#conclude("This is the position that the problem describes.", signal);
  }

  /** @param {Told} roll @param {AbortSignal} signal */
  async #tell(roll, signal) {
    signal.throwIfAborted();
    showThrow(find("replay-dice", HTMLElement), roll.events, true);
    find("replay-story", HTMLElement).append(...linesOf(roll.story));
    await this.#board.follow(movesIn(roll.events));
  }

  /** @param {string} text @param {AbortSignal} signal */
  #conclude(text, signal) {
    if (!signal.aborted) find("replay-story", HTMLElement).append(...linesOf([{ tone: "finale", text }]));
  }

  /** @param {boolean} isShown */
  #reveal(isShown) {
    this.#panel.hidden = !isShown;
    find("board", HTMLElement).classList.toggle("replaying", isShown);
  }
}
