// What skill is worth, and what each snake, ladder and rule does to the length. Both take many analyses, so they come last.

import * as api from "../api.js";
import { isServersRefusal } from "../connection.js";
import { complain, find, html, pause, sentence, show, svg } from "../dom.js";
import { minutesOf, winsOf, written } from "./estimates.js";

/** @import {Figures, Removal, RuleFile} from "../shapes.js" */

/** Milliseconds without an edit before the work begins. */
const LULL = 500;
/** A change of fewer minutes is not worth a figure. */
const LEAST = 0.005;

/** @param {Removal} rule */
function doing({ minutes_change: change, minutes_change_std_error: error, within_noise: isNoise, mean, fault }) {
  if (change === null)
    return fault ? "prevents a fault" : mean === null ? "the game needs it" : "can keep it from ending";
  if (isNoise) return "too little to tell";
  const value = Math.abs(change);
  if (value < LEAST) return "next to nothing";
  return `${change < 0 ? "adds" : "saves"} ${written({ value, error }, value < 0.95 ? 2 : 1)} min`;
}

/** In minutes; 0 if it may be chance. @param {Removal} rule */
const clearChange = (rule) => (rule.within_noise ? 0 : (rule.minutes_change ?? 0));

/** @param {Removal} rule @param {number} largest */
function row(rule, largest) {
  const length = (50 * Math.abs(clearChange(rule))) / largest;
  const isLonger = clearChange(rule) < 0;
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

/** @param {Figures} figures */
function wins(figures) {
  const share = winsOf(figures, 0);
  return share ? written(share, 1, { unit: "%" }) : "–";
}

/** Nothing unless every game ends. @param {Figures} figures */
function minutes(figures) {
  const mean = figures.unfinished ? null : minutesOf(figures);
  return mean && `${written(mean, 1)} minutes`;
}

/** @param {Figures} well @param {Figures} random */
function besideRandom(well, random) {
  if (well.players > 1) {
    const equals = `and ${wins(well)} against equals`;
    return `Playing well from the first seat wins ${wins(random)} of games against random play, ${equals}.`;
  }
  if (!minutes(well) || !minutes(random) || Math.abs(well.win[0] - random.win[0]) > 0.001) {
    return `Playing well finishes ${wins(well)} of games, and random play ${wins(random)}.`;
  }
  return `Playing well takes ${minutes(well)}, and random play ${minutes(random)}.`;
}

/** @param {RuleFile} file @param {Figures} figures @param {AbortSignal} signal */
async function worthOfSkill(file, figures, signal) {
  const { players, strategy: own } = figures;
  if (!own) return "Nothing: nobody has a choice to make.";
  const under = (/** @type {string[]} */ strategy) => api.analyze(file, { players, strategy, summary: true }, signal);
  const random = await under(players === 1 ? ["random"] : [own[0], ...Array(players - 1).fill("random")]);
  const greedy = minutes(await under(["greedy"]));
  const beginners = `Beginners, who play “greedy”, ${greedy ? `take ${greedy}` : "may never finish"}.`;
  return `${besideRandom(figures, random)} ${beginners}`;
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
    return rule?.minutes_change ? `In this game: ${doing(rule)}` : "";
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
      const largest = Math.max(LEAST, ...this.#rules.map((rule) => Math.abs(clearChange(rule))));
      show("impact", ...this.#rules.map((rule) => row(rule, largest)));
      const note = !this.#rules.length
        ? "This game has no snake, ladder or rule yet."
        : this.#rules.some(({ simulated }) => simulated)
          ? "Estimated from random games; ± is one standard error."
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
