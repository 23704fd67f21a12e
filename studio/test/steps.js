// What the tests in Chromium share: a fresh profile for each, and the steps that a user takes.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fixSeed, host, launch, pageAddress, serve, settled, slowDown, write } from "./harness.js";

/** @import {BrowserContextOptions, Page} from "playwright-core" */
/** @typedef {{folder: string, start: typeof serve, site: typeof host}} Own A folder, and servers. All go with the test. */

const [server, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const ADDRESSES = { server: () => server.address, page: pageAddress };

/** @typedef {(name: string, body: (page: Page, own: Own) => Promise<void>, options?: BrowserContextOptions) => void} Check */

/** @type {Check} */
export const checkServer = (...parts) => checkWith("server", ...parts);
/** @type {Check} */
export const checkPage = (...parts) => checkWith("page", ...parts);
/** With each transport. @type {Check} */
export const check = (...parts) => (checkServer(...parts), checkPage(...parts));

/**
 * A test in a fresh profile. It fails on any script error, breach of the content policy, or request to another server.
 * @param {keyof typeof ADDRESSES} transport
 * @param {string} name @param {(page: Page, own: Own) => Promise<void>} body @param {BrowserContextOptions} options
 */
function checkWith(transport, name, body, options = {}) {
  test(`${name} (${transport})`, { skip: (process.env.TRANSPORT ?? transport) !== transport }, async () => {
    const context = await browser.newContext({
      viewport: { width: 1366, height: 657 },
      reducedMotion: "reduce",
      ...options,
    });
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "snl-")));
    /** @type {string[]} */
    const faults = [];
    /** @type {{stop(): unknown}[]} */
    const servers = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    context.on(
      "request",
      (request) =>
        /^(blob:|data:|file:.*\.html|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url()) ||
        faults.push(request.url()),
    );
    /** @type {<T extends {stop(): unknown}>(server: T) => T} */
    const own = (server) => (servers.push(server), server);
    /** @type {typeof serve} */
    const start = async (flags, where) => own(await serve(flags, { cwd: folder, ...where }));
    try {
      await slowDown(context);
      await fixSeed(context, "7");
      const page = await context.newPage();
      await visit(page, ADDRESSES[transport]());
      await body(page, { folder, start, site: async () => own(await host()) });
    } finally {
      await context.close();
      await Promise.all(servers.map((own) => own.stop()));
      rmSync(folder, { recursive: true });
      assert.deepEqual(faults, []);
    }
  });
}

/** @param {Page} page @param {string} address */
export async function arrive(page, address) {
  await isKept(page);
  await page.goto("about:blank");
  await page.goto(address);
}

/** The same for the studio, until it has its board and figures. @param {Page} page @param {string} address */
export async function visit(page, address) {
  await arrive(page, address);
  await settled(page);
}

/** @param {Page} page */
export async function secondTab(page) {
  await isKept(page);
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

/** @type {(page: Page, prompt: string) => Promise<void>} */
export const asks = (page, prompt) => shows(page, "#turn[aria-busy=false] :is(#prompt, #question .text)", prompt);

/** Rolls, and waits for what is asked next. @param {Page} page @param {string} prompt */
export async function roll(page, prompt) {
  // Roll is disabled just as a dialog closes, which is after a click that waits behind it has seen it enabled.
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await click(page, "Roll");
  await asks(page, prompt);
}

/** @param {Page} page @param {() => Promise<void>} action */
export async function downloaded(page, action) {
  const [file] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/**
 * Writes into the page's database behind its back, and returns all that is there.
 * @param {Page} page @param {Record<string, {json: string, stamp: number}>} entries
 * @returns {Promise<Record<string, {json: string, stamp: number}>>}
 */
export const stored = (page, entries = {}) =>
  page.evaluate(async (entries) => {
    /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opening = indexedDB.open("snl", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    const database = await done(opening);
    const store = database.transaction("kept", "readwrite").objectStore("kept");
    for (const [key, entry] of Object.entries(entries)) store.put(entry, key);
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    database.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }, entries);

/** Waits until the browser has all that was done. A person who leaves sooner is asked first. @param {Page} page */
export const isKept = (page) =>
  page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** @param {Page} page */
export async function reload(page) {
  await isKept(page);
  await page.reload();
}

/** @typedef {{name: string, mimeType: string, buffer: Buffer}} Dropped */

/** @param {Page} page @param {string} selector @param {Dropped[]} files @param {[number, number]} [at] */
export async function drop(page, selector, files, [clientX, clientY] = [0, 0]) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const { name, type, bytes } of files)
        transfer.items.add(new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], name, { type }));
      return transfer;
    },
    files.map(({ name, mimeType, buffer }) => ({ name, type: mimeType, bytes: buffer.toString("base64") })),
  );
  await page.locator(selector).dispatchEvent("drop", { dataTransfer, clientX, clientY });
}

/** A picture as large as a camera's. @param {Page} page @param {string} name @returns {Promise<Dropped>} */
export async function photograph(page, name) {
  const uri = await page.evaluate((name) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2400, height: 1800 });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(pen, { font: "400px serif", fillStyle: "orange" }).fillText(name, 100, 900);
    return canvas.toDataURL("image/jpeg");
  }, name);
  return { name, mimeType: "image/jpeg", buffer: Buffer.from(uri.split(",")[1], "base64") };
}

/** How much of it is in sight, from 0 to 1. @param {Page} page @param {string} selector @returns {Promise<number>} */
export const inSight = (page, selector) =>
  page.locator(selector).evaluate(
    (element) =>
      new Promise((resolve) => {
        const { x, y, width, height } = element.getClientRects()[0];
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        const isCovered = !top || !(top.contains(element) || element.contains(top));
        new IntersectionObserver(([entry]) => resolve(isCovered ? 0 : entry.intersectionRatio)).observe(element);
      }),
  );
