import { get } from "../../api.js";
import { ordinal } from "../../format.js";
import { inOpenContest } from "./terms.js";

/**
 * @import {Club, Game} from "#api"
 * @import {Kind} from "./index.js"
 */

/** @param {Game} game */
const clubPage = ({ club }) => ({ text: "Your club’s results", href: `/clubs/${club}` });

/** @type {Kind["label"]} */
export const label = () => "Club";

/** @type {Kind["links"]} */
export const links = (game) => [{ icon: "trophy", short: "Club", ...clubPage(game) }];

/** @type {Kind["shared"]} */
export const shared = (game) => ({ label: "club deal", href: clubPage(game).href });

/** @type {Kind["deadline"]} */
export const deadline = (game) => ({ name: "This club deal", next: clubPage(game) });

/** @type {Kind["outcome"]} */
export const outcome = async (game, claim) => {
  if (!inOpenContest(game)) return { words: "Win confirmed" };
  /** @type {Club | null} */
  const club = await get(`/clubs/${game.club}`).catch((error) => {
    if (error.code === "not_found") return null;
    throw error;
  });
  if (!club) return { words: "Not counted: you are no longer in this club" };
  const result = club.deals.find(({ variant }) => variant === game.variant)?.result;
  if (result?.status === "voided") return { words: "Not counted: an organiser voided this result" };
  if (result?.status !== "won" || !result.place) return { words: "Win confirmed" };
  const place = `${ordinal(result.place)} in ${club.name} so far`;
  if (result.moves !== claim.moves) return { words: `You’re ${place}, with your win in ${result.moves}` };
  return { words: `You’re ${place}`, place: result.place };
};
