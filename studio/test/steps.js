// What the tests in Chromium share: a fresh profile for each, and the steps that a user takes.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fixSeed, launch, serve, settled, slowDown, write } from "./harness.js";

/** @import {BrowserContextOptions, Page} from "playwright-core" */
/** @typedef {{folder: string, start: typeof serve}} Own A folder, and servers that run in it. Both go with the test. */

const [server, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

/**
 * A test in a fresh profile. It fails on any script error, breach of the content policy, or request to another server.
 * @param {string} name @param {(page: Page, own: Own) => Promise<void>} body @param {BrowserContextOptions} options
 */
export function check(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1366, height: 657 },
      reducedMotion: "reduce",
      ...options,
    });
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "snl-")));
    /** @type {string[]} */
    const faults = [];
    /** @type {Awaited<ReturnType<typeof serve>>[]} */
    const servers = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    context.on(
      "request",
      (request) => /^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    /** @type {typeof serve} */
    const start = async (flags, where) => servers[servers.push(await serve(flags, { cwd: folder, ...where })) - 1];
    try {
      await slowDown(context);
      await fixSeed(context, "7");
      const page = await context.newPage();
      await visit(page, server.address);
      await body(page, { folder, start });
    } finally {
      await context.close();
      await Promise.all(servers.map((own) => own.stop()));
      rmSync(folder, { recursive: true });
      assert.deepEqual(faults, []);
    }
  });
}

/** @param {Page} page @param {string} address */
export async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await settled(page);
}

/** @param {Page} page */
export async function secondTab(page) {
  const other = await page.context().newPage();
  await visit(other, page.url());
  return other;
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const click = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

/** @type {(page: Page, label: string) => Promise<unknown>} */
export const open = (page, label) => page.locator("#file").selectOption({ label });

/** @param {Page} page */
export async function editorText(page) {
  await page.getByRole("tab", { name: "Text" }).click();
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** Waits for the editor to have this text. @param {Page} page @param {string | RegExp} text */
export async function reads(page, text) {
  const fits = (/** @type {string} */ found) => (typeof text === "string" ? found === text : text.test(found));
  for (const end = Date.now() + 20_000; Date.now() < end && !fits(await editorText(page));)
    await page.waitForTimeout(50);
  const found = await editorText(page);
  assert.ok(fits(found), `${JSON.stringify(found)} is not ${text}`);
}

/** @param {Page} page @param {string} board */
export const cells = (page, board = "#play-board") =>
  page.locator(`${board} .piece`).evaluateAll((pieces) => pieces.map((piece) => Number(piece.dataset.cell)));

/** @param {Page} page @param {string} text */
export async function use(page, text) {
  await write(page, text);
  await settled(page);
}

/** @param {Page} page @param {string} text */
export async function play(page, text) {
  await use(page, text);
  await click(page, "Play");
  await shows(page, "#prompt", "Roll to begin");
}

/** Rolls, and waits for what is asked next. @param {Page} page @param {string} prompt */
export async function roll(page, prompt) {
  // Roll is disabled just as a dialog closes, which is after a click that waits behind it has seen it enabled.
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await click(page, "Roll");
  await shows(page, "#controls[aria-busy=false] #prompt", prompt);
}

/** @param {Page} page @param {() => Promise<void>} action */
export async function downloaded(page, action) {
  const [file] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}
