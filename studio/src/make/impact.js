// What skill is worth, and what each snake, ladder and rule does to the length. Both take many analyses, so they come last.

import * as api from "../api.js";
import { isServersRefusal } from "../connection.js";
import { complain, find, html, pause, percent, sentence, show, svg } from "../dom.js";

/** @import {Figures, Removal, RuleFile} from "../shapes.js" */

/** Milliseconds without an edit before the work begins. */
const LULL = 500;

/** @param {Removal} rule */
function doing({ change, mean, fault, std_error: error = 0 }) {
  if (change === null)
    return fault ? "prevents a fault" : mean === null ? "the game needs it" : "can keep it from ending";
  if (Math.abs(change) < Math.max(0.05, 3 * error)) return error ? "too little to tell" : "next to nothing";
  return `${change < 0 ? "adds" : "saves"} ${Math.abs(change).toFixed(1)} turns`;
}

/** @param {Removal} rule @param {number} largest */
function row(rule, largest) {
  const length = (50 * Math.abs(rule.change ?? 0)) / largest;
  const isLonger = (rule.change ?? 0) < 0;
  const bar = svg("rect", {
    class: isLonger ? "longer" : "shorter",
    x: isLonger ? 50 : 50 - length,
    width: length,
    height: 10,
  });
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, rule.text.replace("->", "→")),
    html("td", {}, doing(rule)),
    html("td", {}, svg("svg", { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": "true" }, bar)),
  );
}

/** @param {RuleFile} file @param {Figures} figures @param {AbortSignal} signal */
async function worthOfSkill(file, { players, strategy, win, turns }, signal) {
  if (!strategy) return "Nothing: nobody has a choice to make.";
  const seats = players === 1 ? ["random"] : [strategy[0], ...Array(players - 1).fill("random")];
  const other = await api.analyze(file, { players, strategy: seats, summary: true }, signal);
  if (players > 1) {
    const equals = `and ${percent(win[0])} against equals`;
    return `Playing well from the first seat wins ${percent(other.win[0])} of games against random play, ${equals}.`;
  }
  if (turns.mean === null || other.turns.mean === null || Math.abs(win[0] - other.win[0]) > 0.001) {
    return `Playing well finishes ${percent(win[0])} of games, and random play ${percent(other.win[0])}.`;
  }
  return `Playing well takes ${turns.mean.toFixed(1)} turns, and random play ${other.turns.mean.toFixed(1)}.`;
}

export class Impact {
  #part = find("parts", HTMLElement);
  #work = new AbortController();
  #onChange;
  /** @type {Removal[]} */
  #rules = [];
  /** @type {Figures | null} */
  #shownFor = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** What the jump on this cell does, if that is known. @param {number} cell */
  ofJump(cell) {
    const rule = this.#rules.find(({ from }) => from === cell);
    return rule?.change ? `In this game: ${doing(rule)}` : "";
  }

  /** Stops work that is under way. What has been found stays. */
  pause() {
    this.#work.abort();
  }

  suspend() {
    this.pause();
    this.#shownFor = null;
    this.#part.classList.add("stale");
    if (this.#rules.splice(0).length) this.#onChange();
  }

  clear() {
    this.suspend();
    this.#part.hidden = true;
    for (const id of ["skill", "impact", "impact-note"]) show(id);
  }

  /** @param {RuleFile} file @param {Figures} figures */
  async update(file, figures) {
    if (figures === this.#shownFor) return;
    this.suspend();
    const { signal } = (this.#work = new AbortController());
    /** @type {(id: string) => (error: unknown) => null} */
    const explainIn = (id) => (error) => {
      if (!isServersRefusal(error)) throw error;
      show(id, ...sentence(error.message));
      return null;
    };
    try {
      this.#part.hidden = false;
      await pause(LULL);
      signal.throwIfAborted();
      show("impact-note", "Trying the game without each rule…");
      const worth = await worthOfSkill(file, figures, signal).catch(explainIn("skill"));
      if (worth) show("skill", worth);
      const impact = await api.impact(file, figures.players, signal).catch(explainIn("impact-note"));
      this.#rules = impact?.rules ?? [];
      const largest = Math.max(0.05, ...this.#rules.map(({ change }) => Math.abs(change ?? 0)));
      show("impact", ...this.#rules.map((rule) => row(rule, largest)));
      const note = !this.#rules.length
        ? "This game has no snake, ladder or rule yet."
        : impact?.simulated
          ? "Estimated from random games."
          : "";
      if (impact) show("impact-note", note);
      this.#part.classList.remove("stale");
      this.#shownFor = figures;
      this.#onChange();
    } catch (error) {
      complain(error);
    }
  }
}
