// Times the studio from an edit of a 100-cell board to the frame that shows its diagnostics, or its board and figures;
// and the first figures of Ludo, and its hard computers. It does so with the server and with snl.html, and then times
// opening that file, and its simulations beside the server's.
//
// Usage: SNL=../target/release/snl npm run bench

import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch, lendWorker, PAGE, pageAddress, pull, serve, settled, write } from "../test/harness.js";

/** @import {Page} from "playwright-core" */

const ROUNDS = 20;
const BOARD = "extends classic\non roll 6: roll again\neffect crocodile: back 5\ncell 12, 55: crocodile\n";
const LUDO = 'extends ludo\nnames "A", "B", "C", "D"\n';
const COLLIDING = `${BOARD}collision send home\n`;
const example = (/** @type {string} */ name) => readFileSync(`../examples/${name}.snl`, "utf8");
/** Each takes the server about a second. @type {[string, string, number][]} */
const SIMULATIONS = [
  ["classic, two players", "extends classic", 10_000_000],
  ["house rules, four players", `${COLLIDING}players 4`, 2_000_000],
  ["Ur", example("ur"), 30_000],
  ["Ludo for four", LUDO, 2000],
];

/**
 * Each case: what is timed, the rules, and for each round the edit and what must then be in the page. An edit is a last
 * line to type, or the cell to drag the tail of a snake to.
 * @type {[string, string, (round: number) => [string | number, [string, string][]]][]}
 */
const CASES = [
  ["a misspelt name", BOARD, (round) => [`cell 30: nil${round}`, [[".cm-lintRange-error", `nil${round}`]]]],
  ["a dead end (whole game)", BOARD, (round) => [`dice 2d${6 + (round % 4)} at 99`, [["#problems", "dead_end"]]]],
  ["board and figures", BOARD, (round) => drawn(round, ":not(.stale)")],
  [
    "board and figures, after a drag",
    BOARD,
    (round) => [30 + round, [["#did", `from 87 to ${30 + round}`], ...drawn(round, ":not(.stale)")[1]]],
  ],
  ["board, means and chances (players collide)", COLLIDING, (round) => drawn(round, ":is(.partial, :not(.stale))")],
  ["board and all figures (players collide)", COLLIDING, (round) => drawn(round, ":not(.stale)")],
  ["first figures, with their margins (Ludo for four)", LUDO, (round) => ludo(round, ":is(.partial, :not(.stale))")],
  ["all figures (Ludo for four)", LUDO, (round) => ludo(round, ":not(.stale)")],
];

/** @param {number} round @param {string} state Of the figures. @returns {[string, [string, string][]]} */
function drawn(round, state) {
  return [
    `snake 97 -> ${30 + round}`,
    [
      ["#board", `→${30 + round}`],
      [`#figures${state} #numbers`, "Seat 2"],
    ],
  ];
}

/** @param {number} round @param {string} state Of the figures. @returns {[string, [string, string][]]} */
function ludo(round, state) {
  return [`cell ${20 + round}: back 1`, [[`#figures${state} #numbers tr:nth-child(9)`, "±"]]];
}

/** @param {string} label @param {number[]} times */
function report(label, times) {
  times.sort((a, b) => a - b);
  const [median, p90, worst] = [0.5, 0.9, 1].map((share) => times[Math.round(share * (times.length - 1))].toFixed(0));
  console.log(`${label}: median ${median} ms, 90th percentile ${p90} ms, worst ${worst} ms`);
}

/** Runs in the page. @param {{event: string, expected: [string, string][]}} from @returns {{took: Promise<number>}} */
function stopwatch({ event, expected }) {
  const isShown = () =>
    expected.every(([selector, text]) => document.querySelector(selector)?.textContent?.includes(text));
  const took = new Promise((resolve) => {
    const begin = (/** @type {Event} */ { timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (!isShown()) return;
        observer.disconnect();
        // A task that a frame callback posts runs once that frame has been laid out and painted.
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    };
    document.addEventListener(event, begin, { once: true, capture: true });
  });
  return { took };
}

/** Runs in the page: a call by whichever transport it has. */
function lendCall() {
  /** @type {(path: string, body: object) => Promise<any>} */
  const byServer = async (path, body) =>
    (await fetch(`api/${path}`, { method: "POST", body: JSON.stringify(body) })).json();
  Object.assign(window, { call: location.protocol === "file:" ? Reflect.get(window, "callWorker") : byServer });
}

/** Runs in the page: a whole game. @param {string} rules */
async function timeComputers(rules) {
  const [call, times] = [Reflect.get(window, "call"), /** @type {number[]} */ ([])];
  for (let game = await call("games", { rules, seed: "7" }); game.next !== null;) {
    const began = performance.now();
    game = await call(`games/${game.id}/roll`, { strategy: "strong", landings: true });
    times.push(performance.now() - began);
  }
  return times;
}

/** Runs in the page. @param {object} asked */
async function rollsPerSecond(asked) {
  const began = performance.now();
  const { total_rolls: rolls } = await Reflect.get(window, "call")("simulate", asked);
  return (1000 * rolls) / (performance.now() - began);
}

/** @param {Page} page */
async function timeEdits(page) {
  for (const [label, rules, edit] of CASES) {
    /** @type {number[]} */
    const times = [];
    for (let round = 0; round < (rules === LUDO ? ROUNDS / 4 : ROUNDS); round++) {
      await write(page, rules);
      await settled(page);
      await page.waitForTimeout(200);
      const [change, expected] = edit(round);
      if (typeof change === "number") await pull(page, 24, change);
      const event = typeof change === "number" ? "pointerup" : "beforeinput";
      const watch = await page.evaluateHandle(stopwatch, { event, expected });
      await (typeof change === "number" ? page.mouse.up() : page.keyboard.insertText(change));
      times.push(await watch.evaluate(({ took }) => took));
    }
    report(`edit to ${label}`, times);
  }
  await page.locator("#to-play").click();
  report("a hard computer's move (Ludo for four)", await page.evaluate(timeComputers, LUDO));
}

/** Runs in the page: notes when this is first drawn, from the start of loading. @param {string} selector */
function noteDrawn(selector) {
  const drawn = new Promise((resolve) => {
    const look = () =>
      document.querySelector(selector) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
    look();
  });
  Object.assign(window, { drawn });
}

/** Each time in a fresh profile. @param {string} label @param {string} path @param {string} selector */
async function timeOpening(label, path, selector) {
  const times = [];
  for (let round = 0; round < ROUNDS / 2; round++) {
    const page = await browser.newPage();
    await page.addInitScript(noteDrawn, selector);
    await page.goto(pathToFileURL(path).href);
    times.push(await page.evaluate(() => Reflect.get(window, "drawn")));
    await page.close();
  }
  report(`opening ${label} (${(statSync(path).size / 1e6).toFixed(2)} MB) to a playable board`, times);
}

/** @param {string} address */
async function studioAt(address) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  await page.addInitScript(lendWorker);
  await page.goto(address);
  await settled(page);
  await page.evaluate(lendCall);
  return page;
}

const [server, browser, folder] = [await serve(), await launch(), mkdtempSync(join(tmpdir(), "snl-"))];
try {
  const [served, alone] = [await studioAt(server.address), await studioAt(pageAddress())];
  await alone.locator("#send").click();
  const [sent] = await Promise.all([alone.waitForEvent("download"), alone.locator("#send-file").click()]);
  await sent.saveAs(join(folder, "sent.html"));
  await alone.keyboard.press("Escape");
  await timeOpening("snl.html", PAGE, "#board[aria-busy=false] svg");
  await timeOpening("a game that was sent", join(folder, "sent.html"), "#play:has(#play-board svg) #roll:enabled");

  for (const [label, page] of Object.entries({ "With the server": served, "With snl.html": alone })) {
    console.log(label);
    await timeEdits(page);
  }
  for (const [label, rules, games] of SIMULATIONS) {
    const best = [0, 0];
    for (let round = 0; round < 3; round++)
      for (const [index, page] of [served, alone].entries())
        best[index] = Math.max(
          best[index],
          await page.evaluate(rollsPerSecond, { rules, games, strategy: ["random"] }),
        );
    const [native, inPage] = best.map((speed) => (speed / 1e6).toFixed(1));
    console.log(
      `simulating ${label}: ${inPage} M rolls/s, ${(best[1] / best[0]).toFixed(2)} of one native thread's ${native}`,
    );
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
}
