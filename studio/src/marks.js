// What a choice offers, on the board: a ring round each piece that may move, and its way to where it would land.

import { svg } from "./dom.js";

/** @import {Landing} from "./play/shapes.js" */
/** @import {Point} from "./shapes.js" */
/** @typedef {{choice: number, letter: string, piece?: {player: string, cell: number}, landing?: Landing}} Mark */

/** @param {Point} at @param {number} radius @param {string} letter */
const badge = ([x, y], radius, letter) => [
  svg("circle", { cx: x, cy: y, r: radius }),
  svg("text", { x, y, "font-size": radius * 1.3 }, letter),
];

export class Marks {
  /** For under the pieces, and for over them. */
  under = svg("g", { class: "marks" });
  over = svg("g", { class: "marks" });

  /**
   * @param {Mark[]} marks @param {import("./squares.js").Squares} squares @param {(player: string) => number} sideOf
   * @param {(choice: number, event: MouseEvent) => void} pick
   */
  draw(marks, squares, sideOf, pick) {
    const { size, sides } = squares;
    /** @type {(player: string, cell: number) => Point} */
    const centre = (player, cell) => squares.centre({ side: sideOf(player), cell }) ?? [-size, -size];
    const ends = marks.map(({ landing }) => landing && String(centre(landing.player, landing.to)));
    const taken = [...ends, ...marks.map(({ piece }) => piece && String(centre(piece.player, piece.cell)))];
    this.under.replaceChildren();
    this.over.replaceChildren();
    for (const [index, { choice, letter, piece, landing }] of (size ? marks : []).entries()) {
      const [under, over] = [this.under, this.over].map((layer) =>
        layer.appendChild(svg("g", { "data-option": choice })),
      );
      if (piece) {
        const [x, y] = centre(piece.player, piece.cell);
        const { width = size * 1.12, height = width } = (piece.cell === 0 && sides[sideOf(piece.player)].yard) || {};
        const ring = { x: x - width / 2, y: y - height / 2, width, height, rx: size * 0.56 };
        under.append(svg("rect", { class: width > 2 * size ? "pick wide" : "pick", "data-cell": piece.cell, ...ring }));
        over.append(
          svg(
            "g",
            { class: "letter" },
            ...badge(
              width > 2 * size ? [x, y] : [x + width * 0.4, y - height * 0.4],
              size * (width > 2 * size ? 0.5 : 0.28),
              letter,
            ),
          ),
        );
      }
      if (landing) {
        const points = [landing.from, ...landing.path].map((cell) => centre(landing.player, cell)).join(" ");
        under.prepend(svg("polyline", { class: "way", points }));
        // Options that end on one square share it, also with a piece that is on offer there.
        const sharing = taken.filter((square) => square === ends[index]).length;
        const place = ends.slice(0, index).filter((square) => square === ends[index]).length;
        const [x, y] = centre(landing.player, landing.to);
        const at = /** @type {Point} */ (
          sharing > 1 ? [x + size * ((place + 0.5) / sharing - 0.55), y + size * 0.28] : [x, y]
        );
        const ghost = badge(at, size * (sharing > 1 ? 0.22 : 0.4), letter);
        over.append(svg("g", { class: "landing", "data-cell": landing.to }, ...ghost));
      }
      for (const part of [under, over]) {
        part.addEventListener("click", (event) => pick(choice, event));
        part.addEventListener("pointerenter", () => this.stress(choice));
        part.addEventListener("pointerleave", () => this.stress());
      }
    }
  }

  /** Dims the marks of the other options. @param {number} [choice] */
  stress(choice) {
    for (const part of [...this.under.children, ...this.over.children])
      part.classList.toggle("dimmed", choice !== undefined && part.getAttribute("data-option") !== String(choice));
  }
}
