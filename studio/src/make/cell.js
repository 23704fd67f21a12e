// The form for the game's title and language, and for what is on one cell.

import { isServersRefusal } from "../connection.js";
import { complain, find, on, refill, show } from "../dom.js";
import { recall, remember } from "../storage.js";
import { onPick, pictureIn } from "./pictures.js";

/** @import {Act, Overview, Runs} from "../shapes.js" */

/** The value of the option for actions that were typed, and are not on offer. */
const TYPED = "typed";
const USUAL_AMOUNT = 2;

/** @param {string} id */
const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
const menu = (id) => find(id, HTMLSelectElement);

export class CellForm {
  #actions;
  /** @type {Overview | null} */
  #overview = null;
  #cell = 1;
  /** Fields that have been typed in, and not left yet. @type {Set<EventTarget | null>} */
  #unfinished = new Set();

  /** Where the open game's words are kept until the server has written them into its text. */
  #key = "";
  /** Those words, by their field and cell. @type {Record<string, Act>} */
  #unwritten = {};
  /** @type {Set<Act>} */
  #underWay = new Set();

  /** @param {{act: import("./make.js").Acting, select(cell: number): void, impact(cell: number): string}} actions */
  constructor(actions) {
    this.#actions = actions;
    const panel = find("board-tools", HTMLElement);
    panel.addEventListener("input", ({ target }) => this.#unfinished.add(target));
    for (const type of ["change", "focusout"])
      panel.addEventListener(type, ({ target }) => this.#unfinished.delete(target), true);

    for (const id of ["game-title", "sentence"]) {
      on(id, "input", () => {
        const text = input(id).value;
        this.#note(
          this.#placeOf(id),
          id === "sentence" ? { act: "label", cell: this.#cell, text } : { act: "title", text },
        );
      });
      for (const type of ["change", "focusout"]) on(id, type, () => this.#write());
    }

    /** @type {(id: string, act: (value: string) => Act) => void} */
    const sends = (id, act) =>
      on(id, "change", async ({ target }) => {
        if (!(await actions.act(act(/** @type {HTMLInputElement} */ (target).value)))) this.show();
      });
    onPick(input("cell-file"), ([file]) => this.givePicture(this.#cell, file));
    on("remove-picture", "click", () => actions.act({ act: "picture", cell: this.#cell, picture: null }));
    sends("language", (code) => ({ act: "language", code }));
    sends("colour", (colour) => ({ act: "colour", cell: this.#cell, colour: colour || null }));
    sends("effect", () => this.#effect());
    sends("amount", () => this.#effect());
    sends("jump-to", (to) =>
      to
        ? { act: "jump", was: this.#jump?.from, from: this.#cell, to: whole(to) }
        : { act: "remove_jump", from: this.#cell },
    );
    on("jump-from", "change", async () => {
      const from = whole(input("jump-from").value);
      if (await actions.act({ act: "jump", was: this.#cell, from, to: this.#jump?.to ?? from })) actions.select(from);
      else this.show();
    });
    on("remove-jump", "click", () => (input("jump-to").focus(), actions.act({ act: "remove_jump", from: this.#cell })));
    on(
      "cell",
      "input",
      () => input("cell").value && input("cell").validity.valid && actions.select(input("cell").valueAsNumber),
    );
    on("cell", "change", () => {
      const cell = input("cell").value ? whole(input("cell").value) : this.#cell;
      actions.select(Math.max(1, Math.min(cell, this.#overview?.last ?? 1)));
    });
  }

  /** @param {import("../keep/work.js").Work} work The game that is now open. */
  open(work) {
    [this.#key, this.#overview] = [work.typedKey, null];
    this.#unwritten = recall(this.#key) ?? {};
  }

  /** @param {number} cell @param {File} file */
  async givePicture(cell, file) {
    if (await this.#actions.act({ act: "picture", cell, picture: await pictureIn(file) })) this.#actions.select(cell);
  }

  /** @param {string} id Of a field. */
  #placeOf(id) {
    return id === "sentence" ? `${id} ${this.#cell}` : id;
  }

  /** @param {string} place @param {Act | undefined} act */
  #note(place, act, key = this.#key, unwritten = this.#unwritten) {
    if (act) unwritten[place] = act;
    else delete unwritten[place];
    remember(key, Object.keys(unwritten).length ? unwritten : null);
  }

  /** Sends the words that are not still being typed. They are forgotten only once the server has answered. */
  #write() {
    const typing = ["game-title", "sentence"]
      .filter((id) => this.#unfinished.has(input(id)))
      .map((id) => this.#placeOf(id));
    const [key, unwritten] = [this.#key, this.#unwritten];
    for (const [place, act] of Object.entries(unwritten)) {
      if (typing.includes(place) || this.#underWay.has(act)) continue;
      const done = () => unwritten[place] === act && this.#note(place, undefined, key, unwritten);
      const refused = (/** @type {unknown} */ error) => (
        complain(error),
        isServersRefusal(error) && (done(), this.show())
      );
      this.#underWay.add(act);
      this.#actions.act(act, refused).then((edited) => (this.#underWay.delete(act), edited && done()));
    }
  }

  get #jump() {
    return this.#overview?.jumps.find(({ from }) => from === this.#cell);
  }

  /** @returns {Act} */
  #effect() {
    const effect = menu("effect").value;
    return {
      act: "effect",
      cell: this.#cell,
      effect: effect || null,
      amount: whole(input("amount").value || String(USUAL_AMOUNT)),
    };
  }

  /** Returns the cell, which is kept on the board. @param {Overview} overview */
  update(overview) {
    this.#overview = overview;
    this.select(Math.min(this.#cell, overview.last));
    this.#write();
    return this.#cell;
  }

  /** @param {number} cell */
  select(cell) {
    this.#cell = cell;
    this.show();
  }

  focus() {
    input("jump-to").focus();
  }

  show() {
    if (!this.#overview) return;
    const { title, language, languages, labels, colours, pictures, bodies, effects } = this.#overview;
    const [cell, jump] = [this.#cell, this.#jump];
    const isHere = (/** @type {{cells: Runs}} */ { cells }) =>
      cells.some(([first, last]) => first <= cell && cell <= last);
    const body = bodies.find(isHere);
    const amountAsN = (/** @type {string} */ title) => title.replace("…", String(body?.amount ?? USUAL_AMOUNT));
    const typed = body && !body.effect ? [[TYPED, body.text]] : [];

    this.#put("game-title", this.#unwritten["game-title"]?.text ?? title);
    this.#put("cell", cell);
    this.#put("jump-to", jump?.to);
    this.#put("jump-from", jump?.from);
    this.#put("sentence", this.#unwritten[this.#placeOf("sentence")]?.text ?? labels.find(isHere)?.text);
    this.#put("amount", body?.amount);
    offer(
      "language",
      languages.map(({ code, name }) => [code, name]),
      language,
    );
    offer("colour", [["", "none"], ...colours.map(({ name }) => [name, name])], colours.find(isHere)?.name ?? "");
    const offers = effects.map(({ effect, title }) => [effect, amountAsN(title)]);
    offer("effect", [["", "none"], ...typed, ...offers], body ? (body.effect ?? TYPED) : "");
    for (const id of ["cell", "jump-to", "jump-from"]) input(id).max = String(this.#overview.last);
    show("jump-name", jump ? `${jump.kind === "snake" ? "Snake" : "Ladder"} leads to` : "Snake or ladder to");
    show("jump-impact", this.#actions.impact(cell));
    for (const id of ["jump-start", "jump-more"]) find(id, HTMLElement).hidden = !jump;
    find("remove-picture", HTMLElement).hidden = !isHere({ cells: pictures });
    find("effect-row", HTMLElement).hidden = Boolean(jump);
    find("amount-row", HTMLElement).hidden = !effects.some(
      (offer) => offer.takes_amount && offer.effect === body?.effect,
    );
  }

  /** @param {string} id @param {unknown} value */
  #put(id, value) {
    const [field, text] = [input(id), String(value ?? "")];
    if (!this.#unfinished.has(field) && field.value !== text) field.value = text;
  }
}

/** @param {string} text */
const whole = (text) => Math.min(2 ** 32 - 1, Math.max(0, Math.round(Number(text))));

/** @param {string} id @param {string[][]} options Each value with its text. @param {string} value */
function offer(id, options, value) {
  const wanted = options.map(([value, text]) => new Option(text, value));
  refill(menu(id), wanted);
  menu(id).value = value;
}
