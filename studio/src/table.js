// What a game looks like beside the board: the dice, the players and the transcript.

import { seatClass } from "./board.js";
import { count, find, html, svg } from "./dom.js";

/** @import {Player, Told} from "./api.js" */

/** For each face, its pips on a three by three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_LINES = 2000;

/** @param {number} face */
function die(face) {
  const pip = (/** @type {number} */ at) =>
    svg("circle", { cx: 11 + 9 * (at % 3), cy: 11 + 9 * Math.floor(at / 3), r: 3.3 });
  const marks = PIPS[face]?.map(pip) ?? [
    svg("text", { x: 20, y: 20, "font-size": face < 100 ? 20 : 11 }, String(face)),
  ];
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 40 40" },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    ...marks,
  );
}

/** @param {number[]} faces */
export function showDice(faces) {
  find("dice", HTMLElement).replaceChildren(...faces.map(die));
}

/** @param {Player} player */
function standing({ position, rank, out, skip, held_until, counters = {} }) {
  if (out) return "out";
  if (rank) return rank === 1 ? "winner" : `rank ${rank}`;
  const parts = Object.entries(counters).map(([name, value]) => `${name} ${value}`);
  if (skip) parts.push(`misses ${count(skip, "turn")}`);
  if (held_until) parts.push(`held until ${held_until}`);
  return [...parts, position ? `on ${position}` : "at the start"].join(" · ");
}

/** @param {Player[]} players @param {number | null} next */
export function showPlayers(players, next) {
  const rows = players.map((player, seat) =>
    html(
      "li",
      { "aria-current": String(seat === next) },
      html("span", { class: `dot ${seatClass(seat)}` }),
      html("bdi", {}, player.name),
      html("span", { class: "standing" }, standing(player)),
    ),
  );
  find("players", HTMLElement).replaceChildren(...rows);
}

/** @param {Told["story"]} story */
export function tell(story) {
  const log = find("transcript", HTMLElement);
  log.append(...story.slice(-MOST_LINES).map(({ tone, text }) => html("p", { class: tone }, text)));
  for (let extra = log.childElementCount - MOST_LINES; extra > 0; extra--) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

export function clearTable() {
  find("transcript", HTMLElement).replaceChildren();
  showDice([]);
}
