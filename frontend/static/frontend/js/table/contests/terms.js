// What holds for a game in any kind of contest.

import { serverNow } from "../../api.js";

/** @import {Game} from "#api" */

const MOST_ACTIONS = 20_000;

/** @param {Game} game The solver says nothing about a deal until its contest has closed. */
export const inOpenContest = (game) => game.closes_at !== null && serverNow() < Date.parse(game.closes_at);

/** @param {Game} game It has had as many actions as the server takes, undos included. */
export const isFull = (game) => game.version >= MOST_ACTIONS;

/** @param {Game} game The server takes no more actions in it. */
export const isOver = (game) => game.status === "resigned" || Boolean(game.replaced_by) || isFull(game);

/** @param {Game} game Some contests refuse undo and restart until they close. */
export const allowsUndo = (game) =>
  !isOver(game) && (!game.contest || game.contest.allows_undo || !inOpenContest(game));
