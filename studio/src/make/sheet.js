// The rows of a spreadsheet as a table, in which a person says which column is what before the cards are made.

import * as api from "../api.js";
import { isRefusal } from "../connection.js";
import { complainIn, count, dialogOf, find, html, on, refill, sentence, show } from "../dom.js";

/** @import {Columns, Sheet, SheetTable} from "../shapes.js" */
/** @typedef {Exclude<keyof Columns, "first_row" | "first_place">} Use */

/** @type {Record<Use, string>} */
const USES = {
  question: "Question",
  answers: "Answer",
  options: "Option",
  wrong_answers: "Wrong answer",
  picture: "Picture",
  copies: "Copies",
  value: "Value",
  action: "Action",
};
const ALL_USES = /** @type {Use[]} */ (Object.keys(USES));

/** @param {number} column @returns {string} */
const letterOf = (column) =>
  (column >= 26 ? letterOf(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

/** @param {Columns} columns @param {number} column */
const useOf = (columns, column) => ALL_USES.find((use) => [columns[use]].flat().includes(column)) ?? "";

/** @param {Columns} columns @param {number} column @param {string} wanted @returns {Columns} */
function withUse(columns, column, wanted) {
  const changed = ALL_USES.map((use) => {
    const old = columns[use];
    if (!Array.isArray(old)) return [use, use === wanted ? column : old === column ? null : old];
    const others = old.filter((other) => other !== column);
    return [use, use === wanted ? [...others, column].sort((a, b) => a - b) : others];
  });
  return { ...columns, ...Object.fromEntries(changed) };
}

/** @param {NonNullable<SheetTable["example"]>} card */
function inWords({ text, options, answers }) {
  const quoted = (/** @type {string[]} */ texts) => texts.map((text) => `“${text}”`).join(", ");
  const parts = [
    `The first card asks “${text}”.`,
    options.length ? `Its options are ${quoted(options)}.` : "",
    answers.length
      ? `Right is ${quoted(answers).replaceAll("”, “", "” or “")}.`
      : "It has no answer, so the players judge.",
  ];
  return parts.filter(Boolean).join(" ");
}

export class SheetDialog {
  #dialog = dialogOf("columns");
  #separator = find("separator", HTMLSelectElement);
  #firstRow = find("first-row", HTMLInputElement);
  #places = find("places", HTMLSelectElement);
  #sheets = find("sheet-name", HTMLSelectElement);
  #buttons = ["add-questions", "replace-questions"].map((id) => find(id, HTMLButtonElement));
  #work = new AbortController();
  /** With `columns` once they are not just what snl makes of the sheet. @type {Sheet} */
  #sheet = { sheet: "" };
  /** @type {Columns | undefined} */
  #shown;
  /** @type {File | undefined} */
  #file;
  /** @type {(sheet: Sheet, replace: boolean, onError: (error: unknown) => void) => Promise<unknown>} */
  #add = async () => false;

  constructor() {
    /** @type {(id: string, change: (columns: Columns) => Partial<Columns>) => void} */
    const changes = (id, change) =>
      on(id, "change", () => this.#shown && this.#read({ columns: { ...this.#shown, ...change(this.#shown) } }));
    changes("first-row", () => ({ first_row: Math.max(1, Math.round(this.#firstRow.valueAsNumber) || 1) }));
    changes("places", () => ({ first_place: this.#places.value ? Number(this.#places.value) : null }));
    on("separator", "change", () => this.#read({ separator: this.#separator.value || undefined, columns: undefined }));
    on("sheet-name", "change", () => this.#file && this.#load(this.#file, this.#sheets.value));
    for (const [index, { id }] of this.#buttons.entries()) on(id, "click", () => this.#finish(index > 0));
    this.#dialog.addEventListener("close", () => this.#work.abort());
  }

  /**
   * @param {Sheet | File} rows @param {boolean} canReplace
   * @param {(sheet: Sheet, replace: boolean, onError: (error: unknown) => void) => Promise<unknown>} add
   */
  open(rows, canReplace, add) {
    [this.#add, this.#file, this.#shown] = [add, rows instanceof File ? rows : undefined, undefined];
    this.#buttons[1].hidden = !canReplace;
    for (const id of ["columns-table", "columns-doubt", "columns-example", "columns-notes"]) show(id);
    for (const id of ["sheet-row", "pasted-pictures", "plain-numbers", "places-row"])
      find(id, HTMLElement).hidden = true;
    find("separator-row", HTMLElement).hidden = false;
    this.#dialog.showModal();
    return rows instanceof File ? this.#load(rows) : this.#read({ columns: undefined, separator: undefined, ...rows });
  }

  /** @param {File} file @param {string} [name] Of one of a workbook's sheets. */
  async #load(file, name) {
    const signal = this.#begin();
    try {
      const { text, sheets, has_pictures } = await api.sheet(file, name);
      signal.throwIfAborted();
      refill(
        this.#sheets,
        sheets.map((sheet) => new Option(sheet, sheet)),
      );
      this.#sheets.value = name ?? sheets[0];
      find("sheet-row", HTMLElement).hidden = sheets.length < 2;
      find("separator-row", HTMLElement).hidden = sheets.length > 0;
      find("pasted-pictures", HTMLElement).hidden = !has_pictures;
      await this.#read({ sheet: text, separator: undefined, columns: undefined });
    } catch (error) {
      const isUnread = isRefusal(error, "bad_request", "body_too_large");
      complainIn(this.#dialog, isUnread ? `cannot read ${file.name}: ${error.message}; try pasting its cells` : error);
    }
  }

  #begin() {
    this.#work.abort();
    this.#dialog.ariaBusy = "true";
    for (const button of this.#buttons) button.disabled = true;
    complainIn(this.#dialog, "");
    return (this.#work = new AbortController()).signal;
  }

  /** @param {Partial<Sheet>} change */
  async #read(change) {
    this.#sheet = { ...this.#sheet, ...change };
    this.#shown = change.columns ?? this.#shown;
    this.#separator.value = this.#sheet.separator ?? "";
    await api.columns(this.#sheet, this.#begin()).then(
      (table) => this.#show(table),
      (error) => complainIn(this.#dialog, error),
    );
  }

  /** @param {SheetTable} table */
  #show({ rows, row_count, columns, doubt, fault, notes, card_count, example }) {
    this.#shown = columns;
    // Whoever goes on has agreed to the guess.
    if (doubt) this.#sheet.columns = columns;
    const focused = document.activeElement?.ariaLabel;
    const heading = (/** @type {string} */ _, /** @type {number} */ column) => {
      const options = Object.entries({ "": "Not used", ...USES }).map(([use, text]) => new Option(text, use));
      const menu = /** @type {HTMLSelectElement} */ (
        html("select", { "aria-label": `Column ${letterOf(column)}` }, ...options)
      );
      menu.value = useOf(columns, column);
      menu.addEventListener("change", () =>
        this.#read({ columns: withUse(this.#shown ?? columns, column, menu.value) }),
      );
      return html("th", { scope: "col" }, html("label", {}, letterOf(column), menu));
    };
    const row = (/** @type {SheetTable["rows"][0]} */ { number, fields }) => {
      const isRead = (/** @type {number} */ column) => number >= columns.first_row && useOf(columns, column);
      const cells = fields.map((text, column) =>
        html("td", { dir: "auto", class: isRead(column) ? "" : "unread" }, text),
      );
      return html("tr", {}, html("th", { scope: "row" }, String(number)), ...cells);
    };
    const rest = row_count > rows.length ? [html("caption", {}, `The first ${rows.length} of ${row_count} rows`)] : [];
    const headings = html("tr", {}, html("td"), ...(rows[0]?.fields ?? []).map(heading));
    show("columns-table", ...rest, html("thead", {}, headings), html("tbody", {}, ...rows.map(row)));
    [...headings.querySelectorAll("select")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();

    this.#firstRow.value = String(Math.max(1, columns.first_row));
    this.#places.value = String(columns.first_place ?? "");
    find("places-row", HTMLElement).hidden = !columns.options.length;
    show(
      "columns-doubt",
      ...(doubt ? ["snl is not sure, so look at the top of each column. ", ...sentence(doubt)] : []),
    );
    const isFilled = (/** @type {number} */ column) => rows.some(({ fields }) => fields[column]);
    const unused = [...(rows[0]?.fields.keys() ?? [])].filter((column) => isFilled(column) && !useOf(columns, column));
    const leftOut = unused.length ? ` Not used: column ${unused.map(letterOf).join(", ")}.` : "";
    show("columns-example", example && !fault ? inWords(example) + leftOut : "");
    const hasFractions = rows.some(({ fields }) => fields.some((text) => /^-?\d+\.\d+$/.test(text)));
    find("plain-numbers", HTMLElement).hidden = !(hasFractions && this.#file && this.#sheets.length);
    show("columns-notes", ...notes.map((note) => html("li", {}, ...sentence(note))));
    complainIn(this.#dialog, fault ?? "");
    this.#buttons[0].textContent = fault ? "Add questions" : `Add ${count(card_count, "question")}`;
    for (const button of this.#buttons) button.disabled = Boolean(fault);
    this.#dialog.ariaBusy = "false";
  }

  /** @param {boolean} replace */
  async #finish(replace) {
    for (const button of this.#buttons) button.disabled = true;
    if (await this.#add(this.#sheet, replace, (error) => complainIn(this.#dialog, error))) this.#dialog.close();
    for (const button of this.#buttons) button.disabled = false;
  }
}
