// What outlives a reload. Each tab keeps its own, and a new tab starts from what was written last.

import { complain } from "./dom.js";

/** @param {string} key @returns {any} null if there is nothing, or the browser keeps nothing. */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`snl:${key}`) ?? localStorage.getItem(`snl:${key}`) ?? "null");
  } catch {
    return null;
  }
}

let hasWarned = false;

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(`snl:${key}`, JSON.stringify(value));
  } catch {
    if (!hasWarned) complain("this browser will not keep your work over a reload; download the rules to keep them");
    hasWarned = true;
  }
}
