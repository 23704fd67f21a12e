// The table, as a child would want it: marks on the board, cards and their verdicts, words, sounds and the winner.

import assert from "node:assert/strict";
import { write } from "./harness.js";
import { asks, cells, check, checkServer, click, open, play, reload, roll, shows, visit } from "./steps.js";

/** @import {Page} from "playwright-core" */

const RACE = 'board 20; names "Asha", "Ben"; dice d[3, 3]; overshoot win';
const QUIZ = `${RACE}; on roll: if not ask quiz { stay }
deck quiz { card "Peru?" x 9 options "Quito", "Lima" answer "Lima" }`;

/** Counts the notes that the page plays. @param {Page} page */
async function listen(page) {
  await page.addInitScript(() => {
    OscillatorNode.prototype.stop = () =>
      void (document.body.dataset.notes = String(Number(document.body.dataset.notes ?? 0) + 1));
  });
  await reload(page);
  return async () => Number((await page.locator("body").getAttribute("data-notes")) ?? 0);
}

check("Play names its game and switches to another, and an earlier game is gone back to", async (page) => {
  await play(page, `game "Pond"; ${RACE}`);
  await shows(page, "#play-title", "Pond");
  await roll(page, "Ben to roll");
  await open(page, "The Game of the Goose");
  await shows(page, "#play-title", "Goose");
  await roll(page, "Player 2 to roll");
  await click(page, "New game…");
  await page.locator("#kept-games li", { hasText: "Pond" }).getByText("Go back").click();
  await asks(page, "Ben to roll");
  assert.equal(await page.locator("#file :checked").textContent(), "Pond");
});

check("each option shows where it would land, and is picked there", async (page) => {
  await play(
    page,
    `${RACE}; start 5; ladder 8 -> 17; on roll: choose "Way?" { "On": forward roll; "Back": back roll; "Rest": stay }`,
  );
  await roll(page, "Way?");
  assert.deepEqual(await page.locator("#replies [data-choice]").allTextContents(), ["A On → 17", "B Back → 2", "Rest"]);
  await page.locator("#replies button:enabled").first().waitFor();
  await page.locator('.landing[data-cell="17"]', { hasText: "A" }).click();
  await asks(page, "Ben to roll");
  assert.deepEqual([await cells(page), await page.locator(".landing").count()], [[17, 5], 0]);
});

check("a verdict stays until the next roll, which a computer leaves to the people", async (page) => {
  await play(page, QUIZ);
  await click(page, "New game…");
  await page.getByLabel("Who plays seat 2").selectOption("strong");
  await click(page, "New game");
  await roll(page, "Peru?");
  await click(page, "A Quito");
  await shows(page, "#cards .verdict.wrong", "The answer: Lima");
  await page.clock.install();
  await reload(page);
  await asks(page, "Ben to roll");
  await page.clock.runFor(3000);
  await shows(page, "#cards .verdict.wrong", "The answer: Lima");
  assert.doesNotMatch((await page.locator("#turn").textContent()) ?? "", /Ben rolls/);
  await click(page, "Go on");
  await shows(page, "#transcript", "Ben rolls 3");
});

check("after Undo a question whose answer was shown is not asked again, but a later one is", async (page) => {
  await play(page, QUIZ);
  await roll(page, "Peru?");
  await click(page, "A Quito");
  await asks(page, "Ben to roll");
  await click(page, "Undo");
  await asks(page, "Asha to roll");
  await reload(page);
  await roll(page, "Peru?");
  await shows(page, "#question", "answered already");
  assert.equal(await page.locator(".lettered").count(), 0);
  await click(page, "Count it as right");
  await shows(page, "#players", "Ashaon 3");
  await roll(page, "Peru?");
  await click(page, "B Lima");
  await shows(page, "#players", "Benon 3");
});

check("the story and the buttons are in players' words, and in the game's language", async (page) => {
  await play(
    page,
    `${RACE}; effect goose: forward 1; effect deep_water: back 2; cell 3 "Goose": goose; cell 4: deep_water`,
  );
  await roll(page, "Ben to roll");
  await shows(page, "#latest", /lands on “Goose”\s*goes on from 3 to 4\s*Deep water!/);
  await write(page, `${QUIZ}\nlanguage es`);
  await click(page, "Play");
  await click(page, "New game");
  await asks(page, "Le toca a Asha");
  await click(page, "Tirar");
  await click(page, "Correcto");
  await shows(page, "#cards", "¡Correcto! La respuesta: Lima");
  await shows(page, "#players", "Ashaen 3Benen la salida");
  await click(page, "Nueva partida…");
  await shows(page, "#seating", "¿Quién juega?");
  await click(page, "Cancelar");
  await click(page, "Crear");
  await shows(page, "#to-play", "Play");
});

checkServer("no error appears after a long think, a person's or a computer's", async (page, { start }) => {
  const { plain } = await start(["--timeout", "1"]);
  const headers = { "snl-run": (await fetch(`${plain}/api/health`)).headers.get("snl-run") ?? "" };
  const tooLong = { status: 422, headers, json: { code: "too_much_work", error: "stopped after 20 seconds" } };
  await visit(page, plain);
  await page.route("**/api/check", async (route) => {
    if (!route.request().postDataJSON().quick) return route.fulfill(tooLong);
    await route.fulfill({
      headers,
      json: { ...(await (await route.fetch()).json()), unproved: ["not all was tried"] },
    });
  });
  await page.route("**/roll", (route) =>
    route.request().postDataJSON().strategy === "strong" ? route.fulfill(tooLong) : route.fallback(),
  );
  await play(page, `${RACE.replace("20", "5")}; pieces 2 at 1`);
  await click(page, "New game…");
  await page.getByLabel("Who plays seat 2").selectOption("strong");
  await click(page, "New game");
  await roll(page, "Which piece?");
  await page.waitForTimeout(2500);
  await page.route("**/roll", (route) => route.abort("connectionreset"), { times: 1 });
  await click(page, "A 1 → 4");
  await shows(page, "#transcript", "Ben rolls 3");
  assert.equal(await page.locator("#notice:visible, #offline:visible").count(), 0);
  assert.equal(await page.locator("#verdict").textContent(), "Not checked to the end");
});

check(
  "there are sounds until they are switched off, and confetti for the winner",
  async (page) => {
    const notes = await listen(page);
    await play(page, 'board 6; names "Asha"; players 1; dice d[3, 3]');
    await roll(page, "Asha to roll");
    await shows(page, "#players", "on 3");
    await page.getByRole("switch", { name: "Sound" }).click();
    const played = await notes();
    await roll(page, "Asha wins!");
    await shows(page, "#banner", "Asha wins!");
    assert.ok(played > 0 && (await notes()) === played && (await page.locator("#confetti i").count()) > 20);
  },
  { reducedMotion: "no-preference" },
);

check("with reduced motion the winner has only a banner, and sounds wait for their switch", async (page) => {
  const notes = await listen(page);
  await play(page, 'board 3; names "Asha"; players 1; dice d[3, 3]');
  await roll(page, "Asha wins!");
  await shows(page, "#banner", "Asha wins!");
  assert.deepEqual([await notes(), await page.evaluate(() => document.getAnimations().length)], [0, 0]);
  assert.equal(await page.locator("#confetti i").count(), 0);
  await page.getByRole("switch", { name: "Sound" }).click();
  assert.ok((await notes()) > 0);
});

check(
  "two questions with one text are undone, during a walk, and neither is asked again",
  async (page) => {
    await play(page, QUIZ);
    for (const next of ["Ben", "Asha"]) {
      await roll(page, "Peru?");
      await click(page, "B Lima");
      await shows(page, "#cards", "Right!");
      if (next === "Ben") await asks(page, "Ben to roll");
    }
    for (const next of ["Ben", "Asha"]) await click(page, "Undo").then(() => asks(page, `${next} to roll`));
    for (const next of ["Ben", "Asha"]) {
      await roll(page, "Peru?");
      await click(page, "Go on");
      await asks(page, `${next} to roll`);
    }
  },
  { reducedMotion: "no-preference" },
);

check("a card that leads to a colour has that colour and its shape", async (page) => {
  await play(
    page,
    'board 9; overshoot win; colour 3, 9 green; dice cards; deck cards { card "Green": goto next(green) }',
  );
  await roll(page, "Player 2 to roll");
  await page.locator("#cards [data-colour=green] [data-token=green]").waitFor();
});
