// Making a game: the text, the board, house rules, questions, figures and the kit.

import assert from "node:assert/strict";
import { pull, settled, spotOf, tab, write, watchCalls } from "./harness.js";
import {
  cells,
  check,
  click,
  downloaded,
  drop,
  editorText,
  open,
  photograph,
  reads,
  roll,
  shows,
  use,
} from "./steps.js";

/** @import {Page} from "playwright-core" */

const FIRST = 'game "Snakes and Ladders"\nextends classic\n';

/** @param {Page} page @param {number} from @param {number} to */
async function drag(page, from, to) {
  await settled(page);
  await pull(page, from, to);
  await page.mouse.up();
}

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @param {Page} page @param {string} from @param {Record<string, string>} fields */
async function begin(page, from, fields = {}) {
  await click(page, "New…");
  await page.locator("#begin-from").selectOption(from);
  for (const [name, value] of Object.entries(fields)) await page.locator(`#begin-${name}`).fill(value);
  await click(page, "Begin");
}

check("a first visit opens the classic game, and a new one is blank, generated or imported", async (page) => {
  await reads(page, FIRST);
  await begin(page, "blank", { size: "30", title: "Pond" });
  await shows(page, "#title", "Pond");
  await reads(page, 'board 6 x 5\ngame "Pond"\n');
  await begin(page, "generated", { size: "36", minutes: "5" });
  await shows(page, "#numbers", /Average minutes(4\.9|5\.0|5\.1)/);
  await begin(page, "imported", { text: "from;to\n8;52\n8;7" });
  await shows(page, "#begin .trouble", /Line \d: .*8/);
  await page.locator("#begin-file").setInputFiles({
    name: "b.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("\uFEFFFrom;To\r\n8;52\r\n", "utf16le"),
  });
  await click(page, "Begin");
  await shows(page, "#board", "→52");
  await open(page, "Pond");
  await shows(page, "#title", "Pond");
});

check("ends are dragged, jumps added and removed, and each is one step to undo", async (page) => {
  const ours = "board 6 x 5\nsnake 20 -> 5 # Gran's\n";
  await use(page, ours);
  await drag(page, 5, 8);
  await reads(page, "board 6 x 5\nsnake 20 -> 8 # Gran's\n");
  await drag(page, 20, 27);
  await shows(page, "#did", "The snake now leads from 27 to 8.");
  await drag(page, 3, 15);
  await reads(page, /Gran's\nladder 3 -> 15\n$/);
  await drag(page, 3, 27);
  await shows(page, "#notice", "A snake begins on 27 already");
  await page.mouse.click(...(await spotOf(page, 27)));
  await click(page, "Remove it");
  await reads(page, "board 6 x 5\n# Gran's\nladder 3 -> 15\n");
  for (let step = 0; step < 4; step++) await click(page, "Undo");
  await reads(page, ours);
  await click(page, "Redo");
  await reads(page, /20 -> 8/);
});

check("the board and its cells are edited by keyboard alone", async (page) => {
  await use(page, "board 6 x 5\n");
  await page.locator("#board").focus();
  await press(page, "ArrowRight", "Space", "ArrowUp", "ArrowUp", "Space");
  await shows(page, "#did", "Added a ladder from 2 to 14.");
  await settled(page);
  await press(page, "Space", "ArrowRight", "Space");
  await shows(page, "#did", "from 3 to 14");
  await settled(page);
  await press(page, "Delete");
  await shows(page, "#did", "Took away the ladder");
  await settled(page);
  await press(page, "Enter", "Tab");
  await page.keyboard.type("Mud");
  await press(page, "Tab", "ArrowDown", "Tab", "ArrowDown");
  await page.locator("#amount").waitFor();
  await press(page, "Tab", "4", "Enter");
  await shows(page, "#did", "forward 4");
  await page.locator("#board").focus();
  await press(page, "Control+z", "Control+Shift+z");
  await reads(page, 'board 6 x 5\n\nlabel 3 "Mud"\ncolour 3 red\ncell 3: forward 4\n');
});

check("house rules are switched on and off, and follow the text", async (page) => {
  const rule = (/** @type {string} */ name) => page.getByRole("switch", { name });
  await tab(page, "House rules");
  for (const group of ["Finishing", "Dice", "Meeting"]) await page.locator("summary", { hasText: group }).click();
  await rule("a six earns another roll").click();
  await rule("you bounce back").press("Space");
  await reads(page, /overshoot bounce[^]*on roll 6: roll again/);
  await settled(page);
  await tab(page, "House rules");
  assert.equal(await rule("you need the exact number").isChecked(), false);
  await rule("a six earns another roll").click();
  await rule("you bounce back").click();
  await reads(page, FIRST);
  await use(page, "extends classic; collision swap");
  await tab(page, "House rules");
  assert.ok(await rule("swaps your places").isChecked());
});

check("house rules are searched, and a switch says what else it does, in the game's language", async (page) => {
  const flip = async (/** @type {string} */ sought, /** @type {string} */ name) => {
    await tab(page, "House rules");
    await page.locator("#search").fill(sought);
    await page.getByRole("switch", { name }).click();
    await shows(page, "#did", name);
    await settled(page);
  };
  await page.locator("#language").selectOption("es");
  await flip("6 to START", "you need a six to start");
  await shows(page, ".rule .consequences", "takes away the ladder from 1 to 38 and the ladder from 4 to 14");
  await shows(page, "#before", "without your latest change");
  assert.ok((await page.getByRole("switch").count()) < 5);
  await flip("three sixes", "three sixes lose the whole turn");
  await flip("three sixes", "three sixes send you back");
  await shows(page, ".rule .consequences", "clashes with “three sixes lose the whole turn”, which is now off");
  assert.equal(await page.locator("#board .snake").count(), 10);
  await flip("no snakes", "we play without snakes");
  assert.equal(await page.locator("#board .snake").count(), 0);
  await flip("refuse", "you may refuse a ladder");
  await reads(page, /"Subir"/);
  for (const name of [
    "three sixes send you back",
    "we play without snakes",
    "you need a six to start",
    "you may refuse a ladder",
  ])
    await flip(name, name);
  await reads(page, `${FIRST}language es\n`);
  await tab(page, "House rules");
  await page.locator("#search").fill("dragons");
  await shows(page, "#switches", "No house rule has these words");
});

check("a new game begins from Ludo, whose board is shown first, but not from a file with no board", async (page) => {
  await begin(page, "imported", { text: "Dear Sam,\nsee you on Friday." });
  await shows(page, "#begin .trouble", "no board here");
  await page.locator("#begin-from").selectOption({ label: "Ludo" });
  await page.getByAltText("The board of Ludo").evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
  await click(page, "Begin");
  await page.locator("#board .yard").nth(3).waitFor();
  await reads(page, 'game "Ludo"\nextends ludo\n');
});

check("a slip over a cell's edge is a click, and no handle lies on a sentence", async (page) => {
  const rules = 'board 6 x 5\nsnake 20 -> 5\nlabel 5, 20 "Fell in the mud"\n';
  await use(page, rules);
  const [[left, y], [right]] = [await spotOf(page, 2), await spotOf(page, 3)];
  await page.locator("#cell").fill("9");
  await page.mouse.move((left + right) / 2 - 3, y);
  await page.mouse.down();
  await page.mouse.move((left + right) / 2 + 4, y, { steps: 2 });
  await page.mouse.up();
  assert.equal(await page.locator("#cell").inputValue(), "2");
  assert.deepEqual([await page.locator(".grip:visible").count(), await page.locator(".frame:visible").count()], [0, 2]);
  await drag(page, 5, 8);
  await reads(page, rules.replace("-> 5", "-> 8"));
});

check("a photograph that is dropped on a cell is made small, and is one word in the text", async (page) => {
  await use(page, "board 6 x 5\n");
  await drop(page, "#board", [await photograph(page, "pond.jpg")], await spotOf(page, 8));
  await page.locator("#board use").waitFor();
  await reads(page, 'board 6 x 5\n\npicture 8 "a picture"\n');
  const { bytes } = await downloaded(page, () => click(page, "Download"));
  assert.ok(bytes.length > 1000 && bytes.length < 60_000, String(bytes.length));
  await drop(
    page,
    "#board",
    [{ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("no") }],
    await spotOf(page, 8),
  );
  await shows(page, "#notice", "notes.png is not a picture");
  await click(page, "Take it off");
  await reads(page, "board 6 x 5\n");
});

check("a game with errors is not printed, and the dialog says why", async (page) => {
  await write(page, "board 9\nsnake 5 -> 50");
  await click(page, "Print…");
  await shows(page, "#print-pages", "This game has errors");
  await shows(page, "#printing .trouble", "Line 2");
  assert.ok(await page.locator("#print-go").isDisabled());
});

check("rough figures with their margins stand in while a large game is simulated", async (page) => {
  await watchCalls(page.context(), (path, body) => path === "analyze" && !body.rough && new Promise(() => {}));
  await write(page, "board 30; players 12; overshoot win; collision swap");
  await shows(page, ".partial #numbers", /Average minutes[\d.]+ ±/);
  await shows(page, "#method", "Estimated");
});

check("the notes on a printout are shown before it is downloaded", async (page) => {
  await use(page, "board 2000; overshoot win; players 1");
  await click(page, "Print…");
  assert.ok(await page.locator("#print-go").isDisabled());
  await shows(page, "#print-notes", "tiny");
});

check("a kit has its answers on the backs, and as PNG is a file for each page", async (page) => {
  await use(page, 'board 4; deck quiz { card "Peru?" answer "Lima" }; cell 2: if ask quiz { forward 1 }');
  await click(page, "Print…");
  await shows(page, "#print-pages", "5 pages");
  await page.locator("#print-answers").selectOption("back");
  await shows(page, "#print-pages", "4 pages");
  await page.locator("#print-kit").selectOption("");
  assert.ok(await page.locator("#print-answers").isDisabled());
  await page.locator("#print-kit").selectOption("kit");
  await page.locator("#print-format").selectOption("png");
  await shows(page, "#print-pages", "4 pages, each a file");
  /** @type {string[]} */
  const endings = [];
  page.on("download", (file) => endings.push(file.suggestedFilename().slice(-6)));
  await page.locator("#print-go").click();
  while (endings.length < 4) await page.waitForEvent("download");
  assert.deepEqual(endings, ["-1.png", "-2.png", "-3.png", "-4.png"]);
});

check("a board shows its pictures, and its printout tells of an error", async (page) => {
  const square = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><path d='M0 0h1v1H0z'/></svg>";
  await write(page, `board 20; ladder 7 -> 12; cell 12: back 5; picture 2, 3 "data:image/svg+xml,${square}"`);
  await page.locator("#board use").nth(1).waitFor();
  assert.ok(((await page.locator("#board use").first().boundingBox())?.width ?? 0) > 20);
  await click(page, "Print…");
  await shows(page, "#print-notes", "game has an error");
});

check("completion and hover are those of the language server", async (page) => {
  await write(page, "extends c");
  await page.keyboard.type("l");
  await shows(page, ".cm-tooltip-autocomplete", /^classic$/);
  await write(page, 'extends classic\ntest "t" { player Le');
  const asked = new Promise((resolve) =>
    watchCalls(page.context(), (path, body) => path === "complete" && body.rules.endsWith("Lea") && resolve(null)),
  );
  await page.keyboard.type("a");
  await asked;
  await page.waitForTimeout(400);
  await press(page, "Enter");
  assert.match(await editorText(page), /player Lea\n/);
  await use(page, 'extends classic\nlabel 16 "🐍"; colour 16 red');
  await page.locator(".token-number").last().hover();
  await shows(page, ".about", /snake.* 6/i);
  await page.mouse.move(0, 0);
  await press(page, "Control+Home", "ArrowRight", "F1");
  await shows(page, ".about", "variant");
});

check("a fault is underlined in its place, and its fix mends it", async (page) => {
  await write(page, 'board 20\neffect crocodile: back 1\nlabel 2 "🐊🐊"; cell 5: crocodil');
  await shows(page, "#problems .headline", "no effect named crocodil");
  assert.deepEqual(await page.locator(".cm-lintRange-error").allTextContents(), ["crocodil"]);
  assert.equal(await page.locator(".token-keyword").first().textContent(), "board");
  await click(page, "Change to “crocodile”");
  await shows(page, "#verdict", "No problems");
  await click(page, "Tidy");
  await reads(page, /"🐊🐊"\ncell 5: crocodile\n$/);
});

check("the file's tests run", async (page) => {
  await open(page, "Bounce back");
  await shows(page, "#tested", "3 tests passed; 1 snapshot not compared");
  await tab(page, "House rules");
  await page.locator("#search").fill("exact");
  await page.getByRole("switch", { name: "you need not land exactly" }).click();
  await shows(page, "#tested", "2 of 3 tests failed");
  await shows(page, "#failures", "the excess is counted backwards");
});

check("the figures tell minutes, what each jump does, and what skill is worth", async (page) => {
  await page.locator("#count").selectOption("1");
  await shows(page, "#numbers", /Average minutes6\.5.*Average turns39\.2/);
  await shows(page, "#impact tr", "snake 87 → 24adds 1.2 min");
  await shows(page, "#skill", "nobody has a choice");
  await page.locator("#cell").fill("87");
  await shows(page, "#jump-impact", "adds 1.2 min");
  await use(page, 'board 4; overshoot win; before roll: choose "How?" { "Walk": throw d[1, 1]; "Fly": throw d[4, 4] }');
  await shows(page, "#skill", "Playing well takes 0.2 minutes, and random play 0.3 minutes.");
  await shows(page, "#skill", "Beginners, who play “greedy”, take 0.2 minutes.");
  await page.locator("#count").selectOption("2");
  await shows(page, "#skill", "wins 100.0% of games against random play");
});

check("slow figures show their means ahead of their curve", async (page) => {
  let release = () => {};
  let delay = () => new Promise((resolve) => setTimeout(resolve, 300));
  await watchCalls(page.context(), (path, body) => path === "analyze" && !body.summary && delay());
  await use(page, "board 30; players 1");
  const gate = new Promise((resolve) => (release = () => resolve(null)));
  delay = () => gate;
  await write(page, "board 6; players 1");
  await shows(page, ".partial #numbers", /Average turns6\.0.*Half end by turn–/);
  release();
  await shows(page, "#figures:not(.stale) #numbers", /Average turns6\.0.*Half end by turn4/);
});

check("a game that has to be simulated is simulated once for each edit", async (page) => {
  const crowd = "players 12; overshoot win; collision swap";
  const edited = `board 31; ${crowd}`;
  await use(page, `board 30; ${crowd}`);
  await shows(page, "#figures", "random games");
  /** @type {boolean[]} */
  const summaries = [];
  await watchCalls(page.context(), (path, asked) => {
    // Earlier rules are analysed too, to stand beside these.
    if (path === "analyze" && asked.rules === edited && !asked.rough) summaries.push(asked.summary === true);
  });
  await use(page, edited);
  assert.deepEqual(summaries, [false]);
});

check("a replay shows the roll that loops, apart from the game under way, and ends with the fault", async (page) => {
  await page.locator("#file").selectOption("examples/invalid/crocodile-loop.snl");
  await shows(page, "#problems", "effect_cycle");
  const faulty = await editorText(page);
  await use(page, "board 50");
  await click(page, "Play");
  await roll(page, "Player 2 to roll");
  const positions = await cells(page);
  await write(page, faulty);
  await click(page, "▶ Watch it happen");
  await shows(page, "#replay-story", /rolls 6.*climbs from 7 up to 12.*back.* 7.*meets the fault.*loop for ever/);
  assert.equal((await cells(page, "#board")).length, 1);
  await page.locator(".cm-line", { hasText: "back 5" }).click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" quietly");
  await page.locator("#replay").waitFor({ state: "hidden" });
  assert.deepEqual(await cells(page, "#board"), []);
  await click(page, "Play");
  await roll(page, "Player 1 to roll");
  assert.equal((await cells(page))[0], positions[0]);
});

check("a replay makes its own choices", async (page) => {
  await use(page, 'board 20; cell 2: choose "Which?" { "Safe" {}; "Trap" { goto 9; hold until roll 7 } }');
  await click(page, "▶ Watch it happen");
  await shows(page, "#replay-story", "the position that the problem describes");
  assert.deepEqual(await cells(page, "#board"), [9]);
});

check(
  "a phone needs no sideways scrolling, and an end is dragged by finger",
  async (page) => {
    for (const name of ["House rules", "Questions", "Text", "Board"]) {
      await tab(page, name);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340, name);
    }
    await page.locator("#board").scrollIntoViewIfNeeded();
    const {
      x = 0,
      y = 0,
      width = 0,
    } = (await page.locator('[data-jump="87"][data-end="from"] .reach').boundingBox()) ?? {};
    const screen = await page.context().newCDPSession(page);
    const at = (/** @type {number} */ cells) => [{ x: x + width * (0.5 + cells), y: y + width / 2 }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(2) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await shows(page, "#did", "from 89 to 24");
  },
  { viewport: { width: 340, height: 700 }, hasTouch: true },
);
