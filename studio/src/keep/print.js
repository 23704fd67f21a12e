// The kit: its pages and notes are shown before it can be downloaded.

import * as api from "../api.js";
import { isRefusal } from "../connection.js";
import { complainIn, count, dialogOf, download, find, html, isCalledOff, on, sentence, show } from "../dom.js";

/** @param {string} name */
const picked = (name) => find(`print-${name}`, HTMLSelectElement).value;

/** @returns {import("../shapes.js").Printing} */
function options() {
  const sheets = Number(picked("sheets"));
  return {
    format: picked("format"),
    paper: picked("paper"),
    kit: Boolean(picked("kit")),
    answers: picked("answers"),
    mono: Boolean(picked("mono")),
    pages: [sheets, sheets],
  };
}

/** @param {import("./files.js").Files} files @param {string[]} formats */
export function offerPrinting(files, formats) {
  const [dialog, go, frame] = [dialogOf("printing"), find("print-go", HTMLButtonElement), find("preview", HTMLElement)];
  let [work, picture, pageCount] = [new AbortController(), "", 0];

  const isFileForEachPage = () => picked("format") === "png" && pageCount > 1;

  async function save() {
    const [file, asked, name] = [files.current, options(), files.downloadName];
    const pages = isFileForEachPage() ? Array.from({ length: pageCount }, (_, index) => index + 1) : [undefined];
    const { signal } = work;
    const close = find("print-close", HTMLElement);
    [go.disabled, go.textContent, close.textContent] = [true, "Working…", "Cancel"];
    try {
      for (const page of pages) {
        const printed = await api.print(file, { ...asked, page }, signal);
        download(printed, `${name}${page ? `-${page}` : ""}.${asked.format}`);
      }
    } catch (error) {
      complainIn(dialog, error);
    }
    [go.textContent, close.textContent] = ["Download", "Close"];
    // A preview that has begun since has the say.
    if (!signal.aborted) go.disabled = false;
  }

  async function preview() {
    work.abort();
    work = new AbortController();
    [go.disabled, frame.ariaBusy] = [true, "true"];
    find("print-answers", HTMLSelectElement).disabled = !picked("kit");
    complainIn(dialog, "");
    show("print-pages", "Laying out the pages…");
    show("print-notes");
    try {
      const { svg, pages, notes } = await api.preview(files.current, options(), work.signal);
      URL.revokeObjectURL(picture);
      picture = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      frame.replaceChildren(html("img", { src: picture, alt: "The pages" }));
      pageCount = pages;
      show("print-pages", count(pages, "page") + (isFileForEachPage() ? ", each a file of its own" : ""));
      show("print-notes", ...notes.map((note) => html("li", {}, ...sentence(note))));
      [go.disabled, frame.ariaBusy] = [false, "false"];
    } catch (error) {
      if (isCalledOff(error)) return;
      frame.replaceChildren();
      show(
        "print-pages",
        isRefusal(error, "faulty_rules") ? "This game has errors, and cannot be printed until they are mended." : "",
      );
      complainIn(dialog, error);
    }
  }

  show("print-format", ...formats.map((format) => new Option(format.toUpperCase(), format)));
  on("print", "click", () => {
    const ready = files.ready();
    frame.replaceChildren();
    go.disabled = true;
    dialog.showModal();
    return ready.then(preview);
  });
  on("print-options", "change", preview);
  dialog.addEventListener("close", () => work.abort());
  on("print-go", "click", save);
}
