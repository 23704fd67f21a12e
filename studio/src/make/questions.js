// The cards of a deck: adding rows of them, and changing one at a time. They are fetched only while they can be seen.

import * as api from "../api.js";
import { button, complain, count, find, html, on, refill, sentence, show } from "../dom.js";
import { recall, remember } from "../storage.js";
import { CardDialog, thumbnail } from "./card.js";
import { heldOpen, isPicture, onDrop, onPick, pictureIn } from "./pictures.js";
import { SheetDialog } from "./sheet.js";

/** @import {Card, Cards, RuleFile, Sheet} from "../shapes.js" */

export class Questions {
  #panel = find("questions", HTMLElement);
  #list = find("question-list", HTMLElement);
  #typed = find("sheet", HTMLTextAreaElement);
  #decks = find("deck", HTMLSelectElement);
  #sheetDialog = new SheetDialog();
  #cardDialog = new CardDialog();
  #act;
  #keepText;
  #work = new AbortController();
  /** The text in the editor, if it compiles. @type {RuleFile | null} */
  #file = null;
  /** @type {string[]} */
  #colours = [];
  /** @type {{deck?: string, first: number}} */
  #page = { first: 1 };
  /** @type {Cards | undefined} */
  #shown;

  /** @param {import("./make.js").Acting} act @param {() => void} keepText Before all questions are replaced. */
  constructor(act, keepText) {
    this.#act = act;
    this.#keepText = keepText;
    this.#typed.value = recall("sheet") ?? "";
    on("sheet", "input", () => this.#type(this.#typed.value, this.#typed.value ? recall("sheet-separator") : null));
    this.#typed.addEventListener("paste", (event) => this.#paste(event));
    on("see-table", "click", () => this.#showTyped());
    on("new-card", "click", () => this.#edit({}));
    on("deck", "change", () => this.#turnTo({ deck: this.#decks.value || undefined, first: 1 }));
    on("earlier-cards", "click", () => this.#turnTo({ first: (this.#shown?.cards[0].number ?? 2) - 1 }));
    on("later-cards", "click", () => this.#turnTo({ first: (this.#shown?.cards.at(-1)?.number ?? 0) + 1 }));
    onPick(find("sheet-file", HTMLInputElement), (files) => this.#take(files));
    onPick(find("picture-files", HTMLInputElement), (files) => this.#take(files));
    onDrop(this.#panel, (files) => this.#take(files));
  }

  get #deck() {
    return this.#shown?.decks.find(({ name }) => name === this.#shown?.deck);
  }

  /** Another game is open. */
  reset() {
    [this.#page, this.#shown] = [{ first: 1 }, undefined];
    for (const id of ["question-list", "question-count", "sheet-notes", "lacking"]) show(id);
  }

  /** Until the list is of the text again, its numbers may be those of other cards. */
  suspend() {
    this.#work.abort();
    [this.#file, this.#list.ariaBusy] = [null, "true"];
  }

  /** @param {RuleFile} file @param {string[]} colours */
  update(file, colours) {
    [this.#file, this.#colours] = [file, colours];
    this.reveal();
  }

  reveal() {
    this.#work.abort();
    if (!this.#file || this.#panel.hidden) return;
    const { signal } = (this.#work = new AbortController());
    api.cards(this.#file, this.#page, signal).then((cards) => this.#show(cards), complain);
  }

  /** @param {{deck?: string, first: number}} page */
  #turnTo(page) {
    this.#page = { ...this.#page, ...page };
    this.reveal();
  }

  /** @param {string} text @param {string | null} separator */
  #type(text, separator) {
    if (this.#typed.value !== text) this.#typed.value = text;
    remember("sheet", text || null);
    if (separator !== recall("sheet-separator")) remember("sheet-separator", separator);
  }

  /** A spreadsheet parts its cells by tabs, whatever commas they hold; one column of them has no tab to show it. @param {ClipboardEvent} event */
  #paste(event) {
    const [text = "", markup = ""] = ["text/plain", "text/html"].map((type) => event.clipboardData?.getData(type));
    const isAll = this.#typed.selectionEnd - this.#typed.selectionStart >= this.#typed.value.trim().length;
    if (!isAll || !(text.includes("\t") || /<t[dh][\s>]/i.test(markup))) return;
    event.preventDefault();
    this.#type(text.replaceAll("\r\n", "\n"), "tab");
    this.#showTyped();
  }

  #showTyped() {
    const sheet = this.#typed.value;
    const done = () => this.#typed.value === sheet && this.#type("", null);
    return this.#showRows({ sheet, separator: recall("sheet-separator") ?? undefined }, done);
  }

  /** @param {Sheet | File} rows @param {() => unknown} done */
  #showRows(rows, done) {
    return this.#sheetDialog.open(rows, Boolean(this.#deck), async (sheet, replace, onError) => {
      if (replace) this.#keepText();
      const edited = await this.#send({ act: "questions", ...sheet, replace }, onError);
      if (edited) Promise.resolve(done()).catch(complain);
      return edited;
    });
  }

  /** Pictures that come with a sheet wait for its cards. @param {File[]} files */
  async #take(files) {
    const [pictures, [sheet, ...more]] = [files.filter(isPicture), files.filter((file) => !isPicture(file))];
    if (more.length)
      throw new Error(`give one spreadsheet at a time; ${sheet.name} and ${more[0].name} are no pictures`);
    const give = async () => pictures.length && heldOpen(this.#give(pictures));
    return sheet ? this.#showRows(sheet, give) : give();
  }

  /** One that cannot be read does not hold up the others. @param {File[]} pictures */
  async #give(pictures) {
    /** @type {[Record<string, string>, unknown[]]} */
    const [files, faults] = [{}, []];
    for (const [done, file] of pictures.entries()) {
      show("sheet-notes", html("li", {}, `Reading picture ${done + 1} of ${pictures.length}…`));
      await pictureIn(file).then(
        (uri) => (files[file.name] = uri),
        (error) => faults.push(error),
      );
    }
    if (faults.length === pictures.length || !(await this.#send({ act: "card_pictures", files }))) show("sheet-notes");
    if (faults.length)
      complain(
        faults
          .slice(0, 3)
          .map((fault) => (fault instanceof Error ? fault.message : fault))
          .join(". "),
      );
  }

  /** @param {import("../shapes.js").Act} act @param {(error: unknown) => void} [onError] */
  async #send(act, onError) {
    const wasBusy = this.#list.ariaBusy;
    this.#list.ariaBusy = "true";
    const edited = await this.#act({ ...act, deck: this.#deck?.name }, onError);
    if (this.#file) ((this.#list.ariaBusy = wasBusy), this.reveal());
    if (edited)
      show("sheet-notes", ...[edited.told, ...(edited.notes ?? [])].map((note) => html("li", {}, ...sentence(note))));
    return edited;
  }

  /** @param {Partial<Card>} card */
  #edit(card) {
    const isAsked = this.#deck?.is_of_questions !== false || Boolean(card.answers?.length || card.options?.length);
    const contents = (/** @type {Partial<Card>} */ card) => JSON.stringify({ ...card, number: 0 });
    let isNew = !card.number;
    this.#cardDialog.open(card, isAsked, this.#colours, async (change, onError) => {
      // Another tab, or a spreadsheet on the disk, may have moved the card since the form was opened.
      const alike = this.#shown?.cards.filter((other) => contents(other) === contents(card)) ?? [];
      const number = isNew ? undefined : (alike.find(({ number }) => number === card.number) ?? alike[0])?.number;
      if (!isNew && this.#list.ariaBusy === "true") return onError("the cards are being read again; try once more");
      if (!isNew && !number) {
        isNew = true;
        return onError("this card has been changed or removed elsewhere; keep it again to add it as a new one");
      }
      if (isNew) this.#page.first = (this.#deck?.count ?? 0) + 1;
      const picture = change.picture ?? (isNew ? (card.emoji ?? card.uri) : undefined);
      return this.#send({ act: "card", number, card: { ...change, picture } }, onError);
    });
  }

  /** @param {Card} card */
  #row(card) {
    const { number, text, options, answers, colour } = card;
    const ifCurrent = (/** @type {() => unknown} */ action) => () => this.#list.ariaBusy !== "true" && action();
    const reply = (/** @type {string} */ text) => html("bdi", { class: answers.includes(text) ? "right" : "" }, text);
    const row = html(
      "li",
      { value: number, ...(colour && { "data-colour": colour }) },
      thumbnail(card),
      html(
        "div",
        {},
        html("p", { dir: "auto" }, text),
        html("p", { class: "hint" }, ...(options.length ? options : answers).map(reply)),
      ),
      button(
        "Edit",
        ifCurrent(() => this.#edit(card)),
        { class: "quiet", "aria-label": `Edit card ${number}` },
      ),
      button(
        "✕",
        ifCurrent(() => this.#send({ act: "remove_card", number })),
        { class: "quiet", "aria-label": `Remove card ${number}` },
      ),
    );
    onDrop(row, async (files) => {
      if (files.length > 1 || !isPicture(files[0])) return this.#take(files);
      const picture = await pictureIn(files[0]);
      if (!row.isConnected || this.#list.ariaBusy === "true")
        throw new Error("the cards were changing; drop the picture again");
      return this.#send({ act: "card", number, card: { picture } });
    });
    return row;
  }

  /** @param {Cards} shown */
  #show(shown) {
    this.#shown = shown;
    const [{ decks, cards, lacking, lacking_count: lacked }, deck] = [shown, this.#deck];
    const none = decks.some(({ is_of_questions }) => is_of_questions) ? [] : [new Option("Questions", "")];
    refill(this.#decks, [...none, ...decks.map(({ name, title }) => new Option(title, name))]);
    Object.assign(this.#decks, { value: deck?.name ?? "", hidden: this.#decks.length < 2 });
    const noun = deck?.is_of_questions === false ? "card" : "question";
    const [first, last] = [cards[0]?.number ?? 0, cards.at(-1)?.number ?? 0];
    const part = deck && cards.length < deck.count ? `; ${first} to ${last} are` : "";
    show("question-count", deck ? count(deck.count, noun) + part : "No questions yet");
    show("new-card", `Add a ${noun}…`);
    find("earlier-cards", HTMLElement).hidden = first <= 1;
    find("later-cards", HTMLElement).hidden = last >= (deck?.count ?? 0);
    find("asking-note", HTMLElement).hidden = !deck?.is_of_questions;
    find("picture-files-row", HTMLElement).hidden = !deck;
    const names = [...new Set(lacking)].join(", ") + (lacked > lacking.length ? " and more" : "");
    show(
      "lacking",
      lacked
        ? `${count(lacked, "card")} ${lacked > 1 ? "name pictures" : "names a picture"} that snl does not have. Drop these here: ${names}`
        : "",
    );
    const focused = this.#list.contains(document.activeElement) && document.activeElement?.ariaLabel;
    this.#list.replaceChildren(...cards.map((card) => this.#row(card)));
    if (focused) [...this.#list.querySelectorAll("button")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
    this.#list.ariaBusy = "false";
  }
}
