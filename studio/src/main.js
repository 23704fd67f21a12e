// The studio: sends each edit to the server, and hands the answers to the parts of the page. It knows no rule.

import * as api from "./api.js";
import { Board } from "./board.js";
import { badge, complain, dismissComplaint, find, onClick } from "./dom.js";
import { Editor } from "./editor.js";
import { Figures } from "./figures.js";
import { Files } from "./files.js";
import { focusControls, Play } from "./play.js";
import { showProblems } from "./problems.js";

const studio = await api.studio().catch((error) => {
  complain(error);
  throw error;
});
const files = new Files(studio, open);
const editor = new Editor(studio.vocabulary, () => {
  dismissComplaint();
  files.draft = editor.text;
  refresh();
});
const board = new Board();
const figures = new Figures();
const play = new Play(board);
/** Calls off the work for the previous edit, which also stops it on the server. */
let work = new AbortController();

const currentFile = () => ({ name: files.original.name, rules: editor.text });

function open() {
  dismissComplaint();
  editor.open(files.draft);
  if (files.isDraftBehind) complain("the file has changed since you edited it here; Revert shows its new text");
  board.draw(null);
  showTitle("Board");
  figures.reset();
  play.open(currentFile());
  refresh();
}

function refresh() {
  work.abort();
  work = new AbortController();
  board.suspend();
  figures.suspend();
  find("revert", HTMLButtonElement).disabled = editor.text === files.original.rules;
  examine(currentFile(), work.signal).catch(complain);
}

/** @param {api.RuleFile} file @param {AbortSignal} signal */
async function examine(file, signal) {
  const check = await api.check(file, { quick: true }, signal);
  // The quick check's doubts are shown only if the full one shares them.
  report(file, { ...check, unproved: [] });
  find("download-board", HTMLButtonElement).disabled = !check.game;
  if (!check.game) {
    badge("board-note", board.fade() ? "As before the errors" : "Appears once the errors are mended", "warning");
    return;
  }
  showTitle(check.game.title);
  if (check.unproved.length && !check.diagnostics.length) badge("verdict", "Checking…");
  await Promise.all([draw(file, signal), figures.update(file, check.game)]);
  if (check.unproved.length) report(file, await api.check(file, { quick: false }, signal));
}

/** @param {api.RuleFile} file @param {api.Check} check */
function report(file, check) {
  editor.mark(check.diagnostics, file.name);
  showProblems(check, file.name, {
    select: (place) => editor.select(place),
    // A fix names places in the text that was checked.
    fix: (fix) => editor.text === file.rules && editor.apply(fix),
    replay: (witness) => play.replay(witness),
  });
  play.follow(file, check);
}

/** @param {api.RuleFile} file @param {AbortSignal} signal */
async function draw(file, signal) {
  try {
    board.draw(await api.render(file, signal));
    badge("board-note", "");
  } catch (error) {
    if (!(error instanceof api.Refusal && error.code === "too_much_work")) throw error;
    board.draw(null);
    badge("board-note", "Too large to draw", "warning");
  }
}

/** @param {string} title */
function showTitle(title) {
  find("title", HTMLElement).textContent = title;
  document.title = `${title} · snl studio`;
}

onClick("notice-close", dismissComplaint);
onClick("revert", () => editor.replace(files.original.rules));
onClick("download-rules", () => files.downloadRules(currentFile()));
onClick("download-board", () => files.downloadBoard(currentFile()));
onClick("tidy", async () => {
  const file = currentFile();
  const { rules } = await api.format(file);
  if (editor.text === file.rules) editor.replace(rules);
});
document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  const isWaiting = find("roll", HTMLElement).hidden;
  if (event.key === "Enter" && isWaiting) focusControls();
  else if (event.key === "Enter") find("roll", HTMLElement).click();
  else if (event.key === "s") files.downloadRules(currentFile());
  else return;
  event.preventDefault();
});

open();
