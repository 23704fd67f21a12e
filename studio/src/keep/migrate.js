// Takes over what earlier releases kept in localStorage. It is removed there only once it is kept here.

import { recall, remember, write } from "../storage.js";
import { shelve } from "./earlier.js";

const PREFIX = "snl:";

/** @returns {[string, any][]} */
function entries() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => {
      try {
        return [[key.slice(PREFIX.length), JSON.parse(localStorage[key])]];
      } catch {
        return [];
      }
    });
  } catch {
    // This browser forbids it.
    return [];
  }
}

/** Answers that were typed before a game had a `version` keep the verdicts that they got then. @param {any} replies */
function asJudgedThen(replies) {
  const earlier = (/** @type {any} */ answer) =>
    answer?.typed === undefined ? answer : { typed_earlier: answer.typed };
  return Array.isArray(replies?.answers) ? { ...replies, answers: replies.answers.map(earlier) } : replies;
}

/** @param {string} key @param {any} value */
function takeOver(key, value) {
  const [, kind, id] = /^(\w+):(.*)$/s.exec(key) ?? [];
  if (kind === "earlier" && Array.isArray(value)) {
    for (const { text, why, time } of value) shelve(id, text, why, time);
  } else if (kind === "table" && Array.isArray(value?.replies)) {
    const { file, version, ...game } = value;
    remember(`rules:${key}`, { file });
    remember(key, version ? game : { ...game, replies: game.replies.map(asJudgedThen) });
  } else {
    // An earlier release may have been used again, at this address, since the last time.
    const newer = kind === "draft" ? recall(key)?.text : undefined;
    if (newer !== undefined && newer !== value?.text) shelve(id, newer, "Before an older snl changed it");
    remember(key, kind === "game" ? asJudgedThen(value) : value);
  }
}

export async function migrate() {
  const old = entries();
  for (const [key, value] of old) takeOver(key, value);
  if (old.length && (await write())) for (const [key] of old) localStorage.removeItem(PREFIX + key);
}
