// Cards at the table: those of the latest roll, with the verdict on each question, and the one that is being asked.

import { html, show } from "../dom.js";
import * as api from "./api.js";
import { say } from "./words.js";

/** @import {GameEvent, Look} from "./shapes.js" */
/** @typedef {{text: string, right: string, isRight: boolean}} Verdict On a question whose right answer has been shown. */

/** Of one roll. */
const MOST_CARDS = 2;

/** Those of the game that was shown last, so that each is fetched once. */
let fetched = { game: "", uris: /** @type {Map<number, Promise<string>>} */ (new Map()) };

/** A picture is only ever the source of an <img>, where an SVG can run and fetch nothing. @param {string} game @param {number} picture */
function image(game, picture) {
  if (fetched.game !== game) fetched = { game, uris: new Map() };
  const [{ uris }, element] = [fetched, html("img", { class: "picture", alt: say("picture") })];
  const uri = uris.get(picture) ?? api.picture(game, picture);
  uris.set(picture, uri);
  // The alternative text stands in for one that does not come.
  uri.then((source) => element.setAttribute("src", source)).catch(() => uris.delete(picture));
  return element;
}

/** @param {number} index */
export const letterOf = (index) => String.fromCharCode("A".charCodeAt(0) + index);

/** @param {Look} look @param {string} game Its id. @param {string} text @param {Node[]} rest */
export function cardFace({ colour, emoji, picture }, game, text, ...rest) {
  const pictures =
    picture !== undefined ? [image(game, picture)] : emoji ? [html("span", { class: "picture" }, emoji)] : [];
  const words = html("div", { class: "words" }, html("p", { class: "text", dir: "auto" }, text), ...rest);
  return html("div", { class: "face", ...(colour && { "data-colour": colour }) }, ...pictures, words);
}

/** @param {GameEvent[]} events @returns {Verdict[]} */
export const verdictsIn = (events) =>
  events.flatMap(({ question: text = "", right_answer: right, answer: isRight = false }) =>
    right === undefined ? [] : [{ text, right, isRight }],
  );

/** @param {Verdict} verdict */
export const verdictLine = ({ right, isRight }) =>
  html(
    "p",
    { class: `verdict ${isRight ? "right" : "wrong"}`, dir: "auto" },
    say(isRight ? "was-right" : "was-wrong", { right }),
  );

/** @param {GameEvent[]} events Of one roll. @param {string} game @param {import("../board.js").Board} board */
export function showCards(events, game, board) {
  const drawn = (/** @type {GameEvent} */ card) => {
    const swatches = board.swatches(card);
    const face = cardFace({ colour: swatches.at(-1)?.dataset.token, ...card }, game, card.card ?? "");
    face.prepend(...swatches);
    return face;
  };
  const cards = events.flatMap((event, index) => {
    if (event.event === "card" && event.purpose !== "question") return [() => drawn(event)];
    const look = events[index - 1]?.purpose === "question" ? events[index - 1] : {};
    return verdictsIn([event]).map((verdict) => () => cardFace(look, game, verdict.text, verdictLine(verdict)));
  });
  show("cards", ...cards.slice(-MOST_CARDS).map((face) => face()));
}
