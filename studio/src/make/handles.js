// The board as an editor: a cursor on one cell, and the ends of the jumps to drag, by pointer or by keyboard.

import { find, show, svg } from "../dom.js";
import { Squares } from "../squares.js";
import { onDrop } from "./pictures.js";

/** @import {Drawing, Jump, Point} from "../shapes.js" */
/** @import {Spot} from "../squares.js" */
/**
 * @typedef {{spots: Spot[], jump?: Jump, end?: "from" | "to"}} Hold What has been lifted; with no jump, a new one.
 *   `spots` are the cells on its square that it may be, the likeliest first.
 */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A drag must go this far, in squares and in pixels. Less is a slip of the hand, and counts as a click. */
const LEAST_DRAG = { squares: 0.5, pixels: 8 };

export class Handles {
  #frame = find("board", HTMLElement);
  #layer = /** @type {SVGSVGElement} */ (svg("svg", { class: "handles", "aria-hidden": "true" }));
  #marks = svg("g");
  #actions;
  #squares = new Squares();
  /** @type {Jump[]} */
  #jumps = [];
  /** @type {Map<EventTarget | null, Hold>} */
  #holds = new Map();
  /** @type {Hold | null} */
  #held = null;
  /** @type {Spot} */
  #cursor = { side: 0, cell: 1 };
  /** Where what is held would be dropped. @type {Spot | undefined} */
  #target;
  /** Where the pointer went down. @type {Point} */
  #pressed = [0, 0];

  /**
   * @param {{act: import("./make.js").Acting, select(cell: number): void, reveal(): void, open(): void,
   *   givePicture(cell: number, file: File): Promise<void>}} actions
   */
  constructor(actions) {
    this.#actions = actions;
    this.#frame.append(this.#layer);
    this.#frame.addEventListener("pointerdown", (event) => this.#press(event));
    this.#frame.addEventListener("pointermove", (event) => this.#held && event.buttons && this.#dragTo(event));
    this.#frame.addEventListener("pointerup", (event) => (this.#dragTo(event), this.#drop()));
    onDrop(this.#frame, ([file], event) => {
      const [{ cell = 0 } = {}] = this.#spotsAt(event);
      if (!cell) throw new Error("drop a picture on one of the numbered cells");
      return actions.givePicture(cell, file);
    });
    this.#frame.addEventListener("pointercancel", () => this.#lift(null));
    // A finger on an end drags it; anywhere else it scrolls the page.
    this.#layer.addEventListener("touchstart", (event) => this.#holds.has(event.target) && event.preventDefault());
    this.#frame.addEventListener("blur", () => this.#lift(null));
    this.#frame.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
  }

  /** @param {Drawing | null} drawing @param {Jump[]} jumps */
  update(drawing, jumps) {
    [this.#squares, this.#jumps] = [new Squares(drawing), drawing ? jumps : []];
    const { sides, size } = this.#squares;
    if (!sides[this.#cursor.side]) this.#cursor.side = 0;
    /** @type {Map<string, (Hold & {at: Point})[]>} */
    const bySquare = new Map();
    for (const [side, { centres }] of sides.entries())
      for (const jump of this.#jumps)
        for (const end of /** @type {const} */ (["from", "to"])) {
          const [at, spot] = [centres[jump[end]], { side, cell: jump[end] }];
          const company = bySquare.get(String(at)) ?? [];
          const same = company.find((other) => other.jump === jump && other.end === end);
          if (same) same.spots.push(spot);
          else bySquare.set(String(at), [...company, { jump, end, at, spots: [spot] }]);
        }
    this.#holds.clear();
    const occupied = new Set(drawing?.occupied.map(String));
    const handles = [...bySquare.values()].flat().map((hold) => {
      const company = bySquare.get(String(hold.at)) ?? [];
      const [angle, spread] = [
        (2 * Math.PI * company.indexOf(hold)) / company.length,
        company.length > 1 ? size * 0.25 : 0,
      ];
      const [cx, cy] = [hold.at[0] - spread * Math.cos(angle), hold.at[1] - spread * Math.sin(angle)];
      // A dot would cover what the square says, so there it shows only under the pointer, and a frame stands for it.
      const [x, y, side] = [hold.at[0] - size * 0.48, hold.at[1] - size * 0.48, size * 0.96];
      const frame = occupied.has(String(hold.at))
        ? [svg("rect", { class: "frame", x, y, width: side, height: side, rx: 12 })]
        : [];
      const handle = svg(
        "g",
        { class: "handle", "data-jump": hold.jump?.from ?? "", "data-end": hold.end ?? "" },
        ...frame,
        svg("circle", { class: "reach", cx, cy, r: size * (spread ? 0.25 : 0.46) }),
        svg("circle", { class: "grip", cx, cy, r: size * 0.09 }),
      );
      for (const part of handle.children) this.#holds.set(part, hold);
      return handle;
    });
    this.#layer.setAttribute("viewBox", `0 0 ${drawing?.width ?? 1} ${drawing?.height ?? 1}`);
    this.#layer.replaceChildren(this.#marks, ...handles);
    this.#mark();
  }

  /** @param {number} cell */
  point(cell) {
    this.#cursor = { ...this.#cursor, cell };
    this.#mark();
  }

  /** Unless the point is one side's own, the cursor keeps to its side. @param {MouseEvent} event @returns {Spot[]} */
  #spotsAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#layer.getScreenCTM()?.inverse());
    const isCursors = (/** @type {Spot} */ { side }) => Number(side === this.#cursor.side);
    return this.#squares.at([x, y]).sort((a, b) => b.claim - a.claim || isCursors(b) - isCursors(a));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const spots = this.#spotsAt(event);
    if (event.button !== 0 || !spots.length) return;
    this.#frame.focus({ preventScroll: true });
    this.#frame.setPointerCapture(event.pointerId);
    this.#pressed = [event.clientX, event.clientY];
    this.#lift(this.#holds.get(event.target) ?? { spots });
  }

  /** @param {PointerEvent} event */
  #dragTo(event) {
    const pixels = Math.hypot(event.clientX - this.#pressed[0], event.clientY - this.#pressed[1]);
    const square = this.#squares.size * (this.#layer.getScreenCTM()?.a ?? 1);
    const isSlip = pixels < Math.max(LEAST_DRAG.pixels, LEAST_DRAG.squares * square);
    this.#aim(isSlip ? (this.#held?.spots ?? []) : this.#spotsAt(event));
  }

  /** Returns whether the key means something here. @param {KeyboardEvent} event */
  #key({ key, ctrlKey, metaKey, altKey }) {
    const spot = (this.#held && this.#target) ?? this.#cursor;
    const { side, cell } = spot;
    if (ctrlKey || metaKey || altKey || !this.#squares.centre(spot)) return false;
    const begins = this.#jumps.find(({ from }) => from === cell);
    const ends = this.#jumps.find(({ to }) => to === cell);
    if (key in ARROWS) {
      const next = this.#squares.towards(spot, ARROWS[key], (to) => (this.#held ? to.side === side : to.cell > 0));
      if (next && this.#held) this.#aim([next]);
      else if (next) this.#select(next);
      if (next) show("did", this.#held ? `Space drops it on ${next.cell}; Escape puts it back.` : this.#name(next));
    } else if (this.#held && [" ", "Enter"].includes(key)) this.#drop();
    else if (key === " ") {
      this.#lift({ spots: [spot], jump: begins ?? ends, end: begins ? "from" : "to" });
      show(
        "did",
        `Holding ${(begins ?? ends) ? `an end of the ${(begins ?? ends)?.kind}` : "a new snake or ladder"}. The arrows move it.`,
      );
    } else if (key === "Escape") this.#lift(null);
    else if (key === "Enter") this.#actions.open();
    else if (["Delete", "Backspace"].includes(key))
      this.#actions.act({ act: "remove_jump", from: (begins ?? ends)?.from ?? cell });
    else return false;
    return true;
  }

  /** @param {Spot} spot */
  #name({ side, cell }) {
    const { colour } = this.#squares.sides[side];
    return colour ? `Cell ${cell}, as ${colour} counts. A change holds for each side’s own ${cell}.` : `Cell ${cell}`;
  }

  /** @param {Spot} spot */
  #select({ side, cell }) {
    this.#cursor = { side, cell };
    this.#actions.select(cell);
  }

  /** @param {Hold | null} hold */
  #lift(hold) {
    this.#held = hold;
    this.#aim(hold?.spots ?? []);
  }

  /** Both ends of a jump are cells of one side. @param {Spot[]} spots */
  #aim(spots) {
    [this.#target] = (this.#held?.spots ?? []).flatMap((held) => spots.filter(({ side }) => side === held.side));
    this.#mark();
  }

  /** The cell that was lifted, on the side of the target. */
  get #origin() {
    return this.#held?.spots.find(({ side }) => side === this.#target?.side);
  }

  async #drop() {
    const [held, origin, target] = [this.#held, this.#origin, this.#target];
    this.#lift(null);
    if (!held || !origin || !target) return;
    const { jump, end } = held;
    this.#actions.reveal();
    if (target.cell === origin.cell) {
      if (target.cell > 0) this.#select(target);
      if (target.cell > 0 && this.#squares.sides.length > 1) show("did", this.#name(target));
      return;
    }
    const from = !jump ? origin.cell : end === "from" ? target.cell : jump.from;
    const to = jump && end === "from" ? jump.to : target.cell;
    const cursor = this.#cursor.cell;
    const isDone = await this.#actions.act({ act: "jump", was: jump?.from, from, to });
    if (isDone && cursor === this.#cursor.cell) this.#select({ side: target.side, cell: from });
  }

  #mark() {
    const { sides, size } = this.#squares;
    /** @type {(kind: string, spot: Spot) => SVGElement[]} */
    const box = (kind, spot) => {
      const [x, y] = this.#squares.centre(spot)?.map((middle) => middle - size / 2) ?? [];
      return x === undefined ? [] : [svg("rect", { class: kind, x, y, width: size, height: size, rx: 8 })];
    };
    const twins = sides.flatMap((_, side) =>
      side === this.#cursor.side ? [] : box("twin", { ...this.#cursor, side }),
    );
    this.#marks.replaceChildren(...twins, ...box("cursor", this.#cursor));
    const [{ jump, end } = {}, origin, target] = [this.#held ?? undefined, this.#origin, this.#target];
    if (!origin || !target || origin.cell === target.cell) return;
    const anchor = jump ? { ...origin, cell: jump[end === "from" ? "to" : "from"] } : origin;
    const [start, finish] = [anchor, target].map((spot) => this.#squares.centre(spot));
    if (!start || !finish) return;
    const ghost = svg("line", { class: "ghost", x1: start[0], y1: start[1], x2: finish[0], y2: finish[1] });
    this.#marks.append(...box("target", target), ghost);
  }
}
