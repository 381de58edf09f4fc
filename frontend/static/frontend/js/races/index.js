// The races page: makes a race to share, or looks for an opponent.

import { ApiError, ensurePlayer, get, post, request, sleep } from "../api.js";
import { find, reloadOnReturn } from "../dom.js";
import { clock } from "../format.js";
import { attempt, bind, leaveFor, refuse } from "./commands.js";

/** @import {Ticket} from "#api" */

const BETWEEN_ASKS_MS = 1000;
/** A ticket that is older than this was not made by the search that has just begun. */
const FRESH_SECONDS = 3;

const form = find(document, ".race-starts", HTMLFormElement);
const dialog = find(document, ".race-search", HTMLDialogElement);
const stillRacing = find(document, ".race-unfinished", HTMLDialogElement);
const chosen = () => find(form, "[name=variant]:checked", HTMLInputElement);
let searches = 0;
let unfinishedRace = "";

/** @param {string} raceId */
function go(raceId) {
  searches++;
  return leaveFor(`/races/${raceId}`);
}

/** @param {Ticket} ticket */
function show({ race, seconds, pacer_offered }) {
  if (race) return go(race);
  find(dialog, "[data-part=waited]").textContent = clock(seconds);
  find(dialog, "[data-part=offer]").hidden = !pacer_offered;
}

async function search() {
  await ensurePlayer();
  /** @type {Ticket} */
  const ticket = await post("/quick-match", { variant: chosen().value });
  for (const node of document.querySelectorAll("[data-part=game]"))
    node.textContent = chosen().parentElement?.textContent ?? "";
  if (ticket.race && ticket.seconds > FRESH_SECONDS && (await get(`/races/${ticket.race}`)).status === "running") {
    unfinishedRace = ticket.race;
    return stillRacing.showModal();
  }
  const own = ++searches;
  dialog.showModal();
  await show(ticket);
  attempt(() => keepAsking(own));
}

/** @param {number} own Which search this is. It ends when another begins, or the player stops. */
async function keepAsking(own) {
  for (await sleep(BETWEEN_ASKS_MS); own === searches; await sleep(BETWEEN_ASKS_MS)) {
    try {
      const ticket = await get("/quick-match");
      if (own === searches) show(ticket);
    } catch (error) {
      if (own !== searches || (error instanceof ApiError && error.temporary)) continue;
      dialog.close();
      if (!(error instanceof ApiError && error.code === "not_found")) throw error;
      return refuse("The search was stopped in another window.");
    }
  }
}

async function stop() {
  searches++;
  try {
    await request("DELETE", "/quick-match", undefined, { keepalive: true });
  } catch (error) {
    // Otherwise the ticket lapses by itself, now that nobody asks about it.
    if (error instanceof ApiError && error.code === "race_started") go(error.problem.race);
  }
}

bind({
  find: search,
  computer: async ({ dataset }) => show(await post("/quick-match/computer", { strength: dataset.strength })),
  make: async () => {
    await ensurePlayer();
    const minutes = Number(find(form, "[name=minutes]", HTMLSelectElement).value);
    await go((await post("/races", { variant: chosen().value, time_limit: minutes * 60 })).id);
  },
  "go-back": () => go(unfinishedRace),
  "resign-and-find": async () => {
    stillRacing.close();
    await post(`/races/${unfinishedRace}/resign`);
    await search();
  },
});
dialog.addEventListener("close", stop);
addEventListener("pagehide", () => dialog.open && stop());
// Going back to this page from a race must not find it still searching, nor its lists out of date.
reloadOnReturn();

if (location.hash === "#find") {
  history.replaceState(null, "", location.pathname + location.search);
  attempt(search);
}
