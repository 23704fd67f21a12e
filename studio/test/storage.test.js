// The browser's store, the disk and the server each fail or change under the page, and nothing is lost.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { settled, write } from "./harness.js";
import {
  asks,
  check,
  checkServer,
  click,
  downloaded,
  isKept,
  play,
  reads,
  reload,
  shows,
  use,
  visit,
} from "./steps.js";

/** @import {Page} from "playwright-core" */

/** @param {Page} page */
async function earlierRows(page) {
  await click(page, "Earlier…");
  await page.locator("#earlier[open]").waitFor();
  const rows = await page.locator("#earlier-list li").allInnerTexts();
  await page.keyboard.press("Escape");
  return rows;
}

checkServer(
  "words that are typed while the server is down outlast another cell and a reload",
  async (page, { folder, start }) => {
    writeFileSync(join(folder, "ours.snl"), 'game "Ours"\nboard 9\n');
    const own = await start(["ours.snl"]);
    await visit(page, own.address);
    await shows(page, "#where", /^Saved in/);
    await own.stop();
    await page.locator("#sentence").fill("null");
    await page.locator("#cell").fill("2");
    await page.locator("#sentence").fill("Typed in the dark");
    await page.locator("#cell").fill("1");
    assert.equal(await page.locator("#sentence").inputValue(), "null");
    await page.locator("#game-title").fill("Half a tit");
    await shows(page, "#offline", "does not answer");
    await shows(page, "#where", /^Not saved/);
    await downloaded(page, () => click(page, "Download"));
    await shows(page, "#notice", "lacks the title or the sentences");
    await isKept(page);
    await page.goto("about:blank");
    await visit(page, (await start(["ours.snl"], { port: own.port })).address);
    await reads(page, /^game "Half a tit"[^]*label 1 "null"\nlabel 2 "Typed in the dark"/);
  },
);

checkServer(
  "a full browser loses no earlier text, says so, and keeps all once there is room",
  async (page, { start }) => {
    const [devtools, { plain: origin }] = await Promise.all([page.context().newCDPSession(page), start()]);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    await visit(page, origin);
    await write(page, "board 12");
    await shows(page, "#where", "Not kept");
    await click(page, "Revert");
    await settled(page);
    await shows(page, "#where", "Not kept");
    assert.match((await earlierRows(page))[0], /board 12/);
    assert.equal(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin });
    await shows(page, "#where", "Kept in this browser");
    await reload(page);
    assert.match((await earlierRows(page))[0], /board 12/);
  },
);

check("a browser that keeps nothing says so, and one that does is asked to keep it for good", async (page) => {
  await page.addInitScript(() => {
    if (navigator.storage) navigator.storage.persist = async () => Boolean((document.body.dataset.persist = "asked"));
    if (location.search) indexedDB.open = () => assert.fail("refused");
  });
  await reload(page);
  await use(page, "board 11");
  await page.locator("body[data-persist]").waitFor();
  await visit(page, `${page.url()}?nothing`);
  await write(page, "board 12");
  await shows(page, "#where", "Not kept");
});

checkServer(
  "a saved text that another program overwrites is under Earlier, where rows differ",
  async (page, { folder, start }) => {
    const path = join(folder, "ours.snl");
    writeFileSync(path, "board 10\n");
    const { address } = await start(["ours.snl"]);
    const save = async (/** @type {string} */ text) => {
      await use(page, text);
      await click(page, "Save");
      await shows(page, "#where", /^Saved in/);
    };
    await visit(page, address);
    await save("board 10\nladder 2 -> 9\n");
    writeFileSync(path, 'game "Theirs"\nboard 10\n');
    await shows(page, "#title", "Theirs");
    // And while the page is closed.
    await save("board 10\nladder 2 -> 9\nsnake 8 -> 1\n");
    await isKept(page);
    await page.goto("about:blank");
    writeFileSync(path, "board 10\nladder 2 -> 9\nsnake 8 -> 1\nsnake 7 -> 1\n");
    await visit(page, address);
    await shows(page, "#where", /^Saved in/);
    const rows = await earlierRows(page);
    const expected = [
      /Saved here.*lacks snake 7 -> 1/s,
      /Theirs.*before a save/s,
      /Saved here.*has ladder 2 -> 9/s,
      /lacks ladder 2 -> 9/,
    ];
    assert.deepEqual(
      rows.map((row, index) => expected[index]?.test(row)),
      [true, true, true, true],
      rows.join("\n"),
    );
  },
);

checkServer(
  "no conflict is reported for a save whose answer was lost, or for stripped blanks",
  async (page, { folder, start }) => {
    const path = join(folder, "ours.snl");
    writeFileSync(path, "board 10  ");
    await visit(page, (await start(["ours.snl"])).address);
    await use(page, "board 11");
    writeFileSync(path, "board 10\n");
    await click(page, "Save");
    await shows(page, "#where", /^Saved in/);

    await use(page, "board 12");
    await page.route("**/api/file", async (route) => {
      if (route.request().method() === "PUT") writeFileSync(path, "board 12");
      await (readFileSync(path, "utf8") === "board 12" ? route.abort() : route.fallback());
    });
    await click(page, "Save");
    while (readFileSync(path, "utf8") !== "board 12") await page.waitForTimeout(20);
    await write(page, "board 13");
    await page.unroute("**/api/file");
    await reload(page);
    await click(page, "Save");
    await shows(page, "#where", /^Saved in/);
    assert.equal(readFileSync(path, "utf8"), "board 13");
  },
);

checkServer(
  "a base or a spreadsheet that changes is read again, and Download always has them",
  async (page, { folder, start }) => {
    const put = (/** @type {string} */ name, /** @type {string} */ text) => writeFileSync(join(folder, name), text);
    put("base.snl", 'game "Old"; board 10');
    put("quiz.csv", "Peru?,Lima");
    put("ours.snl", 'extends "base.snl"\ndeck quiz from "quiz.csv"\non roll: if ask quiz {}\n');
    await visit(page, (await start(["ours.snl"])).address);
    put("base.snl", 'game "Newer"; board 12');
    await shows(page, "#title", "Newer");
    await shows(page, "#did", "has changed");
    put("quiz.csv", "Italy?,Rome");
    await page.getByRole("tab", { name: "Questions" }).click();
    await shows(page, "#question-list", "Italy?");

    await write(page, 'extends "base.snl"\ndeck quiz from "quiz.csv"\nsnake 9 -> oops\n');
    await reload(page);
    const { bytes } = await downloaded(page, () => click(page, "Download"));
    assert.match(String(bytes), /board 12[^]*Italy\?[^]*snake 9 -> oops/);
    await write(page, 'extends "gone.snl"');
    await downloaded(page, () => click(page, "Download"));
    await shows(page, "#notice", /lacks any other files.*gone\.snl/);
  },
);

checkServer(
  "a game in the server's folder is reached from another port, with its computers",
  async (page, { start }) => {
    const first = await start(["--data", "games"]);
    await visit(page, first.address);
    await play(page, 'game "Pond"; board 40; names "Asha", "Ben"; dice d[3, 3]; overshoot win');
    await click(page, "New game…");
    await page.getByLabel("Who plays seat 2").selectOption("strong");
    await click(page, "New game");
    await asks(page, "Asha to roll");
    await click(page, "Roll");
    await shows(page, "#players", "Benon 3");
    // Two at once cannot have one port.
    const elsewhere = await start();
    await Promise.all([first.stop(), elsewhere.stop()]);
    const second = await start(["--data", "games"], { port: elsewhere.port });
    await visit(page, second.plain);
    await click(page, "Play");
    await click(page, "New game…");
    await shows(page, "#keyless", "with its key");
    await visit(page, second.address);
    await click(page, "Play");
    await click(page, "New game…");
    await shows(page, "#kept-games", "Pond Asha and Ben");
    await click(page, "Go back");
    await shows(page, "#play-title", "Pond");
    await asks(page, "Asha to roll");
    await click(page, "Roll");
    await shows(page, "#players", "Ashaon 6Benon 6");
    assert.ok(await page.locator("#game-note").isHidden());
  },
);

checkServer("an address with no work says where other work may be", async (page) => {
  const here = new URL(page.url());
  await visit(page, `http://localhost:${here.port}/`);
  await use(page, 'game "Mine"; board 12');
  await shows(page, "#where", `at localhost:${here.port}`);
  await visit(page, here.href);
  await click(page, "Missing work?");
  const [other] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByText(`localhost:${here.port}`).click(),
  ]);
  await shows(other, "#title", "Mine");
  assert.ok(await other.locator("#missing").isHidden());
});

for (const viewport of [
  { width: 1366, height: 657 },
  { width: 360, height: 640 },
])
  check(
    `a notice covers no control at a width of ${viewport.width}`,
    async (page) => {
      await page.locator("#game-title").fill(" ");
      await page.keyboard.press("Enter");
      await shows(page, "#notice", "cannot be blank");
      for (const view of ["Make", "Play"]) {
        await click(page, view);
        const [notice, main] = await page.evaluate((view) => {
          scrollTo(0, document.body.scrollHeight);
          return ["notice", view.toLowerCase()].map((id) =>
            document.getElementById(id)?.getBoundingClientRect().toJSON(),
          );
        }, view);
        assert.ok(
          main.bottom <= notice.top + 1 && notice.bottom <= viewport.height + 1,
          JSON.stringify([main, notice]),
        );
      }
    },
    { viewport },
  );
