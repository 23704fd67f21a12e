// Calls about the served file.

import { get, send, withKey } from "../connection.js";

/** @typedef {{path: string, rules: string | null, version: string | null, others: string}} OnDisk */

/** @returns {Promise<OnDisk>} */
export const readFile = () => get("file");

/** @type {(file: Omit<OnDisk, "others">) => Promise<OnDisk>} */
export const saveFile = (file) => send("file", { method: "PUT", body: JSON.stringify(file), headers: withKey() });
