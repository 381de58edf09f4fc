// A race under way is played on its own page, so this is about its games once it has ended.

import { inOpenContest } from "../coach.js";

/** @type {import("./index.js").Kind["links"]} */
export const links = (game) =>
  inOpenContest(game) ? [] : [{ icon: "flag", text: "The race's result", href: `/races/${game.race}` }];
