// An open daily's board follows its socket, which says only that something has changed.

import { sleep, socketUrl } from "../api.js";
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
async function follow(path) {
  const sign = find(document, "[data-connection]");
  for (let pause = 500; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const socket = new WebSocket(socketUrl(path));
    // The first frame counts too: a result may have come in since the page was drawn.
    socket.addEventListener("message", () => {
      sign.hidden = false;
      pause = 500;
      catchUp();
    });
    await new Promise((resolve) => socket.addEventListener("close", resolve));
    sign.hidden = true;
    await sleep(pause * (1 + Math.random()));
    await inView();
  }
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
