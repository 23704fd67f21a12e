// Questions: pasted or loaded, and listed.

import * as api from "../api.js";
import { isRefusal } from "../connection.js";
import { complain, count, find, html, on, show } from "../dom.js";
import { recall, remember } from "../storage.js";

/** @import {Act, Overview} from "../shapes.js" */

/** @param {(act: Act) => Promise<boolean>} act @param {() => void} keepText */
export function takeQuestions(act, keepText) {
  const [sheet, upload] = [find("sheet", HTMLTextAreaElement), find("sheet-file", HTMLInputElement)];
  const write = (/** @type {string} */ text) => remember("sheet", (sheet.value = text) || null);
  let isSending = false;

  /** @param {boolean} replace */
  async function send(replace) {
    if (isSending) return;
    const sent = sheet.value;
    isSending = true;
    if (replace) keepText();
    if (await act({ act: "questions", sheet: sent, replace })) {
      show("did", "Wrote the questions as cards.");
      if (sheet.value === sent) write("");
    }
    isSending = false;
  }

  sheet.value = recall("sheet") ?? "";
  on("sheet", "input", () => remember("sheet", sheet.value || null));
  on("add-questions", "click", () => send(false));
  on("replace-questions", "click", () => send(true));
  on("sheet-file", "change", async () => {
    const [file] = upload.files ?? [];
    if (!file) return;
    try {
      const text = await api.sheet(file);
      // What has been typed is not written over, and has its own header, if any.
      if (sheet.value.trim()) await act({ act: "questions", sheet: text, replace: false });
      else write(text);
    } catch (error) {
      const isUnread = error instanceof Error && isRefusal(error, "bad_request");
      complain(isUnread ? `cannot read ${file.name}: ${error.message}; try pasting its rows` : error);
    }
    upload.value = "";
  });
}

/** What was left out of the last rows, or looks ruined. @param {string[]} notes */
export function showSheetNotes(notes) {
  show("sheet-notes", ...notes.map((note) => html("li", {}, note)));
}

/** @param {Overview} overview */
export function showQuestions({ questions, question_count: all }) {
  const item = (/** @type {Overview["questions"][0]} */ { text, answer }) =>
    html("li", {}, html("bdi", {}, text), html("bdi", { class: "hint" }, answer ?? ""));
  show(
    "question-count",
    all ? count(all, "question") + (all > questions.length ? `; the first ${questions.length} are` : "") : "",
  );
  show("question-list", ...questions.map(item));
  for (const id of ["replace-questions", "asking-note"]) find(id, HTMLElement).hidden = !all;
}
