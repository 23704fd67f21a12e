// The menu of files, the user's draft of each, and downloads.

import * as api from "./api.js";
import { baseName, find, html } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @type {api.RuleFile} */
const BLANK = { name: "rules.snl", rules: 'game "Our house rules"\nextends classic\n\n' };

/** @param {api.RuleFile} file */
function caption({ name, rules }) {
  return /^game "([^"]+)"/m.exec(rules)?.[1] ?? baseName(name);
}

export class Files {
  #menu = find("file", HTMLSelectElement);
  #format = find("print-format", HTMLSelectElement);

  /** @param {api.Studio} studio @param {() => void} onOpen */
  constructor({ served, examples, print_formats }, onOpen) {
    const own = served ?? BLANK;
    const others = examples.filter(({ name }) => name !== own.name);
    this.originals = [own, ...others];
    const group = (/** @type {string} */ label, /** @type {boolean} */ isFaulty) => {
      const files = others.filter(({ name }) => name.includes("/invalid/") === isFaulty);
      return html("optgroup", { label }, ...files.map((file) => new Option(caption(file), file.name)));
    };
    const first = new Option(served ? baseName(served.name) : "Your own rules", own.name);
    this.#menu.append(first, group("Examples", false), group("Faults to mend", true));

    const key = `open:${served?.name ?? ""}`;
    const known = this.originals.find(({ name }) => name === recall(key));
    this.#menu.value = (known ?? served ?? others[0]).name;
    this.#menu.addEventListener("change", () => {
      remember(key, this.#menu.value);
      onOpen();
    });

    const choices = print_formats.flatMap((format) =>
      format === "pdf"
        ? [new Option("PDF, A4", "pdf a4"), new Option("PDF, Letter", "pdf letter")]
        : [new Option(format.toUpperCase(), format)],
    );
    this.#format.append(...choices);
  }

  /** The open file as the server has it. */
  get original() {
    return this.originals[this.#menu.selectedIndex];
  }

  /** The open file as the user left it. @returns {string} */
  get draft() {
    return recall(`draft:${this.original.name}`)?.text ?? this.original.rules;
  }

  /** Whether the draft began from another text than the server now has. */
  get isDraftBehind() {
    const draft = recall(`draft:${this.original.name}`);
    return Boolean(draft) && ![draft.from, draft.text].includes(this.original.rules);
  }

  /** An untouched file leaves no draft, so that a later change on disk shows. */
  set draft(text) {
    const { name, rules: from } = this.original;
    remember(`draft:${name}`, text === from ? null : { from, text });
  }

  /** @param {api.RuleFile} file */
  downloadRules(file) {
    download(new Blob([file.rules], { type: "application/octet-stream" }), file, "snl");
  }

  /** @param {api.RuleFile} file */
  async downloadBoard(file) {
    const [format, paper] = this.#format.value.split(" ");
    download(await api.print(file, { format, paper }), file, format);
  }
}

/** @param {Blob} contents @param {api.RuleFile} file @param {string} extension */
function download(contents, file, extension) {
  const href = URL.createObjectURL(contents);
  html("a", { href, download: `${baseName(file.name).replace(/\.[^.]*$/, "")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
