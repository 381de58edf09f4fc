// The races page: makes a race to share, or looks for an opponent.

import { ApiError, ensurePlayer, get, post, request, sleep } from "../api.js";
import { find, reloadOnReturn } from "../dom.js";
import { clock } from "../format.js";
import { attempt, bind } from "./commands.js";

/** @import {Ticket} from "#api" */

const BETWEEN_ASKS_MS = 1000;

const form = find(document, ".race-starts", HTMLFormElement);
const dialog = find(document, ".race-search", HTMLDialogElement);
const chosen = () => find(form, "[name=variant]:checked", HTMLInputElement);
let searches = 0;
/** @type {any} Kept, so that a second tap while its page is loading leads to the same race. */
let madeRace;

/** @param {string} raceId */
function go(raceId) {
  searches++;
  location.assign(`/races/${raceId}`);
}

/** @param {Ticket} ticket */
function show({ race, seconds, pacer_offered }) {
  if (race) return go(race);
  find(dialog, "[data-part=waited]").textContent = clock(seconds);
  find(dialog, "[data-part=offer]").hidden = !pacer_offered;
}

async function search() {
  await ensurePlayer();
  const ticket = await post("/quick-match", { variant: chosen().value });
  const own = ++searches;
  find(dialog, "[data-part=game]").textContent = chosen().parentElement?.textContent ?? "";
  dialog.showModal();
  show(ticket);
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
      throw error;
    }
  }
}

async function stop() {
  searches++;
  try {
    await request("DELETE", "/quick-match");
  } catch (error) {
    // Otherwise the ticket lapses by itself, now that nobody asks about it.
    if (error instanceof ApiError && error.code === "race_started") go(error.problem.race);
  }
}

bind({
  find: search,
  pacer: async ({ dataset }) => show(await post("/quick-match/pacer", { pace: Number(dataset.pace) })),
  make: async () => {
    await ensurePlayer();
    const minutes = Number(find(form, "[name=minutes]", HTMLSelectElement).value);
    madeRace ??= await post("/races", { variant: chosen().value, time_limit: minutes * 60 });
    go(madeRace.id);
  },
});
dialog.addEventListener("close", stop);
// Going back to this page from a race must not find it still searching, nor its lists out of date.
reloadOnReturn();

if (location.hash === "#find") {
  history.replaceState(null, "", location.pathname + location.search);
  attempt(search);
}
