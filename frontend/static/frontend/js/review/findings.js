// A review in words: what was a mistake, and what was luck. There is no DOM here.

import { counted } from "../format.js";
import { withSuitSigns } from "../table/pack.js";
import { percent, shortMove } from "../table/words.js";

/**
 * @import {Game, Mistake, Review} from "#api"
 * @import {Piles, Variant} from "../table/types.js"
 */

/**
 * A heading, and a sentence to go under it.
 * @param {Game["status"]} status
 * @param {Review} review
 * @returns {[string, string]}
 */
export function summary(status, { done, line, chances, mistakes, luck }) {
  const [won, errors] = [status === "won", counted(mistakes.length, "mistake")];
  const victory = `Won in ${counted(line.length, "move")}`;
  if (!done) return [won ? victory : "Reviewing…", "This is a first look. Checking each move more closely…"];
  if (!line.length) return ["No moves yet", "Play a few moves, and come back."];
  if (mistakes.length) {
    const known = "A better move could be known from the cards you had seen.";
    return won ? [victory, `${errors}. ${known}`] : [errors, known];
  }
  const blameless = "On the cards you had seen, no move was clearly better than yours.";
  if (won) return [victory, `No mistakes. ${blameless}`];
  const fell = (chances.at(-1) ?? 0) < (chances[0] ?? 0) && luck.some(({ change }) => change < 0);
  return [fell ? "No mistakes, just bad luck" : "No mistakes", blameless];
}

/**
 * What was played, and what was better.
 * @param {Variant} variant
 * @param {Piles} piles before the mistake
 * @param {Mistake} mistake
 */
export function describeMistake(variant, piles, { move, better, reason }) {
  return [
    `You played: ${shortMove(variant, piles, move)}`,
    `Better: ${shortMove(variant, piles, better)}${reason ? ` (${withSuitSigns(reason)})` : ""}`,
  ];
}

/**
 * @param {number} before
 * @param {number} after
 */
export const fromTo = (before, after) => `${percent(before)} → ${percent(after)}`;
