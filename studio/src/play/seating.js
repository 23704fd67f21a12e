// Who plays a new game, and the games to go back to.

import { button, complainIn, count, dialogOf, find, html, listOf, on, show, when } from "../dom.js";
import { forget, gamesOf, isUnused, turnTo } from "./games.js";

/** @import {KeptGame, Seat} from "./games.js" */
/** @import {Outline} from "../shapes.js" */

/** What people write between names. */
const BETWEEN_NAMES = /\s*(?:[,;&]|\sand\s)\s*/i;
const COMPUTERS = { random: "Computer, easy", greedy: "Computer, fair", strong: "Computer, hard" };

export class Seating {
  #dialog = dialogOf("seating");
  #list = find("seats", HTMLElement);
  #board;
  #onGame;
  /** @type {Outline | null} */
  #outline = null;
  #isBeginning = false;

  /**
   * @param {import("../board.js").Board} board
   * @param {(seats: Seat[]) => Promise<void>} begin @param {() => void} onGame Another game is now the current one.
   */
  constructor(board, begin, onGame) {
    this.#board = board;
    this.#onGame = onGame;
    on("add-seat", "click", () => {
      this.#fill([...this.#seats(), { name: "", computer: "" }]);
      this.#list.lastElementChild?.querySelector("input")?.focus();
    });
    on("seating-form", "submit", async (event) => {
      event.preventDefault();
      if (this.#isBeginning) return;
      this.#isBeginning = true;
      const seats = this.#seats().map(({ name, computer }, seat) => ({
        name: name || `${computer ? "Computer" : "Player"} ${seat + 1}`,
        computer,
      }));
      await begin(seats).then(
        () => this.#dialog.close(),
        (error) => complainIn(this.#dialog, error),
      );
      this.#isBeginning = false;
    });
  }

  /** @param {string} work @param {Seat[]} seats @param {Outline | null} outline `null` if the text cannot be played. */
  open(work, seats, outline) {
    this.#outline = outline;
    this.#fill(seats);
    this.#listGames(work);
    find("seating-go", HTMLButtonElement).disabled = !outline;
    if (!outline) complainIn(this.#dialog, "the rules have errors; mend them under Make to begin a new game");
    this.#dialog.showModal();
    this.#list.querySelector("input")?.select();
  }

  /** Several names in one box are several players, who take the seats that nobody has claimed. @returns {Seat[]} */
  #seats() {
    const rows = [...this.#list.children].map((row) => {
      const names = (row.querySelector("input")?.value ?? "").trim().split(BETWEEN_NAMES).filter(Boolean);
      return { names: names.length ? names : [""], computer: row.querySelector("select")?.value ?? "" };
    });
    const listed = rows.flatMap(({ names }) => (names.length > 1 ? names : []));
    const spare = new Set(listed.length ? ["", ...listed, ...(this.#outline?.names ?? [])] : []);
    return rows
      .filter(({ names, computer }) => names.length > 1 || computer || !spare.has(names[0]))
      .flatMap(({ names, computer }) => names.map((name) => ({ name, computer })));
  }

  /** @param {Seat[]} seats */
  #fill(seats) {
    const { min_players: min = 1, max_players: max = 0, has_choices: hasChoices = true } = this.#outline ?? {};
    const kinds = Object.entries({ "": "Person", ...(hasChoices ? COMPUTERS : { strong: "Computer" }) });
    const rows = seats.map(({ name, computer }, seat) => {
      const chosen = computer && !hasChoices ? "strong" : computer;
      const options = kinds.map(([value, text]) => new Option(text, value, false, value === chosen));
      const remove = button(
        "✕",
        () => {
          rows[seat].remove();
          this.#fill(this.#seats());
          find("add-seat", HTMLElement).focus();
        },
        { "aria-label": `Remove player ${seat + 1}` },
      );
      return html(
        "li",
        { class: this.#board.seatClass(seat, seats.length) },
        html("input", {
          value: name,
          placeholder: `Player ${seat + 1}`,
          "aria-label": `Name of player ${seat + 1}`,
          autocomplete: "off",
          dir: "auto",
        }),
        html("select", { "aria-label": `Who plays seat ${seat + 1}` }, ...options),
        ...(seats.length > min ? [remove] : []),
      );
    });
    this.#list.replaceChildren(...rows);
    find("add-seat", HTMLElement).hidden = seats.length >= max;
  }

  /** @param {string} work */
  #listGames(work) {
    const row = (/** @type {KeptGame} */ game) => {
      const names = listOf(game.seats.map(({ name }) => name));
      const about = `${game.isOver ? "Over" : "Under way"} after ${count(game.rolls, "roll")} · ${when(game.time)}`;
      const remove = () =>
        confirm(`Delete the game of ${names} for good?`) && (forget(game), this.#listGames(work), this.#onGame());
      return html(
        "li",
        {},
        html("div", {}, html("p", { dir: "auto" }, names), html("p", { class: "hint" }, about)),
        button("Go back", () => (turnTo(game), this.#dialog.close(), this.#onGame())),
        button("Delete…", remove, { class: "quiet" }),
      );
    };
    const rows = gamesOf(work)
      .filter((game) => !isUnused(game))
      .map(row);
    show("kept-games", ...rows);
    find("kept-heading", HTMLElement).hidden = !rows.length;
  }
}
