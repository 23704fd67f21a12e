// Calls about a game that is being played.

import { get, post, send, withKey } from "../connection.js";

/** @import * as Shapes from "./shapes.js" */
/** @import {Drawing, RuleFile as File, Script} from "../shapes.js" */

/** @typedef {{players?: number | string[], computers?: (string | null)[], seed?: string, script?: Script}} Seating */

/** @type {(file: File, seating: Seating) => Promise<Shapes.Standing>} */
export const createGame = (file, seating) => post("games", { ...file, ...seating });

/** @type {(id: string) => Promise<Shapes.Standing>} */
export const game = (id) => get(`games/${id}`);

/** Those that are under way. @returns {Promise<Shapes.Listed[]>} */
export const games = async () => (await send("games", { headers: withKey() })).games;

/** @type {(id: string) => Promise<File>} */
export const rulesOf = (id) => get(`games/${id}/rules`);

/** @type {(id: string) => Promise<Drawing>} */
export const boardOf = (id) => get(`games/${id}/board`);

/** A `data:` URI. @type {(id: string, number: number) => Promise<string>} */
export const picture = async (id, number) => (await get(`games/${id}/pictures/${number}`)).uri;

/** @type {(id: string) => Promise<Shapes.Transcript>} */
export const transcript = (id) => get(`games/${id}/transcript`);

/** @type {(game: Shapes.Standing, replies: Shapes.Replies) => Promise<Shapes.Rolled>} */
export const roll = ({ id, rolls, extra_moves = 0 }, replies) =>
  post(`games/${id}/roll`, { ...replies, landings: true, after: rolls, after_extra_moves: extra_moves });

/** @type {(game: Shapes.Standing, rolls: number) => Promise<Shapes.Standing>} */
export const undo = (game, rolls) => post(`games/${game.id}/undo`, { rolls, after: game.rolls });

/** It may be gone already, and nothing depends on it. @type {(id: string) => Promise<unknown>} */
export const deleteGame = (id) => send(`games/${id}`, { method: "DELETE" }).catch(() => {});
