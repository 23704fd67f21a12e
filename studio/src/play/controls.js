// What a player can do next: roll, answer, choose, or play again.

import { button, find, html, percent, show } from "../dom.js";

/** @import {Advice, Answer, Choice, Question} from "../shapes.js" */
/**
 * @typedef {{prompt: (Node | string)[], canRoll?: boolean, question?: Question, choice?: Choice, hint?: Advice[],
 *   ways?: Record<string, () => void>}} Situation `ways` are other things to do, by the text of their buttons.
 */

/** Milliseconds for which new buttons do nothing, so that a click or key that was meant for the last ones decides nothing. */
const UNSEEN = 450;

/** @param {Advice} advice */
function worth({ best, win, turns }) {
  const figure = turns !== null ? `${turns.toFixed(1)} turns to go` : win !== null ? `wins ${percent(win)}` : "";
  return [best ? "best" : "", figure].filter(Boolean).join(", ");
}

export class Controls {
  #card = find("controls", HTMLElement);
  #roll = find("roll", HTMLButtonElement);
  #replies = find("replies", HTMLElement);
  #prompt = find("prompt", HTMLElement);
  #board;
  #actions;
  /** What has buttons now. @type {unknown} */
  #offered;
  #armedAt = 0;

  /**
   * @param {import("../board.js").Board} board
   * @param {{roll(): void, answer(answer: Answer): void, choose(choice: number): void, hint(): void}} actions
   */
  constructor(board, actions) {
    this.#board = board;
    this.#actions = actions;
    this.#roll.addEventListener("click", () => this.#roll.ariaDisabled !== "true" && actions.roll());
  }

  /** @param {boolean} isBusy Whether the server has yet to answer. */
  wait(isBusy) {
    this.#card.ariaBusy = String(isBusy);
    for (const control of [this.#roll, ...this.#replies.querySelectorAll("button")])
      control.ariaDisabled = String(isBusy);
  }

  /** Goes to what plays on. A question itself takes the focus, and not an answer, which one more Enter would give. */
  focus() {
    (this.#replies.querySelector("input") ?? (this.#roll.hidden ? this.#prompt : this.#roll)).focus();
  }

  /** @param {Situation} situation */
  show({ prompt, canRoll = false, question, choice, hint, ways = {} }) {
    const focused = document.activeElement;
    const hadFocus = this.#card.contains(focused);
    show("prompt", ...prompt);
    this.#roll.hidden = !canRoll;
    const offered = question ?? choice ?? String(Object.keys(ways));
    if (offered !== this.#offered) {
      this.#offered = offered;
      this.#offer(question, choice, ways);
      if (hadFocus) this.focus();
    } else if (hadFocus && (canRoll || focused === this.#roll)) this.focus();
    for (const advice of hint ?? []) {
      const option = this.#replies.querySelector(`[data-choice="${advice.choice}"]`);
      option?.classList.toggle("best", advice.best);
      option?.querySelector("small")?.replaceChildren(worth(advice));
    }
  }

  /** @param {Question | undefined} question @param {Choice | undefined} choice @param {Record<string, () => void>} ways */
  #offer(question, choice, ways) {
    const { answer, choose, hint } = this.#actions;
    /** @type {(action: () => void) => (event: MouseEvent) => void} */
    const guarded = (action) => (event) => void (event.detail < 2 && performance.now() >= this.#armedAt && action());
    /** @type {HTMLElement[]} */
    const controls = Object.entries(ways).map(([text, action]) => button(text, guarded(action), { class: "primary" }));
    if (question?.has_answer) {
      const field = html("input", {
        id: "typed",
        "aria-labelledby": "prompt",
        placeholder: "Your answer",
        autocomplete: "off",
        dir: "auto",
      });
      const form = html("form", {}, field, html("button", { class: "primary" }, "Answer"));
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        const typed = /** @type {HTMLInputElement} */ (field).value.trim();
        if (typed) answer({ typed });
      });
      controls.push(form);
    } else if (question) {
      controls.push(
        button(
          "Yes",
          guarded(() => answer(true)),
          { class: "primary" },
        ),
        button(
          "No",
          guarded(() => answer(false)),
        ),
      );
    } else if (choice) {
      for (const option of choice.options) {
        const text = choice.picks_piece ? `From ${option.choice || "the start"}` : option.text;
        controls.push(
          button(
            text,
            guarded(() => choose(option.choice)),
            { "data-choice": option.choice },
          ),
        );
        controls.at(-1)?.append(html("small"));
      }
      controls.push(button("Hint", guarded(hint), { class: "quiet" }));
    }
    const cells = choice?.picks_piece ? choice.options.map((option) => option.choice) : [];
    this.#board.offer(cells, (cell, event) => guarded(() => choose(cell))(event));
    this.#replies.replaceChildren(...controls);
    this.#armedAt = performance.now() + UNSEEN;
    const buttons = controls.filter((control) => control instanceof HTMLButtonElement);
    for (const control of buttons) control.disabled = true;
    setTimeout(() => buttons.forEach((control) => (control.disabled = false)), UNSEEN + 5);
  }
}
