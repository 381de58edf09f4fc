import { get } from "../../api.js";
import { ordinal } from "../../format.js";
import { inOpenContest } from "./terms.js";

/**
 * @import {Challenge, Game} from "#api"
 * @import {Kind} from "./index.js"
 */

/** @param {Game} game */
const page = ({ challenge }) => ({ text: "The challenge", href: `/challenges/${challenge}` });

/** @type {Kind["links"]} */
export const links = (game) => [{ icon: "trophy", ...page(game) }];

/** @type {Kind["shared"]} */
export const shared = (game) => ({ label: "Challenge", href: page(game).href });

/** @type {Kind["deadline"]} */
export const deadline = (game) => ({ name: "This challenge", next: page(game) });

/** @type {Kind["outcome"]} */
export const outcome = async (game, claim) => {
  /** @type {Challenge} */
  const { me, players, finished } = await get(`/challenges/${game.challenge}`);
  const next = page(game);
  if (!me?.moves) return { words: "This win came after the challenge had ended", next };
  if (me.moves !== claim.moves) return { words: `Only your first win counts, in ${me.moves} moves`, next };
  if (players.length === 1 && !finished) return { words: "Now see who can beat that", next };
  return { words: `${ordinal(me.place)} of ${players.length}${finished ? "" : " so far"}`, place: me.place, next };
};

/** @type {Kind["keepAddress"]} The address is the game's own from the start. This adds the earlier players. */
export const keepAddress = async ({ root, session: { game } }) => {
  if (!inOpenContest(game) || game.status === "won") return;
  const { mountGhosts } = await import("../../challenges/ghosts.js");
  await mountGhosts(root, game);
};
