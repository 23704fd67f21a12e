// What only the page must see to: its workers die or are called off, and it has no fonts of the computer's.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { settled, watchCalls, write } from "./harness.js";
import { asks, cells, checkPage, click, downloaded, play, reads, roll, shows, use } from "./steps.js";

/** @import {Page} from "playwright-core" */

/** Each worker runs out of memory at its next call, as WebAssembly does: with a trap. @param {Page} page */
const doom = (page) =>
  Promise.all(
    page.workers().map((worker) =>
      worker
        .evaluate(() => {
          TextEncoder.prototype.encode = () => {
            throw new WebAssembly.RuntimeError("unreachable");
          };
        })
        .catch(() => {}),
    ),
  );

checkPage("a worker that dies is reported and replaced, and the game and the text go on", async (page) => {
  await play(page, 'board 30; names "Asha", "Ben"');
  await roll(page, "Ben to roll");
  const [asha] = await cells(page);
  await doom(page);
  await roll(page, "Asha to roll");
  await shows(page, "#notice", /ran out of memory.*Nothing is lost/);
  assert.equal((await cells(page))[0], asha);
  await click(page, "Undo");
  await asks(page, "Ben to roll");
  assert.deepEqual(await cells(page), [asha, 0]);
  await doom(page);
  await use(page, "board 12");
  await reads(page, "board 12");
  await shows(page, "#verdict", "No problems");
});

checkPage("long work holds nothing up, and stops when it is cancelled", async (page) => {
  // Work that never ends by itself, in place of a new board.
  const endless = { rules: "extends ludo", players: 4, games: 1e9, strategy: ["greedy"] };
  await page.evaluate((endless) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (/** @type {any} */ message) {
      if (message.path?.[0] !== "generate") return post.call(this, message);
      const note = (/** @type {MessageEvent} */ { data }) =>
        (document.body.dataset.ended = new TextDecoder().decode(data.parts[1]));
      this.addEventListener("message", note, { once: true });
      // So only the worker itself can end it.
      this.terminate = () => {};
      post.call(this, { ...message, path: ["simulate"], body: JSON.stringify(endless) });
    };
  }, endless);
  const begun = new Promise((resolve) => watchCalls(page.context(), (path) => path === "simulate" && resolve(null)));
  await click(page, "New…");
  await page.locator("#begin-from").selectOption("generated");
  await click(page, "Begin");
  await begun.then(() => setTimeout(300));
  await page.locator("#begin-from").selectOption("ludo");
  await page.locator("#begin-board img").waitFor();
  assert.equal(await page.locator("body[data-ended]").count(), 0);
  await click(page, "Cancel");
  // Sooner than the limit of 20 seconds would end it.
  await page.locator("body[data-ended*=too_much_work]").waitFor({ timeout: 12_000 });
  await use(page, "board 12");
  assert.ok(await page.locator("#notice").isHidden());
});

checkPage("text that the built-in font lacks is painted into the PDF by the browser", async (page) => {
  const pictures = [];
  for (const label of ["Grüße", "नमस्ते 🐍"]) {
    await write(page, `board 9; label 2 "${label}"`);
    await settled(page);
    await click(page, "Print…");
    await page.locator("#preview[aria-busy=false] img").waitFor();
    assert.equal(await page.locator("#print-notes").innerText(), "");
    pictures.push((await downloaded(page, () => page.locator("#print-go").click())).bytes.includes("/Subtype/Image"));
    await click(page, "Close");
  }
  assert.deepEqual(pictures, [false, true]);
});

checkPage("rules that nest as deeply as they may are checked, measured and played", async (page) => {
  const depth = 30;
  const effects = Array.from({ length: 60 }, (_, at) => `effect e${at}: ${at ? `e${at - 1}` : "forward 1"}`);
  const sum = `${"(1 + ".repeat(depth)}0${")".repeat(depth)}`;
  await play(
    page,
    `board 20; overshoot win; names "A", "B"\n${effects.join("\n")}\non roll: ${`if ${sum} > roll { `.repeat(depth)}e59${" }".repeat(depth)}`,
  );
  await roll(page, "B to roll");
  assert.ok(await page.locator("#notice").isHidden());
});
