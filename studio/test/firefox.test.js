// The main paths in Firefox. Playwright drives only its own builds of that, so this uses Puppeteer.
//
// FIREFOX is the browser (by default `firefox-esr` or `firefox` on the PATH).

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { onPath, pageAddress, serve } from "./harness.js";

/** @param {import("node:test").TestContext} context @param {boolean} isPage */
async function makeAndPlay(context, isPage) {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
  assert.ok(executablePath, "there is no Firefox on the PATH; set FIREFOX to one");
  const folder = mkdtempSync(join(tmpdir(), "snl-"));
  copyFileSync(new URL("../../docs/images/studio.png", import.meta.url), join(folder, "lima.png"));
  const server = await serve(["--new", "quiz.snl"], { cwd: folder });
  const extraPrefsFirefox = {
    "browser.download.folderList": 2,
    "browser.download.dir": folder,
    "pdfjs.disabled": true,
    "ui.prefersReducedMotion": 1,
  };
  const browser = await puppeteer
    .launch({ browser: "firefox", executablePath, extraPrefsFirefox })
    .catch((error) => server.stop().then(() => Promise.reject(error)));
  context.after(() => Promise.all([browser.close(), server.stop()]).then(() => rmSync(folder, { recursive: true })));
  const page = await browser.newPage();
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.setViewport({ width: 1366, height: 657 });

  /** @type {(selector: string, text?: string) => Promise<unknown>} */
  const shows = (selector, text = "") =>
    page
      .waitForFunction(
        (selector, text) => document.querySelector(selector)?.textContent?.includes(text),
        { polling: 50 },
        selector,
        text,
      )
      .catch(() => assert.fail(`${selector} does not show “${text}”`));
  const settled = () => shows("main:has(#board[aria-busy=false]) #figures:not(.stale) #numbers", "Average");
  /** @param {string} selector */
  const click = (selector) => page.locator(selector).click();

  /** The path of the file that gets this ending and these contents. @param {string} ending @param {string} part */
  async function arrival(ending, part) {
    for (let tries = 0; tries < 300; tries++, await setTimeout(100))
      for (const path of readdirSync(folder).map((name) => join(folder, name)))
        if (path.endsWith(ending) && readFileSync(path, "latin1").includes(part)) return path;
    assert.fail(`no ${ending} file has arrived`);
  }

  const reload = () =>
    page
      .waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })))
      .then(() => page.reload());

  await page.goto(isPage ? pageAddress() : server.address);
  await settled();
  const grip = await (await page.$('[data-jump="87"][data-end="to"] .grip'))?.boundingBox();
  const cell = (await (await page.$(".cursor"))?.boundingBox())?.width;
  assert.ok(grip && cell);
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  await page.mouse.move(grip.x + cell, grip.y, { steps: 3 });
  await page.mouse.up();
  await shows("#did", "from 87 to 25");

  await click("[aria-controls=questions]");
  await page.type("#sheet", "Capital of Peru?, Lima");
  await click("#see-table");
  await click("#add-questions");
  await shows("#question-list[aria-busy=false]", "Lima");
  await (await page.$("input#picture-files"))?.uploadFile(join(folder, "lima.png"));
  await page.waitForSelector("#question-list[aria-busy=false] img");
  await click("#asking summary");
  await click("#asking .rule:last-child .switch");
  await shows("#did", "only a right answer moves");

  await click("[aria-controls=text]");
  await page.focus(".cm-content");
  await page.keyboard.down("Control");
  await page.keyboard.press("End");
  await page.keyboard.up("Control");
  await page.keyboard.type("overshoot bo");
  await shows(".cm-tooltip-autocomplete", "bounce");
  await page.keyboard.type("unce");
  await shows("#verdict.good", "No problems");
  await click(isPage ? "#download" : "#save");
  if (!isPage) await shows("#where.good", "Saved in");
  assert.match(
    readFileSync(await arrival(".snl", "overshoot bounce"), "utf8"),
    /87 -> 25[^]*"Lima"[^]*overshoot bounce/,
  );

  await click("#print");
  await page.waitForFunction(() => document.querySelector("#preview")?.querySelector("img")?.naturalWidth, {
    polling: 50,
  });
  await click("#print-go");
  await arrival(".pdf", "%%EOF");

  await reload();
  await settled();
  await click("#to-play");
  await shows("#turn[aria-busy=false] #prompt", "Roll to begin");
  await click("#roll");
  await shows("#turn[aria-busy=false] #question", "Capital of Peru?");
  await reload();
  await shows("#turn[aria-busy=false] #question", "Capital of Peru?");
  await page.type("#typed", "lima\n");
  await shows("#transcript", "is right: Lima");
  await shows("#turn[aria-busy=false] #prompt", "Player 2 to roll");
  await click("#take-back");
  await shows("#prompt", "Player 1 to roll");

  if (isPage) {
    await click("#to-make");
    await click("#send");
    await click("#send-file:enabled");
    await page.goto(pathToFileURL(await arrival(".html", '<script id="game"')).href);
    await shows("#turn[aria-busy=false] #prompt", "Roll to begin");
    await click("#roll");
    await page.waitForSelector("#question img[src]");
  }
  assert.deepEqual(faults, []);
}

for (const transport of ["server", "page"]) {
  const skip = (process.env.TRANSPORT ?? transport) !== transport;
  test(`a quiz game is made, saved, printed and played in Firefox (${transport})`, { skip }, (context) =>
    makeAndPlay(context, transport === "page"),
  );
}
