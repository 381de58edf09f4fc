// A challenge's page: its buttons, keeping its places current, and its replays once it has ended.

import { ensurePlayer, get, poll, post, request, sleep } from "../api.js";
import { bind, keepTrying, leaveFor } from "../commands.js";
import { element, find, reloadOnReturn } from "../dom.js";
import { ordinal } from "../format.js";
import { inView, refresh } from "../pages/live.js";

/** @import {ChallengeReplays} from "#api" */

const BETWEEN_LOOKS_MS = 10_000;
const REPLAYS_AT_A_TIME = 4;

const card = () => find(document, "[data-challenge]");
const path = `/challenges/${card().dataset.challenge}`;
/** @type {import("../table/replay.js").Replay[]} */
const viewers = [];

async function showMoreReplays() {
  const { mountReplay } = await import("../table/replay.js");
  /** @type {ChallengeReplays} */
  const { seed, players } = await keepTrying(() => get(`${path}/replays`));
  const shown = find(document, ".challenge-reels").children.length;
  find(document, "[data-do=more]").hidden = shown + REPLAYS_AT_A_TIME >= players.length;
  for (const { player, place, line } of players.slice(shown, shown + REPLAYS_AT_A_TIME)) {
    const reel = find(document.importNode(find(document, "template", HTMLTemplateElement).content, true), "section");
    find(reel, "h3").append(`${ordinal(place)} `, element("bdi", {}, player));
    find(reel, ".replay").ariaLabel = `Replay of ${player}`;
    find(document, ".challenge-reels").append(reel);
    viewers.push(await keepTrying(() => mountReplay(find(reel, ".replay"), { seed, line, at: 0 })));
  }
}

bind({
  async join() {
    const nickname = document.querySelector("input[name=nickname]");
    await ensurePlayer();
    if (nickname instanceof HTMLInputElement && nickname.value !== nickname.defaultValue) {
      await request("PATCH", "/me", { nickname: nickname.value });
    }
    await leaveFor(`/games/${(await post(`${path}/join`)).game}`);
  },
  async resign({ dataset }) {
    if (!confirm("Give up this game? You are placed by how far you came.")) return;
    await post(`/games/${dataset.game}/resign`);
    await leaveFor(path, { replace: true });
  },
  async end() {
    await post(`${path}/end`);
    await leaveFor(path, { replace: true });
  },
  back: async () => leaveFor((await poll("POST", `${path}/back`, {})).link),
  // Closing the share sheet is no fault.
  share: () => navigator.share({ url: location.href }).catch(() => {}),
  more: showMoreReplays,
  "play-all"() {
    for (const viewer of viewers) {
      viewer.goTo(0);
      if (viewer.line.length) viewer.play();
    }
  },
});
reloadOnReturn();
document.querySelector("[data-do=share]")?.toggleAttribute("hidden", !navigator.share);
if (document.querySelector("#replays")) await showMoreReplays();

while (!("ended" in card().dataset)) {
  await sleep(BETWEEN_LOOKS_MS);
  await inView();
  // A fresh copy of the page would lose a nickname that is being typed.
  const field = card().querySelector("input");
  if (field && (field === document.activeElement || field.value !== field.defaultValue)) continue;
  await refresh();
  if ("ended" in card().dataset) location.reload();
}
