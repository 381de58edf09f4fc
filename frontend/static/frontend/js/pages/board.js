// An open daily's board and the present standings each follow a socket, which says only that something has changed.

import { sleep } from "../api.js";
import { Channel } from "../channel.js";
import { find } from "../dom.js";
import { fetchPage, inView, isDealing, refresh, WHILE_DEALING_MS } from "./live.js";

const BETWEEN_REFRESHES_MS = 2000;
/** A busy server answers slowly, and is then asked less often. */
const REST_PER_WAIT = 10;
const LONGEST_PAUSE_MS = 30_000;

let stale = false;
let refreshing = false;

/** However fast the news comes, one request is out at a time, and the last change is never missed. */
async function catchUp() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    await inView();
    stale = false;
    const asked = performance.now();
    await refresh();
    const waited = performance.now() - asked;
    await sleep(Math.min(Math.max(BETWEEN_REFRESHES_MS, waited * REST_PER_WAIT), LONGEST_PAUSE_MS));
  }
  refreshing = false;
}

/** @param {string} path */
function follow(path) {
  const sign = find(document, "[data-connection]");
  const connection = (/** @type {string} */ connection) => sign.toggleAttribute("hidden", connection !== "live");
  // The first frame counts too: a result may have come in since the page was drawn.
  new Channel(path, { hear: catchUp, connection }, LONGEST_PAUSE_MS);
}

async function awaitDeal() {
  while (isDealing((await fetchPage()) ?? document)) {
    await sleep(WHILE_DEALING_MS);
    await inView();
  }
  location.reload();
}

const path = document.querySelector("[data-socket]")?.getAttribute("data-socket");
if (path) follow(path);
else if (isDealing()) awaitDeal();
