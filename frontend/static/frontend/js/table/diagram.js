// Draws the pictures that the {% diagram %} tag puts on a page.

import { groupAt, locate, pilesOf, topOf } from "./piles.js";
import { PilesView } from "./piles-view.js";
import { colourPack } from "./settings.js";

for (const root of document.querySelectorAll(".diagram")) {
  if (!(root instanceof HTMLElement)) continue;
  const variant = JSON.parse(root.dataset.variant ?? "");
  const piles = pilesOf(variant, JSON.parse(root.dataset.position ?? ""));
  const view = new PilesView(root, variant, { picture: true });
  colourPack(root, variant);
  view.show(piles);
  if (root.dataset.move) {
    const { spot, to } = locate(variant, piles, root.dataset.move);
    view.mark("held", groupAt(piles, spot));
    view.mark("target", [topOf(piles, to)]);
  }
}
