// The shapes of the server's answers about a game. docs/http.md describes them.

/**
 * @typedef {{name: string, position: number, pieces?: number[], rank?: number | null, out?: boolean, skip?: number,
 *   held_until?: string, counters?: Record<string, number>}} Player
 * @typedef {{id: string, title: string, seed: string, rolls: number, players: Player[], next: number | null,
 *   extra_move?: number, extra_moves?: number, scripted_faces?: number, scripted_choices?: number, round?: number,
 *   last_round?: number, cards_left?: Record<string, number>, deck_titles?: Record<string, string>}} Standing
 * @typedef {{colour?: string, emoji?: string, picture?: number}} Look
 * @typedef {Look & {event: string, player?: string, from?: number, to?: number, dice?: number[], card?: string,
 *   path?: number[], purpose?: string}} GameEvent
 * @typedef {{events: GameEvent[], story: {tone: string, text: string}[]}} Told
 * @typedef {Told & Look & {player: string, text: string, has_answer?: boolean, options?: string[]}} Question
 * @typedef {Told & {player: string, question: string, options: {choice: number, text: string}[],
 *   picks_piece?: boolean, rival?: string}} Choice
 * @typedef {{choice: number, best: boolean, win: number | null, turns: number | null}} Advice
 * @typedef {boolean | {typed: string} | {typed_earlier: string}} Answer
 * @typedef {{answers?: Answer[], choices?: number[], strategy?: string, auto?: boolean, hint?: boolean}} Replies
 * @typedef {Standing & Told & {question?: Question, choice?: Choice, hint?: Advice[]}} Rolled
 * @typedef {{omitted: number, rolls: Told[]}} Transcript
 */

export {};
