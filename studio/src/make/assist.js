// Completion and hover, as the language server gives them.

import * as cm from "../../vendor/codemirror.js";
import * as api from "../api.js";
import { html } from "../dom.js";

/** @param {string} text */
const about = (text) => html("div", { class: "about" }, text);

/** The server counts characters, and the editor UTF-16 units. @param {cm.EditorState} state @param {number} number @param {number} column */
export function offsetOf({ doc }, number, column) {
  const line = doc.line(Math.min(number, doc.lines));
  return line.from + [...line.text.slice(0, 2 * column)].slice(0, column - 1).join("").length;
}

/** @param {cm.EditorState} state @param {number} offset */
function cursorAt({ doc }, offset) {
  const line = doc.lineAt(offset);
  return { line: line.number, column: [...line.text.slice(0, offset - line.from)].length + 1 };
}

/** @param {() => string} name Of the file in the editor. */
export function assistance(name) {
  const fileOf = (/** @type {cm.EditorState} */ state) => ({ name: name(), rules: state.doc.toString() });

  /** @type {import("@codemirror/autocomplete").CompletionSource} */
  async function complete(context) {
    const { state, pos, explicit } = context;
    if (!explicit && !context.matchBefore(/\p{L}[\p{L}\p{M}\p{N}_]+/u)) return null;
    context.addEventListener("abort", () => {}, { onDocChange: true });
    const cursor = cursorAt(state, pos);
    const found = await api.complete(fileOf(state), cursor).catch(() => null);
    if (!found) return null;
    const from = offsetOf(state, cursor.line, found.column);
    const typed = state.sliceDoc(from, pos).toLowerCase();
    const fitting = found.options.filter(({ text }) => text.toLowerCase().startsWith(typed));
    // After a whole word, Enter must begin a new line and not pick a longer word.
    if (!explicit && fitting.some(({ text }) => text.toLowerCase() === typed)) return null;
    const options = fitting.map(({ text, detail, documentation }) => ({
      label: text,
      detail: detail ?? undefined,
      info: documentation ?? undefined,
    }));
    return { from, options };
  }

  const hover = cm.hoverTooltip(async ({ state }, offset) => {
    const cursor = cursorAt(state, offset);
    const { hover } = await api.hover(fileOf(state), cursor).catch(() => ({ hover: null }));
    if (!hover) return null;
    const [pos, end] = [hover.column, hover.end_column].map((column) => offsetOf(state, cursor.line, column));
    return { pos, end, create: () => ({ dom: about(hover.text) }) };
  });

  /** @param {cm.EditorView} view */
  function explain(view) {
    cm.activateHover(view, view.state.selection.main.head, 1, {
      until: (change) => change.docChanged || Boolean(change.selection),
    });
    return true;
  }

  return [
    cm.autocompletion({ override: [complete], icons: false }),
    hover,
    cm.keymap.of([{ key: "F1", run: explain }]),
  ];
}
