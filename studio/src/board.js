// The server's drawing of the board, with pieces on top. Pieces go where events say that they went.

import { html, isCalm, svg } from "./dom.js";
import { Marks } from "./marks.js";
import { Squares } from "./squares.js";

/** @import {GameEvent, Player} from "./play/shapes.js" */
/** @import {Drawing, Point, Token} from "./shapes.js" */

/** Milliseconds for a step to the next cell, and for a slide or a climb. */
const STEP = 130;
const GLIDE = 600;
/** A longer walk is shown as a glide. */
const LONGEST_WALK = 24;
/** In the units of the style sheet, where a piece's cell is 100 wide. */
const RADIUS = 28;
/** One player's pieces on a square are fanned out, so that they can be counted: this far in all, and this far each. */
const FAN = { width: 56, step: 22 };
/** For a board that is too large to draw. @type {Token} */
const PLAIN = { colour: "grey", fill: "#6e6e6e", shape: "" };
/** Where sides have their own routes, squares are many and small, so a piece fills more of one. */
const BOLDER = 1.4;

/**
 * @typedef {{name: string, seat: number, own: number, cell: number, element: SVGElement}} Piece `own`
 *   counts the pieces of its seat, from 0.
 */

/** The events that move a piece. @param {GameEvent[]} events */
export const movesIn = (events) => events.filter(({ path }) => path);

/** A disc of the seat's colour, with its shape. @param {SVGElement} element @param {Token} token */
function paint(element, { colour, fill, shape }) {
  element.classList.add("token");
  element.dataset.token = colour;
  element.style.setProperty("--seat", fill);
  element.replaceChildren(svg("circle", { r: RADIUS }), svg("path", { d: shape, transform: "scale(1.2)" }));
  return element;
}

/** On the board it is the head of a pin, since a cell's own icon is a disc too. @param {SVGElement} element @param {Token} token */
function paintPiece(element, token) {
  const head = paint(element, token).children;
  const pin = svg("path", { class: "pin", d: "M0 52L-23 23A33 33 0 1 1 23 23z" });
  element.replaceChildren(svg("g", { transform: "translate(0 -8) scale(0.92)" }, pin, ...head));
  return element;
}

/** @param {Token} token */
const icon = (token) => paint(svg("svg", { viewBox: "-30 -30 60 60", "aria-hidden": "true" }), token);

export class Board {
  marks = new Marks();
  isWalking = false;
  #frame;
  #key;
  /** @type {Element} */
  #picture = svg("svg");
  #layer = svg("svg", { class: "pieces", "aria-hidden": "true" });
  /** @type {Drawing | null} */
  #drawing = null;
  #squares = new Squares();
  #players = 0;
  /** @type {Piece[]} */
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
    [this.#drawing, this.#squares] = [drawing, new Squares(drawing)];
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
    for (const { element, seat } of this.#pieces) paintPiece(element, this.#tokenOf(seat, this.#players));
    this.#arrange(0);
  }

  /** Dims the last good drawing. Returns whether there is one. */
  fade() {
    this.#frame.ariaBusy = "false";
    this.#frame.classList.add("stale");
    return this.#drawing !== null;
  }

  /** A seat's look is its side's, if it has one. @param {number} seat @param {number} players */
  #tokenOf(seat, players) {
    const { tokens = [PLAIN], sides } = this.#drawing ?? {};
    return tokens[(sides ? this.#squares.sideOf(seat, players) : seat) % tokens.length];
  }

  /** The colours that a card leads to. @param {GameEvent} drawn */
  swatches({ deck = "", number = 0 }) {
    const { card_colours: decks = {}, colours = [] } = this.#drawing ?? {};
    const names = Object.hasOwn(decks, deck) ? decks[deck][number - 1] : [];
    return names.map((name) => icon(colours.find(({ colour }) => colour === name) ?? PLAIN));
  }

  /** A seat's piece, to stand beside its name. @param {number} seat @param {number} players */
  token(seat, players) {
    return icon(this.#tokenOf(seat, players));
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

  /** @param {import("./marks.js").Mark[]} marks @param {(choice: number, event: MouseEvent) => void} pick */
  offer(marks, pick) {
    const seatOf = (/** @type {string} */ player) => this.#pieces.find(({ name }) => name === player)?.seat ?? 0;
    this.marks.draw(marks, this.#squares, (player) => this.#squares.sideOf(seatOf(player), this.#players), pick);
  }

  /**
   * Shows moves, in order.
   * @param {GameEvent[]} events @param {boolean} isAtOnce @param {(way: "step" | "up" | "down") => void} onStep
   */
  async follow(events, isAtOnce = false, onStep = () => {}) {
    [this.#isHurried, this.isWalking] = [isAtOnce || isCalm(), true];
    for (const { player, from, path = [] } of events) {
      const own = this.#pieces.filter(({ name }) => name === player);
      const piece = own.find(({ cell }) => cell === from) ?? own[0];
      for (const cell of piece ? path.slice(path.length > LONGEST_WALK ? -1 : 0) : []) {
        const [isGlide, isUp] = [Math.abs(cell - piece.cell) > 1, cell > piece.cell];
        piece.cell = cell;
        if (this.#isHurried || document.hidden) continue;
        onStep(!isGlide ? "step" : isUp ? "up" : "down");
        this.#arrange(isGlide ? GLIDE : STEP);
        await new Promise((resolve) => {
          this.#wake = () => resolve(null);
          setTimeout(resolve, isGlide ? GLIDE : STEP + 20);
        });
      }
    }
    this.isWalking = false;
    this.#arrange(STEP);
  }

  /** Skips what is left of the moves being shown. */
  hurry() {
    this.#isHurried = true;
    this.#wake();
  }

  /** @param {Player[]} players */
  #seat(players) {
    this.#players = players.length;
    this.#pieces = players.flatMap(({ name, pieces = [0] }, seat) =>
      pieces.map((_, own) => {
        const element = paintPiece(svg("g", { class: "piece" }), this.#tokenOf(seat, players.length));
        return { name, seat, own, cell: 0, element };
      }),
    );
    this.#layer.replaceChildren(this.marks.under, ...this.#pieces.map(({ element }) => element), this.marks.over);
  }

  /**
   * The middle of a piece's square, or of its own place in a yard; and the room that it has there.
   * @param {Piece} piece @returns {{at: Point, size: number} | undefined}
   */
  #stand({ seat, cell, own }) {
    const { sides, size } = this.#squares;
    const side = this.#squares.sideOf(seat, this.#players);
    const yard = cell === 0 ? sides[side].yard : undefined;
    const at = yard?.places[own] ?? this.#squares.centre({ side, cell });
    return at && { at, size: yard ? Math.min(1.2 * yard.place_size, 1.4 * size) : size };
  }

  /** Players who share a square stand in a ring, each with their pieces in one pile. @param {number} pace */
  #arrange(pace) {
    this.#layer.style.setProperty("--pace", `${pace}ms`);
    const stands = this.#pieces.map((piece) => this.#stand(piece));
    const squares = stands.map((stand) => String(stand?.at));
    for (const [index, piece] of this.#pieces.entries()) {
      const [{ cell, seat, element }, stand] = [piece, stands[index]];
      element.dataset.cell = String(cell);
      element.style.display = stand ? "" : "none";
      if (!stand) continue;
      const here = this.#pieces.filter((_, other) => squares[other] === squares[index]);
      const [company, pile] = [
        [...new Set(here.map((other) => other.seat))],
        here.filter((other) => other.seat === seat),
      ];
      const aside = Math.min(FAN.step, FAN.width / pile.length) * (pile.indexOf(piece) - (pile.length - 1) / 2);
      const angle = Math.PI * (1 + (2 * company.indexOf(seat)) / company.length);
      const spread = company.length > 1 ? stand.size * 0.23 : 0;
      const [x, y] = [stand.at[0] + spread * Math.cos(angle), stand.at[1] + spread * Math.sin(angle)];
      const alone = this.#squares.sides.length > 1 ? BOLDER : 1;
      const scale = (stand.size / 100) * (company.length > 1 ? Math.max(0.55, 1 - 0.12 * (company.length - 1)) : alone);
      element.style.transform = `translate(${x}px, ${y}px) scale(${scale}) translateX(${aside}px)`;
    }
  }
}
