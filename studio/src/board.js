// The server's drawing of the board, with pieces on top. Pieces go where events say that they went.

import { html, svg } from "./dom.js";

/** @import {Drawing, GameEvent, Player} from "./shapes.js" */

/** Milliseconds for a step to the next cell, and for a slide or a climb. */
const STEP = 130;
const GLIDE = 600;
/** A longer walk is shown as a glide. */
const LONGEST_WALK = 24;
const COLOURS = 8;
/** In the units of the style sheet, where a piece's cell is 100 wide. */
const RADIUS = 26;

/** @param {number} seat */
export const seatClass = (seat) => `seat-${seat % COLOURS}`;

/** The events that move a piece. @param {GameEvent[]} events */
export const movesIn = (events) => events.filter(({ path }) => path);

export class Board {
  #frame;
  #key;
  /** @type {Element} */
  #picture = svg("svg");
  #layer = svg("svg", { class: "pieces", "aria-hidden": "true" });
  #picks = svg("g");
  /** @type {Drawing | null} */
  #drawing = null;
  /** @type {{name: string, seat: number, mark: string, cell: number, element: SVGElement}[]} */
  #pieces = [];
  /** Ends the pause between two steps. */
  #wake = () => {};
  #isHurried = false;

  /** @param {HTMLElement} frame @param {HTMLElement} key For the rules in plain words. */
  constructor(frame, key) {
    this.#frame = frame;
    this.#key = key;
    frame.prepend(this.#picture, this.#layer);
  }

  /** The text has changed, and its drawing has yet to come. */
  suspend() {
    this.#frame.ariaBusy = "true";
  }

  /** @param {Drawing | null} drawing */
  draw(drawing) {
    this.#drawing = drawing;
    this.#frame.ariaBusy = "false";
    this.#frame.classList.remove("stale");
    this.#key.replaceChildren(...(drawing?.key ?? []).map((rule) => html("li", { dir: "auto" }, rule)));
    const picture = drawing
      ? new DOMParser().parseFromString(drawing.svg, "image/svg+xml").documentElement
      : svg("svg");
    picture.setAttribute("role", "img");
    this.#picture.replaceWith(picture);
    this.#picture = picture;
    this.#layer.setAttribute("viewBox", `0 0 ${drawing?.width ?? 1} ${drawing?.height ?? 1}`);
    this.#arrange(0);
  }

  /** Dims the last good drawing. Returns whether there is one. */
  fade() {
    this.#frame.ariaBusy = "false";
    this.#frame.classList.add("stale");
    return this.#drawing !== null;
  }

  /** @param {Player[]} players @param {number | null} next */
  place(players, next) {
    const owners = players.flatMap(({ name, pieces = [0] }) => pieces.map(() => name));
    if (JSON.stringify(owners) !== JSON.stringify(this.#pieces.map(({ name }) => name))) this.#seat(players);
    for (const [seat, { position, pieces = [position], out }] of players.entries()) {
      // A player's pieces are alike, so one that is on a right cell stays there.
      const own = this.#pieces.filter((piece) => piece.seat === seat).sort((a, b) => b.cell - a.cell);
      const vacant = pieces.map((cell) => (out ? -1 : cell));
      const strays = own.filter(({ cell }) => !(vacant.includes(cell) && vacant.splice(vacant.indexOf(cell), 1)));
      strays.forEach((piece, index) => (piece.cell = vacant[index]));
      for (const { element } of own) element.classList.toggle("next", seat === next);
    }
    this.#arrange(STEP);
  }

  /** Where a player's pieces are shown, the furthest first. @param {string} name */
  cellsOf(name) {
    const own = this.#pieces.filter((piece) => piece.name === name);
    return own.map(({ cell }) => cell).sort((a, b) => b - a);
  }

  /** Rings cells, each of which can be picked. @param {number[]} cells @param {(cell: number, event: MouseEvent) => void} pick */
  offer(cells, pick) {
    const { centres = [], cell_size: size = 0 } = this.#drawing ?? {};
    const rings = cells
      .filter((cell) => centres[cell])
      .map((cell) => {
        const ring = svg("circle", {
          class: "pick",
          "data-cell": cell,
          cx: centres[cell][0],
          cy: centres[cell][1],
          r: size * 0.56,
        });
        ring.addEventListener("click", (event) => pick(cell, event));
        return ring;
      });
    this.#picks.replaceChildren(...rings);
  }

  /** Shows moves, in order. @param {GameEvent[]} events @param {boolean} [isAtOnce] */
  async follow(events, isAtOnce = false) {
    this.#isHurried = isAtOnce || matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const { player, from, path = [] } of events) {
      const own = this.#pieces.filter(({ name }) => name === player);
      const piece = own.find(({ cell }) => cell === from) ?? own[0];
      for (const cell of piece ? path.slice(path.length > LONGEST_WALK ? -1 : 0) : []) {
        const isGlide = Math.abs(cell - piece.cell) > 1;
        piece.cell = cell;
        if (this.#isHurried || document.hidden) continue;
        this.#arrange(isGlide ? GLIDE : STEP);
        await new Promise((resolve) => {
          this.#wake = () => resolve(null);
          setTimeout(resolve, isGlide ? GLIDE : STEP + 20);
        });
      }
    }
    this.#arrange(STEP);
  }

  /** Skips what is left of the moves being shown. */
  hurry() {
    this.#isHurried = true;
    this.#wake();
  }

  /** @param {Player[]} players */
  #seat(players) {
    const initials = players.map(({ name }) => [...name][0].toUpperCase());
    const areDistinct = new Set(initials).size === players.length;
    this.#pieces = players.flatMap(({ name, pieces = [0] }, seat) =>
      pieces.map(() => ({
        name,
        seat,
        mark: areDistinct ? initials[seat] : String(seat + 1),
        cell: 0,
        element: svg("g", { class: `piece ${seatClass(seat)}` }, svg("circle", { r: RADIUS }), svg("text", {})),
      })),
    );
    this.#layer.replaceChildren(this.#picks, ...this.#pieces.map(({ element }) => element));
  }

  /** Players who share a cell stand in a ring, each with their pieces in one pile. @param {number} pace */
  #arrange(pace) {
    const { centres = [], cell_size: size = 0 } = this.#drawing ?? {};
    this.#layer.style.setProperty("--pace", `${pace}ms`);
    for (const piece of this.#pieces) {
      const { cell, element } = piece;
      element.dataset.cell = String(cell);
      element.style.display = centres[cell] ? "" : "none";
      if (!centres[cell]) continue;
      const seats = this.#pieces.filter((other) => other.cell === cell).map(({ seat }) => seat);
      const [company, pile] = [[...new Set(seats)], seats.filter((seat) => seat === piece.seat).length];
      element.lastElementChild?.replaceChildren(pile > 1 ? `×${pile}` : piece.mark);
      const angle = Math.PI * (1 + (2 * company.indexOf(piece.seat)) / company.length);
      const spread = company.length > 1 ? size * 0.23 : 0;
      const [x, y] = [centres[cell][0] + spread * Math.cos(angle), centres[cell][1] + spread * Math.sin(angle)];
      const scale = (size / 100) * Math.max(0.55, 1 - 0.12 * (company.length - 1));
      element.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    }
  }
}
