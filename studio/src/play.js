// The game in the page. The server plays it; this asks for rolls, and shows what comes back.

import * as api from "./api.js";
import { badge, button, complain, dismissComplaint, find, onClick, sentence } from "./dom.js";
import { recall, remember } from "./storage.js";
import { clearTable, showCommonGround, showPlayers, showThrow, tell } from "./table.js";

/** Milliseconds between the rolls of a witness. */
const PAUSE = 250;
/** @type {api.Replies} */
const NO_REPLIES = { answers: [], choices: [] };

/** Goes to what plays on: the first way to answer or option, or else Roll. */
export function focusControls() {
  const first = document.querySelector(
    ".controls :is(form:not([hidden]) > input, div:not([hidden]) > button, #roll:not([hidden]))",
  );
  if (first instanceof HTMLElement) first.focus();
}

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
   * A game keeps the rules that it began with. `replies` are those given so far, while a roll waits for more.
   * @type {{standing: api.Standing, rules: string, replies: api.Replies, question?: api.Question, choice?: api.Choice,
   *   fault?: string} | null}
   */
  #game = null;
  /** The choice that has buttons. @type {api.Choice | undefined} */
  #offered;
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
    find("typing", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const field = find("typed", HTMLInputElement);
      const typed = field.value.trim();
      field.value = "";
      if (typed) this.#enqueue(() => this.#answer({ typed }));
    });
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
  replay({ players, ...script }) {
    // The count as `#enqueue` is about to leave it.
    const action = this.#actions + 1;
    find("board", HTMLElement).scrollIntoView({ block: "nearest" });
    this.#enqueue(async () => {
      await this.#begin({ players, script });
      while (action === this.#actions && this.#isScripted() && !this.#isStopped()) {
        await this.#roll(NO_REPLIES);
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

  #isScripted() {
    return Boolean(this.#game?.standing.scripted_faces || this.#game?.standing.scripted_choices);
  }

  #isWaiting() {
    return Boolean(this.#game?.question || this.#game?.choice);
  }

  #isStopped() {
    return Boolean(this.#isWaiting() || this.#game?.fault || this.#game?.standing.next === null);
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
    this.#game = { standing, rules: this.#file.rules, replies: NO_REPLIES };
    clearTable();
    this.#save();
    this.#show();
  }

  /** @param {{id: string, rules: string, rolls?: number} & Partial<api.Replies>} saved */
  async #resume({ id, rules, answers, choices = [], rolls }) {
    try {
      const [standing, transcript] = await Promise.all([api.game(id), api.transcript(id)]);
      this.#game = { standing, rules, replies: NO_REPLIES };
      clearTable();
      tell(transcript.rolls.flatMap(({ story }) => story));
      showThrow(transcript.rolls.at(-1) ?? { events: [] });
      this.#show();
      // The same replies lead to the same open question or choice.
      if (answers && rolls === standing.rolls) await this.#roll({ answers, choices });
    } catch (error) {
      if (!(error instanceof api.Refusal && ["no_such_game", "unreadable_game"].includes(error.code))) throw error;
      this.#game = null;
      this.#save();
      this.#show();
      tell([{ tone: "bad", text: "The server no longer has this game. With --data, games outlive a restart." }]);
    }
  }

  async #advance() {
    if (this.#isWaiting()) return;
    if (this.#isStopped()) return this.#begin({ players: this.#seating() });
    const isUnused = this.#game?.standing.rolls === 0 && this.#game.rules !== this.#file.rules;
    if (!this.#game || isUnused) await this.#begin({ players: this.#seating() });
    await this.#roll(NO_REPLIES);
  }

  /** @param {api.Replies["answers"][0]} answer A referee's verdict, or what the player typed. */
  async #answer(answer) {
    const game = this.#game;
    if (game?.question) await this.#roll({ ...game.replies, answers: [...game.replies.answers, answer] });
  }

  /** A second click on a button must not decide the next choice. @param {api.Choice} choice @param {number} picked */
  async #choose(choice, picked) {
    const game = this.#game;
    if (game?.choice === choice) await this.#roll({ ...game.replies, choices: [...game.replies.choices, picked] });
  }

  /** @param {api.Replies} replies */
  async #roll(replies) {
    const game = this.#game;
    if (!game) return;
    const actions = this.#actions;
    try {
      const { events, story, question, choice, ...standing } = await api.roll(game.standing, replies);
      showThrow(question ?? choice ?? { events }, !(game.question ?? game.choice)?.dice.length);
      Object.assign(game, { standing, question, choice, replies });
      this.#save();
      tell(story);
      if (actions === this.#actions) await this.#board.follow(events);
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      // Another tab has rolled, or the server has been restarted.
      if (["out_of_step", "no_such_game"].includes(error.code))
        return this.#resume({ id: game.standing.id, rules: game.rules });
      if (error.code !== "faulty_rules") throw error;
      Object.assign(game, { fault: error.message, question: undefined, choice: undefined });
      tell([{ tone: "bad", text: `The next roll cannot be played: ${error.message}` }]);
    }
    this.#show();
  }

  #save() {
    const game = this.#game;
    const replies = this.#isWaiting() ? game?.replies : {};
    const saved = { id: game?.standing.id, rolls: game?.standing.rolls, rules: game?.rules, ...replies };
    remember(`game:${this.#file.name}`, { ...saved, names: this.#names.value });
  }

  #show() {
    const game = this.#game;
    const { names = [], start = 0, pieces = 1 } = this.#outline ?? {};
    const waiting = names.map((name) => ({ name, position: start, pieces: Array(pieces).fill(start) }));
    const { players, next } = game?.standing ?? { players: waiting, next: 0 };
    this.#board.place(players, next);
    showPlayers(players, next);
    showCommonGround(game?.standing ?? {});
    this.#names.placeholder = this.#outline?.names.join(", ") ?? "Names, or a number";

    if (game && game.rules !== this.#file.rules) badge("game-note", "Follows earlier rules", "warning");
    else badge("game-note", game ? `Seed ${game.standing.seed}` : "");
    find("prompt", HTMLElement).replaceChildren(...this.#prompt());

    const [answers, choices] = [find("answers", HTMLElement), find("choices", HTMLElement)];
    const typing = find("typing", HTMLElement);
    const controls = [typing, answers, choices, this.#rollButton];
    const focused = controls.find((control) => control.contains(document.activeElement));
    this.#offer(game?.choice);
    [typing.hidden, answers.hidden] = [!game?.question?.has_answer, !game?.question || Boolean(game.question.has_answer)];
    [choices.hidden, this.#rollButton.hidden] = [!game?.choice, this.#isWaiting()];
    this.#rollButton.textContent = this.#isStopped() ? "Play again" : "Roll";
    this.#rollButton.disabled = !this.#isPlayable && (!game || this.#isStopped());
    find("new-game", HTMLButtonElement).disabled = !this.#isPlayable;
    if (focused && (focused.hidden || !focused.contains(document.activeElement))) focusControls();
  }

  /** @param {api.Choice} [choice] */
  #offer(choice) {
    if (choice === this.#offered) return;
    this.#offered = choice;
    const buttons = choice?.options.map((option) =>
      button(choice.picks_piece ? `From ${option.choice || "the start"}` : option.text, () => this.#enqueue(() => this.#choose(choice, option.choice))),
    );
    find("choices", HTMLElement).replaceChildren(...(buttons ?? []));
  }

  #prompt() {
    if (!this.#game) return [this.#isPlayable ? "Roll to begin a game" : "Mend the errors to play"];
    const { standing, question, choice, fault } = this.#game;
    if (fault) return sentence(fault);
    if (question) return [`${question.player}: ${question.text}`];
    if (choice) return [`${choice.player}: ${choice.question}`];
    if (standing.next !== null) return [`${standing.players[standing.next].name} to roll`];
    const winners = standing.players.filter(({ rank }) => rank === 1).map(({ name }) => name);
    if (winners.length > 1) return [`${new Intl.ListFormat("en-GB").format(winners)} share the win!`];
    return [winners.length ? `${winners[0]} wins!` : "The game is a draw"];
  }
}
