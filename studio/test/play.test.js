// Playing: what is in sight, questions, choices, cards, computers, hints and undo.

import assert from "node:assert/strict";
import { watchCalls } from "./harness.js";
import { asks, cells, check, click, inSight, play, reload, roll, shows, use } from "./steps.js";

/** @import {Page} from "playwright-core" */

const RACE = 'board 20; names "Asha", "Ben"; dice d[3, 3]; overshoot win';
const TROLL = `${RACE}\ncell 3 { let prize = 5; say "The troll offers {prize}"; if ask "Accept?" { forward prize } }`;

/** @param {Page} page @param {string} names */
async function seat(page, names) {
  await click(page, "New game…");
  await page.keyboard.insertText(names);
  await page.keyboard.press("Enter");
  await page.locator("#seating").waitFor({ state: "hidden" });
}

for (const [device, width, height] of /** @type {const} */ ([
  ["a phone", 360, 640],
  ["a phone on its side", 740, 360],
  ["a tablet", 820, 1100],
  ["a laptop", 1366, 657],
])) {
  check(
    `board, dice, eight players and the latest roll are in sight on ${device}`,
    async (page) => {
      await play(page, 'extends classic; on roll: if ask "What is seven times eight?" answer 56 { steps += 1 }');
      await seat(page, "Asha, Ben, Chen, Dara, Eli, Femi, Gita and Hugo");
      await asks(page, "Asha to roll");
      const before = await page.locator("#play-board").boundingBox();
      await roll(page, "seven times eight");
      const looks = await page
        .locator("#players .token")
        .evaluateAll((all) =>
          all.flatMap((token) => [
            token.style.getPropertyValue("--seat"),
            token.querySelector("path")?.getAttribute("d"),
          ]),
        );
      assert.equal(new Set(looks).size, 16, "each seat has its own colour and its own shape");
      for (const part of ["#question .text", "#typed", "#latest .roll"])
        assert.ok((await inSight(page, part)) > 0.98, part);
      assert.deepEqual(await page.locator("#play-board").boundingBox(), before);
      await page.locator("#typed").fill("54");
      await page.keyboard.press("Enter");
      await asks(page, "Ben to roll");
      assert.deepEqual(await page.locator("#play-board").boundingBox(), before);
      for (const part of [
        "#play-board",
        ".die",
        "#players li:last-child",
        "#latest .roll",
        "#prompt",
        ".verdict",
        "#roll",
      ]) {
        const seen = await inSight(page, part);
        assert.ok(seen > 0.98, `${seen} of ${part} is in sight`);
      }
      const board = await page.locator("#play-board").boundingBox();
      assert.ok(board && Math.min(board.width, board.height) > 0.65 * Math.min(width, height), JSON.stringify(board));
    },
    { viewport: { width, height } },
  );
}

check(
  "the roll that leads to a question is shown first, and a second click or Enter does not answer it",
  async (page) => {
    await play(page, TROLL);
    const { x = 0, y = 0 } = (await page.locator("#roll").boundingBox()) ?? {};
    await page.mouse.click(x + 8, y + 8);
    await shows(page, "#prompt", "Asha: Accept?");
    await shows(page, "#latest", /Asha rolls 3.*The troll offers 5/);
    assert.deepEqual([await cells(page), await page.locator("#dice circle").count()], [[3, 0], 3]);
    await shows(page, "#players", "Ashaon 3");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Yes" }).click({ trial: true });
    await page.getByRole("button", { name: "Yes" }).dispatchEvent("click", { detail: 2 });
    await page.keyboard.press("Enter");
    await click(page, "No");
    await shows(page, "#prompt", "Ben to roll");
    assert.deepEqual(await cells(page), [3, 0]);
    await page.locator("#roll").dblclick();
    await shows(page, "#turn[aria-busy=false] #prompt", "Ben: Accept?");
    await click(page, "Yes");
    await shows(page, "#players", "Benon 8");
  },
);

check("a game with questions is played by keyboard, and a reload loses nothing", async (page) => {
  await use(page, `${RACE}\ncell 3: if ask "Leap?" { if ask "Sure?" { goto 19 } }`);
  const say = async (/** @type {string} */ prompt, /** @type {string[]} */ ...keys) => {
    await shows(page, "#turn[aria-busy=false]:not(:has(:disabled)) #prompt", prompt);
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("#editor :focus").count(), 0, "Tab leaves the editor");
  await page.keyboard.press("Control+Enter");
  await say("Roll to begin", "Control+Enter");
  await say("Asha: Leap?", "Control+Enter", "Tab", "Enter");
  await say("Asha: Sure?");
  await reload(page);
  await say("Asha: Sure?", "Control+Enter", "Tab", "Enter");
  await say("Ben to roll", "Enter");
  await say("Ben: Leap?", "Tab", "Tab", "Enter");
  await say("Asha to roll", "Enter");
  await say("Asha wins!");
});

check("a missed turn has its reason, and the transcript is at its end after a reload", async (page) => {
  await play(page, 'board 60; names "Asha", "Ben"; dice d[3, 3]; cell 3 "Mud": if seat == 1 { skip 9 turns }');
  for (let turn = 0; turn < 8; turn++) await roll(page, "Ben to roll");
  await reload(page);
  await shows(page, "#latest", /Asha misses a turn.*Mud/);
  const [log, last] = await Promise.all(
    ["#story .log", "#transcript p:last-child"].map((part) => page.locator(part).boundingBox()),
  );
  const whole = await page.locator("#transcript").boundingBox();
  assert.ok(
    log && last && whole && whole.height > log.height && last.y + last.height <= log.y + log.height && last.y > log.y,
  );
});

check("a check of the text that ends during a game does not hold up the table", async (page) => {
  await play(page, RACE);
  await roll(page, "Ben to roll");
  let release = () => {};
  const held = new Promise((resolve) => (release = () => resolve(null)));
  await watchCalls(page.context(), (path) => path === "check" && held);
  await reload(page);
  await asks(page, "Ben to roll");
  // A look at the game would now never end.
  await watchCalls(page.context(), (path) => /^games\/[^/]+$/.test(path) && new Promise(() => {}));
  release();
  await page.locator(".badge", { hasText: "No problems" }).waitFor({ state: "attached" });
  await roll(page, "Asha to roll");
});

check("a game stays on the board that it began on", async (page) => {
  await play(page, `${RACE}; snake 9 -> 2`);
  await roll(page, "Ben to roll");
  await use(page, `${RACE}; snake 9 -> 7`);
  await reload(page);
  await click(page, "Play");
  await shows(page, "#game-note", "earlier rules");
  await shows(page, "#play-board", "→2");
  await click(page, "New game");
  await shows(page, "#play-board", "→7");
  assert.deepEqual(await cells(page), [0, 0]);
});

check("“Asha and Ben” are two players, and too many are refused", async (page) => {
  await play(page, "board 12; players 2..3");
  await seat(page, "Asha and Ben");
  await shows(page, "#players", /^Ashaat the startBenat the start$/);
  await click(page, "New game…");
  await page.keyboard.insertText("Ida & Jo; Kit");
  await page.keyboard.press("Enter");
  await shows(page, "#seating .trouble", "2 to 3 players, not 4");
});

check("a piece is picked on the board, or with a button", async (page) => {
  await play(page, "board 20\nplayers 1\npieces 2\ndice d[3, 3]\nrounds 9");
  assert.equal(await page.locator("#play .pieces").textContent(), "", "a piece has no number");
  await roll(page, "to roll");
  await shows(page, "#common", "Round 2 of 9");
  await roll(page, "piece");
  await page.locator("#replies button:enabled").first().waitFor();
  await page.locator('.pick[data-cell="3"]').click();
  await asks(page, "to roll");
  await roll(page, "piece");
  await shows(page, "#players", "0/2 home");
  await shows(page, "#replies", "A 6 → 9");
  await click(page, "B start → 3");
  await asks(page, "to roll");
  assert.deepEqual((await cells(page)).sort(), [3, 6]);
});

check("a card is shown, a typed answer is judged, and a win can be shared", async (page) => {
  const decks = 'deck moves put back { card "Two" value 2 }\ndeck quiz { card "Capital of Peru?" x 3 answer "Lima" }';
  await play(page, `board 4\nfinish round\ndice moves\ncell 2: if not ask quiz { back 2 }\n${decks}`);
  for (const left of [2, 1]) {
    await roll(page, "Capital of Peru?");
    await shows(page, "#cards .face", "Two");
    await page.keyboard.type(" lima ");
    await page.keyboard.press("Enter");
    await shows(page, "#common", `quiz: ${left} left`);
  }
  await shows(page, "#transcript", "is right: Lima");
  await roll(page, "Player 2 to roll");
  await roll(page, "share the win!");
  await click(page, "Play again");
  await shows(page, "#prompt", "Player 1 to roll");
});

check("an option is pressed or its letter typed, and a referee can still decide", async (page) => {
  const card = 'card "Which is\\na vowel?" x 9 options "C", "A", "<i>x</i>" answer "A"';
  const rules = "board 20; players 1; dice d[1, 1]; on roll: if not ask quiz { stay }";
  await play(page, `${rules}\ndeck quiz "Letters" { ${card} }`);
  /** @type {[() => Promise<void>, number][]} */
  const replies = [
    [() => click(page, "B A"), 1],
    [() => click(page, "C <i>x</i>"), 1],
    [() => page.keyboard.press("a"), 1],
    [() => page.keyboard.press("b"), 2],
    [() => click(page, "Right"), 3],
    [() => click(page, "Wrong"), 3],
  ];
  for (const [done, [reply, cell]] of replies.entries()) {
    await roll(page, "vowel?");
    assert.equal(await page.locator("#question .text").innerText(), "Which is\na vowel?");
    await page.locator(".lettered button:enabled").first().waitFor();
    await reply();
    await shows(page, "#common", `Letters: ${8 - done} left`);
    await shows(page, "#turn[aria-busy=false] #prompt", "to roll");
    assert.deepEqual(await cells(page), [cell]);
  }
});

check("a card shows its picture and its colour, drawn or asked, and a picture is fetched once", async (page) => {
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><circle r="9"/></svg>';
  const picture = `picture "data:image/svg+xml;base64,${btoa(drawing)}"`;
  const moves = `deck moves put back { card "One" value 1 colour red ${picture} }`;
  const quiz = `deck pets { card "Cat?" colour blue ${picture} }\ndeck wild { card "Yours?" picture "🐊" options "a", "b" }`;
  let fetches = 0;
  await watchCalls(page.context(), (path) => (fetches += Number(path.includes("/pictures/"))));
  await play(page, `board 20; dice moves; cell 1: if ask pets and ask wild { forward 1 }\n${moves}\n${quiz}`);
  await roll(page, "Cat?");
  for (const part of ["#cards [data-colour=red] img[src]", "#question [data-colour=blue] img[src]"]) {
    const width = await page
      .locator(part)
      .evaluate((/** @type {HTMLImageElement} */ image) => image.decode().then(() => image.naturalWidth));
    assert.equal(width, 30);
  }
  await click(page, "Yes");
  await shows(page, "#question .picture", "🐊");
  await shows(page, ".lettered", "A aB b");
  await click(page, "Yes");
  await shows(page, "#players", "on 2");
  assert.equal(fetches, 1);
});

check(
  "a computer plays its seat, a hint marks the best option, and undo goes back to a person's roll",
  async (page) => {
    await play(
      page,
      `${RACE}\nbefore roll: choose "Which die?" { "<b>Ones</b>": throw d[1, 1]; "Fives": throw d[5, 5] }\ncell 5: if ask "Well?" {}`,
    );
    await click(page, "New game…");
    await page.getByLabel("Who plays seat 2").selectOption("strong");
    await click(page, "New game");
    await roll(page, "Asha: Which die?");
    await click(page, "Hint");
    await shows(page, "#replies .best", /^Fivesbest/);
    await click(page, /^<b>Ones/);
    await shows(page, "#transcript", "Ben rolls 5");
    await shows(page, "#prompt", "Asha to roll");
    assert.deepEqual(await cells(page), [1, 5]);
    assert.equal(await page.locator("#roll:focus").count(), 1);
    await click(page, "Undo");
    await shows(page, "#players", "Ashaat the startBenat the start");
    assert.equal(await page.locator("#transcript").textContent(), "");
    await roll(page, "Which die?");
    await click(page, "Fives");
    await shows(page, "#turn[aria-busy=false] #prompt", "Asha: Well?");
    await click(page, "Undo");
    await shows(page, "#prompt", "Asha to roll");
    assert.deepEqual(await cells(page), [0, 0]);
  },
);

check(
  "a piece walks cell by cell, and then climbs",
  async (page) => {
    await play(page, "board 20; players 1; dice d[3, 3]; overshoot win; ladder 3 -> 12");
    const visited = await page.evaluateHandle(() => {
      const seen = new Set();
      const note = () => seen.add(document.querySelector(".piece")?.getAttribute("data-cell"));
      new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["data-cell"] });
      return seen;
    });
    await click(page, "Roll");
    await shows(page, "#players", "on 12");
    assert.deepEqual(await visited.evaluate((seen) => [...seen]), ["0", "1", "2", "3", "12"]);
  },
  { reducedMotion: "no-preference" },
);

check("markup in the rules stays text", async (page) => {
  const markup = "<img src=x>";
  await play(page, `board 9; game "${markup}"; names "${markup}"; label 1..6 "${markup}"; on roll: say "${markup}"`);
  await roll(page, markup);
  for (const part of ["#players", "#transcript .voice", "#latest"]) await shows(page, part, markup);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});
