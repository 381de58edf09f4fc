// Draws the pictures that the {% diagram %} tag puts on a page.

import { Board } from "./board.js";
import { groupAt, locate, pilesOf, topOf } from "./piles.js";
import { colourPack } from "./settings.js";

for (const root of document.querySelectorAll(".diagram")) {
  if (!(root instanceof HTMLElement)) continue;
  const variant = JSON.parse(root.dataset.variant ?? "");
  const piles = pilesOf(variant, JSON.parse(root.dataset.position ?? ""));
  const board = new Board(root, variant, { picture: true });
  colourPack(root, variant);
  board.show(piles);
  if (root.dataset.move) {
    const { spot, to } = locate(variant, piles, root.dataset.move);
    board.mark("held", groupAt(piles, spot));
    board.mark("target", [topOf(piles, to)]);
  }
}
