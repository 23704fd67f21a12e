// Length and fairness, beside those of the text before the latest change, or of the base.

import * as api from "../api.js";
import { isServersRefusal, Refusal } from "../connection.js";
import { badge, baseName, complain, find, html, linesOnlyIn, on, pause, refill, sentence, show } from "../dom.js";
import { chart } from "./chart.js";
import { MOST_SEATS, tabulate } from "./numbers.js";

/** @import {Figures as Measured, Outline, RuleFile} from "../shapes.js" */
/** @typedef {{file: RuleFile, outline: Outline, known: Map<number, Measured>}} Subject Its figures are by number of players. */

/** If an analysis takes more milliseconds, a quicker one is shown meanwhile. */
const SLOW = 100;
/** With fewer, a margin is too unsure itself to show. */
const FEWEST_GAMES = 30;
/** How many numbers of players are offered. */
const COUNTS = 12;

/** @param {HTMLSelectElement} menu @param {HTMLOptionElement[]} options @param {string | undefined} wanted */
function fill(menu, options, wanted) {
  const value = (options.find((option) => option.value === wanted) ?? options[0]).value;
  refill(menu, options);
  return (menu.value = value);
}

export class Figures {
  #card = find("figures", HTMLElement);
  #count = find("count", HTMLSelectElement);
  #menu = find("beside", HTMLSelectElement);
  #impact;
  #work = new AbortController();
  /** The latest rules that compiled. @type {Subject | null} */
  #now = null;
  /** Whether those are the text in the editor. */
  #isCurrent = false;
  /** @type {Subject | null} */
  #before = null;
  /** @type {Map<string, Measured>} */
  #bases = new Map();
  /** What the user has picked, if anything. @type {{players?: number, beside?: string}} */
  #picked = {};
  #isSlowToSolve = false;
  #isWatched = true;
  /** The latest text that was written for the user, who may not know its rules. */
  untyped = "";

  /** @param {import("./impact.js").Impact} impact */
  constructor(impact) {
    this.#impact = impact;
    on("count", "change", () => {
      this.#picked.players = Number(this.#count.value);
      this.#explain("working out the figures…");
      return this.#measure();
    });
    on("beside", "change", () => ((this.#picked.beside = this.#menu.value), this.#measure()));
  }

  reset() {
    this.suspend(true);
    [this.#now, this.#before, this.#picked] = [null, null, {}];
    this.#bases.clear();
    this.#explain("the figures appear once the rules have no errors");
  }

  /**
   * The text has changed, so what is shown may be out of date.
   * @param {boolean} goesOn With the same change, whose beginning is then still what to compare with.
   */
  suspend(goesOn) {
    this.#work.abort();
    this.#impact.suspend();
    if (!goesOn) this.#before = this.#now ?? this.#before;
    this.#isCurrent = false;
    this.#card.classList.add("stale");
    this.#card.classList.remove("partial");
  }

  /** @param {RuleFile} file @param {Outline} outline */
  update(file, outline) {
    [this.#now, this.#isCurrent] = [{ file, outline, known: new Map() }, true];
    return this.#measure();
  }

  /** @param {boolean} isWatched Else no work is done. */
  watch(isWatched) {
    if (isWatched === this.#isWatched) return;
    this.#isWatched = isWatched;
    this.#impact.pause();
    this.#measure();
  }

  async #measure() {
    this.#work.abort();
    const [now, { signal }] = [this.#now, (this.#work = new AbortController())];
    if (!now || !this.#isWatched) return;
    const { min_players: min, max_players: max, names, base } = now.outline;
    const players = Math.min(max, Math.max(min, this.#picked.players ?? names.length));
    const counts = new Set([
      ...Array.from({ length: Math.min(COUNTS, max - min + 1) }, (_, more) => min + more),
      players,
    ]);
    if (this.#count.value !== String(players) || !this.#card.querySelector("#numbers tr"))
      this.#explain("working out the figures…");
    fill(
      this.#count,
      [...counts].map((count) => new Option(String(count))),
      String(players),
    );
    const before = this.#before?.file.rules === now.file.rules ? null : this.#before;
    const others = [
      before && new Option("previous edit", "previous"),
      base && new Option(`base: ${baseName(base)}`, "base"),
    ];
    const beside = fill(
      this.#menu,
      [...others.filter((option) => option instanceof Option), new Option("nothing", "")],
      this.#picked.beside,
    );
    const [baseKey, heading] = [`${players} ${now.file.name} ${base}`, beside === "base" ? "Base" : "Before"];
    const known = beside === "base" ? this.#bases.get(baseKey) : beside ? before?.known.get(players) : undefined;
    try {
      const figures =
        now.known.get(players) ??
        (await this.#analyze(now.file, players, signal, (summary) => {
          tabulate(summary, known, heading);
          this.#showMethod(summary);
          this.#name(beside === "previous" && known ? before : null, now);
          this.#card.classList.toggle("partial", this.#isCurrent);
        }));
      now.known.set(players, figures);
      const present = (/** @type {Measured | undefined} */ other, /** @type {string[]} */ ...notes) => {
        this.#show(figures, other, heading, notes);
        this.#name(beside === "previous" && other ? before : null, now);
      };
      present(known);
      if (beside && !known) {
        const [file, options] =
          before && beside === "previous" ? [before.file, { players }] : [now.file, { players, base: true }];
        try {
          const other = await api.analyze(file, options, signal);
          if (beside === "base") this.#bases.set(baseKey, other);
          else before?.known.set(players, other);
          present(other);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          present(undefined, `no comparison: ${error.message}`);
        }
      }
      if (this.#isCurrent) this.#impact.update(now.file, figures);
    } catch (error) {
      if (isServersRefusal(error)) this.#explain(error.message);
      else complain(error);
    }
  }

  /** @param {RuleFile} file @param {number} players @param {AbortSignal} signal @param {(summary: Measured) => void} preview */
  async #analyze(file, players, signal, preview) {
    const [began, quicker] = [performance.now(), new AbortController()];
    const wanted = AbortSignal.any([signal, quicker.signal]);
    // A game that was slow to solve will be so again. Any other may be done before a rough one is worth asking for.
    const early = pause(this.#isSlowToSolve ? 0 : SLOW).then(() =>
      api.analyze(file, { players, summary: true, rough: true }, wanted),
    );
    early.then((rough) => (rough.games ?? Infinity) >= FEWEST_GAMES && preview(rough)).catch(() => {});
    const figures = await api.analyze(file, { players }, signal).finally(() => quicker.abort());
    this.#isSlowToSolve = figures.method !== "simulation" && performance.now() - began > SLOW;
    return figures;
  }

  /** Says which text "Before" is. @param {Subject | null} before @param {Subject} now */
  #name(before, now) {
    if (!before) return show("before");
    if (now.file.rules === this.untyped) return show("before", "Before is the game without your latest change.");
    const [had, lacked] = [
      linesOnlyIn(before.file.rules, now.file.rules),
      linesOnlyIn(now.file.rules, before.file.rules),
    ];
    const difference = had.length
      ? ["with ", ...had]
      : lacked.length
        ? ["without ", ...lacked]
        : ["with other comments or spacing"];
    show("before", "Before is the text ", ...difference, ".");
  }

  /** @param {Measured} figures @param {Measured | undefined} other @param {string} heading @param {string[]} notes */
  #show(figures, other, heading, notes) {
    tabulate(figures, other, heading);
    const shown = other ? [figures, other] : [figures];
    /** @type {Parameters<typeof chart>[0]} */
    const curves = shown.map(({ distribution: chances, games }, index) => ({
      kind: index ? "other" : "now",
      chances,
      games,
    }));
    const drawn = curves.filter(({ chances }) => chances.some(Boolean));
    show("chart", ...(drawn.length ? [chart(drawn, figures.players)] : []));
    if (other?.method === "simulation") notes.push("the figures beside these are estimates from random games");
    if (figures.strategy) notes.push(`choices are made by the strategy “${figures.strategy[0]}”`);
    if (figures.players > MOST_SEATS) notes.push(`only the first ${MOST_SEATS} seats are listed`);
    if (shown.some(({ games }) => games)) notes.push("each ±, and the band along a curve, is one standard error");
    const asks = shown.some(({ questions }) => questions.mean);
    this.#note([...figures.notes, ...notes, `a roll counts as 10 seconds${asks ? ", and a question as 20" : ""}`]);
    this.#showMethod(figures);
    this.#card.classList.toggle("stale", !this.#isCurrent);
  }

  /** @param {Measured} figures */
  #showMethod({ method }) {
    badge("method", method === "simulation" ? "Estimated" : "Solved", method === "simulation" ? "warning" : "");
  }

  /** @param {string} why */
  #explain(why) {
    for (const id of ["numbers", "before", "chart", "method"]) show(id);
    this.#impact.clear();
    this.#note([why]);
  }

  /** @param {string[]} notes */
  #note(notes) {
    show("notes", ...notes.map((note) => html("li", {}, ...sentence(note))));
  }
}
