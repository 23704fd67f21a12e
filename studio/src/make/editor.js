// The text of the rules, in CodeMirror.

import * as cm from "../../vendor/codemirror.js";
import { find } from "../dom.js";
import { assistance, offsetOf } from "./assist.js";
import { foldedPictures } from "./folding.js";
import { language } from "./language.js";

/** @import {Diagnostic, Fix, Place, Vocabulary} from "../shapes.js" */

/**
 * Left to itself, Chromium carries the selection's colour over in a style attribute, which the content policy refuses.
 * @param {InputEvent} event @param {cm.EditorView} view
 */
function typeOverSelection({ inputType, data }, view) {
  if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

export class Editor {
  #view;
  #extensions;
  /** Of each game that has been open, so that its edits can still be undone. @type {Map<string, cm.EditorState>} */
  #states = new Map();
  #id = "";
  #name = "";
  /** Where the latest edit was typed; 0 if it was made in another way. */
  #line = 0;

  /** @param {Vocabulary} vocabulary @param {(goesOn: boolean) => void} onEdit Told if it is more typing on the same line. */
  constructor(vocabulary, onEdit) {
    // Tab is left to the browser, so that the keyboard can leave the editor. Ctrl+Enter rolls.
    const keys = [
      ...cm.closeBracketsKeymap,
      ...cm.defaultKeymap,
      ...cm.historyKeymap,
      ...cm.searchKeymap,
      ...cm.lintKeymap,
    ];
    this.#extensions = [
      cm.EditorView.cspNonce.of(find("program", HTMLScriptElement).nonce ?? ""),
      cm.EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      cm.EditorView.lineWrapping,
      cm.EditorView.updateListener.of((update) => update.docChanged && onEdit(this.#goesOn(update))),
      cm.keymap.of(keys.filter(({ key }) => key !== "Mod-Enter")),
      cm.lineNumbers(),
      cm.lintGutter(),
      cm.highlightActiveLine(),
      cm.highlightActiveLineGutter(),
      cm.history(),
      cm.bracketMatching(),
      cm.closeBrackets(),
      cm.indentOnInput(),
      cm.EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      foldedPictures,
      language(vocabulary),
      assistance(() => this.#name),
    ];
    this.#view = new cm.EditorView({ parent: find("editor", HTMLElement), extensions: this.#extensions });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  get canUndo() {
    return cm.undoDepth(this.#view.state) > 0;
  }

  get canRedo() {
    return cm.redoDepth(this.#view.state) > 0;
  }

  undo() {
    cm.undo(this.#view);
  }

  redo() {
    cm.redo(this.#view);
  }

  /** Returns whether this is another game than was open. @param {{id: string, name: string, text: string}} work */
  open({ id, name, text }) {
    if (id === this.#id) return false;
    this.#states.set(this.#id, this.#view.state);
    [this.#id, this.#name, this.#line] = [id, name, 0];
    this.#view.setState(this.#states.get(id) ?? cm.EditorState.create({ doc: text, extensions: this.#extensions }));
    return true;
  }

  /** Changes what differs, as one step to undo. @param {string} text */
  replace(text) {
    const old = this.text;
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let [from, after] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + after < shorter && old.at(-1 - after) === text.at(-1 - after)) after++;
    const changes = { from, to: old.length - after, insert: text.slice(from, text.length - after) };
    this.#view.dispatch({ changes, annotations: cm.isolateHistory.of("full") });
  }

  /** @param {import("@codemirror/view").ViewUpdate} update */
  #goesOn({ transactions, changes, startState: { doc } }) {
    const lines = new Set();
    changes.iterChangedRanges((from, to) => lines.add(doc.lineAt(from).number).add(doc.lineAt(to).number));
    const isTyped = transactions.some((change) => change.isUserEvent("input") || change.isUserEvent("delete"));
    const previous = this.#line;
    this.#line = isTyped && lines.size === 1 ? [...lines][0] : 0;
    return this.#line > 0 && this.#line === previous;
  }

  /** @param {Place} place */
  select(place) {
    const { from, to } = this.#range(place);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  /** @param {Fix} fix */
  apply(fix) {
    const { from, to } = this.#range(fix);
    const selection = { anchor: from + fix.replacement.length };
    this.#view.dispatch({ changes: { from, to, insert: fix.replacement }, selection, scrollIntoView: true });
    this.#view.focus();
  }

  /** Underlines the labels that are in the file with this name. @param {Diagnostic[]} diagnostics @param {string} name */
  mark(diagnostics, name) {
    const marks = diagnostics.flatMap(({ labels, severity, message, help, code }) =>
      labels
        .filter(({ file }) => file === name)
        .map((label) => ({
          ...this.#range(label),
          severity,
          source: code,
          message: [message, label.text, help].filter(Boolean).join("\n"),
        })),
    );
    this.#view.dispatch(cm.setDiagnostics(this.#view.state, marks));
  }

  /** @param {Place} place */
  #range(place) {
    const { state } = this.#view;
    return { from: offsetOf(state, place.line, place.column), to: offsetOf(state, place.end_line, place.end_column) };
  }
}
