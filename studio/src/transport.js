// Calls go to the server over HTTP. In snl.html, `page/transport.js` takes the place of this file.
//
// While the server does not answer, calls fail at once, so that none piles up to happen later.

/** Milliseconds between two signs of life, and how long one may take. A busy server still gives them at once. */
const BEAT = 1000;
const PATIENCE = 2500;

export const hasServer = true;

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
async function fetchApi(path, request) {
  const response = await fetch(`api/${path}`, request);
  const before = run;
  run = response.headers.get("snl-run");
  if (before !== null && before !== run && !isDown()) connection.dispatchEvent(new Event("up"));
  return response;
}

const isAlive = () =>
  fetchApi("health", { signal: AbortSignal.timeout(PATIENCE) })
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

/** @type {import("./connection.js").Transport} */
export async function ask(path, request) {
  const signal = AbortSignal.any([outage.signal, ...(request.signal ? [request.signal] : [])]);
  try {
    // The server may have closed an idle connection just then. Every call is safe to repeat.
    const asking = () => fetchApi(path, { ...request, signal });
    const response = await asking().catch(asking);
    const type = response.headers.get("content-type") ?? "";
    return { isRefusal: !response.ok, type, bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch {
    if (!signal.aborted) note(false);
    return null;
  }
}
