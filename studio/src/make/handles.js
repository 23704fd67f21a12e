// The board as an editor: a cursor on one cell, and the ends of the jumps to drag, by pointer or by keyboard.

import { find, show, svg } from "../dom.js";

/** @import {Act, Drawing, Jump} from "../shapes.js" */
/** @typedef {{cell: number, jump?: Jump, end?: "from" | "to"}} Hold What has been lifted; with no jump, a new one. */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Handles {
  #frame = find("board", HTMLElement);
  #layer = /** @type {SVGSVGElement} */ (svg("svg", { class: "handles", "aria-hidden": "true" }));
  #marks = svg("g");
  #actions;
  /** @type {Drawing | null} */
  #drawing = null;
  /** @type {Jump[]} */
  #jumps = [];
  /** @type {Map<EventTarget | null, Hold>} */
  #holds = new Map();
  /** @type {Hold | null} */
  #held = null;
  #cursor = 1;
  /** Where what is held would be dropped. */
  #target = 1;

  /** @param {{act(act: Act): Promise<boolean>, select(cell: number): void, reveal(): void, open(): void}} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#frame.append(this.#layer);
    this.#frame.addEventListener("pointerdown", (event) => this.#press(event));
    this.#frame.addEventListener(
      "pointermove",
      (event) => this.#held && event.buttons && this.#aim(this.#cellAt(event)),
    );
    this.#frame.addEventListener("pointerup", (event) => this.#drop(this.#cellAt(event)));
    this.#frame.addEventListener("pointercancel", () => this.#lift(null));
    // A finger on an end drags it; anywhere else it scrolls the page.
    this.#layer.addEventListener("touchstart", (event) => this.#holds.has(event.target) && event.preventDefault());
    this.#frame.addEventListener("blur", () => this.#lift(null));
    this.#frame.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
  }

  /** @param {Drawing | null} drawing @param {Jump[]} jumps */
  update(drawing, jumps) {
    [this.#drawing, this.#jumps] = [drawing, drawing ? jumps : []];
    const { centres = [], cell_size: size = 0, width = 1, height = 1 } = drawing ?? {};
    /** @type {Hold[]} */
    const ends = this.#jumps.flatMap((jump) => [
      { jump, end: "from", cell: jump.from },
      { jump, end: "to", cell: jump.to },
    ]);
    /** @type {Map<number, Hold[]>} */
    const byCell = new Map();
    for (const end of ends) byCell.set(end.cell, [...(byCell.get(end.cell) ?? []), end]);
    this.#holds.clear();
    const handles = ends.map((hold) => {
      const company = byCell.get(hold.cell) ?? [];
      const [angle, spread] = [
        (2 * Math.PI * company.indexOf(hold)) / company.length,
        company.length > 1 ? size * 0.25 : 0,
      ];
      const [cx, cy] = [
        centres[hold.cell][0] - spread * Math.cos(angle),
        centres[hold.cell][1] - spread * Math.sin(angle),
      ];
      const handle = svg(
        "g",
        { class: "handle", "data-jump": hold.jump?.from ?? "", "data-end": hold.end ?? "" },
        svg("circle", { class: "reach", cx, cy, r: size * (spread ? 0.25 : 0.46) }),
        svg("circle", { class: "grip", cx, cy, r: size * 0.09 }),
      );
      for (const part of handle.children) this.#holds.set(part, hold);
      return handle;
    });
    this.#layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#layer.replaceChildren(this.#marks, ...handles);
    this.#mark();
  }

  /** @param {number} cell */
  point(cell) {
    this.#cursor = cell;
    this.#mark();
  }

  /** @param {number} x @param {number} y */
  #cellNear(x, y) {
    const { centres = [], cell_size: size = 0 } = this.#drawing ?? {};
    return centres.findLastIndex(([cx, cy]) => Math.max(Math.abs(cx - x), Math.abs(cy - y)) <= size / 2);
  }

  /** -1 if there is none. @param {PointerEvent} event */
  #cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#layer.getScreenCTM()?.inverse());
    return this.#cellNear(x, y);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const cell = this.#cellAt(event);
    if (event.button !== 0 || cell < 0) return;
    this.#frame.focus({ preventScroll: true });
    this.#frame.setPointerCapture(event.pointerId);
    this.#lift(this.#holds.get(event.target) ?? { cell });
  }

  /** Returns whether the key means something here. @param {KeyboardEvent} event */
  #key({ key, ctrlKey, metaKey, altKey }) {
    const { centres = [], cell_size: size = 0 } = this.#drawing ?? {};
    const cell = this.#held ? this.#target : this.#cursor;
    if (ctrlKey || metaKey || altKey || !centres[cell]) return false;
    const begins = this.#jumps.find(({ from }) => from === cell);
    const ends = this.#jumps.find(({ to }) => to === cell);
    if (key in ARROWS) {
      const next = this.#cellNear(centres[cell][0] + ARROWS[key][0] * size, centres[cell][1] + ARROWS[key][1] * size);
      if (this.#held && next >= 0) this.#aim(next);
      else if (next > 0) this.#actions.select(next);
      if (next >= 0) show("did", this.#held ? `Space drops it on ${next}; Escape puts it back.` : `Cell ${next}`);
    } else if (this.#held && [" ", "Enter"].includes(key)) this.#drop(cell);
    else if (key === " ") {
      this.#lift({ cell, jump: begins ?? ends, end: begins ? "from" : "to" });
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

  /** @param {Hold | null} hold */
  #lift(hold) {
    this.#held = hold;
    this.#aim(hold?.cell ?? this.#cursor);
  }

  /** @param {number} cell */
  #aim(cell) {
    this.#target = cell;
    this.#mark();
  }

  /** @param {number} target */
  async #drop(target) {
    const held = this.#held;
    this.#lift(null);
    if (!held || target < 0) return;
    const { cell, jump, end } = held;
    this.#actions.reveal();
    if (target === cell) return cell > 0 && this.#actions.select(cell);
    const from = !jump ? cell : end === "from" ? target : jump.from;
    const to = jump && end === "from" ? jump.to : target;
    const cursor = this.#cursor;
    const isDone = await this.#actions.act({ act: "jump", was: jump?.from, from, to });
    if (isDone && cursor === this.#cursor) this.#actions.select(from);
  }

  #mark() {
    const { centres = [], cell_size: size = 0 } = this.#drawing ?? {};
    /** @type {(kind: string, cell: number) => SVGElement[]} */
    const box = (kind, cell) =>
      centres[cell]
        ? [
            svg("rect", {
              class: kind,
              x: centres[cell][0] - size / 2,
              y: centres[cell][1] - size / 2,
              width: size,
              height: size,
              rx: 8,
            }),
          ]
        : [];
    const { cell = this.#target, jump, end } = this.#held ?? {};
    const [start, finish] = [centres[jump ? jump[end === "from" ? "to" : "from"] : cell], centres[this.#target]];
    const isMoved = cell !== this.#target && start && finish;
    const ghost = isMoved
      ? [svg("line", { class: "ghost", x1: start[0], y1: start[1], x2: finish[0], y2: finish[1] })]
      : [];
    this.#marks.replaceChildren(
      ...box("cursor", this.#cursor),
      ...(isMoved ? box("target", this.#target) : []),
      ...ghost,
    );
  }
}
