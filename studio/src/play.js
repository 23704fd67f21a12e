// The game in the page. The server plays it; this asks for rolls, and shows what comes back.

import * as api from "./api.js";
import { badge, complain, dismissComplaint, find, onClick, sentence } from "./dom.js";
import { recall, remember } from "./storage.js";
import { clearTable, showDice, showPlayers, tell } from "./table.js";

/** Milliseconds between the rolls of a witness. */
const PAUSE = 250;

export class Play {
  #rollButton = find("roll", HTMLButtonElement);
  #names = find("names", HTMLInputElement);
  #board;
  /** The text in the editor, and what the server last made of it. */
  #file = { name: "", rules: "" };
  /** @type {api.Outline | null} */
  #outline = null;
  #isPlayable = false;
  /**
   * A game keeps the rules that it began with. `answers` are those given so far, while a roll waits for more.
   * @type {{standing: api.Standing, rules: string, answers: boolean[], question?: api.Question, fault?: string} | null}
   */
  #game = null;
  /** One thing happens at a time, in the order in which it was asked for. */
  #queue = Promise.resolve();
  /** Counts the user's actions, each of which stops a witness that is playing. */
  #actions = 0;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    onClick("roll", () => this.#enqueue(() => this.#advance()));
    onClick("yes", () => this.#enqueue(() => this.#answer(true)));
    onClick("no", () => this.#enqueue(() => this.#answer(false)));
    find("setup", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#enqueue(() => this.#begin({ players: this.#seating() }));
    });
  }

  /** Turns to another file, and to the game that was being played with it. @param {api.RuleFile} file */
  open(file) {
    this.#enqueue(async () => {
      [this.#file, this.#game, this.#outline, this.#isPlayable] = [file, null, null, false];
      clearTable();
      this.#show();
      const saved = recall(`game:${file.name}`);
      this.#names.value = saved?.names ?? "";
      if (typeof saved?.id === "string") await this.#resume(saved);
    });
  }

  /** @param {api.RuleFile} file @param {api.Check} check */
  follow(file, check) {
    this.#queue = this.#queue.then(() => {
      [this.#file, this.#outline, this.#isPlayable] = [file, check.game ?? this.#outline, check.ok];
      this.#show();
    });
  }

  /** @param {api.Witness} witness */
  replay({ players, rolls, answers }) {
    // The count as `#enqueue` is about to leave it.
    const action = this.#actions + 1;
    find("board", HTMLElement).scrollIntoView({ block: "nearest" });
    this.#enqueue(async () => {
      await this.#begin({ players, script: { rolls, answers } });
      while (action === this.#actions && this.#game?.standing.scripted_faces && !this.#isStopped()) {
        await this.#roll([]);
        await new Promise((resolve) => setTimeout(resolve, PAUSE));
      }
      if (action === this.#actions && !this.#isStopped()) {
        tell([{ tone: "finale", text: "This is the position that the problem describes." }]);
      }
    });
  }

  /** @param {() => Promise<void>} action */
  #enqueue(action) {
    this.#actions += 1;
    this.#board.hurry();
    this.#queue = this.#queue.then(action).catch(complain);
  }

  #isStopped() {
    return Boolean(this.#game?.question || this.#game?.fault || this.#game?.standing.next === null);
  }

  #seating() {
    const text = this.#names.value.trim();
    if (!text) return undefined;
    return /^\d+$/.test(text) ? Number(text) : text.split(",");
  }

  /** @param {api.Seating} seating */
  async #begin(seating) {
    const standing = await api.createGame(this.#file, seating);
    dismissComplaint();
    // The old game may be gone already, and nothing depends on it.
    if (this.#game) api.deleteGame(this.#game.standing.id).catch(() => {});
    this.#game = { standing, rules: this.#file.rules, answers: [] };
    clearTable();
    this.#save();
    this.#show();
  }

  /** @param {{id: string, rules: string, answers?: boolean[] | null, rolls?: number}} saved */
  async #resume({ id, rules, answers, rolls }) {
    try {
      const [standing, transcript] = await Promise.all([api.game(id), api.transcript(id)]);
      this.#game = { standing, rules, answers: [] };
      clearTable();
      tell(transcript.rolls.flatMap(({ story }) => story));
      showDice(transcript.rolls.at(-1)?.events[0]?.dice ?? []);
      this.#show();
      // The same answers lead to the same open question.
      if (answers && rolls === standing.rolls) await this.#roll(answers);
    } catch (error) {
      if (!(error instanceof api.Refusal && ["no_such_game", "unreadable_game"].includes(error.code))) throw error;
      this.#game = null;
      this.#save();
      this.#show();
      tell([{ tone: "bad", text: "The server no longer has this game. With --data, games outlive a restart." }]);
    }
  }

  async #advance() {
    if (this.#game?.question) return;
    if (this.#isStopped()) return this.#begin({ players: this.#seating() });
    const isUnused = this.#game?.standing.rolls === 0 && this.#game.rules !== this.#file.rules;
    if (!this.#game || isUnused) await this.#begin({ players: this.#seating() });
    await this.#roll([]);
  }

  /** @param {boolean} yes */
  async #answer(yes) {
    if (this.#game?.question) await this.#roll([...this.#game.answers, yes]);
  }

  /** @param {boolean[]} answers */
  async #roll(answers) {
    const game = this.#game;
    if (!game) return;
    const actions = this.#actions;
    try {
      const { events, story, question, ...standing } = await api.roll(game.standing, answers);
      if (!game.question) showDice(question?.dice ?? events[0]?.dice ?? []);
      Object.assign(game, { standing, question, answers });
      this.#save();
      tell(story);
      if (actions === this.#actions) await this.#board.follow(events);
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      // Another tab has rolled, or the server has been restarted.
      if (["out_of_step", "no_such_game"].includes(error.code))
        return this.#resume({ id: game.standing.id, rules: game.rules });
      if (error.code !== "faulty_rules") throw error;
      Object.assign(game, { fault: error.message, question: undefined });
      tell([{ tone: "bad", text: `The next roll cannot be played: ${error.message}` }]);
    }
    this.#show();
  }

  #save() {
    const game = this.#game;
    const answers = game?.question ? game.answers : null;
    const saved = { id: game?.standing.id, rolls: game?.standing.rolls, rules: game?.rules, answers };
    remember(`game:${this.#file.name}`, { ...saved, names: this.#names.value });
  }

  #show() {
    const game = this.#game;
    const waiting = this.#outline?.names.map((name) => ({ name, position: this.#outline?.start ?? 0 })) ?? [];
    const { players, next } = game?.standing ?? { players: waiting, next: 0 };
    this.#board.place(players, next);
    showPlayers(players, next);
    this.#names.placeholder = this.#outline?.names.join(", ") ?? "Names, or a number";

    if (game && game.rules !== this.#file.rules) badge("game-note", "Follows earlier rules", "warning");
    else badge("game-note", game ? `Seed ${game.standing.seed}` : "");
    find("prompt", HTMLElement).replaceChildren(...this.#prompt());

    const answers = find("answers", HTMLElement);
    const hadFocus = answers.contains(document.activeElement) || document.activeElement === this.#rollButton;
    const wasAsking = !answers.hidden;
    const isAsking = Boolean(game?.question);
    [answers.hidden, this.#rollButton.hidden] = [!isAsking, isAsking];
    this.#rollButton.textContent = this.#isStopped() ? "Play again" : "Roll";
    this.#rollButton.disabled = !this.#isPlayable && (!game || this.#isStopped());
    find("new-game", HTMLButtonElement).disabled = !this.#isPlayable;
    if (hadFocus && wasAsking !== isAsking) find(isAsking ? "yes" : "roll", HTMLElement).focus();
  }

  #prompt() {
    if (!this.#game) return [this.#isPlayable ? "Roll to begin a game" : "Mend the errors to play"];
    const { standing, question, fault } = this.#game;
    if (fault) return sentence(fault);
    if (question) return [`${question.player}: ${question.text}`];
    if (standing.next !== null) return [`${standing.players[standing.next].name} to roll`];
    const winner = standing.players.find(({ rank }) => rank === 1);
    return [winner ? `${winner.name} wins!` : "The game is a draw"];
  }
}
