import { ApiError, get } from "../../api.js";
import { inOpenContest } from "./terms.js";

/**
 * @import {Game, LadderGame} from "#api"
 * @import {Kind} from "./index.js"
 */

/** @type {Partial<Record<LadderGame["result"], string>>} */
const ENDINGS = {
  resigned: "You resigned this game.",
  stuck: "No way forward, so this game is lost.",
  abandoned: "This game was left for a week, so it was lost.",
  cancelled: "This game was cancelled.",
};

/** @param {Game} game */
const page = ({ variant }) => `/ladder/${variant}`;

/** @type {(game: Game) => Promise<LadderGame>} */
const resultOf = ({ id }) => get(`/games/${id}/ladder`);

/** @param {LadderGame} result */
const ratingWords = ({ rating, change }) =>
  change === null ? "Not rated" : `Rating ${rating} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;

/** @type {Kind["label"]} */
export const label = (game) => (inOpenContest(game) ? "Ladder, no undo" : "Ladder, ended");

/** @type {Kind["links"]} */
export const links = (game) =>
  inOpenContest(game) && game.status !== "won"
    ? [
        { icon: "pause", text: "Pause, and come back later", href: page(game) },
        { icon: "flag", text: "Resign…", href: `${page(game)}#ask-to-resign` },
      ]
    : [{ icon: "trophy", text: "The ladder", href: page(game) }];

/** @type {Kind["shared"]} Its deal is nobody else's, so the link leads to the ladder. */
export const shared = (game) => ({ label: "Ladder", href: page(game) });

/** @type {Kind["outcome"]} */
export const outcome = async (game) => {
  const result = await resultOf(game);
  const words = result.result === "won" ? ratingWords(result) : "Not rated: the ladder game had already ended";
  return { words, next: { text: "Next ladder game", href: page(game) } };
};

/** @type {Kind["keepAddress"]} The address is the game's own from the start. This tells of a loss when it comes. */
export const keepAddress = ({ root, session, messages, status }) => {
  let told = false;
  const tell = async () => {
    const { game } = session;
    if (told || game.status === "won" || (game.status === "playing" && inOpenContest(game))) return;
    told = true;
    try {
      const result = await resultOf(game);
      const ending = ENDINGS[result.result];
      if (!ending) return;
      // This note takes the place of the table's own, which would offer an undo.
      status.dismissedAt = game.version;
      messages.note(`${ending} ${ratingWords(result)}.`, {
        stay: true,
        action: ["Continue", () => location.assign(page(game))],
      });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      told = false;
    }
  };
  tell();
  root.addEventListener("table:game", tell);
};
