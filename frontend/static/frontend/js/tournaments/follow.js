// Keeps a tournament's page current: its socket says when something has changed, and the page is then fetched again.

import { get, sleep } from "../api.js";
import { Channel } from "../channel.js";
import { find } from "../dom.js";
import { refresh } from "../pages/live.js";
import { setClock } from "./time-left.js";

/** @import {Tournament} from "#api" */

const BETWEEN_FETCHES_MS = 500;
const TROUBLE = {
  live: "",
  offline: "Reconnecting…",
  gone: "This tournament was cancelled, or is no longer open to you.",
};

/** @type {Tournament} As it stood when the page was made. */
export const tournament = JSON.parse(find(document, "#tournament").textContent ?? "");
export const path = `/tournaments/${tournament.id}`;

/** @param {number} msAnEntrant A longer wait between fetches keeps a large field's pages from swamping the server. */
export function follow(msAnEntrant) {
  let [stale, fetching, entrants] = [false, false, tournament.total];
  const catchUp = async () => {
    fetching = true;
    while (stale) {
      await sleep(Math.random() * entrants * msAnEntrant);
      stale = false;
      await refresh();
      await sleep(BETWEEN_FETCHES_MS);
    }
    fetching = false;
  };
  setClock(tournament.now);
  new Channel(`/ws/v1${path}`, {
    hear: (frame) => {
      setClock(frame.tournament.now);
      [stale, entrants] = [true, frame.tournament.total];
      if (!fetching) catchUp();
    },
    read: () => get(path),
    connection: (state) => {
      Object.assign(find(document, "[data-part=trouble]"), { textContent: TROUBLE[state], hidden: state === "live" });
    },
  });
}
