// What the computer finds with every card face up: the move that lost the game, or the moves that a win had to spare.

import { counted } from "../format.js";
import { afterMoves, againstBest, atMoves } from "../table/words.js";
import { moment } from "./moments.js";

/**
 * @import {Replay, Stretch} from "../table/replay.js"
 * @import {Analysis, Game} from "#api"
 * @typedef {{heading: string, detail: string, moments?: HTMLElement[]}} Hindsight
 * @typedef {(line: string[], at: number, stretches: Stretch[]) => Promise<boolean>} Show false if it failed
 */

/**
 * @param {Game} game
 * @param {Analysis} analysis
 * @param {(index: number, move: string) => string} words for a move played after so many of the player's
 * @param {Replay} viewer
 * @param {Show} show
 * @returns {Hindsight}
 */
export function explain(game, analysis, words, viewer, show) {
  const { verdict, line, detours, last_winnable: safe, first_lost: lostBy, rescue } = analysis;
  if (game.status === "won") {
    const spare = detours.reduce((sum, { extra }) => sum + extra, 0);
    /** @type {Stretch[]} */
    const stretches = detours.map(({ start, end }) => ({ start, end, kind: "detour" }));
    const moments = detours.map(({ start, end, extra }) => {
      const single = end - start === 1;
      const label = `${single ? `Move ${end}` : `Moves ${start + 1} to ${end}`}: ${extra} extra`;
      const point = async () => (await show(line, start, stretches)) && viewer.suggest(line[start]);
      return moment("detour", label, [`${single ? "" : "From "}${words(start, line[start])}`], point);
    });
    const heading = spare ? `${counted(spare, "move")} to spare` : "No move to spare was found";
    return { heading, detail: game.par ? `Your win is ${againstBest(line.length, game)}.` : "", moments };
  }
  if (safe !== null && rescue) {
    const winning = [...line.slice(0, safe), ...rescue];
    const blamed = lostBy === safe + 1;
    const showLoss = async () =>
      (await show(line, safe, [{ start: safe, end: line.length, kind: "lost" }])) && viewer.suggest(line[safe], "bad");
    const showRescue = async () => {
      const shown = await show(winning, safe, [{ start: safe, end: winning.length, kind: "rescue" }]);
      if (shown) viewer.suggest(rescue[0], "good");
      return shown;
    };
    const watch = async () => (await showRescue()) && viewer.play();
    const moments = [
      ...(blamed ? [moment("lost", "The move that lost it", [words(safe, line[safe])], showLoss)] : []),
      moment(
        "rescue",
        blamed ? "What would have kept it alive" : "The computer’s way",
        [words(safe, rescue[0])],
        showRescue,
      ),
      moment("rescue", "Watch the win from there", [`${counted(rescue.length, "move")} to go`], watch),
    ];
    if (lostBy)
      return { heading: `Lost ${atMoves(safe + 1, lostBy)}`, detail: "Until then, it could be won.", moments };
    return { heading: "Too close to call", detail: `The latest win found starts from ${afterMoves(safe)}.`, moments };
  }
  if (lostBy === 0) return { heading: "This deal cannot be won", detail: "No move of yours lost it." };
  if (verdict === "winnable") return { heading: "Still winnable", detail: "No move so far has lost this game." };
  if (verdict === "unknown") return { heading: "Too close to call", detail: "The computer could not decide in time." };
  return {
    heading: "No win from here",
    detail: "No move is proven to have lost it. It may have been lost from the start.",
  };
}
