// Boards with a map and several sides: playing on them, and editing their cells.

import assert from "node:assert/strict";
import { settled, spotOf, write } from "./harness.js";
import { asks, cells, check, click, isKept, reads, reload, roll, shows, stored, use } from "./steps.js";

/** @import {Page} from "playwright-core" */

const LUDO = 'extends ludo\nnames "Asha", "Ben"\n';

/** Figures take long for such games, and playing needs none. @param {Page} page @param {string} text */
async function play(page, text) {
  await write(page, text);
  await click(page, "Play");
  await page.locator("#play:has(.yard) #prompt", { hasText: "Roll to begin" }).waitFor();
}

/** The point of a column and a row of the 15 by 15 board, which may be fractions. @param {Page} page @param {string} board */
async function gridOf(page, board) {
  const yards = await Promise.all((await page.locator(`${board} .yard`).all()).map((yard) => yard.boundingBox()));
  const { x = 0, y = 0, width = 0 } = yards[0] ?? {};
  const size = width / 4;
  /** @type {(column: number, row: number) => [number, number]} */
  const point = (column, row) => [x + (column - 0.5) * size, y + (row - 0.5) * size];
  /** @type {(at: number[]) => number[]} */
  const square = ([left, top]) => [left - x, top - y].map((offset) => Math.floor(offset / size) + 1);
  return { point, square };
}

/** The column and row of each piece. @param {Page} page @param {string} selector */
async function squaresOf(page, selector) {
  const { square } = await gridOf(page, "#play-board");
  const boxes = await Promise.all((await page.locator(`${selector} circle`).all()).map((one) => one.boundingBox()));
  return boxes.map((box) => String(box && square([box.x + box.width / 2, box.y + box.height / 2]))).sort();
}

/** @param {Page} page @param {number} cell */
async function pick(page, cell) {
  await page.locator(`#replies [data-choice="${cell}"]:enabled`).waitFor();
  // Its own letter may lie on it.
  await page.locator(`.pick[data-cell="${cell}"]`).click({ force: true });
}

check("two players of Ludo sit opposite each other, and each moves along their own route", async (page) => {
  await play(page, `${LUDO}pieces 2 at 1\ndice d[3, 3]\nenter at 1\novershoot win`);
  assert.deepEqual(await squaresOf(page, ".piece[data-token=red]"), ["1,6", "2,2"]);
  assert.deepEqual(await squaresOf(page, ".piece[data-token=yellow]"), ["11,11", "13,8"]);
  await shows(page, "#players li:has([data-token=yellow])", "Ben");
  await roll(page, "Asha: Which piece");
  await pick(page, 0);
  await shows(page, "#prompt", "Ben to roll");
  await roll(page, "Ben: Which piece");
  assert.deepEqual(await squaresOf(page, ".landing"), ["10,8", "13,8"]);
  await pick(page, 1);
  await shows(page, "#prompt", "Asha to roll");
  assert.equal((await squaresOf(page, ".piece[data-token=yellow]"))[0], "10,8");
});

check("an extra move is played, and another player's piece is picked on the board", async (page) => {
  const rules =
    "pieces 2 at 2, 28\ndice d[3, 3]\nenter at 1\novershoot win\ncell 5: swap with chosen\ncell 31: extra move 4";
  await play(page, LUDO + rules);
  await roll(page, "Asha: Which piece");
  await pick(page, 28);
  await page.locator('.pick[data-cell="31"]').waitFor();
  await reload(page);
  await page.locator('.pick[data-cell="31"]').waitFor();
  // The extra move goes back with its roll.
  await click(page, "Undo");
  await shows(page, "#turn[aria-busy=false] #prompt", "Asha to roll");
  assert.deepEqual(await cells(page), [28, 2, 28, 2]);
  await roll(page, "Asha: Which piece");
  await pick(page, 28);
  await pick(page, 31);
  await shows(page, "#prompt", "Ben to roll");

  // The record has a reply for the extra move too.
  await isKept(page);
  const [[key, { json, stamp }]] = Object.entries(await stored(page)).filter(([key]) => key.startsWith("table:"));
  await stored(page, { [key]: { json: JSON.stringify({ ...JSON.parse(json), id: "lost" }), stamp } });
  await reload(page);
  await click(page, "Set it up again");
  await asks(page, "Ben to roll");
  assert.deepEqual(await cells(page), [35, 2, 28, 2]);
  await roll(page, "Ben: Which piece");
  await pick(page, 2);
  await shows(page, "#replies", "A 35 → 31");
  await pick(page, 35);
  await shows(page, "#prompt", "Asha to roll");
  assert.deepEqual(await cells(page), [31, 2, 28, 9]);
});

check("a cell of a map is edited on any side's square", async (page) => {
  await use(page, "extends ludo\npieces 1\n");
  await spotOf(page, 1);
  const { point } = await gridOf(page, "#board");
  /** @type {(column: number, row: number) => Promise<string>} */
  const cellAt = (column, row) => page.mouse.click(...point(column, row)).then(() => page.inputValue("#cell"));
  // Red's 16 is green's 3, whose number is in the top right corner. Then the cursor keeps to green.
  assert.deepEqual([await cellAt(8, 3), await cellAt(8.4, 2.6), await cellAt(8, 4)], ["16", "3", "4"]);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.inputValue("#cell"), "55");
  await page.locator("#colour").selectOption("pink");
  await reads(page, /colour 55 pink/);

  // Only yellow can come from the ring to its own home column.
  await spotOf(page, 1);
  await settled(page);
  await page.mouse.move(...point(12, 6));
  await page.mouse.down();
  await page.mouse.move(...point(10, 7), { steps: 3 });
  await page.mouse.up();
  await shows(page, "#did", "ladder from 48 to 55");
  await settled(page);
  assert.equal(await page.locator("#board .ladder").count(), 4);
  await page.mouse.move(...point(7, 10));
  await page.mouse.down();
  await page.mouse.move(...point(7, 12), { steps: 3 });
  await page.mouse.up();
  await reads(page, /ladder 48 -> 53/);
  await click(page, "Undo");
  await reads(page, /ladder 48 -> 55/);
});

check("Ludo is played against three computers", async (page) => {
  await page.locator("#file").selectOption({ label: "Ludo" });
  await click(page, "Play");
  await page.locator("#play:has(.yard) #prompt", { hasText: "Roll to begin" }).waitFor();
  await click(page, "New game…");
  await page.getByLabel("Who plays seat 2").selectOption("strong");
  await click(page, "Add a computer");
  await click(page, "Add a computer");
  await click(page, "New game");
  await asks(page, "Player 1 to roll");
  await click(page, "Roll");
  await shows(page, "#transcript", /Player 1 rolls.*Computer 2 rolls.*Computer 3 rolls.*Computer 4 rolls/);
  await asks(page, "Player 1 to roll");
  assert.equal(await page.locator("#play .piece").count(), 16);
});
