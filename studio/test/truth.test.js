// The page claims nothing that it does not know.

import assert from "node:assert/strict";
import { settled, write, watchCalls } from "./harness.js";
import { cells, check, checkServer, play, reload, roll, shows, use, visit } from "./steps.js";

checkServer(
  "unchecked text is not called sound, and the page notices when the server is back",
  async (page, { start }) => {
    const own = await start();
    await visit(page, own.address);
    await shows(page, "#verdict.good", "No problems");
    await own.stop();
    await page.locator("#sentence").fill("Typed in the dark");
    await page.keyboard.press("Enter");
    await shows(page, "#offline", "does not answer");
    const again = await start([], { port: own.port });
    await shows(page, "#did", "Typed in the dark");
    await shows(page, "#verdict.good", "No problems");
    await again.stop();
    await write(page, "board 9; oops");
    await shows(page, "#offline", "does not answer");
    await shows(page, "#verdict:not(.good)", "Not checked");
    await start([], { port: own.port });
    await page.locator("#offline").waitFor({ state: "hidden" });
    await shows(page, "#verdict", "1 error");
  },
);

checkServer("a server that hangs is reported, and clicks meanwhile are not played later", async (page, { start }) => {
  const own = await start();
  await visit(page, own.address);
  await play(page, "board 90; players 1; dice d[3, 3]");
  await roll(page, "to roll");
  own.signal("SIGSTOP");
  for (let clicks = 0; clicks < 4; clicks++) await page.locator("#roll").click({ force: true });
  await shows(page, "#offline", "does not answer");
  for (let clicks = 0; clicks < 4; clicks++) await page.locator("#roll").click({ force: true });
  own.signal("SIGCONT");
  await page.locator("#offline").waitFor({ state: "hidden" });
  await page.waitForTimeout(1000);
  await reload(page);
  await shows(page, "#prompt", "to roll");
  const [cell] = await cells(page);
  assert.ok(cell === 3 || cell === 6, `only the first click may have been played, but the piece is on ${cell}`);
});

check("Before is the text from before the change, not a half-typed one, and says which", async (page) => {
  await use(page, "extends classic\nsnake 87 -> 24");
  const average = page.locator("#numbers tr", { hasText: "Average turns" }).locator("td");
  const [first] = await average.allTextContents();
  await page.keyboard.press("Backspace");
  await settled(page);
  await page.waitForTimeout(1500);
  await page.keyboard.type("9");
  await settled(page);
  await shows(page, "#before", "Before is the text with snake 87 -> 24.");
  const [now, before, change] = await average.allTextContents();
  assert.ok(before === first && now !== first && /^[−+]/.test(change), `${now} ${before} ${change}`);
  assert.equal(await page.locator("#chart path.now, #chart path.other").count(), 2);
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("overshoot win");
  await shows(page, "#before", "Before is the text without overshoot win.");
  await page.locator("#beside").selectOption("base");
  await shows(page, "#numbers", "Base");
});

check("no control takes a click before the page can act on it", async (page) => {
  let answer = () => {};
  const held = new Promise((resolve) => (answer = () => resolve(null)));
  await watchCalls(page.context(), (path) => path === "studio" && held);
  await page.reload();
  await assert.rejects(page.locator("#to-play").click({ timeout: 500 }), /Timeout/);
  answer();
  await page.locator("#to-play").click();
  await shows(page, "#prompt", "Roll to begin");
});

check("the figures are for as many players as the box beside them says", async (page) => {
  const agree = async (/** @type {number} */ players) => {
    await shows(page, "#numbers", `For ${players} players`);
    assert.equal(await page.locator("#count").inputValue(), String(players));
  };
  await page.locator("#count").selectOption("5");
  assert.doesNotMatch((await page.locator("#numbers").textContent()) ?? "", /For 2 players/);
  await agree(5);
  await use(page, "board 12; players 2..3");
  await agree(3);
  await write(page, "board 12; oops");
  await shows(page, "#verdict", "1 error");
  await page.locator("#count").selectOption("2");
  await agree(2);
  assert.equal(await page.locator("#figures.stale").count(), 1);
});

check("a figure from a sample has its margin, and noise is not called a change", async (page) => {
  const crowd = "board 30; players 9; overshoot win; collision swap; snake 27 -> 2";
  await use(page, crowd);
  await shows(page, "#method", "Estimated");
  await use(page, `${crowd}; on roll 1: if d2 == 3 { stay }`);
  await shows(page, "#numbers", "Before");
  await shows(page, "#impact tr", "on roll 1too little to tell");
  await shows(page, "#impact tr", /snake 27 → 2adds [\d.]+ ±\s[\d.]+ min/);
  const figures = await page.locator("#numbers td:not(.change)").allTextContents();
  assert.ok(figures.length === 24 && figures.every((figure) => figure.includes("±")), figures.join("; "));
  assert.deepEqual(new Set(await page.locator("#numbers td.change").allTextContents()), new Set(["can’t tell"]));
  assert.equal(await page.locator("#chart path.margin").count(), 2);
});

check("a question counts in the minutes", async (page) => {
  await use(page, 'board 3; players 1; dice d[1, 1]; on land: if ask "Right?" { say "Yes" }');
  await shows(page, "#numbers", /Average minutes1\.2/);
  await shows(page, "#notes", "and a question as 20");
});

check("a variant is set beside its base, and is called alike only if that is proved", async (page) => {
  await use(page, "extends classic\novershoot bounce");
  await page.getByText("What it changes in classic").click();
  await shows(page, "#changed ins", "overshoot bounce");
  await shows(page, "#changed", "count the extra steps backwards");
  await shows(page, "#in-play", "13 rolls can show it");
  await page.locator("#count").selectOption("1");
  await shows(page, "#in-play", "7 rolls can show it");
  await use(page, 'extends classic\nlabel 5 "<b>Pond</b>"');
  await shows(page, "#in-play", "They play alike, which is proved");
  await shows(page, "#changed ins", "<b>Pond</b>");
  await use(page, "board 20");
  await page.locator("#changes").waitFor({ state: "hidden" });
});
