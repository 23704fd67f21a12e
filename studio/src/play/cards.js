// How a card looks at the table: its colour and its picture.

import * as api from "./api.js";
import { html } from "../dom.js";

/** @import {Look} from "./shapes.js" */

/** Those of the game that was shown last, so that each is fetched once. */
let fetched = { game: "", uris: /** @type {Map<number, Promise<string>>} */ (new Map()) };

/** A picture is only ever the source of an <img>, where an SVG can run and fetch nothing. @param {string} game @param {number} picture */
function image(game, picture) {
  if (fetched.game !== game) fetched = { game, uris: new Map() };
  const [{ uris }, element] = [fetched, html("img", { class: "picture", alt: "The card’s picture" })];
  const uri = uris.get(picture) ?? api.picture(game, picture);
  uris.set(picture, uri);
  // The alternative text stands in for one that does not come.
  uri.then((source) => element.setAttribute("src", source)).catch(() => uris.delete(picture));
  return element;
}

/**
 * @param {Look} look @param {string | undefined} game The id of the game, without which only an emoji is shown.
 * @param {(Node | string)[]} words
 */
export function cardFace({ colour, emoji, picture }, game, ...words) {
  const face = html("div", { class: "face", ...(colour && { "data-colour": colour, title: colour }) }, ...words);
  if (emoji) face.prepend(html("span", { class: "picture" }, emoji));
  if (picture !== undefined && game) face.prepend(image(game, picture));
  return face;
}
