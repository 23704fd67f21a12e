// Whether the server answers. While it does not, calls fail at once, so that none piles up to happen later.

/** Milliseconds between two signs of life, and how long one may take. A busy server still gives them at once. */
const BEAT = 1000;
const PATIENCE = 2500;

/** The server said no, or could not be reached. */
export class Refusal extends Error {
  /**
   * @param {{code: string, error: string, roll?: import("./play/shapes.js").Told,
   *   diagnostics?: import("./shapes.js").Diagnostic[]}} answer
   */
  constructor({ code, error, roll, diagnostics = [] }) {
    super(error);
    this.code = code;
    this.roll = roll;
    this.diagnostics = diagnostics;
  }
}

/** Fires `down` and `up` when that changes, `up` too when another server answers, and `beat` at each sign of life. */
export const connection = new EventTarget();
/** Aborted for as long as the server is down. */
let outage = new AbortController();

export const isDown = () => outage.signal.aborted;

/** @param {boolean} isAnswering */
function note(isAnswering) {
  if (isAnswering !== isDown()) return;
  if (isAnswering) outage = new AbortController();
  else outage.abort();
  connection.dispatchEvent(new Event(isAnswering ? "up" : "down"));
}

/** Which start of a server gave the latest answer. @type {string | null} */
let run = null;

/** A tab that is hidden or quick may see no gap between two servers. @param {string} path @param {RequestInit} request */
async function ask(path, request) {
  const response = await fetch(`api/${path}`, request);
  const before = run;
  run = response.headers.get("snl-run");
  if (before !== null && before !== run && !isDown()) connection.dispatchEvent(new Event("up"));
  return response;
}

const isAlive = () =>
  ask("health", { signal: AbortSignal.timeout(PATIENCE) })
    .then((response) => response.text())
    .then(Boolean, () => false);

async function beat() {
  if (!document.hidden) {
    // One miss may be this computer's own, waking from sleep.
    note((await isAlive()) || (await isAlive()));
    if (!isDown()) connection.dispatchEvent(new Event("beat"));
  }
  setTimeout(beat, BEAT);
}
setTimeout(beat, BEAT);

/** @param {string} path @param {RequestInit} request @param {(response: Response) => Promise<any>} read */
export async function send(path, request, read = (response) => response.json()) {
  const signal = AbortSignal.any([outage.signal, ...(request.signal ? [request.signal] : [])]);
  try {
    // The server may have closed an idle connection just then. Every call is safe to repeat.
    const asking = () => ask(path, { ...request, signal });
    const response = await asking().catch(asking);
    if (!response.ok) throw new Refusal(await response.json());
    const answer = await read(response);
    request.signal?.throwIfAborted();
    return answer;
  } catch (error) {
    request.signal?.throwIfAborted();
    if (error instanceof Refusal) throw error;
    if (!signal.aborted) note(false);
    throw new Refusal({ code: "unreachable", error: "the server does not answer" });
  }
}

/** @type {(error: unknown, ...codes: string[]) => error is Refusal} */
export const isRefusal = (error, ...codes) => error instanceof Refusal && codes.includes(error.code);

/** Whether the server itself said no, and so gave a reason. @type {(error: unknown) => error is Refusal} */
export const isServersRefusal = (error) => error instanceof Refusal && error.code !== "unreachable";

/** @type {(path: string, signal?: AbortSignal) => Promise<any>} */
export const get = (path, signal) => send(path, { signal });

/** @type {(path: string, body: object, signal?: AbortSignal) => Promise<any>} */
export const post = (path, body, signal) => send(path, { method: "POST", body: JSON.stringify(body), signal });

/** The headers that show this page to have been opened from the address that the server printed. */
export function withKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? "";
  return { authorization: `Bearer ${encodeURIComponent(key)}` };
}
