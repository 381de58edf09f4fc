// Which cards are marked on the table, and why.

import { cardAt, DRAW, groupAt, isColumn, landed, locate, parseMove, topOf, writeMove } from "./piles.js";

/**
 * @import {Board} from "./board.js"
 * @import {Hand} from "./hand.js"
 * @import {Piles, Spot} from "./types.js"
 */

/**
 * @param {Board} board
 * @param {string | null | undefined} move
 * @param {Piles} [before]
 */
export function markLastMove(board, move, before) {
  const { variant, piles } = board;
  board.mark("last", move ? landed(variant, piles, move, before) : []);
  board.mark("origin", move && move !== DRAW ? [topOf(piles, parseMove(move).from)] : []);
}

/**
 * A move that could be played now.
 * @param {Board} board
 * @param {string | null | undefined} move
 */
export function markSuggestion(board, move) {
  const found = move ? locate(board.variant, board.piles, move) : null;
  board.mark("hint", found ? (move === DRAW ? [found.spot] : groupAt(board.piles, found.spot)) : []);
  board.mark("hint-target", found && move !== DRAW ? [topOf(board.piles, found.to)] : []);
}

/**
 * The face-up cards that a card goes on, and those that go on it.
 * @param {Board} board
 * @param {Spot | null} spot
 */
export function markLinks(board, spot) {
  const { variant, piles } = board;
  const card = spot && cardAt(piles, spot);
  const where = (/** @type {(other: string) => boolean} */ linked) =>
    Object.entries(piles).flatMap(([pile, cards]) =>
      cards.flatMap((other, index) => {
        const shows = isColumn(pile) || index === cards.length - 1;
        return shows && other && linked(other) ? [{ pile, index }] : [];
      }),
    );
  board.mark("base", card ? where((other) => variant.links[other].includes(card)) : []);
  board.mark("follower", card ? where((other) => variant.links[card].includes(other)) : []);
}

/**
 * What is held or dragged, and where it may go.
 * @param {Board} board
 * @param {Hand} hand
 * @param {{spot: Spot, near: string[]} | null} drag
 * @param {boolean} settled until then the legal moves are those of an earlier position
 */
export function markChoices(board, hand, drag, settled) {
  const { piles } = board;
  const held = settled ? hand.held : null;
  const choices = drag && settled ? hand.choicesFrom(drag.spot) : [];
  const tops = (/** @type {{to: string}[]} */ some) => some.map(({ to }) => topOf(piles, to));
  const over = drag?.near.flatMap((pile) => choices.filter(({ move }) => move === writeMove(piles, drag.spot, pile)));
  board.mark("held", held ? (held.index < 0 ? [held] : groupAt(piles, held)) : []);
  board.mark("target", held ? hand.answers : tops(choices));
  board.mark("over", tops(over?.slice(0, 1) ?? []));
}
