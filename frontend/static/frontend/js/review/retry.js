// Playing on from a position in the replay.

import { get, post } from "../api.js";
import { loadKind } from "../table/contests/index.js";
import { isOver } from "../table/contests/terms.js";
import { History, sharedLength } from "../table/history.js";

/** @import {Game, GameLine} from "#api" */

const MOST_IN_A_BATCH = 1000;

/**
 * Takes the game, or a new one on its deal, to the position after these moves, and opens its table.
 * @param {Game} game
 * @param {string[]} wanted
 */
export async function retry(game, wanted) {
  const needsNewGame = (await loadKind(game)).retriesAsPractice || isOver(game);
  const { id } = needsNewGame ? await post("/games", { variant: game.variant, seed: game.seed }) : game;
  /** @type {GameLine} Read afresh, since the game may have gone on since the page was drawn. */
  let { version, line } = await get(`/games/${id}/line`);
  const shared = sharedLength(line, wanted);
  const actions = [...Array(line.length - shared).fill("undo"), ...wanted.slice(shared)];
  while (actions.length) {
    ({ version } = await post(`/games/${id}/actions`, { version, actions: actions.splice(0, MOST_IN_A_BATCH) }));
  }
  if (shared === wanted.length && shared < line.length) History.leaveForRedo(id, version, line.slice(shared));
  location.assign(`/games/${id}`);
}
