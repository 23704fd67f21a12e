// The same seed gives the same game, to the byte, in the page and in the binary.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { deflateSync } from "node:zlib";
import { BINARY, lendWorker, pageAddress, settled } from "./harness.js";
import { arrive, asks, checkPage } from "./steps.js";

const ROOT = new URL("../../", import.meta.url);
const EXAMPLES = readdirSync(new URL("examples", ROOT))
  .filter((name) => name.endsWith(".snl"))
  .map((name) => `examples/${name}`);
const textOf = (/** @type {string} */ name) => readFileSync(new URL(name, ROOT), "utf8");
/** It does not fit in 32 bits. */
const SEED = "18446744073709551557";

/** @param {string[]} flags */
async function snl(...flags) {
  const all = [...flags, "--seed", SEED, "--format", "json"];
  return (await promisify(execFile)(BINARY, all, { cwd: ROOT, maxBuffer: 1 << 28 })).stdout;
}

/** Runs in the page. @param {{name: string, rules: string, seed: string, strategy: string}} game */
async function eventsOf({ strategy, ...game }) {
  const call = Reflect.get(window, "callWorker");
  let lines = "";
  for (let standing = await call("games", game); standing.next !== null;) {
    standing = await call(`games/${standing.id}/roll`, { auto: true, strategy });
    for (const event of standing.events) lines += `${JSON.stringify(event)}\n`;
  }
  return lines;
}

/** @param {import("playwright-core").Page} page @param {string[]} names @param {string} strategy */
async function compare(page, names, strategy) {
  for (const name of names) {
    const [inPage, printed] = await Promise.all([
      page.evaluate(eventsOf, { name, rules: textOf(name), seed: SEED, strategy }),
      snl("play", name, "--strategy", strategy),
    ]);
    // The command adds a line that sums the game up.
    assert.equal(inPage, printed.slice(0, printed.lastIndexOf('{"event":"end"')), `${name}, played by ${strategy}`);
  }
}

checkPage("every example is the same game in the studio and in the binary, and so are figures", async (page) => {
  await page.addInitScript(lendWorker);
  await page.reload();
  await settled(page);
  await compare(page, EXAMPLES, "random");
  await compare(page, ["examples/pick-a-die.snl", "examples/maedn.snl"], "strong");
  for (const name of ["examples/sixes.snl", "examples/ur.snl"]) {
    const asked = { name, rules: textOf(name), seed: SEED, games: 500, strategy: ["random"] };
    const inPage = await page.evaluate((asked) => Reflect.get(window, "callWorker")("simulate", asked), asked);
    assert.deepEqual(inPage, JSON.parse(await snl("simulate", name, "--games", "500", "--strategy", "random")));
  }
});

checkPage("every example is the same game in the smaller module of a game that is sent", async (page) => {
  await page.addInitScript(lendWorker);
  await arrive(page, `${pageAddress()}#game=${deflateSync("board 9").toString("base64url")}`);
  await asks(page, "Roll to begin");
  await compare(page, EXAMPLES, "random");
});
