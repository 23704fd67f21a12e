// Times the studio from an edit of a 100-cell board to the frame that shows its diagnostics, or its board and figures;
// and the first figures of Ludo, and its hard computers.
//
// Usage: SNL=../target/release/snl npm run bench

import { launch, pull, serve, settled, write } from "../test/harness.js";

const ROUNDS = 20;
const BOARD = "extends classic\non roll 6: roll again\neffect crocodile: back 5\ncell 12, 55: crocodile\n";
const LUDO = 'extends ludo\nnames "A", "B", "C", "D"\n';
const COLLIDING = `${BOARD}collision send home\n`;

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

/** Runs in the page: a whole game, by the page's own calls. @param {string} rules */
async function timeComputers(rules) {
  const path = "/src/play/api.js";
  const [api, times] = [await import(path), /** @type {number[]} */ ([])];
  for (let game = await api.createGame({ name: "ludo.snl", rules }, { seed: "7" }); game.next !== null;) {
    const began = performance.now();
    game = await api.roll(game, { strategy: "strong" });
    times.push(performance.now() - began);
  }
  return times;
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

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  await page.goto(server.address);
  await settled(page);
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
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
