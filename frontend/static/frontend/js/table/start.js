// A ranked game waits here with its cards face down, since starting it starts its clock and counts as playing it.

import { find } from "../dom.js";
import { load } from "./storage.js";

/**
 * @import {Position} from "#api"
 * @import {Variant} from "./types.js"
 */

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
  button.focus({ preventScroll: true });
  drawFaceDown(find(cover, ".table-start-piles"), variant, faceDown);
  await new Promise((resolve) => button.addEventListener("click", resolve));
  cover.remove();
  primer.hidden = true;
}

/**
 * The button does not wait for this, which on a slow link comes half a second later.
 * @param {HTMLElement} place
 * @param {Variant} variant
 * @param {Position} faceDown
 */
async function drawFaceDown(place, variant, faceDown) {
  const [{ pilesOf }, { PilesView }] = await Promise.all([import("./piles.js"), import("./piles-view.js")]);
  if (place.isConnected) new PilesView(place, variant, { inReach: true }).show(pilesOf(variant, faceDown), "cut");
}
