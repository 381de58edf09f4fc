import { get } from "../../api.js";
import { ordinal } from "../../format.js";
import { addressOf } from "./practice.js";
import { inOpenContest } from "./terms.js";

/**
 * @import {Game, MyPlace, Today} from "#api"
 * @import {Kind, Outcome} from "./index.js"
 */

const WATCH_MS = 500;
const MEDALS = 3;

/** @param {Game} game */
const today = ({ variant }) => ({ icon: "calendar", text: "Today’s deal", href: `/play/${variant}/daily` });

export const retriesAsPractice = false;

/** @type {Kind["label"]} */
export const label = ({ daily }) => {
  const [, day, month] = new Date(daily ?? "").toUTCString().split(" ");
  return `Daily, ${Number(day)} ${month}`;
};

/** @type {Kind["links"]} */
export const links = (game) => [
  ...(inOpenContest(game) ? [] : [today(game)]),
  {
    icon: "trophy",
    text: "This daily’s leaderboard",
    short: "Leaderboard",
    href: `/boards/${game.variant}/${game.daily}`,
  },
];

/** @type {Kind["shared"]} */
export const shared = (game) => ({ label: game.daily ?? "", href: game.seed ? addressOf(game) : today(game).href });

/** @type {Kind["deadline"]} */
export const deadline = (game) => ({ name: "This daily", next: today(game) });

/** @type {Kind["undoCost"]} Only the first undo before the first win costs anything. */
export const undoCost = (game) =>
  inOpenContest(game) && !game.claim && game.version === game.moves
    ? "Going back keeps you off today’s No undo leaderboard. It costs nothing else."
    : null;

/** @type {Kind["outcome"]} A claim's own rank is that of the moment it was verified, so the leaderboard is asked. */
export const outcome = async (game, claim) => {
  /** @type {[MyPlace, Today]} */
  const [mine, day] = await Promise.all([get(`/leaderboards/${game.variant}/${game.daily}/me`), get("/me/today")]);
  const { status, rank, total, beaten, moves, points, held_because } = mine;
  if (status === "voided") return { words: "Not ranked: staff voided this result" };
  if (status === "held") {
    const next = { text: "How wins are checked", href: "/privacy#fair-play" };
    return { words: `Held until staff have looked at it. ${held_because}`, next };
  }
  if (status === "late") return { words: "Not ranked: you created your account after this daily closed" };
  if (!rank) return { words: inOpenContest(game) ? "Win confirmed" : "Not ranked: this daily has closed" };

  const isGuest = status === "guest";
  const field = total + Number(isGuest);
  const place = `${isGuest ? "You’d be" : "You’re"} ${ordinal(rank)}`;
  const isBest = moves === claim.moves;
  const share = beaten ? Math.floor((100 * beaten) / (field - 1)) : 0;
  const detail = isBest && rank > 1 && share ? `Fewer moves than ${share}% of the other winners.` : undefined;
  const words = isBest
    ? `${place}${field > 1 ? ` of ${field.toLocaleString("en")}` : " so far"}`
    : `${place}, with your win in ${moves}`;
  const signUp = { text: "Create an account", href: `/account/sign-up?next=/boards/${game.variant}` };
  if (isGuest) return { words, detail, next: inOpenContest(game) ? signUp : null };
  // A medal has to be won from somebody.
  const earned = isBest ? { place: rank, medal: rank <= MEDALS && beaten ? rank : null, points } : {};
  return { words, detail, ...earned, ...(inOpenContest(game) ? restOfToday(day) : {}) };
};

/** @type {(day: Today) => Partial<Outcome>} */
const restOfToday = ({ won, goal, streak, next, next_title }) => ({
  today: { won, goal },
  streak: streak?.won_today ? { days: streak.current, grew: won === 1 } : null,
  next: next ? { text: `Next: ${next_title}`, href: `/play/${next}/daily` } : null,
});

/** @type {Kind["keepAddress"]} At midnight the page's address passes to the next daily, so the game needs its own. */
export const keepAddress = ({ root, session }) => {
  // play.js reads this, for a page that was asleep at midnight.
  const remember = () => {
    const { id, version, status } = session.game;
    const unfinished = version && status !== "won" ? id : null;
    // Safari refuses a page that rewrites its history too often.
    if (unfinished !== history.state?.unfinished) history.replaceState({ unfinished }, "");
  };
  remember();
  root.addEventListener("table:game", remember);
  const watch = () => {
    if (inOpenContest(session.game)) setTimeout(watch, WATCH_MS);
    else history.replaceState(history.state, "", `/games/${session.game.id}`);
  };
  watch();
};
