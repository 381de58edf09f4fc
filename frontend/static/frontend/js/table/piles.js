// Positions as piles of cards, and moves as cards carried from one pile to another.

/**
 * @import {Position} from "#api"
 * @import {Piles, Spot, Variant} from "./types.js"
 */

export const STOCK = "s";
export const WASTE = "w";
export const DRAW = "draw";

/** @param {string} pile */
export const isColumn = (pile) => pile[0] === "t";
/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";
/** @param {string} pile */
export const isCell = (pile) => pile[0] === "c";
/** @param {string} pile from 1 */
export const pileNumber = (pile) => Number(pile.slice(1));

/**
 * @param {Piles} piles
 * @param {string} pile
 * @returns {Spot}
 */
export const topOf = (piles, pile) => ({ pile, index: piles[pile].length - 1 });

/**
 * @param {Piles} piles
 * @param {Spot} spot
 */
export const cardAt = (piles, { pile, index }) => piles[pile][index];

/**
 * A card and all that lie on it.
 * @param {Piles} piles
 * @param {Spot} spot
 * @returns {Spot[]}
 */
export const groupAt = (piles, { pile, index }) =>
  piles[pile].slice(index).map((_, above) => ({ pile, index: index + above }));

/**
 * @param {Variant} variant
 * @param {Position} position
 */
export function pilesOf(variant, { columns, foundations, stock, waste, cells }) {
  /** @type {Piles} */
  const piles = {};
  // A picture of a few columns leaves the foundations out, and the stock with them.
  if (foundations.length && variant.stock !== "none") piles[STOCK] = Array(stock).fill(null);
  if (foundations.length && variant.stock === "waste") piles[WASTE] = waste;
  cells.forEach((card, index) => {
    piles[`c${index + 1}`] = card ? [card] : [];
  });
  foundations.forEach((top, index) => {
    const ranks = top ? variant.ranks.slice(0, variant.ranks.indexOf(top[0]) + 1) : "";
    piles[`f${index + 1}`] = [...ranks].map((rank) => rank + variant.groups[index]);
  });
  columns.forEach(({ hidden, cards }, index) => {
    piles[`t${index + 1}`] = [...Array(hidden).fill(null), ...cards];
  });
  return piles;
}

/** @param {string} move any but `draw` */
export function parseMove(move) {
  const [from, to, count = "1"] = move.split(/[-:]/);
  return { from, to, count: Number(count) };
}

/**
 * @param {Piles} piles
 * @param {Spot} spot
 * @param {string} target
 */
export function writeMove(piles, { pile, index }, target) {
  const count = piles[pile].length - index;
  return `${pile}-${isFoundation(target) ? "f" : target}${count > 1 ? `:${count}` : ""}`;
}

/**
 * The card that a move takes, and the pile that it goes to.
 * @param {Variant} variant
 * @param {Piles} piles before the move
 * @param {string} move
 * @returns {{spot: Spot, to: string}}
 */
export function locate(variant, piles, move) {
  if (move === DRAW) return { spot: topOf(piles, STOCK), to: WASTE in piles ? WASTE : "t1" };
  const { from, to, count } = parseMove(move);
  const spot = { pile: from, index: piles[from].length - count };
  if (to !== "f") return { spot, to };
  const [rank, group] = cardAt(piles, spot) ?? "";
  // A doubled pack has several foundations for a suit.
  const homes = [...variant.groups].flatMap((letter, index) => (letter === group ? [`f${index + 1}`] : []));
  return { spot, to: homes.find((pile) => piles[pile].length === variant.ranks.indexOf(rank)) ?? homes[0] };
}

/**
 * How the table will look once the server accepts a move. Cards that it turns stay face down until then.
 * @param {Variant} variant
 * @param {Piles} piles
 * @param {string} move
 * @returns {Piles}
 */
export function predict(variant, piles, move) {
  if (move !== DRAW) {
    const { spot, to } = locate(variant, piles, move);
    const source = piles[spot.pile];
    if (!(to in piles)) return piles;
    return { ...piles, [spot.pile]: source.slice(0, spot.index), [to]: [...piles[to], ...source.slice(spot.index)] };
  }
  const stock = piles[STOCK];
  if (!stock.length && WASTE in piles) return { ...piles, [STOCK]: piles[WASTE].map(() => null), [WASTE]: [] };
  /** @type {Piles} */
  const after = { ...piles, [STOCK]: stock.slice(variant.draw) };
  for (let drawn = 0; drawn < Math.min(variant.draw, stock.length); drawn++) {
    const to = WASTE in piles ? WASTE : `t${drawn + 1}`;
    after[to] = [...after[to], null];
  }
  return after;
}

/**
 * Where a move has left the card that it took, or a draw its cards.
 * @param {Variant} variant
 * @param {Piles} piles after the move
 * @param {string} move
 * @param {Piles} [before] without it, a card that went up cannot be told from the others
 * @returns {Spot[]}
 */
export function landed(variant, piles, move, before) {
  if (move === DRAW) {
    const dealtTo = WASTE in piles ? [WASTE] : Object.keys(piles).filter(isColumn).slice(0, variant.draw);
    return dealtTo.filter((pile) => piles[pile].length).map((pile) => topOf(piles, pile));
  }
  const { to, count } = parseMove(move);
  const pile = before ? locate(variant, before, move).to : to;
  if (!(pile in piles)) return [];
  const spot = { pile, index: before ? before[pile].length : piles[pile].length - count };
  // The card is no longer there if it completed a run, which then left the column.
  return cardAt(piles, spot) ? [spot] : [];
}
