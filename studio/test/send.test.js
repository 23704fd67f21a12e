// A game is sent as a file or a link, and the page lives on a web site.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import jsQR from "jsqr";
import { PAGE, settled, write } from "./harness.js";
import {
  arrive,
  asks,
  cells,
  checkPage,
  click,
  downloaded,
  isKept,
  open,
  reads,
  reload,
  roll,
  shows,
  stored,
  use,
  visit,
} from "./steps.js";

/** @import {Page} from "playwright-core" */

const MARKUP = "</script><script>document.body.remove()</script><!-- $& {game} ü🐊";
const HOSTILE = `game "${MARKUP}"\nboard 30\nnames "<b>A</b>", "B"\n# </script>\n`;

/** @param {Page} page @param {string} path */
async function sendFile(page, path) {
  await click(page, "Send…");
  const { name, bytes } = await downloaded(page, () => click(page, "Download the file"));
  await click(page, "Close");
  writeFileSync(path, bytes);
  return { name, address: pathToFileURL(path).href };
}

/** Runs in the page: the QR code as a camera would see it. */
function pixelsOfCode() {
  const [svg, side] = [/** @type {SVGSVGElement} */ (document.querySelector("#code svg")), 400];
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(side, side).getContext("2d"));
  Object.assign(pen, { fillStyle: "white" }).fillRect(0, 0, side, side);
  pen.scale(side / svg.viewBox.baseVal.width, side / svg.viewBox.baseVal.width);
  Object.assign(pen, { fillStyle: "black" }).fill(new Path2D(svg.querySelector("path")?.getAttribute("d") ?? ""));
  return {
    side,
    data: [...pen.getImageData(0, 0, side, side).data].map((value) => String.fromCharCode(value)).join(""),
  };
}

checkPage(
  "a game is sent with its sheet and pictures, and opens into Play with no network",
  async (page, { folder }) => {
    await open(page, "Down to the pond");
    const { name, address } = await sendFile(page, join(folder, "sent.html"));
    assert.equal(name, "animals.html");
    assert.ok(statSync(PAGE).size < 6e6 && statSync(join(folder, "sent.html")).size < 2.5e6);
    await page.context().setOffline(true);
    await arrive(page, address);
    await asks(page, "Roll to begin");
    assert.equal(await page.title(), "Down to the pond");
    assert.ok(await page.locator("#to-make").isHidden());
    for (let rolls = 0; await page.locator("#question").isHidden(); rolls++) {
      assert.ok(rolls < 30);
      await page.keyboard.press("Control+Enter");
      await page.locator("#turn[aria-busy=false]").waitFor();
    }
    await page.locator("#question img[src^='data:image/svg']").waitFor();
    const question = await page.locator("#question .text").innerText();
    await reload(page);
    await asks(page, question);

    const whole = readFileSync(join(folder, "sent.html"));
    writeFileSync(join(folder, "sent.html"), whole.subarray(0, whole.length / 2));
    await reload(page);
    await shows(page, "#failure", "This file is cut short");
  },
);

checkPage("a sent game's text stays text, and it never touches the receiver's work", async (page, { folder }) => {
  const studio = page.url();
  await use(page, HOSTILE);
  const { address } = await sendFile(page, join(folder, "sent.html"));
  await use(page, "board 11");
  await isKept(page);
  const before = await stored(page);
  await arrive(page, address);
  await shows(page, "#play-title", MARKUP);
  await roll(page, "B to roll");
  await page.locator("#story summary").click();
  assert.equal(String((await downloaded(page, () => click(page, "Download the rules"))).bytes), HOSTILE);
  assert.match(String((await downloaded(page, () => click(page, "Licences"))).bytes), /DejaVu[^]*uqr/);
  await visit(page, studio);
  await reads(page, "board 11");
  assert.deepEqual(await stored(page), before);
});

checkPage("a game with errors is not sent, and a page on a disk gives no link", async (page) => {
  await click(page, "Send…");
  await shows(page, "#link-note", "on a web site");
  assert.ok(await page.locator("#link").isHidden());
  await click(page, "Close");
  await write(page, "bord 9");
  await click(page, "Send…");
  await shows(page, "#sending .trouble", "has errors");
  assert.ok(await page.locator("#send-file").isDisabled());
});

checkPage(
  "a link and its QR code hold the game, which opens apart from the receiver's work",
  async (page, { site }) => {
    const { address } = await site();
    await visit(page, address);
    await use(page, HOSTILE);
    await click(page, "Send…");
    await page.locator("#code svg").waitFor();
    const [link, { side, data }] = [await page.locator("#link").inputValue(), await page.evaluate(pixelsOfCode)];
    assert.equal(jsQR.default(Uint8ClampedArray.from(Buffer.from(data, "latin1")), side, side)?.data, link);
    await click(page, "Close");
    await use(page, "board 11");
    await isKept(page);
    const before = await stored(page);

    // Pasted over the studio's own address, with the full stop of its sentence.
    await page.goto(`${link}.`);
    await shows(page, "#play-title", MARKUP);
    await roll(page, "B to roll");
    const places = await cells(page);
    await reload(page);
    await asks(page, "B to roll");
    assert.deepEqual(await cells(page), places);
    await visit(page, address);
    await reads(page, "board 11");
    assert.deepEqual(await stored(page), before);

    const noise = (/** @type {number} */ length) =>
      Buffer.from(crypto.getRandomValues(new Uint8Array(length))).toString("base64");
    for (const [length, note] of /** @type {const} */ ([
      [3000, "too long for a QR code"],
      [50_000, "too large for a link"],
    ])) {
      await write(page, `board 11 # ${noise(length)}`);
      await click(page, "Send…");
      await shows(page, "#link-note", note);
      await click(page, "Close");
    }
  },
);

checkPage("a link that is cut short, unpacks to too much or has errors says so", async (page) => {
  const [studio, pack] = [page.url(), (/** @type {string} */ text) => deflateSync(text).toString("base64url")];
  for (const [packed, message] of [
    [pack(HOSTILE).slice(0, -3), "This link is cut short"],
    ["", "This link is cut short"],
    [pack(" ".repeat(40 << 20)), "unpacks to more than 32 MiB"],
    [pack("bord 9"), "This game cannot be played"],
  ]) {
    await arrive(page, `${studio}#game=${packed}`);
    await shows(page, "#failure", message);
  }
});

checkPage("on a web site the page can be installed, and then opens with the site gone", async (page, { site }) => {
  const { address, stop } = await site();
  await visit(page, address);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await page.locator("link[rel=manifest]").waitFor({ state: "attached" });
  const { installabilityErrors } = await (
    await page.context().newCDPSession(page)
  ).send("Page.getInstallabilityErrors");
  // No profile of a test may install anything.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await use(page, "board 11");
  stop();
  await reload(page);
  await settled(page);
  await reads(page, "board 11");
  await arrive(page, `${address}#game=${deflateSync("board 9").toString("base64url")}`);
  await asks(page, "Roll to begin");
});

checkPage("the page's policy allows no address but that of its own offline script", async (page, { site }) => {
  await visit(page, (await site()).address);
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  const sources = policy?.split("; ").flatMap((directive) =>
    directive
      .split(" ")
      .slice(1)
      .map((one) => `${directive.split(" ")[0]} ${one}`),
  );
  const leadOut = sources?.filter(
    (source) => !/ ('none'|'sha256-.*|'nonce-.*|'wasm-unsafe-eval'|data:|blob:)$/.test(source),
  );
  assert.deepEqual([sources?.[0], leadOut], ["default-src 'none'", ["worker-src 'self'"]]);
});

checkPage("a sent game says so if the browser will not keep it", async (page) => {
  await page.addInitScript(() => (indexedDB.open = () => assert.fail("refused")));
  await arrive(page, `${page.url()}#game%3D${deflateSync("board 99").toString("base64url")}`);
  await roll(page, "Player 2 to roll");
  await shows(page, "#where", "Not kept");
});
