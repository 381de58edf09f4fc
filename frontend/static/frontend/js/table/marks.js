// Which cards are marked on the table, and why.

import { cardAt, DRAW, groupAt, isColumn, landed, parseMove, topOf, writeMove } from "./piles.js";

/**
 * @import {PilesView} from "./piles-view.js"
 * @import {Hand} from "./hand.js"
 * @import {Piles, Spot} from "./types.js"
 */

/**
 * @param {PilesView} view
 * @param {string | null | undefined} move
 * @param {Piles} [before]
 */
export function markLastMove(view, move, before) {
  const { variant, piles } = view;
  view.mark("last", move ? landed(variant, piles, move, before) : []);
  view.mark("origin", move && move !== DRAW ? [topOf(piles, parseMove(move).from)] : []);
}

/**
 * The face-up cards that a card goes on, and those that go on it.
 * @param {PilesView} view
 * @param {Spot | null} spot
 */
export function markNeighbours(view, spot) {
  const { variant, piles } = view;
  const card = spot && cardAt(piles, spot);
  const where = (/** @type {(other: string) => boolean} */ linked) =>
    Object.entries(piles).flatMap(([pile, cards]) =>
      cards.flatMap((other, index) => {
        const shows = isColumn(pile) || index === cards.length - 1;
        return shows && other && linked(other) ? [{ pile, index }] : [];
      }),
    );
  view.mark("base", card ? where((other) => variant.followers[other].includes(card)) : []);
  view.mark("follower", card ? where((other) => variant.followers[card].includes(other)) : []);
}

/**
 * What is held or dragged, and where it may go.
 * @param {PilesView} view
 * @param {Hand} hand
 * @param {{spot: Spot, near: string[]} | null} drag
 * @param {boolean} settled false while the legal moves are still those of an earlier position
 */
export function markChoices(view, hand, drag, settled) {
  const { piles } = view;
  const held = settled ? hand.held : null;
  const choices = drag && settled ? hand.choicesFrom(drag.spot) : [];
  const tops = (/** @type {{to: string}[]} */ some) => some.map(({ to }) => topOf(piles, to));
  const over = drag?.near.flatMap((pile) => choices.filter(({ move }) => move === writeMove(piles, drag.spot, pile)));
  view.mark("held", held ? (held.index < 0 ? [held] : groupAt(piles, held)) : []);
  view.mark("target", held ? hand.answers : tops(choices));
  view.mark("over", tops(over?.slice(0, 1) ?? []));
}
