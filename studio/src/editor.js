// The text of the rules, in CodeMirror.

import * as cm from "../vendor/codemirror.js";
import { find } from "./dom.js";
import { language } from "./language.js";

/** @import {Diagnostic, Fix, Place, Vocabulary} from "./api.js" */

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

  /** @param {Vocabulary} vocabulary @param {() => void} onEdit */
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
      cm.EditorView.updateListener.of((update) => update.docChanged && onEdit()),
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
      language(vocabulary),
    ];
    this.#view = new cm.EditorView({ parent: find("editor", HTMLElement), extensions: this.#extensions });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Begins another file, with nothing to undo. @param {string} text */
  open(text) {
    this.#view.setState(cm.EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  /** An edit that can be undone. @param {string} text */
  replace(text) {
    if (text === this.text) return;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      selection: { anchor: Math.min(this.#view.state.selection.main.head, text.length) },
      annotations: cm.isolateHistory.of("full"),
    });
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
    return { from: this.#offset(place.line, place.column), to: this.#offset(place.end_line, place.end_column) };
  }

  /** The server counts characters, and the editor UTF-16 units. @param {number} number @param {number} column */
  #offset(number, column) {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(number, doc.lines));
    return line.from + [...line.text.slice(0, 2 * column)].slice(0, column - 1).join("").length;
  }
}
