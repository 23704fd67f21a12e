// Building the page. Text only ever enters it as text nodes.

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

/** @param {string} text @param {() => void} action */
export function button(text, action) {
  const element = html("button", {}, text);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} id @param {string} text @param {"good" | "warning" | "error" | ""} tone */
export function badge(id, text, tone = "") {
  Object.assign(find(id, HTMLElement), { textContent: text, className: `badge ${tone}` });
}

/** One of the server's sentences, with a capital, and code where it has backticks. @param {string} text */
export function sentence(text) {
  const parts = text.replace(/^(?!snl\b)./, (first) => first.toUpperCase()).split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** The last part of a path. @param {string} path */
export const baseName = (path) => path.replace(/^.*[/\\]/, "");

/** Tells the user of a failure. Work that a later edit has called off is none. @param {unknown} error */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  find("notice-text", HTMLElement).replaceChildren(...sentence(error instanceof Error ? error.message : String(error)));
  find("notice", HTMLElement).hidden = false;
}

export function dismissComplaint() {
  find("notice", HTMLElement).hidden = true;
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  find(id, HTMLButtonElement).addEventListener("click", () => Promise.resolve(action()).catch(complain));
}
