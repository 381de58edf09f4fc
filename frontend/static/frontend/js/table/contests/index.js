// Where a game belongs, and what follows a win in it. Only this folder knows any kind of contest by name: a new kind
// adds a module that exports the parts of `Kind` in which it differs from the usual, and names it in `KINDS`.

import { capitalised } from "../words.js";
import * as practice from "./practice.js";

/**
 * @import {Claim, Game} from "#api"
 * @import {Table} from "../table.js"
 *
 * @typedef {{text: string, href: string}} Link
 *
 * @typedef {object} Outcome
 * @property {string} words
 * @property {string} [detail] in place of how the moves compare with the best
 * @property {number | null} [place] for the shared result
 * @property {number | null} [medal] from 1 to 3
 * @property {number | null} [points]
 * @property {{days: number, grew: boolean} | null} [streak]
 * @property {{won: number, goal: number}} [today]
 * @property {Link | null} [next]
 *
 * @typedef {object} Kind
 * @property {(game: Game) => string} label under the variant's title
 * @property {(game: Game) => (Link & {icon: string, short?: string})[]} links in the menu, and by `short` after a win
 * @property {(game: Game, claim: Claim) => Promise<Outcome>} outcome what a verified win has earned, as of now
 * @property {(game: Game) => {label?: string, href: string}} shared how a shared result names the game
 * @property {(game: Game) => {name: string, next: Link} | null} deadline null to give no warning that it closes
 * @property {(game: Game) => string | null} undoCost what an undo or restart would cost now, if anything
 * @property {(table: Table, asked: {difficulty?: string}) => void} keepAddress keeps the play page's address true
 * @property {(game: Game) => string | null} playedAt the contest's own page, if the game must be played there
 * @property {boolean} retriesAsPractice whether a review's retry starts a new game, and leaves this one as it ended
 */

/** @type {Kind} */
const USUAL = {
  label: ({ mode }) => capitalised(mode),
  links: () => [],
  outcome: async () => ({ words: "Win confirmed" }),
  shared: (game) => ({ href: practice.addressOf(game) }),
  deadline: () => null,
  undoCost: () => null,
  keepAddress: ({ session }) => history.replaceState(null, "", `/games/${session.game.id}`),
  playedAt: () => null,
  retriesAsPractice: true,
};

/** @type {Record<string, Partial<Kind>>} */
const loaded = { practice };

/** @type {Record<string, () => Promise<Partial<Kind>>>} Each file delays a first move, so a page names only its own. */
const KINDS = {
  challenge: () => import("./challenge.js"),
  club: () => import("./club.js"),
  daily: () => import("./daily.js"),
  ladder: () => import("./ladder.js"),
  race: () => import("./race.js"),
  tournament: () => import("./tournament.js"),
};

/** @param {Pick<Game, "mode">} game */
export async function loadKind(game) {
  loaded[game.mode] ??= await KINDS[game.mode]?.();
  return kindOf(game);
}

/** @type {(game: Pick<Game, "mode">) => Kind} `loadKind` must have had the game. */
export function kindOf({ mode }) {
  if (mode in KINDS && !loaded[mode]) throw new Error(`The kind "${mode}" is not loaded`);
  return { ...USUAL, ...loaded[mode] };
}
