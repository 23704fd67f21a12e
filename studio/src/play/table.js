// What a game looks like beside the board: the dice, the players and the transcript.

import { find, html, show, svg } from "../dom.js";
import { showCards } from "./cards.js";
import { say } from "./words.js";

/** @import {GameEvent, Player, Standing, Told} from "./shapes.js" */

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

/** @param {HTMLElement} place @param {GameEvent[]} events @param {boolean} isNew Else dice that lie there do not tumble again. */
export function showThrow(place, events, isNew) {
  const isDrawn = events.some(({ purpose }) => purpose === "dice");
  const faces = isDrawn || !["move", "cancel"].includes(events[0]?.event) ? [] : (events[0].dice ?? []);
  if (isNew || place.dataset.faces !== String(faces)) place.replaceChildren(...faces.map(die));
  place.dataset.faces = String(faces);
}

/** The board shows where several pieces are. @param {Player} player @param {number} home */
function standing({ position, pieces = [position], rank, out, skip, held_until, counters = {} }, home) {
  if (out) return say("out");
  if (rank) return rank === 1 ? say("winner") : say("rank", { rank });
  const place = pieces[0] ? say("on", { cell: pieces[0] }) : say("at-start");
  const parts = Object.entries(counters).map(([name, value]) => `${name.replaceAll("_", " ")}: ${value}`);
  if (skip) parts.push(say("skips", { turns: skip }));
  if (held_until) parts.push(say("held", { until: held_until }));
  return [pieces.length > 1 ? say("home", { home, all: pieces.length }) : place, ...parts].join(" · ");
}

/** What belongs to no player. @param {Partial<Standing>} game */
export function showCommonGround({ round, last_round: last = 0, cards_left = {}, deck_titles = {} }) {
  const titleOf = (/** @type {string} */ deck) => (Object.hasOwn(deck_titles, deck) ? deck_titles[deck] : deck);
  const decks = Object.entries(cards_left).map(([deck, left]) => say("cards-left", { deck: titleOf(deck), left }));
  show("common", [...(round ? [say("round", { round, last })] : []), ...decks].join(" · "));
}

/** @param {Pick<Standing, "players" | "next" | "pieces_home">} game @param {import("../board.js").Board} board */
export function showPlayers({ players, next, pieces_home = [] }, board) {
  const rows = players.map((player, seat) => {
    const [token, words] = [board.token(seat, players.length), standing(player, pieces_home[seat] ?? 0)];
    const about = [html("bdi", {}, player.name), html("span", { class: "standing" }, words)];
    const row = html(
      "li",
      { "aria-current": String(seat === next), title: `${player.name}: ${words}` },
      token,
      ...about,
    );
    const colour = token.style.getPropertyValue("--seat");
    row.style.setProperty("--seat", colour);
    if (seat === next) find("play", HTMLElement).style.setProperty("--mover", colour);
    return row;
  });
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
 * @param {boolean} isNew @param {import("../board.js").Board} board @param {string} game Its id.
 */
export function showLatest(roll, isNew, board, game = "") {
  showThrow(find("dice", HTMLElement), roll?.events ?? [], isNew);
  showCards(roll?.events ?? [], game, board);
  show("latest", ...linesOf(roll?.story ?? []));
  find("latest", HTMLElement).scrollTo(0, 0);
}
