/**
 * @import {Game} from "#api"
 * @import {Kind} from "./index.js"
 */

export const retriesAsPractice = false;

/** @param {Game} game Its deal as practice or, while its seed is secret, any deal of its variant. */
export const addressOf = ({ variant, seed }) => `/play/${variant}${seed ? `?seed=${seed}` : ""}`;

/** @type {Kind["keepAddress"]} "New game" keeps the level that was asked for, not the one that "any" happened to give. */
export const keepAddress = ({ root, session }, asked) => {
  const difficulty = asked.difficulty ?? history.state?.difficulty;
  history.replaceState({ difficulty }, "", location.pathname.startsWith("/play/") ? addressOf(session.game) : null);
  for (const link of root.querySelectorAll("a[data-link=new]")) {
    if (link instanceof HTMLAnchorElement && difficulty) link.search = String(new URLSearchParams({ difficulty }));
  }
};
