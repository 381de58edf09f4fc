// What holds for a game in any kind of contest.

import { serverNow } from "../../api.js";

/** @import {Game} from "#api" */

/** @param {Game} game The solver says nothing about a deal until its contest has closed. */
export const inOpenContest = (game) => game.closes_at !== null && serverNow() < Date.parse(game.closes_at);

/** @param {Game} game Some contests refuse undo and restart until they close. */
export const allowsUndo = (game) => !game.contest || game.contest.allows_undo || !inOpenContest(game);
