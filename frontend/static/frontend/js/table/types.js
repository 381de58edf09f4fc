/**
 * What the server says about a variant, so that it can be drawn. None of it decides whether a move is legal.
 * @typedef {object} Variant
 * @property {string} key
 * @property {string} title
 * @property {string} ranks low to high
 * @property {string} groups one letter for each foundation
 * @property {"none" | "waste" | "columns"} stock where drawn cards go
 * @property {number} draw
 * @property {boolean} bySuit whether suits matter more than red and black
 * @property {Record<string, string[]>} links for each card, the cards that follow it
 *
 * @typedef {object} Position
 * @property {{hidden: number, cards: string[]}[]} columns
 * @property {(string | null)[]} foundations
 * @property {number} stock
 * @property {string[]} waste
 * @property {(string | null)[]} cells
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} variant
 * @property {"daily" | "practice" | "race"} mode
 * @property {string | null} daily
 * @property {string | null} seed
 * @property {string | null} race
 * @property {number} version
 * @property {number} moves
 * @property {"playing" | "won" | "stuck"} status
 * @property {{id: string, status: string} | null} claim
 * @property {Position} position
 * @property {string[]} legal_moves
 * @property {string[]} safe_moves
 * @property {string[] | null} finish
 * @property {string | null} last_move
 * @property {number | null} par
 * @property {boolean | null} par_proven
 * @property {string | null} difficulty
 * @property {string} started_at
 * @property {string | null} closes_at
 * @property {boolean} assisted
 *
 * @typedef {object} Claim
 * @property {string} id
 * @property {"pending" | "verified" | "rejected"} status
 * @property {number} moves
 * @property {number | null} par
 * @property {boolean | null} par_proven
 * @property {number} seconds
 * @property {string | null} reason
 * @property {number | null} rank
 * @property {boolean} ranked
 *
 * @typedef {object} Analysis
 * @property {number} version
 * @property {"winnable" | "unwinnable" | "unknown"} verdict
 * @property {string[] | null} line
 * @property {number | null} losing_move_index
 * @property {number | null} last_winnable
 * @property {number | null} first_lost
 * @property {string[] | null} rescue
 * @property {{start: number, end: number, extra: number}[]} detours
 */

/**
 * Every card on the table, bottom first, with null for one that is face down. Piles are named as in a move, with `s`
 * for the stock.
 * @typedef {Record<string, (string | null)[]>} Piles
 *
 * A card's place in a pile. An index of -1 is the place that an empty pile leaves.
 * @typedef {{pile: string, index: number}} Spot
 */

export {};
