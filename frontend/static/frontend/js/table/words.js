// The table in words, for screen readers, hints and the replay's captions.

import { counted } from "../format.js";
import { cardName, groupName, shortName } from "./pack.js";
import { cardAt, DRAW, isCell, isColumn, isFoundation, locate, pileNumber, STOCK, WASTE } from "./piles.js";

/** @import {Piles, Spot, Variant} from "./types.js" */

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {Variant} variant
 * @param {string} pile
 */
export function pileName(variant, pile) {
  if (isColumn(pile)) return `column ${pileNumber(pile)}`;
  if (isCell(pile)) return `cell ${pileNumber(pile)}`;
  if (isFoundation(pile)) return `${groupName(variant.groups[pileNumber(pile) - 1])} foundation`;
  return pile === STOCK ? "stock" : "waste";
}

/**
 * @param {Variant} variant
 * @param {Piles} piles
 * @param {string} pile
 */
export function describePile(variant, piles, pile) {
  const { length } = piles[pile];
  const hidden = isColumn(pile) ? piles[pile].filter((card) => !card).length : 0;
  const contents = length ? counted(length, "card") : "empty";
  return `${capitalised(pileName(variant, pile))}, ${contents}${hidden ? `, ${hidden} face down` : ""}`;
}

/**
 * @param {Variant} variant
 * @param {Piles} piles
 * @param {Spot} spot
 */
export function describeSpot(variant, piles, spot) {
  const { pile, index } = spot;
  if (pile === STOCK && index < 0 && piles[WASTE]?.length) return "Stock, empty. Turn the waste over";
  if (pile === STOCK || index < 0) return describePile(variant, piles, pile);
  const card = cardAt(piles, spot);
  const above = piles[pile].length - 1 - index;
  const name = card ? cardName(card) : "face-down card";
  return capitalised(`${name}, ${pileName(variant, pile)}${above ? `, under ${counted(above, "card")}` : ""}`);
}

/**
 * @param {Variant} variant
 * @param {Piles} piles before the move
 * @param {string} move
 */
export function describeMove(variant, piles, move) {
  if (move === DRAW) {
    if (!(WASTE in piles)) return "Deal from the stock";
    return piles[STOCK].length ? "Draw from the stock" : "Turn the waste over";
  }
  const { spot, to } = locate(variant, piles, move);
  const [card, ...riders] = piles[spot.pile].slice(spot.index);
  const base = piles[to].at(-1);
  let where = `to ${pileName(variant, to)}`;
  if (isFoundation(to)) where = "to its foundation";
  else if (base) where = `onto the ${cardName(base)} in ${pileName(variant, to)}`;
  return capitalised(
    `${card ? cardName(card) : "a card"}${riders.length ? ` and ${riders.length} more` : ""} ${where}`,
  );
}

/**
 * A move in a few signs, such as "5♠ onto 6♠", for where an arrow or a mark shows the rest.
 * @param {Variant} variant
 * @param {Piles} piles before the move
 * @param {string} move
 */
export function shortMove(variant, piles, move) {
  if (move === DRAW) return describeMove(variant, piles, move);
  const { spot, to } = locate(variant, piles, move);
  const [card, base] = [cardAt(piles, spot), piles[to].at(-1)];
  let where = isCell(to) ? "to a free cell" : "to an empty column";
  if (isFoundation(to)) where = "to its foundation";
  else if (base) where = `onto ${shortName(base)}`;
  return capitalised(`${card ? shortName(card) : "a card"} ${where}`);
}

/** @param {number} chance An estimate, so 0 is not called impossible. Only a win that has been worked out is 1. */
export function percent(chance) {
  if (chance < 0.005) return "under 1%";
  return `${chance === 1 ? 100 : Math.min(99, Math.round(100 * chance))}%`;
}

/** @param {{par_proven: boolean}} game What the fewest moves known for its deal are called. */
export const parName = (game) => (game.par_proven ? "best possible" : "computer’s best");

/**
 * @param {number} moves
 * @param {{par: number | null, par_proven: boolean}} game
 */
export function againstBest(moves, game) {
  const over = moves - (game.par ?? moves);
  return `${over ? `${Math.abs(over)} ${over > 0 ? "more" : "fewer"} than` : "level with"} the ${parName(game)}`;
}

/**
 * What the server's answer showed beyond the move itself: cards turned, and completed runs that left.
 * @param {Variant} variant
 * @param {Piles} predicted
 * @param {Piles} piles
 */
export function describeTurns(variant, predicted, piles) {
  return Object.entries(piles).flatMap(([pile, cards]) => {
    if (isFoundation(pile)) {
      const left = cards.length - predicted[pile].length === variant.ranks.length;
      return left ? [`A run of ${groupName(variant.groups[pileNumber(pile) - 1])} is complete`] : [];
    }
    const turned = cards.flatMap((card, index) => (card && predicted[pile][index] === null ? [cardName(card)] : []));
    return turned.length ? [`Turned the ${turned.join(", the ")} in ${pileName(variant, pile)}`] : [];
  });
}

/**
 * @param {number} first
 * @param {number} last
 */
export const atMoves = (first, last) => (first === last ? `at move ${first}` : `between moves ${first} and ${last}`);

/** @param {number} moves */
export const afterMoves = (moves) => (moves ? `the position after move ${moves}` : "the deal");
