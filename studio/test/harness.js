// Starts snl and a headless Chromium, for the tests, the benchmark and the screenshot.
//
// SNL is the binary (by default the debug build), PAGE is snl.html (by default where `npm run page` puts it), and
// CHROMIUM the browser (by default `chromium` on the PATH).

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import {BrowserContext, Page} from "playwright-core" */

export const BINARY = resolve(process.env.SNL ?? fileURLToPath(new URL("../../target/debug/snl", import.meta.url)));

export const PAGE = resolve(process.env.PAGE ?? fileURLToPath(new URL("../../target/page/snl.html", import.meta.url)));

/** The address of snl.html on the disk. */
export function pageAddress() {
  if (!existsSync(PAGE)) throw new Error(`there is no ${PAGE}; \`npm run page\` builds it`);
  return pathToFileURL(PAGE).href;
}

/** A static web site with snl.html in a folder. */
export async function host() {
  const types = new Map(Object.entries({ "/class/snl.html": "text/html", "/class/snl-offline.js": "text/javascript" }));
  const site = createServer(({ url = "" }, response) => {
    const type = types.get(url);
    if (!type) return response.writeHead(404).end();
    response
      .writeHead(200, { "content-type": type })
      .end(readFileSync(join(dirname(PAGE), url.slice("/class".length))));
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (site.address());
  return { address: `http://127.0.0.1:${port}/class/snl.html`, stop: () => void site.close().closeAllConnections() };
}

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

/** @typedef {(path: string, body: any) => unknown} Watcher The call waits for it, and it may change a body that is JSON. */

/** @type {WeakMap<BrowserContext, Watcher[]>} */
const watchers = new WeakMap();

/** Runs in snl.html, and shows each call to the test before a worker gets it. */
function watchWorkers() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = async function (/** @type {any} */ message) {
    const isJson = typeof message.body === "string" && message.body;
    const body =
      message.path &&
      !message.isTests &&
      (await Reflect.get(window, "watchCall")(message.path.join("/"), isJson || ""));
    post.call(this, body ? { ...message, body } : message);
  };
}

/** Sees each call to the API, whichever transport carries it. @param {BrowserContext} context @param {Watcher} watcher */
export async function watchCalls(context, watcher) {
  const all = watchers.get(context) ?? [];
  if (all.push(watcher) > 1) return;
  watchers.set(context, all);
  /** The body, if it has changed. @param {string} path @param {string} text */
  const watch = async (path, text) => {
    const body = text.startsWith("{") && !/^(decode|sheet)/.test(path) ? JSON.parse(text) : undefined;
    for (const one of all) await one(path, body);
    return body && JSON.stringify(body) !== text ? JSON.stringify(body) : undefined;
  };
  await context.exposeFunction("watchCall", watch);
  await context.addInitScript(watchWorkers);
  await context.route("**/api/**", async (route) => {
    const postData = await watch(route.request().url().split("/api/")[1], route.request().postData() ?? "");
    await route.fallback(postData ? { postData } : {});
  });
}

/** Makes games repeatable. @param {BrowserContext} context @param {string} seed */
export const fixSeed = (context, seed) =>
  watchCalls(context, (path, body) => path === "games" && body && (body.seed ??= seed));

/**
 * Holds up the page's calls, and its drawings longest, so that a test that forgets to wait for an answer fails every
 * time and not only on a busy machine. With JITTER, each call waits a random time up to that many milliseconds.
 * @param {BrowserContext} context
 */
export const slowDown = (context) =>
  watchCalls(context, (path) =>
    setTimeout(process.env.JITTER ? Math.random() * Number(process.env.JITTER) : path === "render" ? 150 : 30),
  );

/** Runs in snl.html. It gives the window a `callWorker`, which puts a call to a worker of the page's own kind. */
export function lendWorker() {
  const [Real, post] = [Worker, Worker.prototype.postMessage];
  /** @type {{script?: string | URL, module?: WebAssembly.Module, worker?: Worker}} */
  const seen = {};
  window.Worker = new Proxy(Real, { construct: (_, [script]) => new Real((seen.script = script)) });
  Real.prototype.postMessage = function (/** @type {any} */ message) {
    seen.module ??= message.module;
    post.call(this, message);
  };
  /** @param {string} path @param {object} body */
  const callWorker = (path, body) =>
    new Promise((resolve, reject) => {
      const worker = (seen.worker ??= new Real(seen.script ?? ""));
      worker.onmessage = ({ data }) =>
        data.parts ? resolve(JSON.parse(new TextDecoder().decode(data.parts[1]))) : reject(data.death);
      post.call(worker, {
        module: seen.module,
        path: path.split("/"),
        body: JSON.stringify(body),
        journal: "",
        isTests: true,
      });
    });
  Object.assign(window, { callWorker });
}
