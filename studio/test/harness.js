// Starts snl and a headless Chromium, for the tests, the benchmark and the screenshot.
//
// SNL is the binary (by default the debug build), and CHROMIUM the browser (by default `chromium` on the PATH).

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import {BrowserContext, Page} from "playwright-core" */

export const BINARY = resolve(process.env.SNL ?? fileURLToPath(new URL("../../target/debug/snl", import.meta.url)));

/** `address` is the one for people, with the key if a file is served. @param {string[]} flags */
export async function serve(flags = [], { port = "0", cwd = "." } = {}) {
  const server = spawn(BINARY, ["serve", "--port", port, ...flags], { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const exit = once(server, "exit");
  const failure = exit.then(([status]) => Promise.reject(new Error(`snl serve ended with status ${status}`)));
  const firstLines = Promise.all([server.stdout, server.stderr].map((stream) => once(createInterface(stream), "line")));
  const [[plain], [note]] = await Promise.race([firstLines, failure]);
  return {
    plain: String(plain),
    address: /http\S+/.exec(note)?.[0] ?? String(plain),
    port: new URL(plain).port,
    signal: (/** @type {NodeJS.Signals} */ signal) => server.kill(signal),
    stop: () => (server.kill("SIGKILL"), exit),
  };
}

/** @param {string[]} names */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  if (!executablePath) throw new Error("there is no chromium on the PATH; set CHROMIUM to a browser");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath, args });
}

/** Waits until the board and the figures are those of the text in the editor. @param {Page} page */
export const settled = (page) =>
  page
    .locator("main:has(#board[aria-busy=false]) #figures:not(.stale) #numbers tr")
    .first()
    .waitFor({ state: "attached" });

/** @type {(page: Page, name: string) => Promise<void>} */
export const tab = (page, name) => page.getByRole("tab", { name }).click();

/** Where a cell of the board that is being made is on the screen. @param {Page} page @param {number} cell */
export async function spotOf(page, cell) {
  await tab(page, "Board");
  await page.locator("#cell").fill(String(cell));
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator(".cursor").boundingBox()) ?? {};
  return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
}

/** Holds the mouse over one cell after dragging from another. @param {Page} page @param {number} from @param {number} to */
export async function pull(page, from, to) {
  const [start, end] = [await spotOf(page, from), await spotOf(page, to)];
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 3 });
}

/** Replaces the text in the editor. @param {Page} page @param {string} text */
export async function write(page, text) {
  await page.locator("#to-make").click();
  await tab(page, "Text");
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Makes games repeatable. @param {BrowserContext} context @param {string} seed */
export function fixSeed(context, seed) {
  return context.route("**/api/games", (route) =>
    route.fallback({ postData: { seed, ...route.request().postDataJSON() } }),
  );
}

/**
 * Holds up the page's calls, and its drawings longest, so that a test that forgets to wait for an answer fails every
 * time and not only on a busy machine. With JITTER, each call waits a random time up to that many milliseconds.
 * @param {BrowserContext} context
 */
export function slowDown(context) {
  return context.route("**/api/**", async (route) => {
    const usual = route.request().url().endsWith("/render") ? 150 : 30;
    await setTimeout(process.env.JITTER ? Math.random() * Number(process.env.JITTER) : usual);
    await route.fallback();
  });
}
