// How likely each length of game is, as a curve.

import { svg } from "../dom.js";

const [WIDTH, HEIGHT] = [320, 128];
const [LEFT, RIGHT, TOP, BOTTOM] = [8, WIDTH - 12, 6, HEIGHT - 32];
const MOST_POINTS = 120;
/** The share of the games that end which the chart has room for. */
const SHOWN = 0.99;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number[]} chances */
function reach(chances) {
  let left = SHOWN * sum(chances);
  return chances.findIndex((chance) => (left -= chance) <= 0) + 1;
}

/** A round step that cuts the axis into about five. @param {number} longest */
function tickStep(longest) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(longest / 6)));
  return ([1, 2, 5].find((factor) => factor * power * 6 >= longest) ?? 10) * power;
}

/**
 * @param {{kind: "now" | "other", chances: number[], games?: number}[]} curves The chance of 0, 1, 2, … turns, and
 *   how many games it is from if it is simulated.
 * @param {number} players Bins hold whole rounds, since seats that differ make a curve of single turns jagged.
 */
export function chart(curves, players) {
  const longest = Math.max(4, ...curves.map(({ chances }) => reach(chances)));
  const bin = players * Math.ceil(longest / players / MOST_POINTS);
  const bins = Math.ceil(longest / bin);
  const heights = curves.map(({ chances }) =>
    Array.from({ length: bins }, (_, at) => sum(chances.slice(1 + at * bin, 1 + (at + 1) * bin))),
  );
  const tallest = Math.max(...heights.flat()) || 1;
  const x = (/** @type {number} */ turns) => (LEFT + ((RIGHT - LEFT) * turns) / (bins * bin)).toFixed(1);
  const y = (/** @type {number} */ height) => (BOTTOM - ((BOTTOM - TOP) * height) / tallest).toFixed(1);

  /** @type {(height: number, at: number) => string} */
  const point = (height, at) => `${x(at * bin + (bin + 1) / 2)} ${y(Math.min(tallest, Math.max(0, height)))}`;
  const paths = curves.flatMap(({ kind, games }, index) => {
    const line = svg("path", { class: kind, d: `M${LEFT} ${BOTTOM}L${heights[index].map(point).join("L")}V${BOTTOM}` });
    if (!games) return [line];
    const side = (/** @type {number} */ sign) =>
      heights[index].map((height, at) => point(height + sign * Math.sqrt((height * Math.abs(1 - height)) / games), at));
    return [svg("path", { class: "margin", d: `M${[...side(1), ...side(-1).reverse()].join("L")}z` }), line];
  });
  const step = tickStep(longest);
  const ticks = Array.from({ length: Math.floor((bins * bin) / step) + 1 }, (_, index) => index * step);
  const caption = "Turns in a game, all players together";
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "How likely each length of game is" },
    ...paths,
    svg("path", {
      class: "axis",
      d: `M${LEFT} ${BOTTOM}H${RIGHT}${ticks.map((at) => `M${x(at)} ${BOTTOM}v4`).join("")}`,
    }),
    ...ticks.map((at) => svg("text", { x: x(at), y: BOTTOM + 15 }, String(at))),
    svg("text", { x: WIDTH / 2, y: HEIGHT - 3 }, caption),
  );
}
