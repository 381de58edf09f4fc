// A finished race's replays, side by side.

import { get } from "../api.js";
import { element, find } from "../dom.js";
import { ordinal } from "../format.js";
import { mountReplay } from "../table/replay.js";
import { nameOf } from "./words.js";

/** @import {Race, RaceReplays} from "#api" */

/**
 * @param {HTMLElement} root
 * @param {Race} race
 */
export async function mountReplays(root, race) {
  /** @type {RaceReplays} */
  const { seed, par, players } = await get(`/races/${race.id}/replays`);
  find(root, "[data-part=par]").textContent = par ? `Par is ${par}.` : "";
  find(root, "[data-link=practice]", HTMLAnchorElement).href = `/play/${race.variant}?seed=${seed}`;

  const mounting = players.flatMap(({ line, ...entrant }) => {
    if (!line) return [];
    const reel = find(document.importNode(find(root, "template", HTMLTemplateElement).content, true), ".race-reel");
    find(reel, "h3").append(element("span", {}, ordinal(entrant.place ?? 0)), " ", element("bdi", {}, nameOf(entrant)));
    const viewer = find(reel, ".replay");
    viewer.ariaLabel = `Replay of ${nameOf(entrant)}`;
    find(root, ".race-reels").append(reel);
    return mountReplay(viewer, { seed, line });
  });
  const viewers = await Promise.all(mounting);
  find(root, "[data-do=play-all]").addEventListener("click", () => {
    for (const viewer of viewers) {
      viewer.goTo(0);
      if (viewer.line.length) viewer.play();
    }
  });
}
