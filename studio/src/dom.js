// Building the page. Text only ever enters it as text nodes.

import { isRefusal, Refusal } from "./connection.js";

/**
 * @template {Element} T
 * @param {string} id @param {new () => T} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} text @param {(event: MouseEvent) => unknown} action @param {Attributes} attributes */
export function button(text, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", (event) => Promise.resolve(action(event)).catch(complain));
  return element;
}

/** @type {(id: string, ...children: (Node | string)[]) => void} */
export const show = (id, ...children) => find(id, HTMLElement).replaceChildren(...children);

/** A menu that is open would close, so options that are as they were stay. @param {HTMLSelectElement} menu @param {HTMLElement[]} options */
export function refill(menu, options) {
  const old = menu.children;
  const isSame = options.length === old.length && options.every((option, index) => option.isEqualNode(old[index]));
  if (!isSame) menu.replaceChildren(...options);
}

/** @param {string} id @param {string} text @param {"good" | "warning" | "error" | ""} tone */
export function badge(id, text, tone = "") {
  Object.assign(find(id, HTMLElement), { textContent: text, className: `badge ${tone}` });
}

/** One of the server's sentences, with a capital, and code where it has backticks. @param {string} text */
export function sentence(text) {
  const parts = text.replace(/^(?!snl\b|\S+\.\w+ )./, (first) => first.toUpperCase()).split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} chance */
export const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

/** The last part of a path. @param {string} path */
export const baseName = (path) => path.replace(/^.*[/\\]/, "");

/** Without an ending. @param {string} title */
export const fileNameOf = (title) =>
  title
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase();

/** For a menu, where there is no time to ask the server. @param {string} text Of rules. */
export const titleIn = (text) => /^game "((?:\\.|[^"\\\n])+)"/im.exec(text)?.[1];

/** @param {number} time @param {"short" | "medium"} timeStyle @param {string} [language] */
export const when = (time, timeStyle, language) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle });

/** Whether the user has asked for less motion. */
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {string} text Of rules. */
export const withoutPictures = (text) => text.replace(/"data:image\/[^"\n]{60,}"/g, '"(a picture)"');

/** The first lines of a text that another lacks, as code. @param {string} text @param {string} other */
export function linesOnlyIn(text, other, withComments = false) {
  const known = new Set(other.split("\n"));
  const isShown = (/** @type {string} */ line) => line.trim() && (withComments || !line.startsWith("#"));
  const lines = text.split("\n").filter((line) => !known.has(line) && isShown(line));
  const brief = (/** @type {string} */ line) => (line.length > 90 ? `${line.slice(0, 90)}…` : line);
  const shown = lines.slice(0, 3).map((line) => html("code", {}, brief(withoutPictures(line.trim()))));
  return [
    ...shown.flatMap((line, index) => (index ? [", ", line] : [line])),
    ...(lines.length > 3 ? [` and ${lines.length - 3} more`] : []),
  ];
}

/** What follows "it", for how a text differs from another. @param {string} text @param {string} other */
export function difference(text, other) {
  const [has, lacks] = [linesOnlyIn(text, other, true), linesOnlyIn(other, text, true)];
  if (!has.length && !lacks.length) return [text === other ? "is the same" : "has other spacing or order"];
  return [
    ...(has.length ? ["has ", ...has] : []),
    ...(lacks.length ? [has.length ? "; and lacks " : "lacks ", ...lacks] : []),
  ];
}

/** @param {unknown} error */
export const isCalledOff = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
const wordsOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Tells the user of a failure. Work that a later edit has called off is none, and a silent server has its own banner.
 * @param {unknown} error @param {Record<string, () => unknown>} waysOut
 */
export function complain(error, waysOut = {}) {
  if (isCalledOff(error) || isRefusal(error, "unreachable")) return;
  const buttons = Object.entries({ ...waysOut, Dismiss: () => {} }).map(([text, action]) =>
    button(text, () => (dismissComplaint(), action())),
  );
  show("notice-text", ...sentence(wordsOf(error)));
  show("notice-actions", ...buttons);
  find("notice", HTMLElement).hidden = false;
}

export function dismissComplaint() {
  find("notice", HTMLElement).hidden = true;
}

/** The same inside a dialog, which covers the page. @param {HTMLDialogElement} dialog @param {unknown} error */
export function complainIn(dialog, error) {
  if (isCalledOff(error)) return;
  const [first] = error instanceof Refusal ? error.diagnostics : [];
  const place = first?.labels[0] ? `line ${first.labels[0].line}: ` : "";
  const words = [place + wordsOf(error), first?.help].filter(Boolean).join("; ");
  dialog.querySelector(".trouble")?.replaceChildren(...(words ? sentence(words) : []));
}

/** The key of a press with Ctrl or ⌘ that nothing else has a claim to, or "". @param {KeyboardEvent} event */
export function shortcutOf(event) {
  if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented || document.querySelector("dialog[open]")) return "";
  const key = event.key.toLowerCase();
  const hasOwnUndo =
    event.target instanceof HTMLElement && event.target.matches("textarea, input:not([type=checkbox])");
  return hasOwnUndo && ["z", "y"].includes(key) ? "" : key;
}

/** @param {string} id */
export function dialogOf(id) {
  const dialog = find(id, HTMLDialogElement);
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => complainIn(dialog, ""));
  return dialog;
}

/** @param {string} id @param {string} type @param {(event: Event) => unknown} action */
export function on(id, type, action) {
  find(id, HTMLElement).addEventListener(type, (event) => Promise.resolve(action(event)).catch(complain));
}

/** @param {Blob} contents @param {string} name */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} rules @param {string} name */
export const downloadRules = (rules, name) => download(new Blob([rules], { type: "application/octet-stream" }), name);
