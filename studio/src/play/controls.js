// What a player can do next: roll, answer, choose, or play again.

import { button, find, html, percent, show } from "../dom.js";

/** @import {Advice, Answer, Choice, Question} from "./shapes.js" */
/**
 * @typedef {{prompt: (Node | string)[], canRoll?: boolean, question?: Question, choice?: Choice, hint?: Advice[],
 *   isComputers?: boolean, ways?: Record<string, () => void>}} Situation `isComputers` if nobody is to answer the
 *   question. `ways` are other things to do, by the text of their buttons.
 * @typedef {(action: () => void) => (event: MouseEvent) => void} Guard
 */

/** Milliseconds for which new buttons do nothing, so that a click or key that was meant for the last ones decides nothing. */
const UNSEEN = 450;

/** @param {Advice} advice */
function worth({ best, win, turns }) {
  const figure = turns !== null ? `${turns.toFixed(1)} turns to go` : win !== null ? `wins ${percent(win)}` : "";
  return [best ? "best" : "", figure].filter(Boolean).join(", ");
}

/** @param {(answer: Answer) => void} answer */
function answerForm(answer) {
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
  return form;
}

/**
 * The options, lettered from A. One is answered by its text, since its letter may be the text of another.
 * @param {string[]} options @param {(typed: string) => (event: MouseEvent) => void} [pick] Without it they are only shown.
 */
function optionList(options, pick) {
  const items = options.map((text, index) => {
    const letter = String.fromCharCode("A".charCodeAt(0) + index);
    const item = pick ? button("", pick(text), { "aria-keyshortcuts": letter }) : html("p");
    item.append(html("b", {}, letter), " ", html("bdi", {}, text));
    return item;
  });
  return html("div", { class: "lettered" }, ...items);
}

/** @param {Question} question @param {(answer: Answer) => void} answer @param {Guard} guarded */
function repliesTo({ has_answer, options }, answer, guarded) {
  /** @type {(text: string, isRight: boolean, attributes?: Record<string, string>) => HTMLElement} */
  const verdict = (text, isRight, attributes) =>
    button(
      text,
      guarded(() => answer(isRight)),
      attributes,
    );
  if (!has_answer) {
    const shown = options ? [optionList(options)] : [];
    return [...shown, verdict("Yes", true, { class: "primary" }), verdict("No", false)];
  }
  const referees = { class: "quiet", title: "For a referee who has heard the answer" };
  return [
    options ? optionList(options, (typed) => guarded(() => answer({ typed }))) : answerForm(answer),
    html("div", { class: "referee" }, verdict("Right", true, referees), verdict("Wrong", false, referees)),
  ];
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
    this.#card.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
      if (repeat || ctrlKey || metaKey || altKey) return;
      const buttons = [...this.#replies.querySelectorAll("button")];
      buttons.find((option) => option.ariaKeyShortcuts === key.toUpperCase())?.click();
    });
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
  show({ prompt, canRoll = false, question, choice, hint, isComputers = false, ways = {} }) {
    const focused = document.activeElement;
    const hadFocus = this.#card.contains(focused);
    show("prompt", ...prompt);
    this.#roll.hidden = !canRoll;
    const offered = (isComputers ? question?.options : question) ?? choice ?? String(Object.keys(ways));
    if (offered !== this.#offered) {
      this.#offered = offered;
      this.#offer(isComputers ? undefined : question, choice, ways);
      if (isComputers && question?.options) this.#replies.append(optionList(question.options));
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
    /** @type {Guard} */
    const guarded = (action) => (event) => void (event.detail < 2 && performance.now() >= this.#armedAt && action());
    /** @type {HTMLElement[]} */
    const controls = Object.entries(ways).map(([text, action]) => button(text, guarded(action), { class: "primary" }));
    if (question) {
      controls.push(...repliesTo(question, answer, guarded));
    } else if (choice) {
      for (const option of choice.options) {
        const where = choice.rival ? "On" : choice.picks_piece ? "From" : "";
        const text = where ? `${where} ${option.choice || "the start"}` : option.text;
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
    const cells = choice?.picks_piece || choice?.rival ? choice.options.map((option) => option.choice) : [];
    this.#board.offer(choice?.rival ?? choice?.player, cells, (cell, event) => guarded(() => choose(cell))(event));
    this.#replies.replaceChildren(...controls);
    this.#armedAt = performance.now() + UNSEEN;
    const buttons = [...this.#replies.querySelectorAll("button")].filter((control) => !control.form);
    for (const control of buttons) control.disabled = true;
    setTimeout(() => buttons.forEach((control) => (control.disabled = false)), UNSEEN + 5);
  }
}
