// The view for playing. The server plays the game; this asks for rolls, and shows what comes back.

import { render } from "../api.js";
import { Board, movesIn } from "../board.js";
import { isDown, isRefusal } from "../connection.js";
import { badge, button, complain, dismissComplaint, find, on, sentence, show } from "../dom.js";
import { onChangeElsewhere } from "../storage.js";
import * as api from "./api.js";
import { Controls } from "./controls.js";
import {
  beginGame,
  canBeRebuilt,
  currentGame,
  isUnused,
  keep,
  lookUp,
  progressOf,
  rebuild,
  stepsOf,
  turnTo,
} from "./games.js";
import { Seating } from "./seating.js";
import { firstReplies, isComputerDue, isExtraDue, moversOf, rollsToUndo, situationOf } from "./situation.js";
import { showCommonGround, showLatest, showPlayers, tell } from "./table.js";

/** @import {Check} from "../shapes.js" */
/** @import {Replies, Standing} from "./shapes.js" */
/** @import {KeptGame, Seat} from "./games.js" */
/** @import {Game} from "./situation.js" */

/** Milliseconds before a computer rolls, in which the last roll can be read. */
const THINKING = 1100;

/** @param {unknown} error */
const orNoDrawing = (error) => (isRefusal(error, "too_much_work") ? null : Promise.reject(error));

export class Play {
  #files;
  #board = new Board(find("play-board", HTMLElement), find("play-key", HTMLElement));
  #controls = new Controls(this.#board, {
    roll: () => this.roll(),
    answer: (answer) => this.#reply(({ answers = [] }) => ({ answers: [...answers, answer] })),
    choose: (choice) => this.#reply(({ choices = [] }) => ({ choices: [...choices, choice] })),
    hint: () => this.#do(() => this.#hint()),
  });
  #seating = new Seating(
    this.#board,
    (seats) => this.#begin(seats),
    () => this.sync(),
  );
  /** What the server has made of the text, if it has answered. @type {Check | null} */
  #check = null;
  /** @type {Game | null} */
  #game = null;
  /** A game that the server does not have. @type {KeptGame | null} */
  #lost = null;
  /** The id of the game, or the text, whose board is drawn. */
  #drawn = "";
  #isShown = false;
  /** One thing happens at a time. What is asked for meanwhile is dropped, never put off. */
  #isBusy = false;
  #needsSync = false;
  #computer = 0;

  /** @param {import("../keep/files.js").Files} files */
  constructor(files) {
    this.#files = files;
    on("take-back", "click", () => this.#do(() => this.#undo()));
    on("new-game", "click", () => this.#seating.open(files.work.id, this.#seats(), this.#outline));
    on("more", "click", () => {
      const more = find("more", HTMLElement);
      more.ariaExpanded = String(more.ariaExpanded !== "true");
    });
    onChangeElsewhere((key) => key === (this.#game?.kept ?? this.#lost)?.key && this.sync());
    document.addEventListener("visibilitychange", () => this.#wakeComputer());
  }

  /** Of the text, if that can be played. */
  get #outline() {
    return this.#check?.ok ? this.#check.game : null;
  }

  /** @param {boolean} isShown */
  reveal(isShown) {
    this.#isShown = isShown;
    this.sync();
  }

  /** @param {Check | null} check */
  follow(check) {
    this.#check = check;
    if (check) this.sync();
  }

  /** Shows the game as it stands on the server. */
  sync() {
    this.#needsSync = true;
    if (!this.#isBusy && this.#isShown) this.#do(async () => {});
  }

  roll() {
    if (find("roll", HTMLElement).hidden && !this.#isBusy) return this.#controls.focus();
    this.#do(async () => {
      if (!this.#game) await this.#begin(this.#seats()).then(() => this.#load());
      const game = this.#game;
      if (game && !game.question && !game.choice && game.standing.next !== null)
        await this.#send(game, firstReplies(game));
    });
  }

  /** @param {() => Promise<void>} action */
  async #do(action) {
    if (this.#isBusy) return this.#board.hurry();
    this.#isBusy = true;
    clearTimeout(this.#computer);
    this.#controls.wait(true);
    let hasFailed = false;
    /** @param {unknown} error */
    const fail = (error) => {
      // Another tab has played, or the server has been restarted.
      if (isRefusal(error, "out_of_step", "game_over", "no_such_game")) this.#needsSync = true;
      else ((hasFailed = true), complain(error));
    };
    await action().catch(fail);
    while (this.#needsSync) await this.#load().catch(fail);
    this.#isBusy = false;
    this.#controls.wait(false);
    this.#show(hasFailed);
  }

  /** Those of the current game, if the text allows as many. @returns {Seat[]} */
  #seats(kept = this.#game?.kept ?? this.#lost) {
    const { min_players: min = 1, max_players: max = Infinity, names = [] } = this.#check?.game ?? {};
    const seats = kept?.seats ?? [];
    return seats.length >= min && seats.length <= max ? seats : names.map((name) => ({ name, computer: "" }));
  }

  /** @param {Seat[]} seats */
  async #begin(seats) {
    await beginGame(this.#files.work.id, this.#files.current, seats);
    dismissComplaint();
    this.sync();
  }

  async #load() {
    this.#needsSync = false;
    const kept = currentGame(this.#files.work);
    const standing = kept && (await lookUp(kept));
    if (kept && this.#outline && isUnused(kept) && (!standing || kept.file.rules !== this.#files.work.text)) {
      // A game in which nobody has rolled follows the text.
      return this.#begin(this.#seats(kept));
    }
    if (standing && JSON.stringify(kept) === JSON.stringify(this.#game?.kept)) return;
    const [transcript] = await Promise.all([standing && api.transcript(standing.id), this.#draw(standing)]);
    const rolls = transcript?.rolls ?? [];
    show("transcript");
    tell(rolls.flatMap(({ story }) => story));
    showLatest(rolls.at(-1), false, standing?.id);
    const game = kept && standing && { kept, standing, movers: moversOf(rolls) };
    [this.#game, this.#lost] = [game, standing ? null : kept];
    this.#place();
    if (kept) turnTo(kept);
    // The same replies lead to the same open question or choice.
    if (game && kept.waits)
      await this.#present(game, await api.roll(standing, kept.replies[stepsOf(kept)] ?? {}), true);
  }

  /** The game's own board, or else that of the text. @param {Standing | null} standing */
  async #draw(standing) {
    const file = this.#files.current;
    const wanted = standing?.id ?? (this.#check?.game ? file.rules : "");
    if (wanted === this.#drawn) return;
    this.#board.draw(wanted ? await (standing ? api.boardOf(standing.id) : render(file)).catch(orNoDrawing) : null);
    this.#drawn = wanted;
  }

  /** @param {(replies: Replies) => Replies} more */
  #reply(more) {
    const game = this.#game;
    if (!game?.question && !game?.choice) return;
    const replies = game.kept.replies[stepsOf(game.standing)] ?? {};
    this.#do(() => this.#send(game, { ...replies, ...more(replies) }));
  }

  /** The replies are written down first, since the server may play them even if its answer never comes. @param {Game} game @param {Replies} replies */
  async #send(game, replies) {
    const { kept, standing } = game;
    if (isDown()) return;
    if (stepsOf(currentGame(this.#files.work) ?? standing) > stepsOf(standing)) return void (this.#needsSync = true);
    const earlier = kept.replies[stepsOf(standing)];
    kept.replies[stepsOf(standing)] = replies;
    keep(Object.assign(kept, { waits: false }));
    try {
      await this.#present(game, await api.roll(standing, replies), false);
    } catch (error) {
      if (isRefusal(error, "faulty_rules")) {
        Object.assign(game, { fault: error.message, question: undefined, choice: undefined });
        return showLatest(error.roll, true, standing.id);
      }
      // What is still on show waits for the replies before these. The next look at the game will tell if it is so.
      game.kept = {
        ...kept,
        replies: kept.replies.with(stepsOf(standing), earlier),
        waits: Boolean(game.question ?? game.choice),
      };
      throw error;
    }
  }

  /** @param {Game} game @param {import("./shapes.js").Rolled} rolled @param {boolean} isAgain Whether it has been shown before. */
  async #present(game, { events, story, question, choice, ...standing }, isAgain) {
    const [shown, roll] = [game.question ?? game.choice, question ?? choice ?? { events, story }];
    Object.assign(game, { standing, question, choice, hint: undefined });
    Object.assign(game.kept, {
      ...progressOf(standing),
      waits: Boolean(question ?? choice),
      isOver: standing.next === null,
    });
    if (!isAgain) keep(game.kept);
    if (events.length) game.movers.push(...moversOf([{ events, story }]));
    showLatest(roll, !shown && !isAgain, standing.id);
    tell(story);
    this.#controls.wait(false);
    if (shown) this.#controls.show({ prompt: [], canRoll: true });
    await this.#board.follow(movesIn(roll.events).slice(movesIn(shown?.events ?? []).length), isAgain);
    if (!question && !choice) return this.#place();
    // The standing is still that from before the roll, which the board has moved on from.
    const soFar = standing.players.map((player) => ({ ...player, pieces: this.#board.cellsOf(player.name) }));
    showPlayers(soFar, standing.next, this.#board);
  }

  async #hint() {
    const game = this.#game;
    if (game?.choice)
      game.hint = (await api.roll(game.standing, { ...game.kept.replies[stepsOf(game.standing)], hint: true })).hint;
  }

  async #undo() {
    const game = this.#game;
    if (!game) return;
    // An extra move that waits would only come again, so it is taken back with its roll.
    const isOwnRoll =
      (game.question || game.choice || game.fault) && !firstReplies(game).strategy && !game.standing.extra_move;
    const standing = isOwnRoll ? game.standing : await api.undo(game.standing, rollsToUndo(game));
    const replies = game.kept.replies.slice(0, stepsOf(standing));
    keep({ ...game.kept, ...progressOf(standing), replies, waits: false, isOver: false });
    [this.#game, this.#needsSync] = [null, true];
  }

  #place() {
    const { start = 0, pieces = 1, first_cells: firstCells = [] } = this.#check?.game ?? {};
    const cells = Array.from({ length: pieces }, (_, piece) => firstCells[piece] ?? start).sort((a, b) => b - a);
    const waiting = this.#seats().map(({ name }) => ({ name, position: cells[0], pieces: cells }));
    const { players, next } = this.#game?.standing ?? { players: this.#lost ? [] : waiting, next: 0 };
    this.#board.place(players, next);
    showPlayers(players, next, this.#board);
    showCommonGround(this.#game?.standing ?? {});
  }

  /** @param {boolean} hasFailed A computer does not try again by itself. */
  #show(hasFailed) {
    const [game, note] = [this.#game, find("game-note", HTMLElement)];
    note.hidden = !game || game.kept.file.rules === this.#files.work.text;
    const anew = this.#outline ? [button("New game", () => this.#do(() => this.#begin(this.#seats())))] : [];
    note.replaceChildren("This game keeps the earlier rules that it began with.", ...anew);
    badge("seed", game ? `Seed ${game.standing.seed}` : "");
    find("take-back", HTMLButtonElement).disabled =
      !game || !(game.question || game.choice || game.fault || rollsToUndo(game));
    this.#controls.show(this.#situation(hasFailed));
    if (!hasFailed) this.#wakeComputer();
  }

  /** @param {boolean} hasFailed @returns {import("./controls.js").Situation} */
  #situation(hasFailed) {
    const [game, lost] = [this.#game, this.#lost];
    /** @type {Record<string, () => void>} */
    const again = this.#outline ? { "Play again": () => this.#do(() => this.#begin(this.#seats())) } : {};
    if (lost) {
      const setUp = { "Set it up again": () => this.#do(() => rebuild(lost).then(() => this.sync())) };
      const [where, ways] = canBeRebuilt(lost)
        ? ["this browser has its record", setUp]
        : ["its `--data` folder may", again];
      return { prompt: sentence(`the server does not have this game, but ${where}`), ways };
    }
    if (!game)
      return {
        prompt: [this.#outline ? "Roll to begin" : this.#check ? "Mend the errors under Make to play" : ""],
        canRoll: this.#outline !== null,
      };
    return situationOf(game, !hasFailed, again);
  }

  /** A computer rolls by itself, and leaves what it is asked to chance. An extra move needs no throw either. */
  #wakeComputer() {
    clearTimeout(this.#computer);
    const game = this.#game;
    if (!game || !(isComputerDue(game) || isExtraDue(game))) return;
    const play = () =>
      game.question ? this.#reply(() => ({ auto: true })) : this.#do(() => this.#send(game, firstReplies(game)));
    const mayPlay = () => this.#isShown && !document.hidden && !isDown() && game === this.#game;
    this.#computer = window.setTimeout(() => mayPlay() && play(), THINKING);
  }
}
