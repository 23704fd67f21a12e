// Questions: from pasted cells or a workbook, one at a time, and with pictures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { tab } from "./harness.js";
import { check, click, downloaded, drop, photograph, reads, roll, secondTab, shows, use } from "./steps.js";

/** @import {Page} from "playwright-core" */

/** As a spreadsheet puts them on the clipboard. @param {Page} page @param {string[][]} rows */
async function pasteCells(page, rows) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((rows) => {
    const table = rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join("")}</tr>`).join("");
    const texts = {
      "text/plain": rows.map((row) => row.join("\t")).join("\r\n"),
      "text/html": `<table>${table}</table>`,
    };
    const parts = Object.entries(texts).map(([type, text]) => [type, new Blob([text], { type })]);
    return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(parts))]);
  }, rows);
  await page.locator("#sheet").press("ControlOrMeta+v");
}

check("pasted cells keep their commas and their options, and a column that is left out is named", async (page) => {
  await tab(page, "Questions");
  await pasteCells(page, [["Red,green"], ["Count 1,2"]]);
  await click(page, "Add 2 questions");
  await shows(page, "#question-list", /Red,green.*Count 1,2/);
  await pasteCells(page, [
    ["Topic", "Question", "A", "B", "Answer"],
    ["Maps", "Big, old, and in Peru?", "Quito, Ecuador", "Lima", "B"],
  ]);
  await shows(page, "#columns-notes", "Topic is not read");
  await click(page, "Add 1 question");
  await reads(page, /card "Big, old, and in Peru\?" options "Quito, Ecuador", "Lima" answer "Lima"/);
});

check("where snl is unsure a person says which column is what, and two answers stay two", async (page) => {
  await tab(page, "Questions");
  await page.locator("#sheet").fill("Question,Answer\nPast of dream?,dreamt,dreamed\nPast of go?,went");
  await click(page, "See the table…");
  await shows(page, "#columns-doubt", "Row 2: this row has more fields than the header");
  await shows(page, "#columns-example", "Not used: column C");
  await page.getByLabel("Column A").selectOption("");
  await shows(page, "#columns .trouble", "which column has the questions");
  assert.ok(await page.locator("#add-questions").isDisabled());
  await page.getByLabel("Column A").selectOption("question");
  await page.getByLabel("Column C").selectOption("answers");
  await shows(page, "#columns-example", "“dreamt” or “dreamed”");
  await click(page, "Add 2 questions");
  await reads(page, /answer "dreamt", "dreamed"\n.*answer "went"/);
  assert.equal(await page.locator("#sheet").inputValue(), "");
});

check("one question is added, changed, given a picture and removed", async (page) => {
  const listed = (/** @type {string | RegExp} */ text) => shows(page, "#question-list[aria-busy=false]", text);
  await use(page, "board 9\n");
  await tab(page, "Questions");
  for (const question of ["<b>Peru</b>?", "Italy?"]) {
    await click(page, "Add a question…");
    await page.locator("#card-text").fill(question);
    await page.getByLabel("Answer 1", { exact: true }).fill("Lima");
    await click(page, "Keep the card");
    await listed(question);
  }
  await click(page, "Edit card 2");
  await page.getByLabel("Players pick from options").check();
  await click(page, "Keep the card");
  await shows(page, "#card .trouble", "option");
  await page.getByLabel("Option 2", { exact: true }).fill("Rome");
  await page.getByLabel("Option 1 is right").uncheck();
  await page.getByLabel("Option 2 is right").check();
  await page.locator("#card-colour").selectOption("blue");
  await click(page, "Keep the card");
  await listed("Italy?LimaRome");
  await drop(page, "#question-list li:last-child", [await photograph(page, "tower.jpg")]);
  await page.locator("#question-list[aria-busy=false] li:last-child img").waitFor();
  await click(page, "Remove card 1");
  await reads(page, /\{\n {2}card "Italy\?" options "Lima", "Rome" answer "Rome" colour blue picture "a picture"\n\}/);
});

check("a picture quiz is made from a workbook, downloaded, printed and played, with no rule typed", async (page) => {
  await click(page, "New…");
  await page.locator("#begin-from").selectOption("blank");
  await page.locator("#begin-size").fill("12");
  await click(page, "Begin");
  await shows(page, "#title", "Our game");
  await tab(page, "Questions");
  const buffer = readFileSync(new URL("animals.xlsx", import.meta.url));
  await drop(page, "#questions", [{ name: "animals.xlsx", mimeType: "", buffer }, await photograph(page, "frog.jpg")]);
  await page.locator("#sheet-name").selectOption("Animals");
  await shows(page, "#columns-doubt", "not sure");
  await page.getByLabel("Column G").selectOption("picture");
  await page.locator("#columns[aria-busy=false]").waitFor();
  await click(page, "Add 4 questions");
  await shows(page, "#lacking", /: Elephant\.PNG, spider\.jpg$/);
  await page
    .locator("#picture-files")
    .setInputFiles([await photograph(page, "elephant.jpg"), await photograph(page, "spider.jpg")]);
  await page.locator("#question-list img").nth(2).waitFor();
  await shows(page, "#verdict", "No problems");
  assert.match(
    String((await downloaded(page, () => click(page, "Download"))).bytes),
    /answer "Elephant" picture "data:image[^]*on roll: if not ask/,
  );

  await click(page, "Print…");
  await page.locator("#preview[aria-busy=false] img").waitFor();
  const { name, bytes } = await downloaded(page, () => page.locator("#print-go").click());
  assert.equal(`${name} ${bytes.subarray(0, 4)} ${bytes.includes("/Image")}`, "our-game.pdf %PDF true");
  await click(page, "Close");

  await click(page, "Play");
  await roll(page, "A question for Player 1");
  await page.locator("#question .picture").waitFor();
  await page.locator(".lettered button:enabled").first().click();
  await shows(page, "#cards .verdict", "The answer:");
});

check("an open card follows its place, and one bad picture holds up no other", async (page) => {
  const deck = (/** @type {string} */ cards) => `board 9; on roll: if ask q {}; deck q { ${cards} }`;
  await use(page, deck('card "A?"; card "B?" answer "Frog"; card "C?"'));
  const other = await secondTab(page);
  await tab(page, "Questions");
  await shows(page, "#question-list[aria-busy=false]", "C?");
  await click(page, "Edit card 2");
  await page.locator("#card-text").fill("Edited?");
  await use(other, deck('card "B?" answer "Frog"; card "C?"'));
  await shows(page, "#question-list[aria-busy=false]", /^B\?/);
  await click(page, "Keep the card");
  await shows(page, "#question-list[aria-busy=false]", /^Edited\?.*C\?/);
  await drop(page, "#questions", [
    { name: "IMG_1.heic", mimeType: "", buffer: Buffer.from("no") },
    await photograph(page, "frog.jpg"),
  ]);
  await page.locator("#question-list img").waitFor();
  await shows(page, "#notice", "IMG_1.heic is not a picture");
});
