// No ordinary step loses a text or a game, and the page says where each is.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, settled, tab } from "./harness.js";
import {
  cells,
  check,
  checkServer,
  click,
  downloaded,
  isKept,
  open,
  play,
  reads,
  reload,
  roll,
  secondTab,
  shows,
  stored,
  use,
  visit,
} from "./steps.js";

const RACE = 'board 9; names "Asha", "Ben"; dice d[3, 3]; overshoot win';

checkServer("Save writes the served file, and the page says whether it is saved", async (page, { folder, start }) => {
  const path = join(folder, "ours.snl");
  writeFileSync(join(folder, "base.snl"), "board 30");
  writeFileSync(path, 'game "Ours"\r\nextends "base.snl"\r\n');
  await shows(page, "#where", "Kept in this browser only");
  const own = await start(["ours.snl"]);
  await visit(page, own.plain);
  await shows(page, "#where", /^Saved in .*ours\.snl$/);
  await shows(page, "#numbers", "Base");
  await use(page, "board 14\n");
  await shows(page, "#where", "Not saved");
  await click(page, "Save");
  await shows(page, "#notice", "open the whole address");
  assert.match(readFileSync(path, "utf8"), /Ours/);
  await visit(page, own.address);
  await page.keyboard.press("Control+s");
  await shows(page, "#where", /^Saved in/);
  assert.equal(readFileSync(path, "utf8"), "board 14\r\n");
  writeFileSync(path, 'game "Theirs"; board 16');
  await shows(page, "#title", "Theirs");
  await shows(page, "#where", /^Saved in/);
});

checkServer(
  "Save refuses a file that has changed on the disk, and neither text is lost",
  async (page, { folder, start }) => {
    const path = join(folder, "ours.snl");
    writeFileSync(path, "board 10");
    await visit(page, (await start(["ours.snl"])).address);
    await use(page, "board 11");
    writeFileSync(path, "board 12");
    await click(page, "Save");
    await shows(page, "#notice", "has changed on the disk");
    await reload(page);
    await shows(page, "#where", "has changed on the disk");
    assert.equal(readFileSync(path, "utf8"), "board 12");
    await click(page, "Save");
    await click(page, "Save mine over it");
    await shows(page, "#where", /^Saved in/);
    assert.equal(readFileSync(path, "utf8"), "board 11");
    await click(page, "Earlier…");
    await click(page, "Restore");
    await reads(page, "board 12");
  },
);

checkServer(
  "a tab that has missed a change of server never saves over the new file",
  async (page, { folder, start }) => {
    const first = await start(["--new", "a.snl"]);
    await visit(page, first.address);
    await use(page, "board 11");
    // A hidden tab does not ask whether the server is there.
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await page.waitForTimeout(500);
    await first.stop();
    const second = await start(["--new", "b.snl"], { port: first.port });
    await page.goto(second.address);
    await click(page, "Save");
    await shows(page, "#where", "b.snl");
    await reads(page, /extends classic/);
    assert.deepEqual(readdirSync(folder), []);
    await second.stop();
    await visit(page, (await start(["--new", "a.snl"], { port: first.port })).address);
    await reads(page, "board 11");
  },
);

check("a key in an older tab does not overwrite a newer tab's draft", async (older) => {
  const newer = await secondTab(older);
  await use(newer, "board 21");
  await reads(older, "board 21");
  await older.locator(".cm-content").press("Control+End");
  await older.keyboard.type("0");
  await reads(newer, "board 210");
  // A tab that has slept through a change.
  await isKept(older);
  await stored(older, { "draft:rules.snl": { json: JSON.stringify({ from: "", text: "board 77" }), stamp: 0 } });
  await older.keyboard.type("0");
  await shows(older, "#notice", "another tab had a newer text");
  await click(older, "Earlier…");
  await shows(older, "#earlier-list", "board 77");
});

check("Revert can be undone after another game was opened, and after a reload", async (page) => {
  await use(page, 'game "Mine"; board 12');
  await click(page, "Revert");
  await open(page, "The jungle");
  await shows(page, "#where", "An example");
  await open(page, "Snakes and Ladders");
  await click(page, "Undo");
  await reads(page, 'game "Mine"; board 12');
  await click(page, "Revert");
  await reload(page);
  await click(page, "Earlier…");
  await click(page, "Restore");
  await reads(page, 'game "Mine"; board 12');
});

checkServer("a draft belongs to its file, however the path is typed", async (page, { folder, start }) => {
  mkdirSync(join(folder, "other"));
  for (const name of ["mine.snl", "other/mine.snl"]) writeFileSync(join(folder, name), "board 10");
  const first = await start(["mine.snl"]);
  await visit(page, first.address);
  await use(page, "board 11");
  await first.stop();
  const other = await start(["mine.snl"], { port: first.port, cwd: join(folder, "other") });
  await visit(page, other.address);
  await reads(page, "board 10");
  await other.stop();
  await visit(page, (await start(["./other/../mine.snl"], { port: first.port })).address);
  await reads(page, "board 11");
});

checkServer("a draft and a game that the first studio kept are taken up", async (page, { folder, start }) => {
  writeFileSync(join(folder, "mine.snl"), "board 10");
  const own = await start(["mine.snl"]);
  const rules = `${RACE}; cell 3: if ask "Leap?" { goto 8 }`;
  const { id } = await (
    await fetch(`${own.plain}/api/games`, { method: "POST", body: JSON.stringify({ rules }) })
  ).json();
  await page.goto(`${own.plain}/api/health`);
  const kept = {
    "draft:mine.snl": { from: "board 10", text: rules },
    "game:mine.snl": { id, rolls: 0, rules, answers: [], choices: [], names: "" },
  };
  await page.evaluate(
    (kept) => Object.entries(kept).forEach(([key, value]) => localStorage.setItem(`snl:${key}`, JSON.stringify(value))),
    kept,
  );
  await visit(page, own.address);
  await reads(page, rules);
  await click(page, "Play");
  await shows(page, "#prompt", "Asha: Leap?");
});

check("Download takes what is still in a field, and Replace all keeps the old questions", async (page) => {
  await page.locator("#game-title").fill("Just typed");
  const { name, bytes } = await downloaded(page, () => page.locator("#download").dispatchEvent("click"));
  assert.match(`${name} ${bytes}`, /^just-typed\.snl game "Just typed"/);
  await tab(page, "Questions");
  for (const [question, how] of [
    ["Old?", "Add 1 question"],
    ["New?", "Replace all"],
  ]) {
    await page.locator("#sheet").fill(question);
    await click(page, "See the table…");
    await click(page, how);
    await shows(page, "#question-list", question);
  }
  await reload(page);
  await click(page, "Earlier…");
  await shows(page, "#earlier-list", "Old?");
});

check("a downloaded example needs no other file", async (page, { folder }) => {
  for (const label of ["Bounce back", "Times tables"]) {
    await open(page, label);
    await settled(page);
    const { name, bytes } = await downloaded(page, () => click(page, "Download"));
    writeFileSync(join(folder, name), bytes);
    execFileSync(BINARY, ["check", name], { cwd: folder, stdio: "pipe" });
  }
  assert.match(readFileSync(join(folder, "bounce.snl"), "utf8"), /snake[^]*overshoot bounce/);
});

check(
  "Roll during the winning walk leaves the game as it ended",
  async (page) => {
    await play(page, 'board 20; names "Asha", "Ben"; dice d[20, 20]');
    await click(page, "Roll");
    await shows(page, "#latest", "Asha wins");
    await page.keyboard.press("Enter");
    await shows(page, "#prompt", "Asha wins!");
    await page.keyboard.press("Enter");
    await reload(page);
    await shows(page, "#prompt", "Asha wins!");
    assert.deepEqual(await cells(page), [20, 0]);
  },
  { reducedMotion: "no-preference" },
);

check("New game, and Enter in a name, leave the game under way to go back to", async (page) => {
  await play(page, RACE);
  await roll(page, "Ben to roll");
  await click(page, "New game…");
  await page.keyboard.type("Ida");
  await page.keyboard.press("Enter");
  await shows(page, "#prompt", "Ida to roll");
  await roll(page, "Ben to roll");
  await click(page, "New game…");
  await click(page, "New game");
  await shows(page, "#prompt", "Ida to roll");
  await click(page, "New game…");
  assert.equal(await page.locator("#kept-games li").count(), 2);
  await page.locator("#kept-games li", { hasText: "Asha and Ben" }).getByText("Go back").click();
  await shows(page, "#players", "Ashaon 3");
  await roll(page, "Asha to roll");
});

checkServer(
  "a game on disk outlasts a start without its folder, and one that is on none is set up again",
  async (page, { start }) => {
    const first = await start(["--data", "games"]);
    await visit(page, first.address);
    await play(page, 'board 40; names "Asha", "Ben"; on roll: if ask "Twice?" { steps = 2 * roll }');
    await roll(page, "Asha: Twice?");
    await click(page, "Yes");
    await shows(page, "#prompt", "Ben to roll");
    const positions = await cells(page);
    await first.stop();
    const forgetful = await start([], { port: first.port });
    await reload(page);
    await shows(page, "#prompt", "does not have this game");
    await forgetful.stop();
    const again = await start(["--data", "games"], { port: first.port });
    await reload(page);
    await shows(page, "#prompt", "Ben to roll");
    await again.stop();
    await start([], { port: first.port });
    await reload(page);
    await click(page, "Set it up again");
    await shows(page, "#prompt", "Ben to roll");
    assert.deepEqual(await cells(page), positions);
  },
);

check("a second tab follows a game, and its own new game forgets none", async (page) => {
  await use(page, RACE);
  const other = await secondTab(page);
  await click(page, "Play");
  await roll(page, "Ben to roll");
  await click(other, "Play");
  await roll(other, "Asha to roll");
  await shows(page, "#prompt", "Asha to roll");
  await click(other, "New game…");
  await click(other, "New game");
  await shows(other, "#players", "Ashaat the start");
  await other.close();
  await reload(page);
  await shows(page, "#players", "Ashaon 3Benon 3");
});
