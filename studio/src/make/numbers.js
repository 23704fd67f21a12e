// The table of length and fairness.

import { count, html, show } from "../dom.js";

/** @import {Figures} from "../shapes.js" */

export const MOST_SEATS = 8;

/** @typedef {{label: string, of: (figures: Figures) => number | null | undefined, digits: number, unit: string}} Row */

/** @param {Figures[]} shown @returns {Row[]} */
function rowsFor(shown) {
  /** @type {(label: string, chance: (figures: Figures) => number | undefined) => Row} */
  const percent = (label, chance) => ({ label, of: (figures) => 100 * (chance(figures) ?? 0), digits: 1, unit: "%" });
  const seats = shown[0].players > 1 ? shown[0].win.slice(0, MOST_SEATS) : [];
  const rare = [
    percent("Shared wins", ({ tie }) => tie),
    percent("Draws", ({ draw }) => draw),
    percent("Never ends", ({ endless }) => endless),
  ];
  return [
    { label: "Average minutes", of: ({ minutes }) => minutes.mean, digits: 1, unit: "" },
    { label: "Average turns", of: ({ turns }) => turns.mean, digits: 1, unit: "" },
    { label: "Half end by turn", of: ({ turns }) => turns.median, digits: 0, unit: "" },
    { label: "9 in 10 by turn", of: ({ turns }) => turns.p90, digits: 0, unit: "" },
    ...seats.map((_, seat) => percent(`Seat ${seat + 1} wins`, ({ win }) => win[seat])),
    ...rare.filter((row) => shown.some(row.of)),
  ];
}

/** @param {Row} row @param {Figures[]} shown */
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

/** @param {Figures} figures @param {Figures | undefined} other @param {string} otherName */
export function tabulate(figures, other, otherName) {
  const shown = other ? [figures, other] : [figures];
  const headings = Object.entries(other ? { now: "Now", other: otherName, change: "Change" } : { now: "Now" });
  show(
    "numbers",
    html(
      "tr",
      {},
      html("th", { scope: "row", class: "hint" }, `For ${count(figures.players, "player")}`),
      ...headings.map(([kind, text]) => html("th", { scope: "col", class: kind }, text)),
    ),
    ...rowsFor(shown).map((row) => tableRow(row, shown)),
  );
}
