// The view for playing. The server plays the game; this asks for rolls, and shows what comes back.

import * as api from "../api.js";
import { Board, movesIn } from "../board.js";
import { isDown, isRefusal } from "../connection.js";
import { badge, button, complain, dismissComplaint, find, on, sentence, show } from "../dom.js";
import { onChangeElsewhere } from "../storage.js";
import { Controls } from "./controls.js";
import { beginGame, canBeRebuilt, currentGame, isUnused, keep, rebuild, turnTo } from "./games.js";
import { Seating } from "./seating.js";
import { showCommonGround, showLatest, showPlayers, tell } from "./table.js";

/** @import {Advice, Check, Choice, Question, Replies, Standing} from "../shapes.js" */
/** @import {KeptGame, Seat} from "./games.js" */
/**
 * @typedef {{kept: KeptGame, standing: Standing, movers: (string | undefined)[], question?: Question, choice?: Choice,
 *   hint?: Advice[], fault?: string}} Game `movers` are those of the latest rolls.
 */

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
        await this.#send(game, this.#firstReplies(game));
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
  #seats() {
    const { min_players: min = 1, max_players: max = Infinity, names = [] } = this.#check?.game ?? {};
    const seats = (this.#game?.kept ?? this.#lost)?.seats ?? [];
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
    const [kept, file] = [currentGame(this.#files.work), this.#files.current];
    const standing =
      kept &&
      (await api
        .game(kept.id)
        .catch((error) => (isRefusal(error, "no_such_game", "unreadable_game") ? null : Promise.reject(error))));
    const isTold = standing && this.#game?.standing.id === standing.id && this.#game.standing.rolls === standing.rolls;
    if (
      kept &&
      isTold &&
      this.#game &&
      !this.#needsNew(kept) &&
      JSON.stringify(kept) === JSON.stringify(this.#game.kept)
    )
      return;
    const [drawn, isDrawable] = standing ? [standing.id, true] : [file.rules, Boolean(this.#check?.game)];
    const [transcript, drawing] = await Promise.all([
      standing && api.transcript(standing.id),
      drawn !== this.#drawn && isDrawable
        ? (standing ? api.boardOf(standing.id) : api.render(file)).catch(orNoDrawing)
        : null,
    ]);
    if (drawn !== this.#drawn) this.#board.draw(drawing);
    this.#drawn = isDrawable ? drawn : "";
    const rolls = transcript?.rolls ?? [];
    show("transcript");
    tell(rolls.flatMap(({ story }) => story));
    showLatest(rolls.at(-1), false);
    this.#lost = standing ? null : kept;
    this.#game = kept && standing && { kept, standing, movers: rolls.map(({ events }) => events[0]?.player) };
    this.#place();
    if (!kept) return;
    turnTo(kept);
    if (this.#needsNew(kept) || (!standing && isUnused(kept) && this.#outline)) return this.#begin(this.#seats());
    if (!this.#game) return;
    const game = this.#game;
    if (!kept.seats.length) kept.seats = game.standing.players.map(({ name }) => ({ name, computer: "" }));
    if (kept.rolls !== game.standing.rolls) Object.assign(kept, { rolls: game.standing.rolls, waits: false });
    // The same replies lead to the same open question or choice.
    if (kept.waits) await this.#present(game, await api.roll(game.standing, kept.replies[kept.rolls] ?? {}), true);
  }

  /** A game in which nobody has rolled follows the text. @param {KeptGame} kept */
  #needsNew(kept) {
    return isUnused(kept) && kept.file.rules !== this.#files.work.text && this.#outline !== null;
  }

  /** @param {Game} game @param {string | undefined} name */
  #computerOf({ kept }, name) {
    return kept.seats.find((seat) => seat.name === name)?.computer ?? "";
  }

  /** @param {Game} game @returns {Replies} */
  #firstReplies(game) {
    const strategy = this.#computerOf(game, game.standing.players[game.standing.next ?? -1]?.name);
    return strategy ? { strategy } : {};
  }

  /** @param {(replies: Replies) => Replies} more */
  #reply(more) {
    const game = this.#game;
    if (!game?.question && !game?.choice) return;
    const replies = game.kept.replies[game.standing.rolls] ?? {};
    this.#do(() => this.#send(game, { ...replies, ...more(replies) }));
  }

  /** The replies are written down first, since the server may play them even if its answer never comes. @param {Game} game @param {Replies} replies */
  async #send(game, replies) {
    const { kept, standing } = game;
    if ((currentGame(this.#files.work)?.rolls ?? 0) > standing.rolls) return void (this.#needsSync = true);
    const earlier = kept.replies[standing.rolls];
    kept.replies[standing.rolls] = replies;
    keep(Object.assign(kept, { waits: false }));
    try {
      await this.#present(game, await api.roll(standing, replies), false);
    } catch (error) {
      if (isRefusal(error, "faulty_rules")) {
        Object.assign(game, { fault: error.message, question: undefined, choice: undefined });
        return showLatest(error.roll, true);
      }
      // What is still on show waits for the replies before these. The next look at the game will tell if it is so.
      game.kept = {
        ...kept,
        replies: kept.replies.with(standing.rolls, earlier),
        waits: Boolean(game.question ?? game.choice),
      };
      throw error;
    }
  }

  /** @param {Game} game @param {import("../shapes.js").Rolled} rolled @param {boolean} isAgain Whether it has been shown before. */
  async #present(game, { events, story, question, choice, ...standing }, isAgain) {
    const [shown, roll] = [game.question ?? game.choice, question ?? choice ?? { events, story }];
    Object.assign(game, { standing, question, choice, hint: undefined });
    Object.assign(game.kept, {
      rolls: standing.rolls,
      waits: Boolean(question ?? choice),
      isOver: standing.next === null,
    });
    if (!isAgain) keep(game.kept);
    if (events.length) game.movers.push(events[0].player);
    showLatest(roll, !shown && !isAgain);
    tell(story);
    this.#controls.wait(false);
    if (shown) this.#controls.show({ prompt: [], canRoll: true });
    await this.#board.follow(movesIn(roll.events).slice(movesIn(shown?.events ?? []).length), isAgain);
    if (!question && !choice) this.#place();
  }

  async #hint() {
    const game = this.#game;
    if (game?.choice)
      game.hint = (await api.roll(game.standing, { ...game.kept.replies[game.standing.rolls], hint: true })).hint;
  }

  /** How many rolls go back to before the last that a person made; 0 if there is none. @param {Game} game */
  #rollsToUndo(game) {
    const isAllComputers = game.kept.seats.every(({ computer }) => computer);
    return isAllComputers ? 0 : game.movers.toReversed().findIndex((name) => !this.#computerOf(game, name)) + 1;
  }

  async #undo() {
    const game = this.#game;
    if (!game) return;
    const isOwnRoll = (game.question || game.choice || game.fault) && !this.#firstReplies(game).strategy;
    const { rolls } = isOwnRoll ? game.standing : await api.undo(game.standing, this.#rollsToUndo(game));
    keep({ ...game.kept, rolls, replies: game.kept.replies.slice(0, rolls), waits: false, isOver: false });
    [this.#game, this.#needsSync] = [null, true];
  }

  #place() {
    const { start = 0, pieces = 1 } = this.#check?.game ?? {};
    const waiting = this.#seats().map(({ name }) => ({ name, position: start, pieces: Array(pieces).fill(start) }));
    const { players, next } = this.#game?.standing ?? { players: this.#lost ? [] : waiting, next: 0 };
    this.#board.place(players, next);
    showPlayers(players, next);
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
      !game || !(game.question || game.choice || game.fault || this.#rollsToUndo(game));
    this.#controls.show(this.#situation(hasFailed));
    if (!hasFailed) this.#wakeComputer();
  }

  /** @param {boolean} hasFailed @returns {import("./controls.js").Situation} */
  #situation(hasFailed) {
    const [game, lost] = [this.#game, this.#lost];
    /** @type {Record<string, () => void>} */
    const again = this.#outline ? { "Play again": () => this.#do(() => this.#begin(this.#seats())) } : {};
    if (lost) {
      const prompt = sentence(
        "the server does not have this game. If it was started with `--data`, start it so again.",
      );
      return {
        prompt,
        ways: canBeRebuilt(lost)
          ? { "Set it up again": () => this.#do(() => rebuild(lost).then(() => this.sync())) }
          : again,
      };
    }
    if (!game)
      return {
        prompt: [this.#outline ? "Roll to begin" : this.#check ? "Mend the errors under Make to play" : ""],
        canRoll: this.#outline !== null,
      };
    const { standing, question, choice, hint, fault } = game;
    const mover = standing.players[standing.next ?? -1]?.name;
    if (fault) return { prompt: sentence(`this roll cannot be played: ${fault}`), ways: again };
    if (question && this.#computerOf(game, question.player) && !hasFailed)
      return { prompt: [`${question.player}: ${question.text}`] };
    if (question) return { prompt: [`${question.player}: ${question.text}`], question };
    if (choice) return { prompt: [`${choice.player}: ${choice.question}`], choice, hint };
    if (mover)
      return this.#computerOf(game, mover) && !hasFailed
        ? { prompt: [`${mover} is playing…`] }
        : { prompt: [`${mover} to roll`], canRoll: true };
    const winners = standing.players.filter(({ rank }) => rank === 1).map(({ name }) => name);
    const names = new Intl.ListFormat("en-GB").format(winners);
    return {
      prompt: [winners.length > 1 ? `${names} share the win!` : names ? `${names} wins!` : "The game is a draw"],
      ways: again,
    };
  }

  /** A computer rolls by itself, and leaves what it is asked to chance. */
  #wakeComputer() {
    clearTimeout(this.#computer);
    const game = this.#game;
    if (!game || game.fault || game.choice) return;
    const first = this.#firstReplies(game);
    const isDue = game.question ? this.#computerOf(game, game.question.player) : first.strategy;
    const play = () => (game.question ? this.#reply(() => ({ auto: true })) : this.#do(() => this.#send(game, first)));
    const mayPlay = () => this.#isShown && !document.hidden && !isDown() && game === this.#game;
    if (isDue) this.#computer = window.setTimeout(() => mayPlay() && play(), THINKING);
  }
}
