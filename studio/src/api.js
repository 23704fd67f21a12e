// Calls to the server, and the shapes of its answers. docs/http.md describes them.

/**
 * @typedef {{name: string, rules: string}} RuleFile
 * @typedef {{word: string, example: string}} Word
 * @typedef {{declarations: Word[], actions: Word[], test_steps: Word[], values: string[], others: string[]}} Vocabulary
 * @typedef {{served: RuleFile | null, examples: RuleFile[], vocabulary: Vocabulary, print_formats: string[]}} Studio
 *
 * @typedef {{file: string, line: number, column: number, end_line: number, end_column: number}} Place
 * @typedef {Place & {replacement: string}} Fix
 * @typedef {{rolls: number[], answers: string[], choices?: number[]}} Script
 * @typedef {Script & {players: number}} Witness
 * @typedef {{code: string, severity: "error" | "warning", message: string, help: string | null,
 *   labels: (Place & {text: string})[], fixes?: Fix[], witness?: Witness}} Diagnostic
 * @typedef {{title: string, base: string | null, start: number, min_players: number, max_players: number,
 *   names: string[], pieces: number}} Outline
 * @typedef {{ok: boolean, diagnostics: Diagnostic[], omitted: number, unproved: string[], game: Outline | null}} Check
 *
 * @typedef {{svg: string, width: number, height: number, cell_size: number, centres: [number, number][],
 *   key: string[]}} Drawing
 * @typedef {{method: "markov_chain" | "simulation", players: number, win: number[], draw: number, endless?: number,
 *   tie?: number, turns: {mean: number | null, median: number | null, p90: number | null}, distribution: number[],
 *   notes: string[], strategy?: string[]}} Figures
 *
 * @typedef {{name: string, position: number, pieces?: number[], rank?: number | null, out?: boolean, skip?: number,
 *   held_until?: string, counters?: Record<string, number>}} Player
 * @typedef {{id: string, seed: string, outcome: "win" | "draw" | "unfinished", rolls: number, players: Player[],
 *   next: number | null, scripted_faces?: number, scripted_choices?: number, round?: number, last_round?: number,
 *   cards_left?: Record<string, number>}} Standing
 * @typedef {{event: string, player?: string, from?: number, to?: number, dice?: number[], card?: string,
 *   purpose?: string}} GameEvent
 * @typedef {{events: GameEvent[], story: {tone: string, text: string}[]}} Told
 * @typedef {{dice: number[], events: GameEvent[]}} SoFar
 * @typedef {SoFar & {player: string, text: string, has_answer?: boolean}} Question
 * @typedef {SoFar & {player: string, question: string, options: {choice: number, text: string}[],
 *   picks_piece?: boolean}} Choice
 * @typedef {{answers: (boolean | {typed: string})[], choices: number[]}} Replies
 * @typedef {Standing & Told & {question?: Question, choice?: Choice}} Rolled
 * @typedef {{omitted: number, rolls: Told[]}} Transcript
 */

/** The server said no, or could not be reached. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} method @param {string} path @param {object} [body] @param {AbortSignal} [signal] */
async function send(method, path, body, signal) {
  const response = await fetch(`api/${path}`, { method, body: body && JSON.stringify(body), signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Refusal("unreachable", "the server does not answer; is `snl serve` still running?");
  });
  if (response.ok) return response;
  const { code, error } = await response.json();
  throw new Refusal(code, error);
}

/** @type {(...call: Parameters<typeof send>) => Promise<any>} */
async function json(method, path, body, signal) {
  const answer = await (await send(method, path, body, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/** @returns {Promise<Studio>} */
export const studio = () => json("GET", "studio");

/** @type {(file: RuleFile, options: {quick: boolean}, signal: AbortSignal) => Promise<Check>} */
export const check = (file, options, signal) => json("POST", "check", { ...file, ...options }, signal);

/** @type {(file: RuleFile, signal: AbortSignal) => Promise<Drawing>} */
export const render = (file, signal) => json("POST", "render", file, signal);

/** @typedef {{players: number, base?: boolean, summary?: boolean}} Asked */

/** @type {(file: RuleFile, options: Asked, signal: AbortSignal) => Promise<Figures>} */
export const analyze = (file, options, signal) => json("POST", "analyze", { ...file, ...options }, signal);

/** @type {(file: RuleFile) => Promise<{rules: string}>} */
export const format = (file) => json("POST", "format", file);

/** @type {(file: RuleFile, options: {format: string, paper?: string}) => Promise<Blob>} */
export const print = async (file, options) => (await send("POST", "print", { ...file, ...options })).blob();

/** @typedef {{players?: number | string[], script?: Script}} Seating */

/** @type {(file: RuleFile, seating: Seating) => Promise<Standing>} */
export const createGame = (file, seating) => json("POST", "games", { ...file, ...seating });

/** @type {(id: string) => Promise<Standing>} */
export const game = (id) => json("GET", `games/${id}`);

/** @type {(id: string) => Promise<Transcript>} */
export const transcript = (id) => json("GET", `games/${id}/transcript`);

/** @type {(game: Standing, replies: Replies) => Promise<Rolled>} */
export const roll = (game, replies) => json("POST", `games/${game.id}/roll`, { ...replies, after: game.rolls });

/** @type {(id: string) => Promise<unknown>} */
export const deleteGame = (id) => json("DELETE", `games/${id}`);
