// Taking rolls back. Their dice and cards will come again, so the record keeps the questions that were answered.

import * as api from "./api.js";
import { computerOf, keep, progressOf, stepsOf } from "./games.js";
import { firstReplies, stepOf } from "./situation.js";

/** @import {Verdict} from "./cards.js" */
/** @import {Game} from "./situation.js" */

/** The steps from the last roll that a person made; none if there is none. @param {Game} game */
function stepsToUndo({ kept, steps }) {
  const last = steps.findLastIndex(({ roller }) => roller !== undefined && !computerOf(kept, roller));
  return last < 0 ? [] : steps.slice(last);
}

/** @param {Game} game */
export const canUndo = (game) => Boolean(game.question ?? game.choice ?? game.fault) || stepsToUndo(game).length > 0;

/** @param {Game} game */
export async function undo(game) {
  const waiting = game.question ?? game.choice;
  // An extra move that waits would only come again, so it is taken back with its roll.
  const isOwnRoll = (waiting || game.fault) && !firstReplies(game).strategy && !game.standing.extra_move;
  const undone = isOwnRoll ? [] : stepsToUndo(game);
  const rolls = undone.filter(({ roller }) => roller !== undefined).length;
  const standing = isOwnRoll ? game.standing : await api.undo(game.standing, rolls);
  const replies = game.kept.replies.slice(0, stepsOf(standing));
  const verdicts = [...undone, stepOf(waiting ?? { events: [], story: [] })].flatMap(({ verdicts }) => verdicts);
  const seen = [
    ...verdicts.map((verdict) => ({ ...verdict, until: stepsOf(game.standing) })),
    ...(game.kept.seen ?? []),
  ];
  keep({ ...game.kept, ...progressOf(standing), replies, seen, waits: false, isOver: false });
}

/** What is left of the undone questions. Cards may share a text, so each verdict settles the first. @param {Game} game @param {Verdict[]} verdicts */
export function stillSeen({ kept, standing }, verdicts) {
  const seen = (kept.seen ?? []).filter(({ until }) => stepsOf(standing) <= until);
  for (const { text } of verdicts) {
    const index = seen.findIndex((one) => one.text === text);
    if (index >= 0) seen.splice(index, 1);
  }
  return seen;
}
