// The shapes of the server's answers about a text. docs/http.md describes them.

/**
 * @typedef {{name: string, rules: string}} RuleFile
 * @typedef {{word: string, example: string}} Word
 * @typedef {{declarations: Word[], actions: Word[], test_steps: Word[], values: string[], others: string[]}} Vocabulary
 * @typedef {{served: RuleFile & {path: string | null, others: string} | null, first_game: string, built_in: RuleFile[],
 *   examples: RuleFile[], words: Record<string, Record<string, string>>, vocabulary: Vocabulary,
 *   print_formats: string[], keeps_games: boolean}} Studio
 *
 * @typedef {{file: string, line: number, column: number, end_line: number, end_column: number}} Place
 * @typedef {Place & {replacement: string}} Fix
 * @typedef {{rolls: number[], answers: string[], choices?: number[]}} Script
 * @typedef {Script & {players: number}} Witness
 * @typedef {{code: string, severity: "error" | "warning", message: string, help: string | null,
 *   labels: (Place & {text: string})[], fixes?: Fix[], witness?: Witness}} Diagnostic
 * @typedef {{title: string, language: string, base: string | null, start: number, min_players: number, max_players: number,
 *   names: string[], pieces: number, first_cells: number[], has_choices: boolean, tests: number,
 *   other_files: number}} Outline
 * @typedef {{ok: boolean, diagnostics: Diagnostic[], omitted: number, unproved: string[], game: Outline | null}} Check
 * @typedef {{passed: number, failed: number, unread_snapshots: number, diagnostics: Diagnostic[]}} Tested
 * @typedef {{line: number, column: number}} Cursor
 * @typedef {{column: number, options: {text: string, detail: string | null, documentation: string | null}[]}} Completions
 * @typedef {{hover: {column: number, end_column: number, text: string} | null}} Hovered
 *
 * @typedef {[number, number][]} Runs
 * @typedef {{kind: string, from: number, to: number}} Jump
 * @typedef {{section: string, title: string, wordings: string[], statements: string[], on: boolean}} HouseRule
 * @typedef {{title: string, last: number, language: string, languages: {code: string, name: string}[], jumps: Jump[],
 *   labels: {cells: Runs, text: string}[], colours: {name: string, cells: Runs}[], pictures: Runs,
 *   bodies: {cells: Runs, text: string, effect: string | null, amount: number | null}[],
 *   effects: {effect: string, title: string, takes_amount: boolean}[], house_rules: HouseRule[]}} Overview
 * @typedef {{act: string} & Record<string, unknown>} Act
 * @typedef {{rules: string, told: string, notes?: string[]}} Edited
 *
 * @typedef {{number: number, text: string, options: string[], answers: string[], colour: string | null,
 *   emoji: string | null, uri: string | null, lacks: string | null}} Card
 * @typedef {{name: string, title: string, count: number, is_of_questions: boolean}} Deck
 * @typedef {{decks: Deck[], deck: string | null, cards: Card[], lacking: string[], lacking_count: number}} Cards
 * @typedef {{text: string, sheets: string[], has_pictures: boolean}} SheetFile
 * @typedef {Record<"question" | "picture" | "copies" | "value" | "action" | "first_place", number | null> &
 *   Record<"answers" | "options" | "wrong_answers", number[]> & {first_row: number}} Columns
 * @typedef {{sheet: string, separator?: string, columns?: Columns}} Sheet
 * @typedef {{rows: {number: number, fields: string[]}[], row_count: number, columns: Columns, doubt: string | null,
 *   fault: string | null, notes: string[], card_count: number,
 *   example: {text: string, options: string[], answers: string[]} | null}} SheetTable
 *
 * @typedef {[number, number]} Point
 * @typedef {{width: number, height: number, places: Point[], place_size: number}} Yard
 * @typedef {{centres: Point[], colour?: string, own?: number[], corner?: Point, yard?: Yard}} Side
 * @typedef {{colour: string, fill: string, shape: string}} Token
 * @typedef {{svg: string, width: number, height: number, cell_size: number, centres: Point[], sides?: Side[],
 *   seating?: number[][], tokens: Token[], colours?: Token[], card_colours?: Record<string, string[][]>,
 *   occupied: Point[], key: string[]}} Drawing
 * @typedef {{format: string, paper: string, kit: boolean, answers: string, mono: boolean, pages: number[],
 *   page?: number}} Printing
 * @typedef {{svg: string, pages: number, notes: string[]}} Preview
 * @typedef {{mean: number | null, std_error?: number | null}} Mean
 * @typedef {{method: "markov_chain" | "simulation", players: number, games?: number, unfinished?: number, win: number[],
 *   win_std_error?: number[], draw: number, endless?: number, tie?: number,
 *   turns: Mean & {median: number | null, p90: number | null, median_error?: number, p90_error?: number},
 *   questions: Mean, minutes: Mean, distribution: number[], notes: string[], strategy?: string[]}} Figures
 * @typedef {{kind: string, from?: number, to?: number, text: string, mean: number | null, minutes_change: number | null,
 *   minutes_change_std_error?: number, within_noise: boolean, simulated: boolean, fault?: string}} Removal
 * @typedef {{rules: Removal[]}} Impact
 * @typedef {{change: string, before: string | null, after: string | null, before_in_words: string[],
 *   after_in_words: string[], file: string, line: number}} Change
 * @typedef {{changes: Change[], unlisted: number, verdict: string, witness: Witness | null, then: string[] | null}} Diff
 */

export {};
