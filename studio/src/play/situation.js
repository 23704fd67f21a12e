// A game at the table, and what it asks of its players next.

import { html, listOf, sentence } from "../dom.js";
import { cardFace } from "./cards.js";
import { computerOf } from "./games.js";

/** @import {Advice, Choice, Question, Replies, Standing, Told} from "./shapes.js" */
/**
 * @typedef {{kept: import("./games.js").KeptGame, standing: Standing, movers: (string | undefined)[], question?: Question,
 *   choice?: Choice, hint?: Advice[], fault?: string}} Game `movers` are those of the latest rolls.
 */

/** @param {Game} game */
const moverOf = ({ standing }) => standing.players[standing.next ?? -1]?.name;

/** What the next roll is sent at first. @param {Game} game @returns {Replies} */
export function firstReplies(game) {
  const strategy = computerOf(game.kept, moverOf(game));
  return strategy ? { strategy } : {};
}

/** Whether the game waits for a computer. @param {Game} game */
export const isComputerDue = (game) =>
  !game.fault && !game.choice && Boolean(computerOf(game.kept, game.question?.player ?? moverOf(game)));

/** Whether an extra move is yet to be sent. @param {Game} game */
export const isExtraDue = ({ standing, question, choice, fault }) =>
  Boolean(standing.extra_move) && !question && !choice && !fault;

/** Who made each roll. An extra move, which has no dice, is none. @param {Told[]} steps */
export const moversOf = (steps) => steps.flatMap(({ events: [first] }) => (first?.dice?.length ? [first.player] : []));

/** How many rolls go back to before the last that a person made; 0 if there is none. @param {Game} game */
export const rollsToUndo = ({ kept, movers }) => movers.toReversed().findIndex((name) => !computerOf(kept, name)) + 1;

/**
 * @param {Game} game @param {boolean} computersPlay Else people do so for them.
 * @param {Record<string, () => void>} ways What can be done once the game has stopped.
 * @returns {import("./controls.js").Situation}
 */
export function situationOf(game, computersPlay, ways) {
  const { standing, question, choice, hint, fault } = game;
  const [mover, isComputers] = [moverOf(game), computersPlay && isComputerDue(game)];
  if (fault) return { prompt: sentence(`this roll cannot be played: ${fault}`), ways };
  if (question) {
    const prompt = [cardFace(question, standing.id, html("span", {}, `${question.player}: ${question.text}`))];
    return { prompt, question, isComputers };
  }
  if (choice) return { prompt: [`${choice.player}: ${choice.question}`], choice, hint };
  if (isExtraDue(game)) return { prompt: [`${mover} moves ${standing.extra_move} more…`], canRoll: !computersPlay };
  if (mover) return { prompt: [`${mover} ${isComputers ? "is playing…" : "to roll"}`], canRoll: !isComputers };
  const winners = standing.players.filter(({ rank }) => rank === 1).map(({ name }) => name);
  const names = listOf(winners);
  return {
    prompt: [winners.length > 1 ? `${names} share the win!` : names ? `${names} wins!` : "The game is a draw"],
    ways,
  };
}
