// Calls about a text of rules.

import { get, post, send } from "./connection.js";

/** @import * as Shapes from "./shapes.js" */
/** @typedef {Shapes.RuleFile} File */

/** @returns {Promise<Shapes.Studio>} */
export const studio = () => get("studio");

/** @type {(file: File, options: {quick: boolean}, signal: AbortSignal) => Promise<Shapes.Check>} */
export const check = (file, options, signal) => post("check", { ...file, ...options }, signal);

/** @type {(file: File, signal: AbortSignal) => Promise<Shapes.Tested>} */
export const test = (file, signal) => post("test", file, signal);

/** @type {(file: File, signal?: AbortSignal) => Promise<Shapes.Drawing>} */
export const render = (file, signal) => post("render", file, signal);

/** @type {(file: File, signal: AbortSignal) => Promise<Shapes.Overview>} */
export const overview = (file, signal) => post("overview", file, signal);

/** @type {(file: File, edit: Shapes.Act) => Promise<Shapes.Edited>} */
export const edit = (file, edit) => post("edit", { ...file, edit });

/** @type {(file: File, page: {deck?: string, first: number}, signal: AbortSignal) => Promise<Shapes.Cards>} */
export const cards = (file, page, signal) => post("cards", { ...file, ...page }, signal);

/** @type {(sheet: Shapes.Sheet, signal: AbortSignal) => Promise<Shapes.SheetTable>} */
export const columns = (sheet, signal) => post("columns", sheet, signal);

/** @type {(file: File) => Promise<string>} */
export const format = async (file) => (await post("format", file)).rules;

/** @type {(file: File, cursor: Shapes.Cursor) => Promise<Shapes.Completions>} */
export const complete = (file, cursor) => post("complete", { ...file, ...cursor });

/** @type {(file: File, cursor: Shapes.Cursor) => Promise<Shapes.Hovered>} */
export const hover = (file, cursor) => post("hover", { ...file, ...cursor });

/** @typedef {{players: number, base?: boolean, summary?: boolean, rough?: boolean, strategy?: string[]}} Asked */

/** @type {(file: File, options: Asked, signal: AbortSignal) => Promise<Shapes.Figures>} */
export const analyze = (file, options, signal) => post("analyze", { ...file, ...options }, signal);

/** @type {(file: File, players: number, signal: AbortSignal) => Promise<Shapes.Impact>} */
export const impact = (file, players, signal) => post("impact", { ...file, players }, signal);

/** @type {(file: File, players: number | undefined, signal: AbortSignal) => Promise<Shapes.Diff>} */
export const diff = (file, players, signal) => post("diff", { ...file, players, quick: true }, signal);

/** @type {(options: Record<string, number | undefined>, signal: AbortSignal) => Promise<string>} */
export const generate = async (options, signal) => (await post("generate", options, signal)).rules;

/** @type {(text: string, signal: AbortSignal) => Promise<{rules: string, notes: string[]}>} */
export const importBoard = (text, signal) => post("import", { text }, signal);

/** @type {(file: Blob) => Promise<string>} */
export const decode = async (file) => (await send("decode", { method: "POST", body: file })).text;

/** @type {(file: Blob, name?: string) => Promise<Shapes.SheetFile>} */
export const sheet = (file, name) =>
  send(name ? `sheet/${encodeURIComponent(name)}` : "sheet", { method: "POST", body: file });

/** @type {(file: File, options: Shapes.Printing, signal: AbortSignal) => Promise<Shapes.Preview>} */
export const preview = (file, options, signal) => post("preview", { ...file, ...options }, signal);

/** @type {(file: File, options: Shapes.Printing, signal: AbortSignal) => Promise<Blob>} */
export const print = (file, options, signal) =>
  send(
    "print",
    { method: "POST", body: JSON.stringify({ ...file, ...options }), signal },
    ({ bytes, type }) => new Blob([bytes], { type }),
  );

/** @type {(file: File, files: Record<string, string>) => Promise<{rules: string | null, lacking: string[]}>} */
export const gather = (file, files) => post("gather", { ...file, files });
