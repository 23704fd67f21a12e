// Calls to snl's API, whichever transport carries them. The rest of the studio calls the other end the server.

import { ask } from "./transport.js";

/**
 * @typedef {{method?: string, body?: string | Blob, headers?: Record<string, string>, signal?: AbortSignal}} Request
 * @typedef {{isRefusal: boolean, type: string, bytes: Uint8Array<ArrayBuffer>}} Answer
 * @typedef {(path: string, request: Request) => Promise<Answer | null>} Transport `null` if no answer comes.
 */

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

/** @param {Answer} answer */
const asJson = ({ bytes }) => JSON.parse(new TextDecoder().decode(bytes));

/** @param {string} path @param {Request} request @param {(answer: Answer) => any} read */
export async function send(path, request, read = asJson) {
  const answer = await ask(path, request);
  request.signal?.throwIfAborted();
  if (!answer) throw new Refusal({ code: "unreachable", error: "the server does not answer" });
  if (answer.isRefusal) throw new Refusal(asJson(answer));
  return read(answer);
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
