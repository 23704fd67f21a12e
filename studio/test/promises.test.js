// What a release kept in a browser opens, whole, in every later one. The stored file is never changed.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tab } from "./harness.js";
import {
  cells,
  asks,
  checkPage,
  checkServer,
  click,
  isKept,
  open,
  reads,
  reload,
  roll,
  shows,
  stored,
  visit,
} from "./steps.js";

const promised = (/** @type {string} */ name) =>
  readFileSync(new URL(`../../tests/promises/${name}`, import.meta.url), "utf8");
const STORED = promised("browser-1.json");

/** @typedef {import("playwright-core").Page} Page */

/**
 * Opens the studio in a browser that has what was stored. The served file was in the folder `/games`.
 * @param {Page} page @param {{plain: string, address: string}} server @param {string} folder
 */
async function visitWithStorage(page, server, folder, storage = STORED) {
  await page.goto(`${server.plain}/api/health`);
  const stored = Object.entries(JSON.parse(storage)).map(([key, value]) => [key.replace("/games", folder), value]);
  await page.evaluate((stored) => stored.forEach(([key, value]) => localStorage.setItem(key, value)), stored);
  await visit(page, server.address);
}

/** @param {Page} page @param {string} why @param {string} text */
async function restoreEarlier(page, why, text) {
  await click(page, "Earlier…");
  await shows(page, "#earlier-list", why);
  await click(page, "Restore");
  await reads(page, text);
}

checkServer("stored drafts, pasted questions and earlier texts open", async (page, { folder, start }) => {
  await visitWithStorage(page, await start(), folder);
  await reads(page, 'game "Our jungle"\nboard 25\n');
  await tab(page, "Questions");
  assert.equal(await page.locator("#sheet").inputValue(), "7 × 8?\t56");
  await open(page, "Über den Fluss");
  await reads(page, JSON.parse(JSON.parse(STORED)["snl:draft:rules.snl"]).text);
  await isKept(page);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await reload(page);
  await restoreEarlier(page, "Before Revert", 'game "Zoë\'s race"\nboard 12\n');
});

checkServer("a served file's stored draft and earlier text open", async (page, { folder, start }) => {
  writeFileSync(join(folder, "quiz.snl"), "board 11\n");
  await visitWithStorage(page, await start(["quiz.snl"]), folder);
  await reads(page, "board 11\nladder 2 -> 9\n");
  await shows(page, "#where", /^Not saved to .* yet/);
  await restoreEarlier(page, "In the file before a save", "board 10\n");
});

checkServer(
  "a stored game is set up again where it stood, in the middle of a roll",
  async (page, { folder, start }) => {
    await visitWithStorage(page, await start(), folder);
    await open(page, "Über den Fluss");
    await click(page, "Play");
    await click(page, "Set it up again");
    await shows(page, "#prompt", "Asha: Twice?");
    assert.deepEqual(await cells(page), [3, 2]);
  },
);

// The answer is 5. Asha typed `yes` and then ` 5`; Ben typed `5.` and then `5`.
for (const [name, places] of Object.entries({ "browser-1-typed.json": [6, 3], "browser-2-typed.json": [3, 6] }))
  checkServer(`the typed answers in ${name} keep their verdicts`, async (page, { folder, start }) => {
    await visitWithStorage(page, await start(), folder, promised(name));
    await click(page, "Play");
    await click(page, "Set it up again");
    await shows(page, "#prompt", "Asha to roll");
    assert.deepEqual(await cells(page), places);
  });

checkServer(
  "what cannot be moved to the database opens all the same, and stays where it was",
  async (page, { folder, start }) => {
    await page.addInitScript(() => (indexedDB.open = () => assert.fail("refused")));
    await visitWithStorage(page, await start(), folder);
    await reads(page, 'game "Our jungle"\nboard 25\n');
    await shows(page, "#where", "Not kept");
    assert.equal(await page.evaluate(() => localStorage.length), Object.keys(JSON.parse(STORED)).length);
  },
);

checkServer(
  "the database of version 3 opens: a picture, typed words, an earlier text and a game",
  async (page, { start }) => {
    const server = await start();
    await page.goto(`${server.plain}/api/health`);
    await stored(page, JSON.parse(promised("browser-3.json")));
    await visit(page, server.address);
    await reads(
      page,
      /picture 2 "a picture"[^]*label 5 "Not written yet"|label 5 "Not written yet"[^]*picture 2 "a picture"/,
    );
    await click(page, "Play");
    await click(page, "Set it up again");
    await roll(page, "Capital of Peru?");
    await shows(page, "#question", "answered already");
    assert.deepEqual(await cells(page), [6, 3]);
    await click(page, "Make");
    await restoreEarlier(page, "Before Revert", "board 12\n");
  },
);

checkPage(
  "the page's journals of version 1 open: a game with a computer goes on in the middle of a roll",
  async (page) => {
    await isKept(page);
    await stored(page, JSON.parse(promised("page-1.json")));
    await visit(page, page.url());
    await click(page, "Play");
    await asks(page, "Zoë: Which piece");
    assert.deepEqual(await cells(page), [3, 1, 4, 1]);
    await shows(page, "#transcript", "Robot");
  },
);

checkPage("a link of version 1 opens", async (page) => {
  await page.goto(page.url() + promised("link-1.txt").trim());
  await shows(page, "#play-title", "Über den Fluss 🐊");
  await roll(page, "Zoë: Which piece");
});
