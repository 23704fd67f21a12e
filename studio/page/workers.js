// The workers that answer calls. Each takes one at a time, so there are as many as there are calls under way.

import { complain } from "../src/dom.js";

/** @import {Answer, Request} from "../src/connection.js" */
/** @import {Asked, Packed, Told} from "./messages.js" */
/**
 * @typedef {{id: string, lines: string, whole(): Promise<string>}} Journal `lines` are all but the first.
 * @typedef {Answer & {id?: string, first: string, lines: string}} Reply With the id and first line of a new game.
 */

const MOST_WORKERS = 8;
const MOST_IDLE = 3;
/** A worker's memory never shrinks, so one that has grown past this makes way for another. */
const MOST_BYTES = 256 << 20;
/** Milliseconds for which work that was called off may go on, before its worker is stopped. Most ends sooner. */
const GRACE = 100;

const SCRIPT = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

class Helper {
  #worker = new Worker(SCRIPT);
  /** The id of the game that it holds, and the lines of its journal. */
  game = "";

  /** Rejects if the worker dies, or must be stopped. @param {Asked} asked @param {AbortSignal} [signal] @returns {Promise<Told>} */
  ask(asked, signal) {
    const ended = new AbortController();
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => ("death" in data ? reject(new Error(data.death)) : resolve(data));
      this.#worker.onerror = (event) => (event.preventDefault(), reject(new Error(event.message ?? "")));
      this.#worker.onmessageerror = () => reject(new Error("its answer could not be read"));
      const callOff = () => setTimeout(() => reject(signal?.reason), GRACE);
      signal?.addEventListener("abort", callOff, { signal: ended.signal });
      this.#worker.postMessage(asked);
    }).finally(() => ended.abort());
  }

  stop() {
    this.#worker.terminate();
  }
}

/** The latest to finish is the last. @type {Helper[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;

/** @param {"playing" | "making"} part @returns {Packed} */
export function packed(part) {
  const { textContent, dataset } = document.getElementById("snl") ?? {};
  if (!dataset || textContent?.length !== Number(dataset.length))
    throw new Error("this file is cut short or damaged; get it again");
  const [start, end] = (dataset[part] ?? "").split("-").map(Number);
  return { base64: textContent, format: dataset.format ?? "", start, end };
}

/** @param {Asked} asked */
export async function askOnce(asked) {
  const helper = new Helper();
  return helper.ask(asked).finally(() => helper.stop());
}

const first = new Helper();
const compiled = (async () => {
  const { module } = await first.ask({
    compile: packed(document.documentElement.dataset.database ? "playing" : "making"),
  });
  idle.push(first);
  return module;
})();
compiled.catch(() => {});

/** A game's worker is left to it, if there is another. @param {string} game */
function take(game) {
  const best = idle.findLastIndex((helper) => helper.game === game);
  return idle.splice(best, 1)[0] ?? new Helper();
}

/** @param {string[]} path @param {Request} request @param {Journal | undefined} journal @returns {Promise<Reply>} */
async function run(path, { body = "", signal }, journal) {
  const [module, bytes] = [await compiled, typeof body === "string" ? body : await body.arrayBuffer()];
  while (busy >= MOST_WORKERS) await new Promise((resolve) => waiting.push(() => resolve(null)));
  signal?.throwIfAborted();
  const game = journal ? journal.id + journal.lines : "";
  const helper = take(game);
  busy++;
  try {
    const whole = journal && helper.game !== game ? await journal.whole() : "";
    const { parts = [], memory = 0 } = await helper.ask({ module, path, body: bytes, journal: whole }, signal);
    const text = (/** @type {number} */ index) => new TextDecoder().decode(parts[index]);
    const reply = { isRefusal: !text(0), type: text(0), bytes: parts[1], first: text(2), lines: text(3) };
    const id = reply.first ? JSON.parse(text(1)).id : undefined;
    if (id || journal) helper.game = reply.isRefusal ? "" : (id ?? journal?.id) + reply.lines;
    if (memory > MOST_BYTES) helper.stop();
    else idle.push(helper);
    if (idle.length > MOST_IDLE) take("").stop();
    return { ...reply, id };
  } catch (error) {
    helper.stop();
    throw error;
  } finally {
    busy--;
    for (const wake of waiting.splice(0)) wake();
  }
}

/** An answer that no worker gave. @param {object} json @param {boolean} isRefusal @returns {Reply} */
export function answerWith(json, isRefusal) {
  return { isRefusal, type: "", bytes: new TextEncoder().encode(JSON.stringify(json)), first: "", lines: "" };
}

/**
 * A call whose worker dies is put to another, once. `null` if it was called off.
 * @param {string[]} path @param {Request} request @param {Journal} [journal] @returns {Promise<Reply | null>}
 */
export async function call(path, request, journal) {
  const { signal } = request;
  await compiled.catch((error) => Promise.reject(new Error(`the page cannot start: ${error.message}`)));
  /** @param {boolean} isAgain @returns {Promise<Reply | null>} */
  const attempt = (isAgain) =>
    run(path, request, journal).catch(({ message }) => {
      if (signal?.aborted) return null;
      // Their memory may be what was lacking.
      for (const helper of idle.splice(0)) helper.stop();
      const error = `the part of the page that calculates has stopped (${message}), and another has taken over. Nothing is lost`;
      complain(error);
      return isAgain ? answerWith({ code: "internal", error }, true) : attempt(true);
    });
  const ended = new AbortController();
  return new Promise((resolve) => {
    signal?.addEventListener("abort", () => resolve(null), { signal: ended.signal });
    attempt(false).then(resolve);
  }).finally(() => ended.abort());
}
