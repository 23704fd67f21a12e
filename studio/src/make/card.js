// The form for one card.

import { button, complainIn, dialogOf, find, html, on, refill, show } from "../dom.js";
import { onDrop, onPick, pictureIn } from "./pictures.js";

/** @import {Card} from "../shapes.js" */
/** @typedef {(change: Record<string, unknown>, onError: (error: unknown) => void) => Promise<unknown>} Save */

const MOST_OPTIONS = 10;

/** A picture is only ever the source of an <img>, where an SVG can run and fetch nothing. @param {Partial<Card>} card */
export function thumbnail({ emoji, uri, lacks }) {
  if (uri) return html("img", { class: "thumbnail", src: uri, alt: "Its picture" });
  const sign = emoji ?? (lacks ? "?" : uri === "" ? "🖼" : "");
  return html(
    "span",
    { class: lacks ? "thumbnail lacking" : "thumbnail", title: lacks ? `${lacks} is missing` : "" },
    sign,
  );
}

export class CardDialog {
  #dialog = dialogOf("card");
  #text = find("card-text", HTMLTextAreaElement);
  #answers = find("card-answers", HTMLElement);
  #hasOptions = find("card-has-options", HTMLInputElement);
  #colour = find("card-colour", HTMLSelectElement);
  #emoji = find("card-emoji", HTMLInputElement);
  /** Absent while it is as it was. @type {string | undefined} */
  #picture;
  #asOpened = "";
  /** @type {Save} */
  #save = async () => false;
  #isSaving = false;

  constructor() {
    const take = (/** @type {File[]} */ [file]) =>
      pictureIn(file).then(
        (uri) => this.#setPicture(uri, { uri }),
        (error) => complainIn(this.#dialog, error),
      );
    onDrop(this.#dialog, take);
    onPick(find("card-file", HTMLInputElement), take);
    on("card-emoji", "input", () => this.#setPicture(this.#emoji.value, { emoji: this.#emoji.value }));
    on("card-no-picture", "click", () => this.#setPicture("", {}));
    on("card-has-options", "change", () => this.#fill(this.#rows()));
    on("card-more", "click", () => {
      this.#fill([...this.#rows(), { text: "", isRight: !this.#hasOptions.checked }]);
      this.#answers.lastElementChild?.querySelector("textarea")?.focus();
    });
    on("card-form", "submit", (event) => (event.preventDefault(), this.#finish()));
    addEventListener("beforeunload", (event) => this.#isChanged && event.preventDefault());
    this.#dialog.addEventListener("cancel", (event) => {
      if (this.#isChanged && !confirm("Leave this card without keeping your changes?")) event.preventDefault();
    });
  }

  get #change() {
    const rows = this.#rows().filter(({ text }) => text.trim());
    const [hasOptions, texts] = [
      this.#hasOptions.checked,
      (/** @type {typeof rows} */ some) => some.map(({ text }) => text),
    ];
    return {
      text: this.#text.value,
      options: hasOptions ? texts(rows) : [],
      answers: texts(rows.filter(({ isRight }) => isRight || !hasOptions)),
      colour: this.#colour.value,
      picture: this.#picture,
    };
  }

  get #isChanged() {
    return this.#dialog.open && JSON.stringify(this.#change) !== this.#asOpened;
  }

  /** @param {Partial<Card>} card @param {boolean} isAsked @param {string[]} colours @param {Save} save */
  open(card, isAsked, colours, save) {
    const { number, text = "", options = [], answers = [], colour } = card;
    const noun = isAsked ? "question" : "card";
    show("card-heading", number ? `Change ${noun} ${number}` : `A new ${noun}`);
    find("card-answering", HTMLElement).hidden = !isAsked;
    refill(this.#colour, [new Option("none", ""), ...colours.map((name) => new Option(name))]);
    [this.#text.value, this.#colour.value, this.#hasOptions.checked] = [text, colour ?? "", options.length > 0];
    this.#fill((options.length ? options : answers).map((text) => ({ text, isRight: answers.includes(text) })));
    this.#setPicture(undefined, card);
    [this.#save, this.#asOpened] = [save, JSON.stringify(this.#change)];
    this.#dialog.showModal();
  }

  /** @param {string | undefined} picture @param {Partial<Card>} look */
  #setPicture(picture, look) {
    this.#picture = picture;
    if (this.#emoji.value !== (look.emoji ?? "")) this.#emoji.value = look.emoji ?? "";
    show("card-picture", thumbnail(look));
    find("card-no-picture", HTMLElement).hidden = !(look.emoji || look.lacks || typeof look.uri === "string");
  }

  #rows() {
    return [...this.#answers.children].map((row) => ({
      text: row.querySelector("textarea")?.value ?? "",
      isRight: row.querySelector("input")?.checked ?? false,
    }));
  }

  /** @param {{text: string, isRight: boolean}[]} given */
  #fill(given) {
    const hasOptions = this.#hasOptions.checked;
    const rows = [...given];
    while (rows.length < (hasOptions ? 2 : 1)) rows.push({ text: "", isRight: !rows.length });
    const row = (/** @type {typeof rows[0]} */ { text, isRight }, /** @type {number} */ index) => {
      const name = `${hasOptions ? "Option" : "Answer"} ${index + 1}`;
      const tick = Object.assign(html("input", { type: "checkbox", "aria-label": `${name} is right` }), {
        checked: isRight,
      });
      const remove = () => this.#fill(this.#rows().filter((_, other) => other !== index));
      return html(
        "li",
        {},
        html("textarea", { rows: 1, dir: "auto", "aria-label": name, placeholder: name }, text),
        Object.assign(html("label", {}, tick, "right"), { hidden: !hasOptions }),
        button("✕", remove, { "aria-label": `Remove ${name.toLowerCase()}` }),
      );
    };
    this.#answers.replaceChildren(...rows.map(row));
    const more = find("card-more", HTMLElement);
    more.textContent = hasOptions ? "Another option" : "Another right answer";
    more.hidden = hasOptions && rows.length >= MOST_OPTIONS;
  }

  async #finish() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    if (await this.#save(this.#change, (error) => complainIn(this.#dialog, error))) this.#dialog.close();
    this.#isSaving = false;
  }
}
