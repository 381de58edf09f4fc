// How good a win was, and the few lines that share it. They give away nothing about the cards.

import { clock, counted, ordinal } from "../format.js";
import { againstBest } from "./words.js";

/**
 * @import {Claim, Game} from "#api"
 * @import {Kind, Outcome} from "./contests/index.js"
 */

/** How far over the best known win a game may be for each star after the first. */
const STAR_LIMITS = [0.3, 0.12, 0.04, 0];
const MEDALS = ["🥇", "🥈", "🥉"];
export const MOST_STARS = STAR_LIMITS.length + 1;

/**
 * @param {number} moves
 * @param {number} par
 */
export const starsFor = (moves, par) => 1 + STAR_LIMITS.filter((limit) => moves <= par * (1 + limit)).length;

/**
 * @param {string} title the variant's
 * @param {Pick<Game, "par" | "par_proven" | "assisted">} game
 * @param {Pick<Claim, "moves" | "seconds">} claim
 * @param {ReturnType<Kind["shared"]> & Partial<Outcome>} contest `href` is a whole address
 */
export function shareText(title, game, { moves, seconds }, { label, href, place, medal, streak }) {
  const stars = game.par && starsFor(moves, game.par);
  const lines = [
    ["Samesuit", title, label],
    [
      stars && "⭐".repeat(stars) + "☆".repeat(MOST_STARS - stars),
      place && `${medal ? `${MEDALS[medal - 1]} ` : ""}${ordinal(place)} place`,
      streak && streak.days > 1 && `🔥 ${counted(streak.days, "day")}`,
    ],
    [counted(moves, "move"), game.par && againstBest(moves, game), clock(seconds), game.assisted && "with hints"],
    [href],
  ];
  return lines
    .map((parts) => parts.filter(Boolean).join(" · "))
    .filter(Boolean)
    .join("\n");
}
