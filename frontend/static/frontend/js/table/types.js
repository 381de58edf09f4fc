// The table's own types. Those of the API's answers are imported from "#api", which `npm run check` generates.

/**
 * What the page says about a variant, so that it can be drawn. None of it decides whether a move is legal.
 * @typedef {object} Variant
 * @property {string} key
 * @property {string} title
 * @property {string} ranks low to high
 * @property {string} groups one letter for each foundation
 * @property {"none" | "waste" | "columns"} stock where drawn cards go
 * @property {number} draw
 * @property {boolean} bySuit whether suits matter more than red and black
 * @property {Record<string, string[]>} followers for each card, the cards that go on it in a run
 *
 * Every card on the table, bottom first, with null for one that is face down. Piles are named as in a move, with `s`
 * for the stock.
 * @typedef {Record<string, (string | null)[]>} Piles
 *
 * A card's place in a pile. An index of -1 is the place that an empty pile leaves.
 * @typedef {{pile: string, index: number}} Spot
 */

export {};
