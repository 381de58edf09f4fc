// The page's one socket for what concerns the player. It opens when the first listener is added.

import { get } from "./api.js";
import { Channel } from "./channel.js";

/**
 * @import {Game, Notice} from "#api"
 *
 * @typedef {{type: "hello", games: Game[], notices: Notice[]}
 *   | {type: "notices", notices: Notice[]}
 *   | {type: "game_started", game: Game}} News `notices` are all the unread ones, newest first
 */

/** @type {Set<(news: News) => void>} */
const listeners = new Set();

/** @param {(news: News) => void} listener */
export function listen(listener) {
  listeners.add(listener);
  if (listeners.size > 1) return;
  new Channel("/ws/v1/events", {
    hear: (news) => {
      for (const each of listeners) each(news);
    },
    read: () => get("/me"),
  });
}
