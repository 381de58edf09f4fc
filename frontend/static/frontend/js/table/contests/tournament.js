import { ApiError, get, sleep } from "../../api.js";
import { ordinal } from "../../format.js";
import { store } from "../storage.js";
import { inOpenContest } from "./terms.js";

/**
 * @import {Game, Tournament} from "#api"
 * @import {Kind} from "./index.js"
 */

const LOOK_MS = 500;
const CELEBRATION_MS = 2500;

/** @param {Game} game */
const page = ({ tournament }) => `/tournaments/${tournament}`;

/** @param {Game} game */
const standings = (game) => ({ text: "See the standings", href: page(game) });

/** @type {Kind["label"]} */
export const label = (game) => (inOpenContest(game) ? "Tournament" : "Tournament, ended");

/** @type {Kind["links"]} */
export const links = (game) => [
  {
    icon: "trophy",
    text: inOpenContest(game) ? "Standings, or give up the round" : "The tournament",
    href: page(game),
  },
];

/** @type {Kind["shared"]} */
export const shared = (game) => ({ label: "Tournament", href: page(game) });

/** @type {Kind["deadline"]} */
export const deadline = (game) => ({ name: "This round", next: standings(game) });

/** @type {Kind["outcome"]} A worker places a win a moment after it is verified, so the place may come only later. */
export const outcome = async (game) => {
  /** @type {Tournament} */
  const { me, schedule } = await get(page(game));
  const round = schedule.find(({ opens_at }) => Date.parse(opens_at) === Date.parse(game.started_at));
  const result = me?.results.find((each) => each.round === round?.round && each.status === "won");
  const place = result && `You’re ${ordinal(result.place)} in this round${round?.settled ? "" : " so far"}`;
  return { words: place ?? "Win confirmed", next: standings(game) };
};

/** @type {Kind["keepAddress"]} The address is the game's own from the start. This goes back when the round ends. */
export const keepAddress = async ({ session }) => {
  if (session.game.seed) return;
  store("tournament-game", session.game.id);
  do await sleep(LOOK_MS);
  while (inOpenContest(session.game) || !(await hasEnded(session.game)));
  if (session.game.status === "won") await sleep(CELEBRATION_MS);
  location.assign(page(session.game));
};

/**
 * Only the server can say, since this device's clock may be seconds out. While it cannot be reached, the table stays.
 * @param {Game} game
 */
async function hasEnded({ id }) {
  try {
    return (await get(`/games/${id}`)).seed !== null;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return !error.temporary;
  }
}
