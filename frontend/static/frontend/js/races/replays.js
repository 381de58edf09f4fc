// A finished race's replays, side by side.

import { get } from "../api.js";
import { keepTrying } from "../commands.js";
import { element, find } from "../dom.js";
import { ordinal } from "../format.js";
import { Replay } from "../table/replay.js";
import { nameOf } from "./words.js";

/** @import {Race, RaceReplays} from "#api" */

/**
 * @param {HTMLElement} root
 * @param {Race} race
 */
export async function mountReplays(root, race) {
  /** @type {RaceReplays} */
  const { seed, par, par_proven, players } = await keepTrying(() => get(`/races/${race.id}/replays`));
  find(root, "[data-part=par]").textContent = par
    ? `${par_proven ? "Best possible" : "Computer’s best"}: ${par} moves.`
    : "";
  find(root, "[data-link=practice]", HTMLAnchorElement).href = `/play/${race.variant}?seed=${seed}`;

  const mounting = players.flatMap(({ line, ...entrant }) => {
    if (!line) return [];
    const name = entrant.seat === race.seat ? "You" : nameOf(entrant);
    const reel = find(document.importNode(find(root, "template", HTMLTemplateElement).content, true), ".race-reel");
    find(reel, "h3").append(element("span", {}, ordinal(entrant.place ?? 0)), " ", element("bdi", {}, name));
    const viewer = find(reel, ".replay");
    viewer.ariaLabel = entrant.seat === race.seat ? "Your replay" : `Replay of ${name}`;
    find(root, ".race-reels").append(reel);
    const replay = new Replay(viewer, JSON.parse(viewer.dataset.variant ?? ""), seed);
    return keepTrying(() => replay.load(line)).then(() => replay);
  });
  const viewers = await Promise.all(mounting);
  find(root, "[data-do=play-all]").addEventListener("click", () => {
    for (const viewer of viewers) {
      viewer.goTo(0);
      if (viewer.line.length) viewer.play();
    }
  });
}
