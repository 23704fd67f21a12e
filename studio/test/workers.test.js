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
  // Work that would take hours, in place of a new board.
  const body = JSON.stringify({ rules: "extends ludo", players: 4, games: 1e9, strategy: ["greedy"] });
  await page.evaluate((body) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (/** @type {any} */ message) {
      if (message.path?.[0] !== "generate") return post.call(this, message);
      const stop = this.terminate.bind(this);
      this.terminate = () => (stop(), void (document.body.dataset.ended = "stopped"));
      this.addEventListener("message", () => (document.body.dataset.ended = "answered"));
      post.call(this, { ...message, path: ["simulate"], body });
    };
  }, body);
  const begun = new Promise((resolve) => watchCalls(page.context(), (path) => path === "simulate" && resolve(null)));
  await click(page, "New…");
  await page.locator("#begin-from").selectOption("generated");
  await click(page, "Begin");
  await begun.then(() => setTimeout(300));
  await page.locator("#begin-from").selectOption("ludo");
  await page.locator("#begin-board img").waitFor();
  assert.equal(await page.locator("body[data-ended]").count(), 0);
  await click(page, "Cancel");
  await page.locator("body[data-ended=stopped]").waitFor();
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
  /** @type {(levels: number, inner: string) => string} */
  const within = (levels, inner) => `${"if roll > 0 { ".repeat(levels)}${inner}${" }".repeat(levels)}`;
  const effects = Array.from({ length: 63 }, (_, at) => `effect e${at}: ${within(2, at ? `e${at - 1}` : "forward 1")}`);
  const deepest = `on roll: ${within(63, "e62")}\ncell 3: forward ${"(0 + ".repeat(62)}roll${")".repeat(62)}`;
  await play(page, `board 20; overshoot win; names "A", "B"\n${effects.join("\n")}\n${deepest}`);
  await roll(page, "B to roll");
  assert.ok(await page.locator("#notice").isHidden());
});
