// What a game changes in the one that it extends, and whether any rolls show it. It is worked out only while it is open.

import * as api from "../api.js";
import { isServersRefusal } from "../connection.js";
import { baseName, complain, find, html, on, sentence, show } from "../dom.js";

/** @import {Change, Diff, RuleFile} from "../shapes.js" */

/** Longer scripts are not written out. */
const MOST_ROLLS = 100;

/** @param {"del" | "ins"} tag @param {string | null} statement @param {string[]} words */
const side = (tag, statement, words) =>
  statement === null
    ? []
    : [html(tag, {}, html("code", {}, statement)), html("p", { class: "hint", dir: "auto" }, words.join("\n"))];

/** @param {Change} change @param {string} name The file in the editor. */
function item({ change, before, after, before_in_words, after_in_words, file, line }, name) {
  const place = `${change}, ${file === name ? "" : `in ${baseName(file)}, `}line ${line}`;
  const sides = [...side("del", before, before_in_words), ...side("ins", after, after_in_words)];
  return html("li", {}, html("p", {}, ...sentence(place)), ...sides);
}

/** @param {Diff} diff */
function inPlay({ verdict, witness, then }) {
  if (!witness || !then) return verdict;
  const { rolls, answers, choices = [] } = witness;
  const lists = Object.entries({ Throw: rolls, Answer: answers, Choose: choices });
  const script = lists.filter(([, list]) => list.length && rolls.length <= MOST_ROLLS);
  const steps = script.map(([verb, list]) => `${verb} ${list.join(", ")}.`);
  return [verdict, ...steps, `In the base, ${then[0]}. Here, ${then[1]}.`].join(" ");
}

export class Changes {
  #panel = find("changes", HTMLDetailsElement);
  #work = new AbortController();
  /** The text in the editor, if it compiles and has a base. @type {RuleFile | null} */
  #file = null;

  constructor() {
    on("changes", "toggle", () => this.#compare());
    on("count", "change", () => this.#compare());
  }

  suspend() {
    this.#work.abort();
    this.#file = null;
    show("in-play", "They are compared once the rules have no errors.");
    show("changed");
  }

  /** @param {RuleFile} file @param {string | null | undefined} base */
  update(file, base) {
    [this.#file, this.#panel.hidden] = [base ? file : null, !base];
    show("base-name", baseName(base ?? ""));
    this.#compare();
  }

  async #compare() {
    this.#work.abort();
    const [file, { signal }] = [this.#file, (this.#work = new AbortController())];
    if (!file || !this.#panel.open) return;
    show("in-play", "Comparing…");
    try {
      const diff = await api.diff(file, Number(find("count", HTMLSelectElement).value) || undefined, signal);
      const rest = diff.unlisted ? [html("li", {}, `And ${diff.unlisted} more`)] : [];
      show("in-play", ...sentence(inPlay(diff)));
      show("changed", ...diff.changes.map((change) => item(change, file.name)), ...rest);
    } catch (error) {
      if (isServersRefusal(error)) show("in-play", ...sentence(error.message));
      else complain(error);
    }
  }
}
