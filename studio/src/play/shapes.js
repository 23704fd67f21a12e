// The shapes of the server's answers about a game. docs/http.md describes them.

/**
 * @typedef {{name: string, position: number, pieces?: number[], rank?: number | null, out?: boolean, skip?: number,
 *   held_until?: string, counters?: Record<string, number>}} Player
 * @typedef {{id: string, title: string, language: string, seed: string, rolls: number, players: Player[],
 *   next: number | null, pieces_home?: number[], extra_move?: number, extra_moves?: number, scripted_faces?: number, scripted_choices?: number, round?: number,
 *   last_round?: number, cards_left?: Record<string, number>, deck_titles?: Record<string, string>}} Standing
 * @typedef {{colour?: string, emoji?: string, picture?: number}} Look
 * @typedef {Look & {event: string, player?: string, from?: number, to?: number, dice?: number[], card?: string,
 *   deck?: string, number?: number,
 *   path?: number[], purpose?: string, question?: string, answer?: boolean, right_answer?: string,
 *   options?: string[]}} GameEvent
 * @typedef {{events: GameEvent[], story: {tone: string, text: string}[]}} Told
 * @typedef {Told & Look & {player: string, text: string, has_answer?: boolean, options?: string[]}} Question
 * @typedef {Told & {player: string, question: string, options: {choice: number, text: string}[],
 *   picks_piece?: boolean, rival?: string}} Choice
 * @typedef {{choice: number, player: string, from: number, to: number, path: number[], waits: boolean}} Landing
 * @typedef {{id: string, title: string, players: string[], computers: (string | null)[], rolls: number,
 *   time: number | null}} Listed
 * @typedef {{choice: number, best: boolean, win: number | null, turns: number | null}} Advice
 * @typedef {boolean | {typed: string} | {typed_earlier: string}} Answer
 * @typedef {{answers?: Answer[], choices?: number[], strategy?: string, auto?: boolean, hint?: boolean}} Replies
 * @typedef {Standing & Told & {question?: Question, choice?: Choice, hint?: Advice[], landings?: Landing[]}} Rolled
 * @typedef {{omitted: number, rolls: Told[]}} Transcript
 */

export {};
