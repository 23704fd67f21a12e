// The studio in a real browser, against the real binary.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fixSeed, launch, serve, settled, slowDown, write } from "./harness.js";

/** @import {BrowserContextOptions, Page} from "playwright-core" */

const [server, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

/**
 * A test in a fresh profile. It fails on any script error, breach of the content policy, or request to another server.
 * @param {string} name @param {(page: Page) => Promise<void>} body @param {BrowserContextOptions} options
 */
function check(name, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 860 }, reducedMotion: "reduce", ...options });
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    try {
      await slowDown(page);
      await fixSeed(page, "7");
      await page.goto(server.address);
      await settled(page);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
/** @param {Page} page */
const editorText = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
/** @param {Page} page */
const cells = (page) =>
  page.locator(".piece").evaluateAll((pieces) => pieces.map((piece) => Number(piece.dataset.cell)));
/** @type {(page: Page, name: string) => Promise<void>} */
const click = (page, name) => page.getByRole("button", { name }).first().click();

/** @param {Page} page @param {string} text */
async function use(page, text) {
  await write(page, text);
  await settled(page);
}

check("a fault is underlined in its place, and its fix mends it", async (page) => {
  await write(page, 'board 20\neffect crocodile: back 1\nlabel 2 "🐊🐊"; cell 5: crocodil');
  await shows(page, "#problems .headline", "no effect named crocodil");
  assert.deepEqual(await page.locator(".cm-lintRange-error").allTextContents(), ["crocodil"]);
  assert.equal(await page.locator(".token-keyword").first().textContent(), "board");
  assert.ok(await page.locator("#roll").isDisabled());
  await click(page, "Change to “crocodile”");
  await shows(page, "#verdict", "No problems");
  assert.match(await editorText(page), /"🐊🐊"; cell 5: crocodile$/);
});

check("the board and figures follow an edit, beside the previous edit or the base", async (page) => {
  await page.locator("#file").selectOption("rules.snl");
  await shows(page, "#numbers", "Base");
  const average = page.locator("#numbers tr", { hasText: "Average turns" }).locator("td");
  const [classic] = await average.allTextContents();
  await use(page, 'extends classic\novershoot win\nlabel 2 "Pond"');
  await shows(page, "#board", "Pond");
  await shows(page, "#numbers", "Before");
  const [now, before, change] = await average.allTextContents();
  assert.ok(
    Number(now) < Number(classic) && before === classic && change.startsWith("−"),
    `${now} ${before} ${change}`,
  );
  assert.equal(await page.locator("#chart path.now, #chart path.other").count(), 2);
  await page.locator("#beside").selectOption("base");
  await page.locator("#count").fill("3");
  await page.keyboard.press("Tab");
  await shows(page, "#numbers", /Base.*Seat 3 wins/);
});

check("each of several pieces is drawn, and the mover picks one", async (page) => {
  await use(page, "board 20\nplayers 1\npieces 2\ndice d[3, 3]\nrounds 9");
  assert.deepEqual(await cells(page), [0, 0]);
  await shows(page, ".piece", "×2");
  await click(page, "Roll");
  await shows(page, "#players", "on 3; 1 at the start");
  await shows(page, "#common", "Round 2 of 9");
  await click(page, "Roll");
  await click(page, "From 3");
  await shows(page, "#players", "on 6; 1 at the start");
  await click(page, "Roll");
  await click(page, "From the start");
  await shows(page, "#players", "on 6, 3");
  assert.deepEqual((await cells(page)).sort(), [3, 6]);
});

check("a card is shown, a typed answer is judged, and a win can be shared", async (page) => {
  const decks = 'deck moves put back { card "Two" value 2 }\ndeck quiz { card "Capital of Peru?" x 3 answer "Lima" }';
  await use(page, `board 4\nfinish round\ndice moves\ncell 2: if not ask quiz { back 2 }\n${decks}`);
  await shows(page, "#numbers", "Shared wins");
  for (const left of ["2 cards", "1 card"]) {
    await click(page, "Roll");
    await shows(page, "#dice .drawn", "Two");
    await page.locator("#typed").fill(" lima ");
    await page.keyboard.press("Enter");
    await shows(page, "#common", `quiz: ${left} left`);
  }
  await shows(page, "#transcript", "is right: Lima");
  await click(page, "Roll");
  await shows(page, "#players", "winner");
  await click(page, "Roll");
  await shows(page, "#prompt", "share the win!");
});

check("slow figures show their means ahead of their curve", async (page) => {
  let release = () => {};
  let delay = () => new Promise((resolve) => setTimeout(resolve, 300));
  await page.route("**/api/analyze", async (route) => {
    if (!route.request().postDataJSON().summary) await delay();
    await route.fallback();
  });
  await use(page, "board 30; players 1");
  const gate = new Promise((resolve) => (release = () => resolve(null)));
  delay = () => gate;
  await write(page, "board 6; players 1");
  await shows(page, ".partial #numbers", /Average turns6\.0.*Half end by–/);
  release();
  await shows(page, "#figures:not(.stale) #numbers", /Average turns6\.0.*Half end by4/);
});

check("a game that has to be simulated is simulated once for each edit", async (page) => {
  const crowd = "players 12; overshoot win; collision swap";
  const edited = `board 31; ${crowd}`;
  await use(page, `board 30; ${crowd}`);
  await shows(page, "#figures", "random games");
  /** @type {boolean[]} */
  const summaries = [];
  page.on("request", (request) => {
    const asked = request.url().endsWith("/api/analyze") && request.postDataJSON();
    // Earlier rules are analysed too, to stand beside these.
    if (asked?.rules === edited) summaries.push(asked.summary === true);
  });
  await use(page, edited);
  assert.deepEqual(summaries, [false]);
});

check("an example finds its base, and a draft waits while another file is open", async (page) => {
  await use(page, "board 12");
  await page.locator("#file").selectOption({ label: "Bounce back" });
  await shows(page, "#beside", "interview.snl");
  await shows(page, "#verdict", "No problems");
  await page.locator("#file").selectOption({ label: "The jungle" });
  assert.equal(await editorText(page), "board 12");
  await click(page, "Revert");
  await shows(page, "#title", "The jungle");
});

check(
  "a piece walks cell by cell, and then climbs",
  async (page) => {
    await use(page, "board 20; players 1; dice d[3, 3]; overshoot win; ladder 3 -> 12");
    const visited = await page.evaluateHandle(() => {
      const seen = new Set();
      const note = () => seen.add(document.querySelector(".piece")?.getAttribute("data-cell"));
      new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["data-cell"] });
      return seen;
    });
    await click(page, "Roll");
    await shows(page, "#players", "on 12");
    assert.deepEqual(await visited.evaluate((seen) => [...seen]), ["0", "1", "2", "3", "12"]);
    assert.equal(await page.locator(".die circle").count(), 3);
  },
  { reducedMotion: "no-preference" },
);

check("a game with questions is played by keyboard, and a reload loses nothing", async (page) => {
  const rules =
    'board 9; names "Asha", "Ben"; dice d[3, 3]; overshoot win\ncell 3: if ask "Leap?" { if ask "Sure?" { goto 8 } }';
  await use(page, rules);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("#editor :focus").count(), 0, "Tab leaves the editor");
  await page.locator("#roll").focus();
  await page.keyboard.press("Enter");
  await shows(page, "#prompt", "Asha: Leap?");
  await page.keyboard.press("Enter");
  await shows(page, "#prompt", "Asha: Sure?");
  await page.reload();
  await shows(page, "#prompt", "Asha: Sure?");
  await page.locator("#yes").press("Enter");
  await shows(page, "#prompt", "Ben to roll");
  const transcript = await page.locator("#transcript").textContent();
  await page.reload();
  await shows(page, "#prompt", "Ben to roll");
  await settled(page);
  assert.deepEqual([await editorText(page), await cells(page)], [rules, [8, 0]]);
  assert.equal(await page.locator("#transcript").textContent(), transcript);
  await page.keyboard.press("Control+Enter");
  await shows(page, "#prompt", "Ben: Leap?");
  for (const key of ["Control+Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#prompt", "Asha to roll");
  await page.keyboard.press("Enter");
  await shows(page, "#prompt", "Asha wins!");
});

check("a game keeps its rules through an edit, until a new one is begun", async (page) => {
  await click(page, "Roll");
  await shows(page, "#prompt", "Ben to roll");
  await use(page, "board 12; players 2..3");
  await shows(page, "#game-note", "earlier rules");
  await page.locator("#names").fill("4");
  await click(page, "New game");
  await shows(page, "#notice", "2 to 3 players, not 4");
  await page.locator("#names").fill("Ida, Jo, Kit");
  await page.keyboard.press("Enter");
  await shows(page, "#prompt", "Ida to roll");
  assert.deepEqual(await cells(page), [0, 0, 0]);
});

check("a witness replays with one click", async (page) => {
  await use(page, "board 12\ndice 2d6");
  await click(page, "Watch it happen");
  await shows(page, "#transcript", "the position that the problem describes");
  assert.deepEqual(await cells(page), [11]);
  await write(page, "board 20; cell 9: back 2; cell 7: forward 2");
  await shows(page, "#problems", "effect_cycle");
  await click(page, "Watch it happen");
  await shows(page, "#prompt", "loop for ever");
});

check("choices are made with buttons, before the throw and after it, and a reload loses nothing", async (page) => {
  const rules = `board 20; names "Asha", "Ben"; overshoot win
before roll: choose "Which die?" { "<b>Twos</b>": throw d[2, 2]; "Threes": throw d[3, 3] }
cell 3: forward choose "How far?" 4..6`;
  await use(page, rules);
  await click(page, "Roll");
  await shows(page, "#prompt", "Asha: Which die?");
  assert.deepEqual(await page.locator("#choices button").allTextContents(), ["<b>Twos</b>", "Threes"]);
  await page.locator("#choices button").last().dblclick();
  await shows(page, "#prompt", "Asha: How far?");
  assert.equal(await page.locator("#dice circle").count(), 3);
  await page.reload();
  await shows(page, "#prompt", "Asha: How far?");
  for (const key of ["Control+Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#prompt", "Ben to roll");
  await page.keyboard.press("Enter");
  await shows(page, "#prompt", "Ben: Which die?");
  await page.keyboard.press("Enter");
  await shows(page, "#prompt", "Asha to roll");
  await settled(page);
  assert.deepEqual(await cells(page), [8, 2]);
  await shows(page, "#transcript", "chooses “Threes”");
});

check("a witness makes its own choices", async (page) => {
  await use(page, 'board 20; cell 2: choose "Which?" { "Safe" {}; "Trap" { goto 9; hold until roll 7 } }');
  await click(page, "Watch it happen");
  await shows(page, "#transcript", "the position that the problem describes");
  assert.deepEqual(await cells(page), [9]);
});

check("the rules are tidied, and they and the board are downloaded", async (page) => {
  await use(page, "board   12");
  await click(page, "Tidy");
  await shows(page, ".cm-line", /^board 12$/);
  const download = async (/** @type {string} */ button) => {
    const [file] = await Promise.all([page.waitForEvent("download"), click(page, button)]);
    return [file.suggestedFilename(), readFileSync(await file.path(), "latin1")];
  };
  assert.deepEqual(await download("Download rules"), ["jungle.snl", "board 12\n"]);
  const [name, contents] = await download("Download board");
  assert.match(`${name} ${contents}`, /^jungle\.(pdf %PDF|svg <)/);
});

check("markup in the rules stays text", async (page) => {
  const markup = "<img src=x>";
  await use(page, `board 9; game "${markup}"; names "${markup}"; label 1..6 "${markup}"; on roll: say "${markup}"`);
  await click(page, "Roll");
  for (const part of ["#title", "#players", "#transcript .voice", "#prompt"]) await shows(page, part, markup);
  assert.equal(await page.locator("main img[src=x]").count(), 0);
});

check(
  "a narrow screen needs no sideways scrolling",
  async (page) => {
    await click(page, "Roll");
    await shows(page, "#prompt", "Ben to roll");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    assert.ok(((await page.locator("#board").boundingBox())?.height ?? 0) > 280);
  },
  { viewport: { width: 340, height: 700 } },
);

check("the served file opens with its base; a newer file and a stopped server are reported", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "snl-"));
  writeFileSync(join(folder, "base.snl"), "board 30");
  writeFileSync(join(folder, "ours.snl"), 'game "Ours"\nextends "base.snl"');
  let own = await serve(join(folder, "ours.snl"));
  try {
    await page.goto(own.address);
    await shows(page, "#title", "Ours");
    await shows(page, "#numbers", "Base");
    await use(page, "board 14");
    await own.stop();
    writeFileSync(join(folder, "ours.snl"), 'game "Newer"; board 16');
    own = await serve(join(folder, "ours.snl"), new URL(own.address).port);
    await page.reload();
    await shows(page, "#notice", "file has changed");
    assert.equal(await editorText(page), "board 14");
    await click(page, "Revert");
    await shows(page, "#title", "Newer");
  } finally {
    await own.stop();
    rmSync(folder, { recursive: true });
  }
  await write(page, "board 9");
  await shows(page, "#notice", "does not answer");
});
