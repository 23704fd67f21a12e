// Calls about the served file.

import { get, send } from "../connection.js";

/** @typedef {{path: string, rules: string | null, version: string | null}} OnDisk */

/** @returns {Promise<OnDisk>} */
export const readFile = () => get("file");

/** @type {(file: OnDisk, key: string) => Promise<OnDisk>} */
export const saveFile = (file, key) => {
  const headers = { authorization: `Bearer ${encodeURIComponent(key)}` };
  return send("file", { method: "PUT", body: JSON.stringify(file), headers });
};
