// Looks up where the server has drawn each side's cells. A board on which all have one route has one side.

/** @import {Drawing, Point, Side} from "./shapes.js" */
/** @typedef {{side: number, cell: number}} Spot A cell of one side. */

/** Of a square's side: how far from its middle a corner begins. */
const CORNER = 0.24;

export class Squares {
  /** @type {Side[]} */
  sides;
  /** The side of a square. */
  size;
  #seating;

  /** @param {Drawing | null} drawing */
  constructor(drawing = null) {
    this.sides = drawing?.sides ?? [{ centres: drawing?.centres ?? [] }];
    this.size = drawing?.cell_size ?? 0;
    this.#seating = drawing?.seating ?? [];
  }

  /** @param {number} seat @param {number} players */
  sideOf(seat, players) {
    return this.#seating[players - 1]?.[seat] ?? 0;
  }

  /** @param {Spot} spot @returns {Point | undefined} */
  centre({ side, cell }) {
    return this.sides[side]?.centres[cell];
  }

  /** Each side's cell at a point; first that of a side whose number is there, or whose colour it has. @param {Point} point */
  at([x, y]) {
    const found = this.sides.flatMap(({ centres, yard, corner, own }, side) => {
      const cell = centres.findLastIndex(([cx, cy], cell) => {
        const { width = this.size, height = this.size } = (cell === 0 && yard) || {};
        return Math.abs(cx - x) <= width / 2 && Math.abs(cy - y) <= height / 2;
      });
      if (cell < 0) return [];
      const isInCorner = corner?.every((way, axis) => way * ([x, y][axis] - centres[cell][axis]) > CORNER * this.size);
      return [{ side, cell, claim: isInCorner ? 2 : Number(own?.includes(cell) ?? false) }];
    });
    return found.sort((a, b) => b.claim - a.claim);
  }

  /** The nearest square in a direction, across any gap. @param {Spot} from @param {Point} way @param {(spot: Spot) => boolean} isAllowed */
  towards(from, [right, down], isAllowed) {
    const [x, y] = this.centre(from) ?? [0, 0];
    let [best, least] = [/** @type {Spot | undefined} */ (undefined), Infinity];
    for (const [side, { centres }] of this.sides.entries())
      for (const [cell, [cx, cy]] of centres.entries()) {
        const [along, across] = [(cx - x) * right + (cy - y) * down, Math.abs((cx - x) * down + (cy - y) * right)];
        const cost = along + 3 * across + Number(side !== from.side);
        if (along > 0 && cost <= least && isAllowed({ side, cell })) [best, least] = [{ side, cell }, cost];
      }
    return best;
  }
}
