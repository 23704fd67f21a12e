// The games that this browser has played. Each has a record of its own, so that no tab writes over another's.

import * as api from "./api.js";
import { isRefusal } from "../connection.js";
import { keysFrom, recall, recallHere, remember, rememberHere } from "../storage.js";

/**
 * @typedef {{name: string, computer: string}} Seat `computer` names a strategy, or is empty for a person.
 * @typedef {{key: string, work: string, id: string, file: import("../shapes.js").RuleFile, seed: string, seats: Seat[],
 *   replies: import("./shapes.js").Replies[], rolls: number, waits: boolean, isOver: boolean, time: number,
 *   extra_moves?: number, version?: 2}} KeptGame
 *   `replies` are what each step was sent, with which the game can be played again on a server that has lost it.
 */

/** Of each text. A game that is under way is kept until somebody deletes it. */
const MOST_FINISHED = 5;

/** Each roll and each extra move is a request of its own. @param {{rolls: number, extra_moves?: number}} game */
export const stepsOf = ({ rolls, extra_moves = 0 }) => rolls + extra_moves;

/** How far a game has come, for its record. @param {import("./shapes.js").Standing} standing */
export const progressOf = ({ rolls, extra_moves }) => ({ rolls, extra_moves });

/** Typed answers in version 1 keep the verdicts that they got then. @param {KeptGame} game @returns {KeptGame} */
function upgraded(game) {
  if (game.version) return game;
  const earlier = (/** @type {import("./shapes.js").Answer} */ answer) =>
    typeof answer === "object" && "typed" in answer ? { typed_earlier: answer.typed } : answer;
  const replies = game.replies.map((sent) => (sent?.answers ? { ...sent, answers: sent.answers.map(earlier) } : sent));
  return { ...game, replies, version: 2 };
}

/** The latest first. @param {string} work @returns {KeptGame[]} */
export function gamesOf(work) {
  const games = keysFrom("table:").map(recall);
  return games.filter((game) => game.work === work).map(upgraded).sort((a, b) => b.time - a.time);
}

/** The game that this tab plays, as any tab last left it. @param {{id: string, name: string}} work @returns {KeptGame | null} */
export function currentGame({ id, name }) {
  const game = recall(recallHere(`playing:${id}`) ?? "") ?? gamesOf(id)[0];
  if (game) return upgraded(game);
  // Kept by an earlier studio, under the name of the file.
  const old = recall(`game:${name}`);
  if (typeof old?.id !== "string") return null;
  remember(`game:${name}`, null);
  const replies = Object.assign([], old.answers && { [old.rolls]: { answers: old.answers, choices: old.choices } });
  const file = { name, rules: old.rules };
  const kept = upgraded({
    key: `table:${old.id}`,
    work: id,
    id: old.id,
    file,
    seed: "",
    seats: [],
    replies,
    rolls: old.rolls,
    waits: Boolean(old.answers),
    isOver: false,
    time: 0,
  });
  return keep(kept);
}

/** @param {KeptGame} game */
export function keep(game) {
  remember(game.key, Object.assign(game, { time: Date.now() }));
  return game;
}

/** @param {KeptGame} game */
export const turnTo = (game) => rememberHere(`playing:${game.work}`, game.key);

/** @param {KeptGame} game */
export function forget(game) {
  remember(game.key, null);
  api.deleteGame(game.id);
}

/** @param {KeptGame} game */
export const isUnused = (game) => game.rolls === 0 && !game.waits;

/** @param {string} work @param {import("../shapes.js").RuleFile} file @param {Seat[]} seats */
export async function beginGame(work, file, seats) {
  const { id, seed, players } = await api.createGame(file, { players: seats.map(({ name }) => name) });
  const earlier = gamesOf(work);
  for (const game of [...earlier.filter(isUnused), ...earlier.filter(({ isOver }) => isOver).slice(MOST_FINISHED)])
    forget(game);
  const seated = players.map(({ name }, seat) => ({ ...seats[seat], name }));
  turnTo(
    keep({
      key: `table:${id}`,
      work,
      id,
      file,
      seed,
      seats: seated,
      replies: [],
      rolls: 0,
      waits: false,
      isOver: false,
      time: 0,
      version: 2,
    }),
  );
}

/** @param {KeptGame} game */
export const canBeRebuilt = (game) =>
  Boolean(game.seed) && game.replies.slice(0, stepsOf(game)).filter(Boolean).length === stepsOf(game);

/** The same seed and replies give the same game. @param {KeptGame} game */
export async function rebuild(game) {
  let standing = await api.createGame(game.file, { players: game.seats.map(({ name }) => name), seed: game.seed });
  for (const [done, replies] of game.replies.slice(0, stepsOf(game)).entries()) {
    standing = await api.roll(standing, replies);
    if (stepsOf(standing) > done) continue;
    api.deleteGame(standing.id);
    throw new Error("this game cannot be set up again, because a file that its rules name has changed");
  }
  keep({ ...game, id: standing.id });
}

/** How the game stands; `null` if the server does not have it. The record is set right if an answer never came. @param {KeptGame} game */
export async function lookUp(game) {
  try {
    const standing = await api.game(game.id);
    const seats = game.seats.length ? game.seats : standing.players.map(({ name }) => ({ name, computer: "" }));
    const waits = game.waits && stepsOf(game) === stepsOf(standing);
    if (stepsOf(game) !== stepsOf(standing) || seats !== game.seats)
      keep(Object.assign(game, { seats, waits }, progressOf(standing)));
    return standing;
  } catch (error) {
    if (isRefusal(error, "no_such_game", "unreadable_game")) return null;
    throw error;
  }
}

/** The strategy that plays for this player; empty for a person. @param {KeptGame} game @param {string | undefined} name */
export const computerOf = ({ seats }, name) => seats.find((seat) => seat.name === name)?.computer ?? "";
