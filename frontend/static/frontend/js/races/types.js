// The shapes that the race API gives. docs/races.md describes each field.

/**
 * @typedef {object} Entrant
 * @property {number} seat
 * @property {string | null} player
 * @property {"account" | "bot" | "guest" | "pacer" | "deleted"} kind
 * @property {"waiting" | "playing" | "verifying" | "won" | "resigned" | "unfinished"} status
 * @property {number | null} place
 * @property {number} cards_up
 * @property {number} cards_hidden
 * @property {number} moves
 * @property {number} progress
 * @property {string | null} moved_at
 * @property {string | null} resigned_at
 * @property {number | null} seconds
 * @property {{rating: number, provisional: boolean, change: number | null} | null} rating
 */

/**
 * @typedef {object} Race
 * @property {string} id
 * @property {string} variant
 * @property {"waiting" | "countdown" | "running" | "finished"} status
 * @property {string} now
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {number} time_limit
 * @property {boolean} dealing
 * @property {boolean} may_start
 * @property {number | null} seat
 * @property {number | null} maker
 * @property {string | null} game
 * @property {string | null} rematch
 * @property {string | null} previous
 * @property {Entrant[]} players
 */

/** @typedef {{race: string | null, seconds: number, pacer_offered: boolean}} Ticket */

export {};
