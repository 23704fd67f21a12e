// A game at the table, and what it asks of its players next.

import { sentence } from "../dom.js";
import { verdictsIn } from "./cards.js";
import { isOnACard } from "./controls.js";
import { computerOf, stepsOf } from "./games.js";
import { listOf, say } from "./words.js";

/** @import {Verdict} from "./cards.js" */
/** @import {Advice, Choice, Landing, Question, Replies, Standing, Told} from "./shapes.js" */
/**
 * @typedef {{roller?: string, verdicts: Verdict[]}} Step An extra move, which has no dice, has no `roller`.
 * @typedef {{kept: import("./games.js").KeptGame, standing: Standing, steps: Step[], question?: Question,
 *   choice?: Choice, landings?: Landing[], hint?: Advice[], fault?: string}} Game `steps` are the latest.
 */

/** @param {Told} told @returns {Step} */
export const stepOf = ({ events }) => ({
  roller: events[0]?.dice?.length ? events[0].player : undefined,
  verdicts: verdictsIn(events),
});

/** @param {Game} game */
const moverOf = ({ standing }) => standing.players[standing.next ?? -1]?.name;

/** What the next roll is sent at first. @param {Game} game @returns {Replies} */
export function firstReplies(game) {
  const strategy = computerOf(game.kept, moverOf(game));
  return strategy ? { strategy } : {};
}

/** Whether the game waits for a computer. @param {Game} game */
const isComputerDue = (game) =>
  !game.fault && !game.choice && Boolean(computerOf(game.kept, game.question?.player ?? moverOf(game)));

/** Whether an extra move is yet to be sent. @param {Game} game */
const isExtraDue = ({ standing, question, choice, fault }) =>
  Boolean(standing.extra_move) && !question && !choice && !fault;

/** People read a right answer at their own pace, so the next roll waits for them. @param {Game} game */
const isBeingRead = ({ kept, steps, question }) =>
  !question && Boolean(steps.at(-1)?.verdicts.length) && kept.seats.some(({ computer }) => !computer);

/** Whether the game goes on with nobody's help. @param {Game} game */
export const goesOnAlone = (game) => (isComputerDue(game) || isExtraDue(game)) && !isBeingRead(game);

/** @param {Standing} standing */
export function resultOf({ players }) {
  const winners = players.filter(({ rank }) => rank === 1).map(({ name }) => name);
  if (winners.length > 1) return say("share-the-win", { players: listOf(winners) });
  return winners.length ? say("wins", { player: winners[0] }) : say("draw");
}

/**
 * @param {Game} game @param {boolean} computersPlay Else people do so for them.
 * @param {{again: Record<string, () => void>, goOn(): void}} ways `again` is for a game that has stopped.
 * @returns {import("./controls.js").Situation}
 */
export function situationOf(game, computersPlay, { again, goOn }) {
  const { kept, standing, question, choice, landings, hint, fault } = game;
  const [player, isComputers] = [moverOf(game), computersPlay && isComputerDue(game)];
  if (fault) return { prompt: sentence(`this roll cannot be played: ${fault}`), ways: again };
  if (question) {
    const seen = kept.seen?.find(({ text, until }) => text === question.text && stepsOf(standing) <= until);
    const prompt = isOnACard(question)
      ? say("is-asked", { player: question.player })
      : `${question.player}: ${question.text}`;
    return { prompt: [prompt], game: standing.id, question, seen, isComputers };
  }
  if (choice) return { prompt: [`${choice.player}: ${choice.question}`], choice, landings, hint };
  if (!player) return { prompt: [resultOf(standing)], ways: again };
  const [isAlone, steps] = [computersPlay && goesOnAlone(game), standing.extra_move];
  const prompt = [steps ? say("moves-more", { player, steps }) : say(isAlone ? "is-playing" : "to-roll", { player })];
  return isAlone
    ? { prompt }
    : isComputers || steps
      ? { prompt, ways: { [say("go-on")]: goOn } }
      : { prompt, canRoll: true };
}
