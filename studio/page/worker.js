// Runs in a worker: the other half of `wasm/lib.rs`.

import xz from "xz-decompress";
import { fromBase64, inflating, upTo } from "./bytes.js";

/** @import {Asked, Call, Packed, Told} from "./messages.js" */
/** @typedef {{memory: WebAssembly.Memory, answer(): void}} Exports */

/** Milliseconds between two looks at whether this worker has been stopped. */
const GLANCE = 25;

/** @type {Exports | undefined} */
let snl;
/** @type {Uint8Array[]} */
let given = [];
/** @type {Uint8Array<ArrayBuffer>[]} */
let parts = [];
let [began, lastLook, isCalledOff] = [0, 0, false];

const PROBE = URL.createObjectURL(new Blob());

/** Chromium lets a busy worker run on for two seconds after it is stopped, but at once refuses it all reading. */
function canRead() {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", PROBE, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
const canLook = canRead();

/** @param {number} at @param {number} length */
const memoryAt = (at, length) => new Uint8Array(/** @type {Exports} */ (snl).memory.buffer, at >>> 0, length);

/** @param {{text: string, bold: boolean, colour: string, is_right_to_left: boolean, size: number, height: number, baseline: number}} order */
function paint({ text, bold, colour, is_right_to_left, size, height, baseline }) {
  const canvas = new OffscreenCanvas(1, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const font = `${bold ? "bold " : ""}${size}px "DejaVu Sans", Verdana, sans-serif`;
  const style = { font, fillStyle: colour, direction: is_right_to_left ? "rtl" : "ltr", textAlign: "left" };
  canvas.width = Math.min(8192, Math.ceil(Object.assign(pen, style).measureText(text).width) + 1);
  Object.assign(pen, style).fillText(text, 0, baseline, canvas.width);
  return new Uint8Array(pen.getImageData(0, 0, canvas.width, height).data.buffer);
}

/** @satisfies {Record<string, (at: number, length: number) => unknown>} */
const page = {
  next_length: () => given[0].length,
  copy_next: (at) => memoryAt(at, given[0].length).set(given.shift() ?? []),
  give: (at, length) => parts.push(memoryAt(at, length).slice()),
  paint: (at, length) => given.push(paint(JSON.parse(new TextDecoder().decode(memoryAt(at, length))))),
  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
  is_wanted(seconds) {
    const now = performance.now();
    if (canLook && !isCalledOff && now - lastLook > GLANCE) [lastLook, isCalledOff] = [now, !canRead()];
    return !isCalledOff && now - began < 1000 * seconds;
  },
};

/** @param {WebAssembly.Module} module */
async function start(module) {
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = { page };
  // The crate that reads workbooks links bindings for a clock and for random numbers, which reading never calls.
  for (const { module: from, name } of WebAssembly.Module.imports(module))
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`there is no ${name}`);
    };
  return /** @type {Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
}

/** @param {Packed} packed */
async function unpack({ base64, format, start, end }) {
  const stream = format === "xz" ? new xz.XzReadableStream(new Blob([fromBase64(base64)]).stream()) : inflating(base64);
  return (await upTo(stream, end)).subarray(start);
}

/** @param {Call} call @returns {Promise<Told>} */
async function answer({ module, path, body, journal }) {
  snl ??= await start(/** @type {WebAssembly.Module} */ (module));
  const asBytes = (/** @type {Call["body"]} */ part) =>
    typeof part === "string" ? new TextEncoder().encode(part) : new Uint8Array(part);
  given = [JSON.stringify(path), body, journal].map(asBytes);
  [began, lastLook, isCalledOff] = [performance.now(), performance.now(), false];
  snl.answer();
  return { parts, memory: snl.memory.buffer.byteLength };
}

/** @param {unknown} error */
function causeOf(error) {
  // A panic gives its message before it traps. A failed allocation only traps.
  if (parts.length) return `snl has a bug: ${new TextDecoder().decode(parts[0])}`;
  if (error instanceof WebAssembly.RuntimeError) return "it ran out of memory";
  return error instanceof Error ? error.message : String(error);
}

addEventListener("message", async (/** @type {MessageEvent<Asked>} */ { data }) => {
  parts = [];
  try {
    if ("compile" in data) postMessage({ module: await WebAssembly.compile(await unpack(data.compile)) });
    else if ("unpack" in data) postMessage({ parts: [await unpack(data.unpack)] });
    else postMessage(await answer(data), { transfer: parts.map(({ buffer }) => buffer) });
  } catch (error) {
    postMessage({ death: causeOf(error) });
  }
});
