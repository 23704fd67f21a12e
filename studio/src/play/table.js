// What a game looks like beside the board: the dice, the players and the transcript.

import { count, find, html, show, svg } from "../dom.js";
import { cardFace } from "./cards.js";

/** @import {GameEvent, Player, Standing, Told} from "./shapes.js" */

/** For each face, its pips on a three by three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_LINES = 2000;
const MOST_CARDS = 2;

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

/**
 * The dice and cards of a roll.
 * @param {HTMLElement} place @param {GameEvent[]} events @param {boolean} isNew Else dice that lie there do not tumble again.
 * @param {string} [game] The id of the game that has the cards' pictures.
 */
export function showThrow(place, events, isNew, game) {
  const cards = events.filter(({ event, purpose }) => event === "card" && purpose !== "question").slice(-MOST_CARDS);
  const isDrawn = events.some(({ purpose }) => purpose === "dice");
  const faces = isDrawn || !["move", "cancel"].includes(events[0]?.event) ? [] : (events[0].dice ?? []);
  if (isNew || place.dataset.faces !== String(faces)) place.replaceChildren(...faces.map(die));
  place.dataset.faces = String(faces);
  for (const old of place.querySelectorAll(".drawn")) old.remove();
  for (const card of cards) {
    const face = cardFace(card, game, html("bdi", {}, card.card ?? ""));
    face.classList.add("drawn");
    place.append(face);
  }
}

/** @param {number[]} cells */
function whereabouts(cells) {
  const onBoard = cells.filter(Boolean);
  const waiting = cells.length - onBoard.length;
  if (!onBoard.length) return "at start";
  return `on ${onBoard.join(", ")}${waiting ? `; ${waiting} at start` : ""}`;
}

/** @param {Player} player */
function standing({ position, pieces = [position], rank, out, skip, held_until, counters = {} }) {
  if (out) return "out";
  if (rank) return rank === 1 ? "winner" : `rank ${rank}`;
  const parts = Object.entries(counters).map(([name, value]) => `${name} ${value}`);
  if (skip) parts.push(`misses ${count(skip, "turn")}`);
  if (held_until) parts.push(`held until ${held_until}`);
  return [whereabouts(pieces), ...parts].join(" · ");
}

/** What belongs to no player. @param {Partial<Standing>} game */
export function showCommonGround({ round, last_round, cards_left = {}, deck_titles = {} }) {
  const titleOf = (/** @type {string} */ deck) => (Object.hasOwn(deck_titles, deck) ? deck_titles[deck] : deck);
  const decks = Object.entries(cards_left).map(([deck, left]) => `${titleOf(deck)}: ${count(left, "card")} left`);
  const parts = [...(round ? [`Round ${round} of ${last_round}`] : []), ...decks];
  find("common", HTMLElement).textContent = parts.join(" · ");
}

/** @param {Player[]} players @param {number | null} next @param {import("../board.js").Board} board */
export function showPlayers(players, next, board) {
  const rows = players.map((player, seat) =>
    html(
      "li",
      { class: board.seatClass(seat, players.length), "aria-current": String(seat === next) },
      html("bdi", {}, player.name),
      html("span", { class: "standing" }, standing(player)),
    ),
  );
  show("players", ...rows);
}

/** @param {Told["story"]} story */
export const linesOf = (story) => story.slice(-MOST_LINES).map(({ tone, text }) => html("p", { class: tone }, text));

/** Adds to the transcript. @param {Told["story"]} story */
export function tell(story) {
  const log = find("transcript", HTMLElement);
  log.append(...linesOf(story));
  for (let extra = log.childElementCount - MOST_LINES; extra > 0; extra--) log.firstElementChild?.remove();
  log.parentElement?.scrollTo(0, 0);
}

/**
 * @param {Told | undefined} roll The last that was played, or as much as there is of one that waits.
 * @param {boolean} isNew @param {string | undefined} game Its id.
 */
export function showLatest(roll, isNew, game) {
  showThrow(find("dice", HTMLElement), roll?.events ?? [], isNew, game);
  show("latest", ...linesOf(roll?.story ?? []));
}
