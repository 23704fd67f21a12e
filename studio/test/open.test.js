// Rule files are opened or dropped with the files that they name, and saved to real files.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { settled, tab } from "./harness.js";
import {
  check,
  click,
  downloaded,
  drop,
  open,
  photograph,
  reads,
  reload,
  secondTab,
  shows,
  use,
  visit,
} from "./steps.js";

/** @import {Page} from "playwright-core" */

const BASE = 'board 12\ndeck quiz from "sheets/Quiz.csv"\ncell 3: if ask quiz { forward 1 }\n';
const GAME = 'game "Frogs"\nextends "base.snl"\npicture 5 "art/frog.jpg"\n';
const SHEET = "question;answer\r\nGröße?;klein\r\n";

/** @param {string} name @param {string} text @param {BufferEncoding} encoding */
const file = (name, text, encoding = "utf8") => ({ name, mimeType: "", buffer: Buffer.from(text, encoding) });

/** The browser's own dialogs cannot be driven, so these hand out real files from the site's private folder. */
function pickPrivateFiles() {
  const handle = async (/** @type {string} */ name) =>
    (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
  /** @param {string} name @param {string} [text] */
  async function onDisk(name, text) {
    if (text !== undefined) await new Blob([text]).stream().pipeTo(await (await handle(name)).createWritable());
    return (await (await handle(name)).getFile()).text();
  }
  Object.assign(window, {
    onDisk,
    showOpenFilePicker: async () => [await handle("ours.snl")],
    showSaveFilePicker: (/** @type {{suggestedName: string}} */ { suggestedName }) => handle(suggestedName),
  });
}

/** Reads a file there, after writing it if there is a text. @param {Page} page @param {string} name @param {string} [text] */
const onDisk = (page, name, text) =>
  page.evaluate(([name, text]) => Reflect.get(window, "onDisk")(name, text), [name, text]);

/** A page on a disk has no private folder. @param {Page} page @param {import("./steps.js").Own} own */
async function withPickers(page, { site }) {
  await page.addInitScript(pickPrivateFiles);
  await visit(page, page.url().startsWith("file:") ? (await site()).address : page.url());
}

/** @param {Page} page */
async function hasAllFiles(page) {
  await shows(page, "#title", "Frogs");
  await shows(page, "#did", "written into the game");
  await shows(page, "#verdict", "No problems");
  await page.locator("#board image").waitFor({ state: "attached" });
  await tab(page, "Questions");
  await shows(page, "#question-list", "Größe?");
}

check("a rule file is dropped with its base, sheet and picture, or they follow it", async (page) => {
  await use(page, 'game "Mine"; board 11');
  const [game, base, frog] = [file("frogs.snl", GAME), file("base.snl", BASE), await photograph(page, "frog.jpg")];
  const others = [file("quiz.csv", SHEET, "latin1"), frog];
  await drop(page, "#board", [base, game, ...others]);
  await hasAllFiles(page);
  await open(page, "Mine");
  await reads(page, 'game "Mine"; board 11');

  await drop(page, "#make", [file("toads.snl", GAME + "# alone\n")]);
  await shows(page, "#notice", "toads.snl also needs art/frog.jpg, base.snl");
  await drop(page, "#make", [base]);
  await shows(page, "#notice", /also needs .*Quiz\.csv/);
  await drop(page, "#make", others);
  await hasAllFiles(page);
  await reads(page, /# alone/);
});

check("a folder is dropped, and of several games in it one is picked", async (page, { folder }) => {
  const { buffer } = await photograph(page, "frog.jpg");
  const files = {
    "frogs.snl": GAME,
    "base.snl": BASE,
    "other.snl": "board 9",
    "picture.snl": buffer,
    "sheets/Quiz.csv": SHEET,
    "art/frog.jpg": buffer,
  };
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, "class", name)), { recursive: true });
    writeFileSync(join(folder, "class", name), contents);
  }
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(folder, "class")], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
    await devtools.send("Input.dispatchDragEvent", { type, x: 700, y: 300, data });
  await shows(page, "#notice", "Which one?");
  assert.equal(await page.locator("#notice button").count(), 3);
  await click(page, "class/frogs.snl");
  await hasAllFiles(page);
  assert.equal(readFileSync(join(folder, "class/frogs.snl"), "utf8"), GAME);
});

check("one file is not taken for two of its name, and what is no game is refused", async (page) => {
  const rules = 'board 9; picture 2 "a/x.jpg"; picture 3 "b/x.jpg"';
  await drop(page, "#make", [file("two.snl", rules), await photograph(page, "x.jpg")]);
  await shows(page, "#notice", "several files that are called x.jpg");
  await drop(page, "#make", [file("notes.txt", "board 9")]);
  await shows(page, "#notice", "no rule file");
});

check("Open and Save use a real file, keep its line ends, and lose no change made elsewhere", async (page, own) => {
  await withPickers(page, own);
  await onDisk(page, "ours.snl", "board 11\r\nplayers 2\r\n");
  await click(page, "Open…");
  await shows(page, "#where", "Saved in ours.snl");
  await use(page, "board 12\nplayers 2\n");
  await shows(page, "#where", "Not saved to ours.snl");
  await reload(page);
  await settled(page);
  await click(page, "Save");
  await shows(page, "#where", "Saved in ours.snl");
  assert.equal(await onDisk(page, "ours.snl"), "board 12\r\nplayers 2\r\n");

  await onDisk(page, "ours.snl", "board 13");
  await reads(page, "board 13");
  await use(page, "board 14");
  await onDisk(page, "ours.snl", "board 150");
  await page.keyboard.press("Control+s");
  await shows(page, "#notice", "has changed on the disk");
  assert.equal(await onDisk(page, "ours.snl"), "board 150");
  await click(page, "Save mine over it");
  await shows(page, "#where", "Saved in ours.snl");
  assert.equal(await onDisk(page, "ours.snl"), "board 14");
  await click(page, "Earlier…");
  await shows(page, "#earlier-list", "board 150");
  await click(page, "Close");

  const games = await page.locator("#file option").count();
  await open(page, "Ludo");
  await click(page, "Open…");
  await reads(page, "board 14");
  assert.equal(await page.locator("#file option").count(), games);
});

check("Save asks where the first time, and an example that is saved needs no other file", async (page, own) => {
  await withPickers(page, own);
  await use(page, 'game "Mine"; board 11');
  await click(page, "Save");
  await shows(page, "#where", "Saved in mine.snl");
  await use(page, 'game "Yours"; board 12');
  await click(page, "Save");
  await shows(page, "#where", "Saved in mine.snl");
  assert.equal(await onDisk(page, "mine.snl"), 'game "Yours"; board 12');
  await open(page, "Times tables");
  await click(page, "Save");
  await shows(page, "#where", "Saved in times-tables.snl");
  assert.match(await onDisk(page, "times-tables.snl"), /card "/);
});

check("where a browser lends no files, Open uploads and Save downloads", async (page) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "showSaveFilePicker"));
  await reload(page);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Open…")]);
  await chooser.setFiles(file("ours.snl", "\u{FEFF}board 11", "utf16le"));
  await reads(page, "board 11");
  const { name, bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  assert.equal(`${name} ${bytes}`, "ours.snl board 11");
});

check(
  "a game that lacks its sheet takes no other game's, and is mended when it comes again with its own",
  async (page) => {
    const quiz = (/** @type {string} */ title) => file(`${title}.snl`, `game "${title}"\n${BASE}`);
    await drop(page, "#make", [quiz("Maths")]);
    await shows(page, "#notice", "Maths.snl also needs");
    await drop(page, "#make", [quiz("History"), file("quiz.csv", "When?,1066")]);
    await reads(page, /History[^]*1066/);
    await open(page, "Maths");
    await reads(page, /Maths[^]*Quiz\.csv/);
    await drop(page, "#make", [quiz("Maths"), file("quiz.csv", "7 x 8?,56")]);
    await reads(page, /Maths[^]*56/);
    assert.equal(await page.locator("#file option", { hasText: "Maths" }).count(), 1);
  },
);

check("Save spares a file whose base was written in, and keeps what another file held", async (page, own) => {
  await withPickers(page, own);
  const variant = 'extends "base.snl"\n';
  await onDisk(page, "ours.snl", variant);
  await click(page, "Open…");
  await shows(page, "#notice", "also needs base.snl");
  await drop(page, "#make", [file("base.snl", "board 11\n")]);
  await shows(page, "#where", "Kept in this browser only");
  assert.equal(await onDisk(page, "ours.snl"), variant);

  const other = await secondTab(page);
  await click(page, "Save");
  await shows(other, "#where", "Saved in ours.snl");
  await click(page, "Earlier…");
  await shows(page, "#earlier-list", /In the file before a save.*extends "base\.snl"/);
  page.on("dialog", (dialog) => dialog.accept());
  await click(page, "Delete this game…");
  await shows(other, "#title", "Snakes and Ladders");
});
