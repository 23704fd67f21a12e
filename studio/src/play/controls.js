// What a player can do next: roll, answer, choose, or play again.

import { button, find, html, percent, show } from "../dom.js";
import { cardFace, letterOf, verdictLine } from "./cards.js";
import { say } from "./words.js";

/** @import {Advice, Answer, Choice, Landing, Question} from "./shapes.js" */
/**
 * @typedef {{prompt: (Node | string)[], canRoll?: boolean, game?: string, question?: Question,
 *   seen?: import("./cards.js").Verdict, choice?: Choice, landings?: Landing[], hint?: Advice[], isComputers?: boolean,
 *   ways?: Record<string, () => void>}} Situation `seen` is how the question was answered before an undo. `isComputers`
 *   if nobody is to answer it. `ways` are other things to do, by the text of their buttons.
 * @typedef {(action: () => void) => (event: MouseEvent) => void} Guard
 */

/** Milliseconds for which new buttons do nothing, so that a click or key that was meant for the last ones decides nothing. */
const UNSEEN = 450;

/** A plain yes or no may depend on the board, which a card would cover on a phone. @param {Question} question */
export const isOnACard = ({ has_answer, options, colour, emoji, picture }) =>
  Boolean(has_answer || options || colour || emoji) || picture !== undefined;

/** @param {Advice} advice */
function worth({ best, win, turns }) {
  const figure =
    turns !== null
      ? say("turns-to-go", { turns: turns.toFixed(1) })
      : win !== null
        ? say("wins-percent", { percent: percent(win) })
        : "";
  return [best ? say("best") : "", figure].filter(Boolean).join(", ");
}

/** @param {(answer: Answer) => void} answer */
function answerForm(answer) {
  const field = html("input", {
    id: "typed",
    "aria-label": say("your-answer"),
    placeholder: say("your-answer"),
    autocomplete: "off",
    dir: "auto",
  });
  const form = html("form", {}, field, html("button", { class: "primary" }, say("answer")));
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
    const item = pick ? button("", pick(text), { "aria-keyshortcuts": letterOf(index) }) : html("p");
    item.append(html("b", {}, letterOf(index)), " ", html("bdi", {}, text));
    return item;
  });
  return html("div", { class: "lettered" }, ...items);
}

/** @param {Situation & {question: Question}} situation @param {(answer: Answer) => void} answer @param {Guard} guarded */
function repliesTo({ question: { has_answer, options }, seen, isComputers }, answer, guarded) {
  /** @type {(id: string, isRight: boolean, attributes?: Record<string, string>) => HTMLElement} */
  const verdict = (id, isRight, attributes) =>
    button(
      say(id),
      guarded(() => answer(isRight)),
      attributes,
    );
  const [shown, primary] = [options ? [optionList(options)] : [], { class: "primary" }];
  if (isComputers) return shown;
  if (seen) {
    const other = verdict(seen.isRight ? "count-as-wrong" : "count-as-right", !seen.isRight, { class: "quiet" });
    return [
      html("p", { class: "hint" }, say("seen-before")),
      verdictLine(seen),
      verdict("go-on", seen.isRight, primary),
      other,
    ];
  }
  if (!has_answer) return [...shown, verdict("yes", true, primary), verdict("no", false)];
  const referees = { class: "quiet", title: say("for-a-referee") };
  return [
    options ? optionList(options, (typed) => guarded(() => answer({ typed }))) : answerForm(answer),
    html("div", { class: "referee" }, verdict("right", true, referees), verdict("wrong", false, referees)),
  ];
}

/** Each option that has a place on the board gets a letter, there and on its button. @param {Choice} choice @param {Landing[]} all */
function marksOf({ options, player, rival, picks_piece }, all) {
  // Where every option leads to one cell, the choice is about something else.
  const areAlike = !picks_piece && !rival && all.length === options.length && all.every(({ to }) => to === all[0].to);
  const landings = areAlike ? [] : all;
  return options.map(({ choice, text }, index) => {
    const landing = landings.find((landing) => landing.choice === choice);
    const piece = picks_piece || rival ? { player: rival ?? player, cell: choice } : undefined;
    const named = (/** @type {number} */ cell) => String(cell || say("start"));
    const leads = landing ? ` → ${named(landing.to)}${landing.waits ? " …" : ""}` : "";
    return {
      choice,
      letter: piece || landing ? letterOf(index) : "",
      piece,
      landing,
      text: (piece ? named(choice) : text) + leads,
    };
  });
}

export class Controls {
  #place = find("turn", HTMLElement);
  #roll = find("roll", HTMLButtonElement);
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
    this.#place.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
      if (repeat || ctrlKey || metaKey || altKey) return;
      this.#replies.find((option) => option.ariaKeyShortcuts === key.toUpperCase())?.click();
    });
  }

  get #replies() {
    return [...this.#place.querySelectorAll("button")].filter((control) => control !== this.#roll);
  }

  /** @param {boolean} isBusy Whether the server has yet to answer. */
  wait(isBusy) {
    this.#place.ariaBusy = String(isBusy);
    for (const control of [this.#roll, ...this.#replies]) control.ariaDisabled = String(isBusy);
  }

  /** Goes to what plays on. A question itself takes the focus, and not an answer, which one more Enter would give. */
  focus() {
    const card = find("question", HTMLElement);
    const asked = card.hidden ? find("prompt", HTMLElement) : (card.querySelector("input") ?? card);
    (this.#roll.hidden ? asked : this.#roll).focus({ preventScroll: true });
  }

  /** @param {Situation} situation */
  show(situation) {
    const { prompt, canRoll = false, question, choice, hint, isComputers, ways = {} } = situation;
    const focused = document.activeElement;
    const hadFocus = this.#place.contains(focused);
    show("prompt", ...prompt);
    this.#roll.hidden = !canRoll;
    const offered = question ? `${isComputers} ${JSON.stringify(question)}` : (choice ?? String(Object.keys(ways)));
    if (offered !== this.#offered) {
      this.#offered = offered;
      this.#offer(situation);
      if (hadFocus) this.focus();
    } else if (hadFocus && (canRoll || focused === this.#roll)) this.focus();
    for (const advice of hint ?? []) {
      const option = this.#place.querySelector(`[data-choice="${advice.choice}"]`);
      option?.classList.toggle("best", advice.best);
      option?.querySelector("small")?.replaceChildren(worth(advice));
    }
  }

  /** @param {Situation} situation */
  #offer({ question, choice, landings = [], ways = {}, game = "", ...rest }) {
    const { answer, choose, hint } = this.#actions;
    /** @type {Guard} */
    const guarded = (action) => (event) => void (event.detail < 2 && performance.now() >= this.#armedAt && action());
    /** @type {HTMLElement[]} */
    const controls = Object.entries(ways).map(([text, action]) => button(text, guarded(action), { class: "primary" }));
    const [card, replies] = [
      find("question", HTMLElement),
      question ? repliesTo({ question, ...rest }, answer, guarded) : [],
    ];
    card.hidden = !question || !isOnACard(question);
    card.replaceChildren(
      ...(question && !card.hidden
        ? [cardFace(question, game, question.text, html("div", { class: "replies" }, ...replies))]
        : []),
    );
    if (card.hidden) controls.push(...replies);

    const marks = choice ? marksOf(choice, landings) : [];
    for (const { choice, letter, text } of marks) {
      const control = button(
        "",
        guarded(() => choose(choice)),
        { "data-choice": choice, "aria-keyshortcuts": letter },
      );
      control.append(...(letter ? [html("b", {}, letter), " "] : []), html("bdi", {}, text), html("small"));
      for (const type of ["pointerenter", "focus"])
        control.addEventListener(type, () => this.#board.marks.stress(choice));
      for (const type of ["pointerleave", "blur"]) control.addEventListener(type, () => this.#board.marks.stress());
      controls.push(control);
    }
    if (choice) controls.push(button(say("hint"), guarded(hint), { class: "quiet" }));
    this.#board.offer(marks, (choice, event) => guarded(() => choose(choice))(event));
    show("replies", ...controls);

    this.#armedAt = performance.now() + UNSEEN;
    const buttons = this.#replies.filter((control) => !control.form);
    for (const control of buttons) control.disabled = true;
    setTimeout(() => buttons.forEach((control) => (control.disabled = false)), UNSEEN + 5);
  }
}
