// Takes the place of `src/transport.js` in snl.html: calls go to workers, and the browser keeps each game's journal.

import { answerWith, call } from "./workers.js";
import { fromShelf, remember, SHELF } from "../src/storage.js";

/** @import {Answer, Request, Transport} from "../src/connection.js" */

const BEAT = 1000;

export const hasServer = false;
export const isDown = () => false;
export const connection = new EventTarget();
setInterval(() => document.hidden || connection.dispatchEvent(new Event("beat")), BEAT);

/** The replay of a fault, which nobody comes back to. @type {Map<string, string>} */
const passing = new Map();
/** Calls about games take turns, so that each finds the journal that the last has left. @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {string} id */
const keysOf = (id) => ({ first: `${SHELF}journal:${id}`, lines: `${SHELF}rolls:${id}` });

/** It is read each time, since another tab may have played. @param {string} key @returns {Promise<string | undefined>} */
const read = async (key) => passing.get(key) ?? (await fromShelf(key))[0]?.[1];

/** @param {string} key @param {string | null} text */
function write(key, text, isPassing = passing.has(key)) {
  if (!isPassing) remember(key, text);
  else if (text === null) passing.delete(key);
  else passing.set(key, text);
}

/** @param {string[]} path @param {Request} request @returns {Promise<Answer | null>} */
async function aboutGame(path, request) {
  const [, id] = path;
  const keys = keysOf(id);
  if (request.method === "DELETE") {
    for (const key of Object.values(keys)) write(key, null);
    return answerWith({ id, deleted: true }, false);
  }
  const lines = await read(keys.lines);
  if (lines === undefined) return answerWith({ code: "no_such_game", error: "there is no game with this id" }, true);
  const answer = await call(path, request, { id, lines, whole: async () => (await read(keys.first)) + lines });
  if (answer && !answer.isRefusal && answer.lines !== lines) write(keys.lines, answer.lines);
  return answer;
}

/** @param {Request} request */
async function begin(request) {
  const answer = await call(["games"], request);
  if (!answer?.id) return answer;
  const [keys, isPassing] = [keysOf(answer.id), "script" in JSON.parse(String(request.body))];
  write(keys.first, answer.first, isPassing);
  write(keys.lines, "", isPassing);
  return answer;
}

/** @type {Transport} */
export function ask(path, request) {
  const steps = path.split("/").map(decodeURIComponent);
  if (steps[0] !== "games") return call(steps, request);
  if (steps.length === 1) return begin(request);
  const answer = turn.then(() => aboutGame(steps, request));
  turn = answer.catch(() => {});
  return answer;
}
