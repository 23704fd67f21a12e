// A game's earlier texts: those that something other than typing has replaced.

import { button, difference, html, titleIn, when, withoutPictures } from "../dom.js";
import { fromShelf, remember, SHELF } from "../storage.js";

const MOST_EARLIER = 30;

/** @typedef {{key: string, text: string, why: string, time: number}} EarlierText */

/** @param {string} id */
const shelfOf = (id) => `${SHELF}earlier:${JSON.stringify(id)}:`;

let latestTime = 0;

/** @param {string} id Of the game. @param {string} text @param {string} why @param {number} [time] */
export function shelve(id, text, why, time = (latestTime = Math.max(Date.now(), latestTime + 1))) {
  remember(`${shelfOf(id)}${time}:${text.length}`, { text, why, time });
  earlierOf(id);
}

/** The latest first. Repeats and the oldest are forgotten. @param {string} id @returns {Promise<EarlierText[]>} */
export async function earlierOf(id) {
  const all = (await fromShelf(shelfOf(id))).map(([key, earlier]) => ({ key, ...earlier }));
  all.sort((a, b) => b.time - a.time);
  const kept = all.filter((one) => one === all.find(({ text }) => text === one.text)).slice(0, MOST_EARLIER);
  for (const one of all) if (!kept.includes(one)) remember(one.key, null);
  return kept;
}

/**
 * Each says how it differs from the one above it, so no two are alike.
 * @param {EarlierText[]} texts @param {string} now
 * @param {{restore(earlier: EarlierText): unknown, forget(earlier: EarlierText): unknown}} actions
 */
export function rowsOf(texts, now, { restore, forget }) {
  return texts.map((earlier, index) => {
    const { text, why, time } = earlier;
    const beside = index ? "Beside the one above, it " : "Beside your text now, it ";
    const whole = html("details", {}, html("summary", {}, "The whole text"));
    whole.addEventListener("toggle", () => whole.append(html("pre", { dir: "auto" }, withoutPictures(text))), {
      once: true,
    });
    return html(
      "li",
      {},
      html(
        "div",
        {},
        html("p", {}, html("b", { dir: "auto" }, titleIn(text) ?? ""), ` ${why} · ${when(time, "medium")}`),
        html("p", { class: "hint" }, beside, ...difference(text, texts[index - 1]?.text ?? now), "."),
        whole,
      ),
      button("Restore", () => restore(earlier)),
      button("Delete…", () => confirm("Delete this earlier text for good?") && forget(earlier), { class: "quiet" }),
    );
  });
}
