// Arrows over the cards, from a move's first card to where it lands.

import { ASPECT } from "./layout.js";
import { DRAW, groupAt, locate, topOf, WASTE } from "./piles.js";

/**
 * @import {Layout} from "./layout.js"
 * @import {PilesView} from "./piles-view.js"
 * @import {Piles, Spot, Variant} from "./types.js"
 * @typedef {{move: string, tone: "hint" | "good" | "bad"}} Arrow
 * @typedef {{x: number, y: number}} Point
 */

/** How far an arrow bows, for its length. Two between the same piles bow to opposite sides. */
const BOW = { hint: 0.16, good: 0.16, bad: -0.16 };

/**
 * A move that could be played now.
 * @param {PilesView} view
 * @param {string | null | undefined} move
 * @param {Arrow["tone"]} [tone]
 */
export function markSuggestion(view, move, tone = "hint") {
  point(view, move ? [{ move, tone }] : []);
  const found = move ? locate(view.variant, view.piles, move) : null;
  view.mark("hint", found ? (move === DRAW ? [found.spot] : groupAt(view.piles, found.spot)) : []);
  view.mark("hint-target", found && move !== DRAW ? [topOf(view.piles, found.to)] : []);
}

/**
 * Draws these arrows and no others.
 * @param {PilesView} view
 * @param {Arrow[]} arrows
 */
export function point(view, arrows) {
  view.showArrows(() => arrows.map((arrow) => drawArrow(view.variant, view.piles, view.layout, arrow)).join(""));
}

/**
 * A point on the part of a card that shows, clear of its rank and suit where there is room.
 * @param {Layout} layout
 * @param {Spot} spot
 * @returns {Point}
 */
function pointOn({ places, slots }, { pile, index }) {
  const { x, y, width } = places[pile][index] ?? slots[pile];
  const height = places[pile][index]?.reach ?? width * ASPECT;
  const isCovered = height < width;
  return { x: x + width * (isCovered ? 0.8 : 0.5), y: y + height * (isCovered ? 0.5 : 0.58) };
}

/**
 * The markup of an arrow, for an SVG whose corner is that of the layout.
 * @param {Variant} variant
 * @param {Piles} piles
 * @param {Layout} layout
 * @param {Arrow} arrow
 */
function drawArrow(variant, piles, layout, { move, tone }) {
  const { spot, to } = locate(variant, piles, move);
  const { width } = layout.slots[to];
  let from = pointOn(layout, spot);
  let tip = pointOn(layout, { pile: to, index: piles[to].length - 1 });
  if (move === DRAW && !(WASTE in piles)) tip = { x: from.x, y: from.y + width * 1.1 };
  else if (move === DRAW && spot.index < 0) [from, tip] = [tip, from];

  const [dx, dy] = [tip.x - from.x, tip.y - from.y];
  const bend = { x: from.x + dx / 2 + dy * BOW[tone], y: from.y + dy / 2 - dx * BOW[tone] };
  const angle = Math.atan2(tip.y - bend.y, tip.x - bend.x);
  const size = Math.max(13, width * 0.22);
  /** @type {(back: number, aside: number) => string} */
  const behindTip = (back, aside) =>
    `${tip.x - size * (back * Math.cos(angle) + aside * Math.sin(angle))} ${tip.y - size * (back * Math.sin(angle) - aside * Math.cos(angle))}`;
  const shaft = `d="M${from.x} ${from.y}Q${bend.x} ${bend.y} ${behindTip(0.9, 0)}"`;
  const head = `d="M${behindTip(0, 0)}L${behindTip(1, 0.6)}L${behindTip(1, -0.6)}Z"`;
  return `<g class="arrow ${tone}" data-move="${move}">
    <path class="edge" ${shaft} stroke-width="${size * 0.3 + 3}"/><path class="head" ${head}/>
    <path class="shaft" ${shaft} stroke-width="${size * 0.3}"/></g>`;
}
