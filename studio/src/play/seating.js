// Who plays a new game, and the games to go back to.

import { isRefusal } from "../connection.js";
import { button, complainIn, dialogOf, find, html, on, show, when } from "../dom.js";
import * as api from "./api.js";
import { adopt, allGames, forget, isUnused, turnTo } from "./games.js";
import { language, listOf, say } from "./words.js";

/** @import {Outline} from "../shapes.js" */
/** @import {KeptGame, Seat} from "./games.js" */

/** What people write between names. */
const BETWEEN_NAMES = /\s*(?:[,;&]|\sand\s)\s*/i;
const COMPUTERS = { random: "easy", greedy: "fair", strong: "hard" };

/** @param {string} computer @param {number} seat */
const unnamed = (computer, seat) => (computer ? `${say("computer")} ${seat + 1}` : say("player", { seat: seat + 1 }));

/** @param {{title: string, names: string[], rolls: number, isOver?: boolean, time: number | null}} game @param {HTMLElement[]} buttons */
function rowOf({ title, names, rolls, isOver, time }, ...buttons) {
  const about = [
    say(isOver ? "over" : "under-way"),
    say("rolls", { rolls }),
    ...(time ? [when(time, "short", language())] : []),
  ];
  const heading = html("p", {}, html("b", { dir: "auto" }, title), " ", html("bdi", {}, listOf(names)));
  return html("li", {}, html("div", {}, heading, html("p", { class: "hint" }, about.join(" · "))), ...buttons);
}

export class Seating {
  #dialog = dialogOf("seating");
  #list = find("seats", HTMLElement);
  #files;
  #keepsGames;
  #board;
  #onGame;
  /** @type {Outline | null} */
  #outline = null;
  #isBeginning = false;

  /**
   * @param {import("./games.js").Texts} files @param {boolean} keepsGames Whether the server does, in a folder.
   * @param {import("../board.js").Board} board
   * @param {(seats: Seat[]) => Promise<void>} begin @param {() => void} onGame Another game is now the current one.
   */
  constructor(files, keepsGames, board, begin, onGame) {
    this.#files = files;
    this.#keepsGames = keepsGames;
    this.#board = board;
    this.#onGame = onGame;
    on("add-seat", "click", () => {
      this.#fill([...this.#seats(), { name: "", computer: "" }]);
      this.#list.lastElementChild?.querySelector("input")?.focus();
    });
    on("add-computer", "click", () => this.#fill([...this.#seats(), { name: "", computer: "greedy" }]));
    on("seating-form", "submit", async (event) => {
      event.preventDefault();
      if (this.#isBeginning) return;
      this.#isBeginning = true;
      const seats = this.#seats().map(({ name, computer }, seat) => ({
        name: name || unnamed(computer, seat),
        computer,
      }));
      await begin(seats).then(
        () => this.#dialog.close(),
        (error) => complainIn(this.#dialog, error),
      );
      this.#isBeginning = false;
    });
  }

  /** @param {Seat[]} seats @param {Outline | null} outline `null` if the text cannot be played. */
  open(seats, outline) {
    this.#outline = outline;
    this.#fill(seats);
    this.#listGames();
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
    const kinds = Object.entries({ "": "person", ...(hasChoices ? COMPUTERS : { strong: "computer" }) });
    const rows = seats.map(({ name, computer }, seat) => {
      const chosen = computer && !hasChoices ? "strong" : computer;
      const options = kinds.map(
        ([value, id]) => new Option((value ? "🤖 " : "") + say(id), value, false, value === chosen),
      );
      const remove = button(
        "✕",
        () => {
          rows[seat].remove();
          this.#fill(this.#seats());
          find("add-seat", HTMLElement).focus();
        },
        { "aria-label": say("remove-player", { seat: seat + 1 }) },
      );
      const row = html(
        "li",
        {},
        this.#board.token(seat, seats.length),
        html("input", {
          // A name that nobody gave follows the seat, and who plays it.
          value: name === unnamed(computer, seat) ? "" : name,
          placeholder: unnamed(computer, seat),
          "aria-label": say("name-of", { seat: seat + 1 }),
          autocomplete: "off",
          dir: "auto",
        }),
        html("select", { "aria-label": say("who-sits", { seat: seat + 1 }) }, ...options),
        ...(seats.length > min ? [remove] : []),
      );
      const [field, menu] = [row.querySelector("input"), row.querySelector("select")];
      menu?.addEventListener("change", () => field?.setAttribute("placeholder", unnamed(menu.value, seat)));
      return row;
    });
    this.#list.replaceChildren(...rows);
    for (const id of ["add-seat", "add-computer"]) find(id, HTMLElement).hidden = seats.length >= max;
  }

  /** @param {KeptGame} game */
  async #goBack(game) {
    turnTo(game);
    this.#dialog.close();
    await this.#files.open(game.work);
    this.#onGame();
  }

  /** This browser's games, and then those that only the server has, which were begun at another address. */
  async #listGames() {
    const kept = allGames();
    const rows = kept.flatMap((game) => {
      const [title, names] = [this.#files.titleOf(game.work), game.seats.map(({ name }) => name)];
      if (title === undefined || isUnused(game)) return [];
      const remove = () =>
        confirm(say("delete-game", { players: listOf(names) })) && (forget(game), this.#listGames(), this.#onGame());
      const buttons = [
        button(say("go-back"), () => this.#goBack(game)),
        button(say("delete"), remove, { class: "quiet opens" }),
      ];
      return [rowOf({ ...game, title, names }, ...buttons)];
    });
    const list = (/** @type {HTMLElement[]} */ all) => (
      show("kept-games", ...all),
      (find("kept-heading", HTMLElement).hidden = !all.length)
    );
    list(rows);
    if (!this.#keepsGames) return;
    const served = await api.games().catch((error) => (isRefusal(error, "wrong_key") ? null : []));
    find("keyless", HTMLElement).hidden = served !== null;
    const unknown = (served ?? []).filter(({ id }) => !kept.some((game) => game.id === id));
    const more = unknown.map((game) => {
      const goBack = async () => this.#goBack(await adopt(game, (file) => this.#files.idOf(file)));
      return rowOf({ ...game, names: game.players }, button(say("go-back"), goBack));
    });
    if (more.length) list([...rows, ...more]);
  }
}
