// A figure, with its margin if it is from random games. The margin is one standard error.

/** @import {Figures} from "../shapes.js" */

/** @typedef {{value: number, error?: number, games?: number}} Estimate A solved one has no error or games. */

/**
 * @param {Figures} figures What it is one of.
 * @param {number | null | undefined} value
 * @param {number | null | undefined} error
 * @returns {Estimate | null} Nothing if there is no such figure, or its games were too few to give it a margin.
 */
export function estimate({ games }, value, error) {
  if (typeof value !== "number") return null;
  if (!games) return { value };
  return typeof error === "number" ? { value, error, games } : null;
}

/** @param {Figures} figures */
export const minutesOf = (figures) => estimate(figures, figures.minutes.mean, figures.minutes.std_error);

/** In percent. @param {Figures} figures @param {number} seat */
export const winsOf = (figures, seat) =>
  estimate(figures, 100 * figures.win[seat], 100 * (figures.win_std_error?.[seat] ?? 0));

/** In percent, for what a game has or has not, such as a draw. @param {Figures} figures @param {number} share */
export const shareOf = (figures, share) =>
  estimate(figures, 100 * share, 100 * Math.sqrt((share * (1 - share)) / (figures.games ?? 1)));

/** @param {Estimate} one @param {Estimate} other @returns {Estimate} */
export function less(one, other) {
  const value = one.value - other.value;
  if (one.error === undefined && other.error === undefined) return { value };
  const games = Math.min(one.games ?? Infinity, other.games ?? Infinity);
  return { value, error: Math.hypot(one.error ?? 0, other.error ?? 0), games };
}

/**
 * Whether chance could well be all that sets it apart from 0. An error from few games is unsure itself.
 * @param {Estimate} estimate
 */
export const isNoise = ({ value, error, games = Infinity }) =>
  error !== undefined && (games < 30 || Math.abs(value) <= (games < 200 ? 6 : 3) * error);

/**
 * The margin is rounded up, so that only a figure without any error shows none.
 * @param {Estimate} estimate @param {number} digits @param {{unit?: string, isSigned?: boolean}} style
 */
export function written({ value, error }, digits, { unit = "", isSigned = false } = {}) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const figure = value.toLocaleString("en", { ...options, signDisplay: isSigned ? "exceptZero" : "auto" });
  const margin = Math.abs(Math.ceil((error ?? 0) * 10 ** digits - 1e-6)) / 10 ** digits;
  const plusOrMinus = error === undefined ? "" : ` ±\u00a0${margin.toLocaleString("en", options)}`;
  return figure.replace("-", "−") + unit + plusOrMinus;
}
