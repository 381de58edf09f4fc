// The races page: makes a race to share, or looks for an opponent.

import { ApiError, ensurePlayer, get, post, request } from "../api.js";
import { Channel } from "../channel.js";
import { attempt, bind, keepTrying, leaveFor, refuse } from "../commands.js";
import { find, reloadOnReturn } from "../dom.js";
import { clock } from "../format.js";

/** @import {Ticket} from "#api" */

const TICK_MS = 250;
/** A ticket that is older than this was not made by the search that has just begun. */
const FRESH_SECONDS = 3;

const form = find(document, ".race-starts", HTMLFormElement);
const dialog = find(document, ".race-search", HTMLDialogElement);
const stillRacing = find(document, ".race-unfinished", HTMLDialogElement);
const chosen = () => find(form, "[name=variant]:checked", HTMLInputElement);
/** @type {Channel | undefined} */
let channel;
let enteredAt = 0;
let unfinishedRace = "";
let leaving = false;

/** @param {string} raceId */
function go(raceId) {
  leaving = true;
  return leaveFor(`/races/${raceId}`);
}

/** @param {Ticket} ticket */
function show({ race, seconds, pacer_offered }) {
  if (race) return go(race);
  enteredAt = Date.now() - seconds * 1000;
  find(dialog, "[data-part=offer]").hidden = !pacer_offered;
}

function listen() {
  const wanted = () => dialog.open && !leaving;
  const ask = async () => {
    const ticket = await get("/quick-match");
    if (wanted()) show(ticket);
  };
  return new Channel("/ws/v1/quick-match", {
    // Asking for a matched ticket tells the server that the news has arrived, and so that the race counts.
    hear: ({ ticket }) => wanted() && attempt(() => (ticket.race ? keepTrying(ask) : show(ticket))),
    read: ask,
    connection: (connection) => {
      if (connection !== "gone" || !wanted()) return;
      dialog.close();
      refuse("The search was stopped in another window.");
    },
  });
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
  dialog.showModal();
  await show(ticket);
  if (channel) channel.reopen();
  else channel = listen();
}

async function stop() {
  if (leaving) return;
  try {
    await request("DELETE", "/quick-match", undefined, { keepalive: true });
  } catch (error) {
    // Otherwise the ticket lapses by itself, once this page has gone.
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
setInterval(() => {
  if (dialog.open) find(dialog, "[data-part=waited]").textContent = clock((Date.now() - enteredAt) / 1000);
}, TICK_MS);
dialog.addEventListener("close", stop);
addEventListener("pagehide", () => dialog.open && stop());
// Going back to this page from a race must not find it still searching, nor its lists out of date.
reloadOnReturn();

if (location.hash === "#find") {
  history.replaceState(null, "", location.pathname + location.search);
  attempt(search);
}
