// Replays a reviewed game as it was really played: with its undos, and with the player's own waits.

import { find } from "../dom.js";
import { pilesOf } from "../table/piles.js";
import { Replay } from "../table/replay.js";

/** @import {Game} from "#api" */

/** A longer wait is cut short. The clock in the caption still shows it. */
const LONGEST_WAIT_MS = 5000;
/** @type {Record<string, string>} */
const GOING_BACK = { undo: "Undo", restart: "Restart" };

/** @type {{actions: string[], seconds: number[], positions: Game["position"][]}} */
const { actions, seconds, positions } = JSON.parse(find(document, "#recording").textContent ?? "");
const times = [0, ...seconds];
const root = find(document, ".replay");
const viewer = new Replay(root, JSON.parse(root.dataset.variant ?? ""), "");
const bars = [...document.querySelectorAll(".gaps rect")];

viewer.msBefore = (index) => Math.min(1000 * (times[index + 1] - times[index]), LONGEST_WAIT_MS);
viewer.onShow = () => {
  const { index } = viewer;
  find(root, "[data-part=count]").append(` at ${times[index].toFixed(1)} s`);
  const back = GOING_BACK[actions[index - 1]];
  if (back) find(root, "[data-part=words]").textContent = back;
  for (const [place, bar] of bars.entries()) bar.classList.toggle("current", place === index - 1);
};
await viewer.load(
  actions.map((action) => (action in GOING_BACK ? "" : action)),
  { positions: positions.map((position) => pilesOf(viewer.variant, position)) },
);
