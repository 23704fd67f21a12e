// House rules, each with a switch.

import { html } from "../dom.js";

/** @import {Act, HouseRule} from "../shapes.js" */

export class Switches {
  #list = html("div");
  #act;
  /** @type {Map<string, HTMLInputElement>} */
  #boxes = new Map();
  /** The titles of those that have been clicked, and that the server has yet to answer for. @type {Set<string>} */
  #pending = new Set();

  /** @param {HTMLElement} place @param {(act: Act) => Promise<boolean>} act */
  constructor(place, act) {
    this.#act = act;
    place.append(this.#list);
  }

  /** The boxes stay, so that one keeps the focus. @param {HouseRule[]} rules */
  update(rules) {
    if (String([...this.#boxes.keys()]) !== String(rules.map(({ title }) => title))) {
      this.#boxes.clear();
      const heading = (/** @type {string} */ text) =>
        html("h3", {}, text === "Questions" ? "When they are asked" : text);
      const rows = rules.flatMap((rule, index) => [
        ...(rule.section === rules[index - 1]?.section ? [] : [heading(rule.section)]),
        this.#row(rule),
      ]);
      this.#list.replaceChildren(...rows);
    }
    for (const { title, on } of rules)
      if (!this.#pending.has(title)) Object.assign(this.#boxes.get(title) ?? {}, { checked: on });
  }

  /** @param {HouseRule} rule */
  #row({ title, statements }) {
    const box = /** @type {HTMLInputElement} */ (html("input", { type: "checkbox", role: "switch" }));
    box.addEventListener("change", async () => {
      const on = box.checked;
      this.#pending.add(title);
      if (!(await this.#act({ act: "house_rule", title, on }))) box.checked = !on;
      this.#pending.delete(title);
    });
    this.#boxes.set(title, box);
    return html("label", { class: "switch", title: statements.join("\n") }, box, title);
  }
}
