// Length and fairness, beside those of the previous edit or of the base.

import * as api from "./api.js";
import { chart } from "./chart.js";
import { badge, baseName, complain, find, html, sentence } from "./dom.js";

/** Figures that stood for fewer milliseconds were only passed on the way to the end of a word. */
const SETTLED = 1000;
/** If an analysis took more milliseconds, the next one shows its means and chances ahead of the distribution. */
const SLOW = 100;
const MOST_SEATS = 8;

/** @typedef {{label: string, of: (figures: api.Figures) => number | null | undefined, digits: number, unit: string}} Row */

/** @param {api.Figures[]} shown @returns {Row[]} */
function rowsFor(shown) {
  /** @type {(label: string, chance: (figures: api.Figures) => number | undefined) => Row} */
  const percent = (label, chance) => ({ label, of: (figures) => 100 * (chance(figures) ?? 0), digits: 1, unit: "%" });
  const seats = shown[0].players > 1 ? shown[0].win.slice(0, MOST_SEATS) : [];
  const rare = [
    percent("Shared wins", ({ tie }) => tie),
    percent("Draws", ({ draw }) => draw),
    percent("Never ends", ({ endless }) => endless),
  ];
  return [
    { label: "Average turns", of: ({ turns }) => turns.mean, digits: 1, unit: "" },
    { label: "Half end by", of: ({ turns }) => turns.median, digits: 0, unit: "" },
    { label: "9 in 10 end by", of: ({ turns }) => turns.p90, digits: 0, unit: "" },
    ...seats.map((_, seat) => percent(`Seat ${seat + 1} wins`, ({ win }) => win[seat])),
    ...rare.filter((row) => shown.some(row.of)),
  ];
}

/** @param {Row} row @param {api.Figures[]} shown */
function tableRow({ label, of, digits, unit }, shown) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const values = shown.map((figures) => of(figures) ?? NaN);
  const cells = values.map((value, index) =>
    html(
      "td",
      { class: index ? "other" : "now" },
      Number.isNaN(value) ? "–" : value.toLocaleString("en", options) + unit,
    ),
  );
  if (shown.length > 1) {
    const change = values[0] - values[1];
    const text = Number.isNaN(change) ? "" : change.toLocaleString("en", { ...options, signDisplay: "exceptZero" });
    cells.push(html("td", { class: "change" }, text.replace("-", "−")));
  }
  return html("tr", {}, html("th", { scope: "row" }, label), ...cells);
}

/** @param {api.Figures} figures */
const essence = ({ turns, win, draw }) => JSON.stringify([turns.mean, draw, ...win].map((n) => n?.toPrecision(7)));

export class Figures {
  #card = find("figures", HTMLElement);
  #count = find("count", HTMLInputElement);
  #menu = find("beside", HTMLSelectElement);
  #work = new AbortController();
  /** The latest rules that compiled. @type {{file: api.RuleFile, outline: api.Outline} | null} */
  #subject = null;
  /** @type {{file: api.RuleFile, figures: api.Figures, since: number} | null} */
  #now = null;
  /** @type {{file: api.RuleFile, figures: api.Figures} | null} */
  #previous = null;
  /** A base cannot change while the server runs. @type {Map<string, api.Figures>} */
  #bases = new Map();
  /** What the user has picked, if anything. @type {{players?: number, beside?: string}} */
  #picked = {};
  #isSlow = false;

  constructor() {
    this.#count.addEventListener("change", () =>
      this.#pick({ players: Math.round(this.#count.valueAsNumber) || undefined }),
    );
    this.#menu.addEventListener("change", () => this.#pick({ beside: this.#menu.value }));
  }

  reset() {
    this.suspend();
    [this.#subject, this.#now, this.#previous, this.#picked] = [null, null, null, {}];
    this.#explain("the figures appear once the rules have no errors");
  }

  /** The text has changed, so what is shown may be out of date. */
  suspend() {
    this.#work.abort();
    this.#subject = null;
    this.#card.classList.add("stale");
    this.#card.classList.remove("partial");
  }

  /** @param {api.RuleFile} file @param {api.Outline} outline */
  async update(file, outline) {
    this.suspend();
    this.#subject = { file, outline };
    const { signal } = (this.#work = new AbortController());
    const { min_players: min, max_players: max } = outline;
    const players = Math.min(max, Math.max(min, this.#picked.players ?? outline.names.length));
    Object.assign(this.#count, { min, max, value: players });
    try {
      const began = performance.now();
      const whole = api.analyze(file, { players }, signal);
      if (this.#isSlow) {
        const summary = api.analyze(file, { players, summary: true }, signal);
        this.#preview(file, outline, await Promise.race([whole, summary]));
      }
      const figures = await whole;
      // A simulation has no quicker summary: asking for one would only play the games twice.
      this.#isSlow = figures.method !== "simulation" && performance.now() - began > SLOW;
      this.#advance(file, figures);
      const beside = this.#fillMenu(outline);
      const other = this.#other(beside, outline, players);
      this.#show(figures, other.known, beside);
      if (other.known || !other.fetch) return;
      await other.fetch(file, signal).then(
        (fetched) => this.#show(figures, fetched, beside),
        (error) =>
          error instanceof api.Refusal && this.#show(figures, undefined, beside, `no comparison: ${error.message}`),
      );
    } catch (error) {
      if (error instanceof api.Refusal) this.#explain(error.message);
      else complain(error);
    }
  }

  /** @param {api.RuleFile} file @param {api.Outline} outline @param {api.Figures} summary */
  #preview(file, outline, summary) {
    this.#advance(file, summary);
    const beside = this.#fillMenu(outline);
    this.#tabulate(summary, this.#other(beside, outline, summary.players).known, beside);
    this.#card.classList.add("partial");
  }

  /** @param {{players?: number, beside?: string}} choice */
  #pick(choice) {
    Object.assign(this.#picked, choice);
    if (this.#subject) this.update(this.#subject.file, this.#subject.outline);
  }

  /** @param {api.RuleFile} file @param {api.Figures} figures */
  #advance(file, figures) {
    const old = this.#now;
    const isNews = old !== null && old.file.rules !== file.rules && essence(old.figures) !== essence(figures);
    if (isNews && (!this.#previous || performance.now() - old.since > SETTLED)) this.#previous = old;
    this.#now = { file, figures, since: old && !isNews ? old.since : performance.now() };
  }

  /** Returns what to compare with. @param {api.Outline} outline */
  #fillMenu({ base }) {
    const options = [
      ...(this.#previous ? [new Option("previous edit", "previous")] : []),
      ...(base ? [new Option(`base: ${baseName(base)}`, "base")] : []),
      new Option("nothing", ""),
    ];
    this.#menu.replaceChildren(...options);
    return (this.#menu.value = (options.find(({ value }) => value === this.#picked.beside) ?? options[0]).value);
  }

  /**
   * The figures to compare with, or how to get them.
   * @param {string} beside @param {api.Outline} outline @param {number} players
   * @returns {{known?: api.Figures, fetch?: (file: api.RuleFile, signal: AbortSignal) => Promise<api.Figures>}}
   */
  #other(beside, outline, players) {
    const previous = this.#previous;
    if (beside === "previous" && previous) {
      const isWhole = previous.figures.distribution.length > 0;
      if (isWhole && previous.figures.players === players) return { known: previous.figures };
      return { fetch: async (_, signal) => (previous.figures = await api.analyze(previous.file, { players }, signal)) };
    }
    if (beside !== "base") return {};
    const key = `${players} ${outline.base}`;
    return {
      known: this.#bases.get(key),
      fetch: async (file, signal) => {
        const figures = await api.analyze(file, { players, base: true }, signal);
        this.#bases.set(key, figures);
        return figures;
      },
    };
  }

  /** @param {api.Figures} figures @param {api.Figures | undefined} other @param {string} beside */
  #tabulate(figures, other, beside) {
    const shown = other ? [figures, other] : [figures];
    const headings = other
      ? [
          ["now", "Now"],
          ["other", beside === "base" ? "Base" : "Before"],
          ["change", "Change"],
        ]
      : [];
    const heading = headings.map(([kind, text]) => html("th", { scope: "col", class: kind }, text));
    find("numbers", HTMLElement).replaceChildren(
      ...(other ? [html("tr", {}, html("td"), ...heading)] : []),
      ...rowsFor(shown).map((row) => tableRow(row, shown)),
    );
  }

  /** @param {api.Figures} figures @param {api.Figures | undefined} other @param {string} beside @param {string[]} notes */
  #show(figures, other, beside, ...notes) {
    this.#tabulate(figures, other, beside);
    const shown = other ? [figures, other] : [figures];
    /** @type {Parameters<typeof chart>[0]} */
    const curves = shown.map(({ distribution }, index) => ({ kind: index ? "other" : "now", chances: distribution }));
    const drawn = curves.filter(({ chances }) => chances.some(Boolean));
    find("chart", HTMLElement).replaceChildren(...(drawn.length ? [chart(drawn, figures.players)] : []));
    if (other?.method === "simulation") notes.push("the figures beside these are estimates from random games");
    if (figures.strategy) notes.push(`choices are made by the strategy “${figures.strategy[0]}”`);
    if (figures.players > MOST_SEATS) notes.push(`only the first ${MOST_SEATS} seats are listed`);
    this.#note([...figures.notes, ...notes]);
    badge(
      "method",
      figures.method === "simulation" ? "Estimated" : "Solved",
      figures.method === "simulation" ? "warning" : "",
    );
    this.#card.classList.remove("stale");
  }

  /** @param {string} why */
  #explain(why) {
    for (const id of ["numbers", "chart", "method"]) find(id, HTMLElement).replaceChildren();
    this.#note([why]);
  }

  /** @param {string[]} notes */
  #note(notes) {
    find("notes", HTMLElement).replaceChildren(...notes.map((note) => html("li", {}, ...sentence(note))));
  }
}
