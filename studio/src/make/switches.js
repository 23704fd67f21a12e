// House rules, each with a switch, in groups that can be searched.

import { html, sentence } from "../dom.js";

/** @import {HouseRule} from "../shapes.js" */

const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
/** Players' words for a capture. */
const CAPTURE = /^(kill|eat|cut|hit)$/;

/** People write a number either way, and a word with or without its ending. @param {string} text */
const wordsOf = (text) =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(
    (word) => NUMBERS[Number(word) - 1] ?? word.replace(/(?<=...)e?s$/, "").replace(CAPTURE, "capture"),
  );

export class Switches {
  #list = html("div");
  #none = html("p", { class: "hint", hidden: "" }, "No house rule has these words. Under Text you can write your own.");
  #act;
  /** @type {Map<string, {box: HTMLInputElement, row: HTMLElement, words: string[]}>} */
  #switches = new Map();
  /** The titles of those that have been clicked, and that the server has yet to answer for. @type {Set<string>} */
  #pending = new Set();
  /** What the latest switch did besides. */
  #notes = html("ul", { class: "consequences", role: "status" });
  /** @type {Set<string>} */
  #opened = new Set();
  /** @type {string[]} */
  #sought = [];

  /** @param {HTMLElement} place @param {import("./make.js").Acting} act */
  constructor(place, act) {
    this.#act = act;
    place.append(this.#list, this.#none);
  }

  /** The boxes stay, so that one keeps the focus. @param {HouseRule[]} rules */
  update(rules) {
    if (String([...this.#switches.keys()]) !== String(rules.map(({ title }) => title))) {
      this.#switches.clear();
      const sections = [...new Set(rules.map(({ section }) => section))];
      const rows = (/** @type {string} */ name) =>
        rules.filter(({ section }) => section === name).map((rule) => this.#row(rule));
      this.#list.replaceChildren(...sections.map((name) => this.#group(name, rows(name))));
    }
    for (const { title, on } of rules)
      if (!this.#pending.has(title)) Object.assign(this.#switches.get(title)?.box ?? {}, { checked: on });
    this.#sift();
  }

  /** The text has changed in another way. */
  forgetNotes() {
    if (!this.#pending.size) this.#notes.remove();
  }

  /** @param {string} text */
  search(text) {
    this.#sought = wordsOf(text);
    this.#sift();
  }

  #sift() {
    for (const { row, words } of this.#switches.values())
      row.hidden = !this.#sought.every((sought) => words.some((word) => word.startsWith(sought)));
    for (const group of this.#list.querySelectorAll("details")) {
      const on = group.querySelectorAll(":checked").length;
      group.querySelector(".badge")?.replaceChildren(on ? `${on} on` : "");
      group.hidden = !group.querySelector(".rule:not([hidden])");
      group.open = this.#sought.length > 0 || this.#opened.has(group.dataset.section ?? "");
    }
    this.#none.hidden = !this.#sought.length || Boolean(this.#list.querySelector("details:not([hidden])"));
  }

  /** @param {string} section @param {HTMLElement[]} rows */
  #group(section, rows) {
    const summary = html(
      "summary",
      {},
      section === "Questions" ? "When they are asked" : section,
      " ",
      html("span", { class: "badge good" }),
    );
    summary.addEventListener("click", () => this.#opened.delete(section) || this.#opened.add(section));
    return html("details", { "data-section": section }, summary, ...rows);
  }

  /** @param {HouseRule} rule */
  #row({ section, title, wordings, statements }) {
    const box = /** @type {HTMLInputElement} */ (html("input", { type: "checkbox", role: "switch" }));
    const row = html("div", { class: "rule" }, html("label", { class: "switch" }, box, title));
    box.addEventListener("change", async () => {
      const on = box.checked;
      const tell = (/** @type {string[]} */ notes) => {
        this.#notes.replaceChildren(...notes.map((note) => html("li", {}, ...sentence(note))));
        this.#switches.get(title)?.row.append(this.#notes);
      };
      this.#pending.add(title);
      const edited = await this.#act({ act: "house_rule", title, on });
      if (edited) tell(edited.notes ?? []);
      else box.checked = !on;
      this.#pending.delete(title);
    });
    this.#switches.set(title, { box, row, words: wordsOf([section, title, ...wordings, ...statements].join(" ")) });
    return row;
  }
}
