// Starts snl and a headless Chromium, for the tests, the benchmark and the screenshot.
//
// SNL is the binary (by default the debug build), and CHROMIUM the browser (by default `chromium` on the PATH).

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import {Page} from "playwright-core" */

/** @param {string} [rules] */
export async function serve(rules, port = "0") {
  const binary = process.env.SNL ?? fileURLToPath(new URL("../../target/debug/snl", import.meta.url));
  const server = spawn(binary, ["serve", "--port", port, ...(rules ? [rules] : [])], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exit = once(server, "exit");
  const failure = exit.then(([status]) => Promise.reject(new Error(`snl serve ended with status ${status}`)));
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), failure]);
  return { address: String(address), stop: () => (server.kill(), exit) };
}

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on the PATH; set CHROMIUM to a browser");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath, args });
}

/** Waits until the board and the figures are those of the text in the editor. @param {Page} page */
export const settled = (page) =>
  page.locator("main:has(#board[aria-busy=false]) #figures:not(.stale) #numbers tr").first().waitFor();

/** Replaces the text in the editor. @param {Page} page @param {string} text */
export async function write(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Makes the page's games repeatable. @param {Page} page @param {string} seed */
export function fixSeed(page, seed) {
  return page.route("**/api/games", (route) =>
    route.fallback({ postData: { ...route.request().postDataJSON(), seed } }),
  );
}

/**
 * Holds up the page's calls, and its drawings longest, so that a test that forgets to wait for an answer fails every
 * time and not only on a busy machine. With JITTER, each call waits a random time up to that many milliseconds.
 * @param {Page} page
 */
export function slowDown(page) {
  return page.route("**/api/**", async (route) => {
    const usual = route.request().url().endsWith("/render") ? 300 : 60;
    await setTimeout(process.env.JITTER ? Math.random() * Number(process.env.JITTER) : usual);
    await route.fallback();
  });
}
