// The winner's banner, and confetti for those who do not mind motion.

import { find, html, isCalm, show } from "../dom.js";
import { sound } from "./sounds.js";

const FLAKES = 70;
const COLOURS = ["red", "orange", "yellow", "green", "blue", "purple", "pink"];

/** @param {(Node | string)[]} words None take it down. */
export const showBanner = (words) => show("banner", ...words);

export function celebrate() {
  sound("win");
  const flake = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const element = html("i", { "data-colour": COLOURS[index % COLOURS.length] });
    for (const name of ["across", "late", "drift"]) element.style.setProperty(`--${name}`, String(Math.random()));
    element.addEventListener("animationend", () => element.remove());
    return element;
  };
  if (!isCalm()) find("confetti", HTMLElement).replaceChildren(...Array.from({ length: FLAKES }, flake));
}
