// Send…: the open game as one file to play in, and as a link with its QR code.

import { encode } from "uqr";
import * as api from "../src/api.js";
import { complainIn, dialogOf, download, find, on, show, svg } from "../src/dom.js";
import { deflated } from "./bytes.js";
import { licencesButton } from "./licences.js";
import { LINK } from "./link.js";
import { askOnce, packed } from "./workers.js";

/** Some browsers refuse a longer address. */
const LONGEST_LINK = 60_000;
/** What the largest QR code holds. */
const LONGEST_CODE = 2953;

/** @param {string} link */
function codeOf(link) {
  const { size, data } = encode(link, { ecc: "L", border: 4 });
  const d = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return svg(
    "svg",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "The link as a QR code" },
    svg("path", { d }),
  );
}

/** The page for playing, then its WebAssembly, then the game. Base64 cannot end a script. @param {string} game */
async function pageWith(game) {
  const { parts: [module] = [] } = await askOnce({ unpack: packed("playing") });
  const snl = await deflated(module);
  const about = `data-format="deflate" data-length="${snl.length}" data-playing="0-${module.length}"`;
  return [
    JSON.parse(find("sendable", HTMLScriptElement).text),
    `<script id="licences" type="text/plain">${find("licences", HTMLScriptElement).text}</script>\n`,
    `<script id="snl" type="text/plain" ${about}>${snl}</script>\n`,
    `<script id="game" type="text/plain">${game}</script>\n`,
  ];
}

/** Why there is no link, if there is none. @param {string} link */
function whyNot(link) {
  if (!location.protocol.startsWith("http"))
    return "Once snl.html is on a web site, you get a link and a QR code here too.";
  return link.length > LONGEST_LINK ? "This game is too large for a link, as most are that have photographs." : "";
}

/** @param {import("../src/keep/files.js").Files} files */
export function offerSending(files) {
  const [dialog, go, field] = [
    dialogOf("sending"),
    find("send-file", HTMLButtonElement),
    find("link", HTMLInputElement),
  ];
  let [work, game] = [new AbortController(), ""];

  /** @param {AbortSignal} signal */
  async function prepare(signal) {
    await files.ready();
    if (!(await api.check(files.current, { quick: true }, signal)).ok)
      throw new Error("this game has errors, and cannot be sent until they are mended");
    const packedGame = await deflated((await api.edit(files.current, { act: "stand_alone" })).rules);
    signal.throwIfAborted();
    const link = location.origin + location.pathname + LINK + (game = packedGame);
    const [why, fits] = [whyNot(link), link.length <= LONGEST_CODE];
    [go.disabled, find("linking", HTMLElement).hidden, field.value] = [false, Boolean(why), why ? "" : link];
    show("code", ...(fits && !why ? [codeOf(link)] : []));
    show("link-note", why || (fits ? "" : "The link is too long for a QR code."));
  }

  find("send", HTMLElement).hidden = false;
  dialog.querySelector("footer")?.prepend(licencesButton());
  on("send", "click", () => {
    [go.disabled, find("linking", HTMLElement).hidden] = [true, true];
    show("link-note");
    show("copy-link", "Copy");
    dialog.showModal();
    return prepare((work = new AbortController()).signal).catch((error) => complainIn(dialog, error));
  });
  dialog.addEventListener("close", () => work.abort());
  on("send-file", "click", async () => {
    const name = `${files.downloadName}.html`;
    go.disabled = true;
    await pageWith(game).then(
      (parts) => download(new Blob(parts, { type: "text/html" }), name),
      (error) => complainIn(dialog, error),
    );
    go.disabled = false;
  });
  on("copy-link", "click", () => {
    field.select();
    return navigator.clipboard?.writeText(field.value).then(
      () => show("copy-link", "Copied"),
      (error) => complainIn(dialog, error),
    );
  });
  on("code", "click", () =>
    document.fullscreenElement ? document.exitFullscreen() : find("code", HTMLElement).requestFullscreen?.(),
  );
}
