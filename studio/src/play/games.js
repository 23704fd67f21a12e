// The games that this browser has played. Each has a record of its own, so that no tab writes over another's.

import { edit } from "../api.js";
import { isRefusal } from "../connection.js";
import { keysFrom, recall, recallHere, remember, rememberHere } from "../storage.js";
import * as api from "./api.js";

/** @import {RuleFile} from "../shapes.js" */
/**
 * @typedef {{name: string, computer: string}} Seat `computer` names a strategy, or is empty for a person.
 * @typedef {{key: string, work: string, id: string, seed: string, seats: Seat[],
 *   replies: import("./shapes.js").Replies[], rolls: number, waits: boolean, isOver: boolean, time: number,
 *   extra_moves?: number, seen?: (import("./cards.js").Verdict & {until: number})[]}} KeptGame
 *   `replies` are what each step was sent, with which the game can be played again on a server that has lost it.
 *   `seen` are the questions of the steps that were undone, up to the step `until`.
 * @typedef {{file: RuleFile, others?: string, alone?: string}} KeptRules What a game began with. They may hold pictures,
 *   so they are not written again at each roll. `others` is the version of the files that they name, and `alone` a text
 *   with those written into it.
 * @typedef {{work: {id: string, name: string, text: string}} & Pick<import("../keep/files.js").Files,
 *   "current" | "others" | "needsOtherFiles" | "titleOf" | "idOf" | "open">} Texts What Play needs of the games on offer.
 */

/** Of each text. A game that is under way is kept until somebody deletes it. */
const MOST_FINISHED = 5;

/** Each roll and each extra move is a request of its own. @param {{rolls: number, extra_moves?: number}} game */
export const stepsOf = ({ rolls, extra_moves = 0 }) => rolls + extra_moves;

/** How far a game has come, for its record. @param {import("./shapes.js").Standing} standing */
export const progressOf = ({ rolls, extra_moves }) => ({ rolls, extra_moves });

/** The latest first. @returns {KeptGame[]} */
export const allGames = () =>
  keysFrom("table:")
    .map(recall)
    .sort((a, b) => b.time - a.time);

/** @param {string} work */
const gamesOf = (work) => allGames().filter((game) => game.work === work);

/** @param {KeptGame} game @returns {KeptRules} */
const rulesOf = ({ key }) => recall(`rules:${key}`) ?? { file: { name: "", rules: "" } };

/** Whether it began with the open text, and its other files as they are now. @param {KeptGame} game @param {Texts} files */
export function isOfTheText(game, { work, others }) {
  const began = rulesOf(game);
  return began.file.rules === work.text && (began.others ?? others) === others;
}

/** @param {string} work @param {string} id @param {KeptRules} rules @param {Partial<KeptGame>} rest */
function record(work, id, rules, rest) {
  const key = `table:${id}`;
  remember(`rules:${key}`, rules);
  return keep({
    key,
    work,
    id,
    seed: "",
    seats: [],
    replies: [],
    rolls: 0,
    waits: false,
    isOver: false,
    time: 0,
    ...rest,
  });
}

/** The game that this tab plays, as any tab last left it. @param {{id: string, name: string}} work @returns {KeptGame | null} */
export function currentGame({ id, name }) {
  const game = recall(recallHere(`playing:${id}`) ?? "") ?? gamesOf(id)[0];
  if (game) return game;
  // Kept by an earlier studio, under the name of the file.
  const old = recall(`game:${name}`);
  if (typeof old?.id !== "string") return null;
  remember(`game:${name}`, null);
  const replies = Object.assign([], old.answers && { [old.rolls]: { answers: old.answers, choices: old.choices } });
  return record(
    id,
    old.id,
    { file: { name, rules: old.rules } },
    { replies, rolls: old.rolls, waits: Boolean(old.answers) },
  );
}

/** Takes up a game that only the server knows. @param {import("./shapes.js").Listed} game @param {(file: RuleFile) => string} workOf */
export async function adopt({ id, players, computers, rolls }, workOf) {
  const [file, standing] = await Promise.all([api.rulesOf(id), api.game(id)]);
  const seats = players.map((_, seat) => ({ name: standing.players[seat].name, computer: computers[seat] ?? "" }));
  return record(workOf(file), id, { file }, { seats, rolls });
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
  for (const key of [game.key, `rules:${game.key}`]) remember(key, null);
  api.deleteGame(game.id);
}

/** @param {KeptGame} game */
export const isUnused = (game) => game.rolls === 0 && !game.waits;

/** @param {Seat[]} seats */
const seating = (seats) => ({
  players: seats.map(({ name }) => name),
  computers: seats.map(({ computer }) => computer || null),
});

/** @param {Texts} files @param {Seat[]} seats */
export async function beginGame({ work, current: file, others, needsOtherFiles }, seats) {
  const { id, seed, players } = await api.createGame(file, seating(seats));
  const alone = needsOtherFiles ? (await edit(file, { act: "stand_alone" }).catch(() => file)).rules : undefined;
  const earlier = gamesOf(work.id);
  for (const game of [...earlier.filter(isUnused), ...earlier.filter(({ isOver }) => isOver).slice(MOST_FINISHED)])
    forget(game);
  const seated = players.map(({ name }, seat) => ({ ...seats[seat], name }));
  turnTo(record(work.id, id, { file, others: needsOtherFiles ? others : undefined, alone }, { seed, seats: seated }));
}

/** @param {KeptGame} game */
export const canBeRebuilt = (game) =>
  Boolean(game.seed) && game.replies.slice(0, stepsOf(game)).filter(Boolean).length === stepsOf(game);

/** The same seed and replies give the same game. @param {KeptGame} game */
export async function rebuild(game) {
  const { file, alone = file.rules } = rulesOf(game);
  let standing = await api.createGame({ ...file, rules: alone }, { ...seating(game.seats), seed: game.seed });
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
