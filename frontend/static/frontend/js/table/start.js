// A ranked game waits here with its cards face down, since starting it starts its clock and counts as playing it.

import { find } from "../dom.js";
import { pilesOf } from "./piles.js";
import { PilesView } from "./piles-view.js";
import { load } from "./storage.js";

/** @import {Position} from "#api" */

/**
 * Resolves once the player has pressed Start.
 * @param {HTMLElement} root the table
 * @param {Position} faceDown the shape of the deal
 */
export async function waitForStart(root, faceDown) {
  const variant = JSON.parse(root.dataset.variant ?? "");
  const [cover, primer] = [find(root, ".table-start"), find(root, ".table-primer")];
  const button = find(cover, "button");
  cover.hidden = false;
  primer.hidden = Boolean(load(`played:${variant.key}`));
  new PilesView(find(cover, ".table-start-piles"), variant, { inReach: true }).show(pilesOf(variant, faceDown), "cut");
  button.focus({ preventScroll: true });
  await new Promise((resolve) => button.addEventListener("click", resolve));
  cover.remove();
  primer.hidden = true;
}
