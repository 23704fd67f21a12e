// The table of length and fairness.

import { count, html, show } from "../dom.js";
import { estimate, isNoise, less, minutesOf, shareOf, winsOf, written } from "./estimates.js";

/** @import {Figures} from "../shapes.js" */
/** @import {Estimate} from "./estimates.js" */

export const MOST_SEATS = 8;

/** @typedef {{label: string, of: (figures: Figures) => Estimate | null, digits: number, unit: string}} Row */

/** @param {Figures[]} shown @returns {Row[]} */
function rowsFor(shown) {
  /** @type {(label: string, of: Row["of"]) => Row} */
  const percent = (label, of) => ({ label, of, digits: 1, unit: "%" });
  /** @type {(label: string, digits: number, of: Row["of"]) => Row} */
  const number = (label, digits, of) => ({ label, of, digits, unit: "" });
  const seats = shown[0].players > 1 ? shown[0].win.slice(0, MOST_SEATS) : [];
  const rare = [
    percent("Shared wins", (one) => shareOf(one, one.tie ?? 0)),
    percent("Draws", (one) => shareOf(one, one.draw)),
    percent("Never ends", (one) => shareOf(one, one.endless ?? (one.unfinished ?? 0) / (one.games ?? 1))),
  ];
  return [
    number("Average minutes", 1, minutesOf),
    number("Average turns", 1, (one) => estimate(one, one.turns.mean, one.turns.std_error)),
    number("Half end by turn", 0, (one) => estimate(one, one.turns.median, one.turns.median_error)),
    number("9 in 10 by turn", 0, (one) => estimate(one, one.turns.p90, one.turns.p90_error)),
    ...seats.map((_, seat) => percent(`Seat ${seat + 1} wins`, (one) => winsOf(one, seat))),
    ...rare.filter((row) => shown.some((one) => row.of(one)?.value)),
  ];
}

/** @param {Row} row @param {Figures[]} shown */
function tableRow({ label, of, digits, unit }, shown) {
  const values = shown.map(of);
  const cells = values.map((value, index) =>
    html("td", { class: index ? "other" : "now" }, value ? written(value, digits, { unit }) : "–"),
  );
  if (shown.length > 1) {
    const change = values[0] && values[1] && less(values[0], values[1]);
    // A median is a whole number, so the least chance can move it by one.
    const isOneOff = change?.games && !digits && Math.abs(change.value) <= 1;
    const text = !change ? "" : isNoise(change) || isOneOff ? "can’t tell" : written(change, digits, { isSigned: true });
    cells.push(html("td", { class: "change" }, text));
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
