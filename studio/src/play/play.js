// The view for playing. The server plays the game; this asks for rolls, and shows what comes back.

import { render } from "../api.js";
import { Board, movesIn } from "../board.js";
import { isRefusal } from "../connection.js";
import { badge, complain, dismissComplaint, find, on, sentence, shortcutOf, show } from "../dom.js";
import { onChangeElsewhere } from "../storage.js";
import { isDown } from "../transport.js";
import * as api from "./api.js";
import { verdictsIn } from "./cards.js";
import { Controls } from "./controls.js";
import {
  beginGame,
  canBeRebuilt,
  currentGame,
  isOfTheText,
  isUnused,
  keep,
  lookUp,
  progressOf,
  rebuild,
  stepsOf,
  turnTo,
} from "./games.js";
import { celebrate, showBanner } from "./party.js";
import { Seating } from "./seating.js";
import { firstReplies, goesOnAlone, resultOf, situationOf, stepOf } from "./situation.js";
import { offerSounds, sound } from "./sounds.js";
import { showCommonGround, showLatest, showPlayers, tell } from "./table.js";
import { canUndo, stillSeen, undo } from "./undo.js";
import { say, speak } from "./words.js";

/** @import {Check} from "../shapes.js" */
/** @import {Replies, Standing} from "./shapes.js" */
/** @import {KeptGame, Seat} from "./games.js" */
/** @import {Game} from "./situation.js" */

/** Milliseconds before a computer plays, in which the last roll can be read; or a card, which takes longer. */
const THINKING = { roll: 800, card: 2500 };

/** @param {unknown} error */
const orNoDrawing = (error) => (isRefusal(error, "too_much_work") ? null : Promise.reject(error));

export class Play {
  #files;
  #board = new Board(find("play-board", HTMLElement), find("play-key", HTMLElement));
  #controls = new Controls(this.#board, {
    roll: () => this.#roll(),
    answer: (answer) => this.#reply(({ answers = [] }) => ({ answers: [...answers, answer] })),
    choose: (choice) => this.#reply(({ choices = [] }) => ({ choices: [...choices, choice] })),
    hint: () => this.#do(() => this.#hint()),
  });
  #seating;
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
  #done = Promise.resolve();
  #needsSync = false;
  #computer = 0;

  /** @param {import("./games.js").Texts} files @param {boolean} keepsGames Whether the server does, in a folder. */
  constructor(files, keepsGames) {
    this.#files = files;
    this.#seating = new Seating(
      files,
      keepsGames,
      this.#board,
      (seats) => this.#begin(seats),
      () => this.sync(),
    );
    offerSounds();
    on("take-back", "click", async () => {
      // A walk is only a show of what has happened, so Undo need not wait for it to end by itself.
      if (this.#board.isWalking) (this.#board.hurry(), await this.#done);
      await this.#do(() => this.#undo());
    });
    on("new-game", "click", () => this.#seating.open(this.#seats(), this.#outline));
    // It is on show while Play looks at the game, and a click then must not be lost.
    on("anew", "click", () => this.#done.then(() => this.#do(() => this.#begin(this.#seats()))));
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
    this.#speak();
    this.sync();
  }

  #speak() {
    speak((this.#isShown && (this.#game?.standing ?? this.#check?.game)?.language) || "en");
  }

  /** @param {Check | null} check */
  follow(check) {
    this.#check = check;
    if (!check) return;
    // A game that is under way has its own rules. A click would be lost while the server was asked for nothing.
    const kept = currentGame(this.#files.work);
    if (!kept || isUnused(kept) || !this.#isOnShow(kept)) this.sync();
    else if (!this.#isBusy) this.#show(false);
  }

  /** @param {KeptGame | null} kept */
  #isOnShow(kept) {
    return JSON.stringify(kept) === JSON.stringify(this.#game?.kept);
  }

  /** Shows the game as it stands on the server. */
  sync() {
    this.#needsSync = true;
    if (!this.#isBusy && this.#isShown) this.#do(async () => {});
  }

  /** @param {KeyboardEvent} event */
  takeShortcut(event) {
    const key = shortcutOf(event);
    if (key === "enter") this.#roll();
    else if (key === "z" && !event.shiftKey) find("take-back", HTMLElement).click();
    else return;
    event.preventDefault();
  }

  #roll() {
    if (find("roll", HTMLElement).hidden && !this.#isBusy) return this.#controls.focus();
    this.#do(async () => {
      if (!this.#game) await this.#begin(this.#seats()).then(() => this.#load());
      const game = this.#game;
      if (game && !game.question && !game.choice && game.standing.next !== null)
        await this.#send(game, firstReplies(game));
    });
  }

  /** @param {() => Promise<void>} action */
  #do(action) {
    return this.#isBusy ? this.#board.hurry() : (this.#done = this.#run(action));
  }

  /** @param {() => Promise<void>} action */
  async #run(action) {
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
    await beginGame(this.#files, seats);
    dismissComplaint();
    this.sync();
  }

  async #load() {
    this.#needsSync = false;
    const kept = currentGame(this.#files.work);
    const standing = kept && (await lookUp(kept));
    if (kept && this.#outline && isUnused(kept) && (!standing || !isOfTheText(kept, this.#files))) {
      // A game in which nobody has rolled follows the text.
      return this.#begin(this.#seats(kept));
    }
    if (standing && this.#isOnShow(kept)) return;
    const [transcript] = await Promise.all([standing && api.transcript(standing.id), this.#draw(standing)]);
    const rolls = transcript?.rolls ?? [];
    const game = kept && standing && { kept, standing, steps: rolls.map(stepOf) };
    [this.#game, this.#lost] = [game, standing ? null : kept];
    this.#speak();
    show("transcript");
    tell(rolls.flatMap(({ story }) => story));
    showLatest(rolls.at(-1), false, this.#board, standing?.id);
    this.#place();
    if (kept) turnTo(kept);
    // The same replies lead to the same open question or choice.
    if (game && kept.waits)
      await this.#present(game, await api.roll(standing, kept.replies[stepsOf(kept)] ?? {}), true);
  }

  /** The game's own board, or else that of the text. @param {Standing | null} standing */
  async #draw(standing) {
    const file = this.#files.current;
    const wanted = standing?.id ?? (this.#check?.game ? this.#files.others + file.rules : "");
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

  /** The replies are written down first, since the server may play them even if its answer never comes. @param {Game} game @param {Replies} replies @returns {Promise<void>} */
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
      // A computer that cannot make up its mind in time takes the plain move.
      if (isRefusal(error, "too_much_work") && replies.strategy === "strong")
        return this.#send(game, { ...replies, strategy: "greedy" });
      if (isRefusal(error, "faulty_rules")) {
        Object.assign(game, { fault: error.message, question: undefined, choice: undefined });
        return showLatest(error.roll, true, this.#board, standing.id);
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
  async #present(game, { events, story, question, choice, landings, ...standing }, isAgain) {
    const [shown, roll] = [game.question ?? game.choice, question ?? choice ?? { events, story }];
    const verdicts = verdictsIn(roll.events).slice(verdictsIn(shown?.events ?? []).length);
    Object.assign(game, { standing, question, choice, landings, hint: undefined });
    Object.assign(game.kept, {
      ...progressOf(standing),
      waits: Boolean(question ?? choice),
      isOver: standing.next === null,
      seen: stillSeen(game, isAgain ? [] : verdicts),
    });
    if (!isAgain) keep(game.kept);
    if (events.length) game.steps.push(stepOf({ events, story }));
    showLatest(roll, !shown && !isAgain, this.#board, standing.id);
    tell(story);
    this.#controls.wait(false);
    if (shown) this.#controls.show({ prompt: [say("is-playing", { player: shown.player })], canRoll: true });
    if (!isAgain && (verdicts.length || !shown))
      sound(!verdicts.length ? "throw" : verdicts[0].isRight ? "right" : "wrong");
    await this.#board.follow(movesIn(roll.events).slice(movesIn(shown?.events ?? []).length), isAgain, sound);
    if (events.some(({ event }) => event === "win")) celebrate();
    if (!question && !choice) return this.#place();
    // The standing is still that from before the roll, which the board has moved on from.
    const players = standing.players.map((player) => ({ ...player, pieces: this.#board.cellsOf(player.name) }));
    showPlayers({ ...standing, players }, this.#board);
  }

  async #hint() {
    const game = this.#game;
    if (game?.choice)
      game.hint = (await api.roll(game.standing, { ...game.kept.replies[stepsOf(game.standing)], hint: true })).hint;
  }

  async #undo() {
    if (!this.#game) return;
    await undo(this.#game);
    [this.#game, this.#needsSync] = [null, true];
  }

  #place() {
    const { start = 0, pieces = 1, first_cells: firstCells = [] } = this.#check?.game ?? {};
    const cells = Array.from({ length: pieces }, (_, piece) => firstCells[piece] ?? start).sort((a, b) => b - a);
    const waiting = this.#seats().map(({ name }) => ({ name, position: cells[0], pieces: cells }));
    const standing = this.#game?.standing ?? { players: this.#lost ? [] : waiting, next: 0 };
    this.#board.place(standing.players, standing.next);
    showPlayers(standing, this.#board);
    showCommonGround(this.#game?.standing ?? {});
  }

  /** @param {boolean} hasFailed A computer does not try again by itself. */
  #show(hasFailed) {
    const [game, note] = [this.#game, find("game-note", HTMLElement)];
    note.hidden = !game || isOfTheText(game.kept, this.#files);
    find("anew", HTMLElement).hidden = !this.#outline;
    show("play-title", (game?.standing ?? this.#check?.game)?.title ?? "");
    badge("seed", game ? `Seed ${game.standing.seed}` : "");
    find("take-back", HTMLButtonElement).disabled = !game || !canUndo(game);
    const { players = [], next } = game?.standing ?? {};
    const winners = players.flatMap(({ rank }, seat) => (rank === 1 ? [this.#board.token(seat, players.length)] : []));
    showBanner(game && winners.length && next === null ? [...winners, resultOf(game.standing)] : []);
    this.#controls.show(this.#situation(hasFailed));
    if (!hasFailed) this.#wakeComputer();
  }

  /** @param {boolean} hasFailed @returns {import("./controls.js").Situation} */
  #situation(hasFailed) {
    const [game, lost] = [this.#game, this.#lost];
    /** @type {Record<string, () => void>} */
    const again = this.#outline ? { [say("play-again")]: () => this.#do(() => this.#begin(this.#seats())) } : {};
    if (lost) {
      const setUp = { [say("set-up-again")]: () => this.#do(() => rebuild(lost).then(() => this.sync())) };
      const [where, ways] = canBeRebuilt(lost)
        ? ["this browser has its record", setUp]
        : ["its `--data` folder may", again];
      return { prompt: sentence(`the server does not have this game, but ${where}`), ways };
    }
    if (!game)
      return {
        prompt: [this.#outline ? say("to-begin") : this.#check ? "Mend the errors under Make to play" : ""],
        canRoll: this.#outline !== null,
      };
    return situationOf(game, !hasFailed, { again, goOn: () => this.#do(() => this.#send(game, firstReplies(game))) });
  }

  /** A computer rolls by itself, and leaves what it is asked to chance. An extra move needs no throw either. */
  #wakeComputer() {
    clearTimeout(this.#computer);
    const game = this.#game;
    if (!game || !goesOnAlone(game)) return;
    const play = () =>
      game.question ? this.#reply(() => ({ auto: true })) : this.#do(() => this.#send(game, firstReplies(game)));
    const mayPlay = () => this.#isShown && !document.hidden && !isDown() && game === this.#game;
    const hasCard = game.question ?? find("cards", HTMLElement).firstChild;
    this.#computer = window.setTimeout(() => mayPlay() && play(), hasCard ? THINKING.card : THINKING.roll);
  }
}
