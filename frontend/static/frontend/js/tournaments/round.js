// A round's page, with one entrant's replay.

import { keepTrying } from "../commands.js";
import { find } from "../dom.js";
import { Replay } from "../table/replay.js";
import { goToEachRound } from "./rounds.js";

const { dataset } = find(document, "[data-tournament]");
if ("signedIn" in dataset) goToEachRound(dataset.tournament ?? "");

const replayed = document.querySelector("#line")?.textContent;
if (replayed) {
  const [root, { seed, line }] = [find(document, ".replay"), JSON.parse(replayed)];
  const viewer = new Replay(root, JSON.parse(root.dataset.variant ?? ""), seed);
  await keepTrying(() => viewer.load(line));
}
