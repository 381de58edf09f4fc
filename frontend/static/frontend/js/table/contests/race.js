import { inOpenContest } from "./terms.js";

/** @import {Kind} from "./index.js" */

/** @type {Kind["playedAt"]} */
export const playedAt = (game) => (inOpenContest(game) ? `/races/${game.race}` : null);

/** @type {Kind["links"]} */
export const links = (game) =>
  inOpenContest(game) ? [] : [{ icon: "flag", text: "The race's result", href: `/races/${game.race}` }];
