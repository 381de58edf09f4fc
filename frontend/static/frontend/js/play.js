// The play page: finds or starts the game that the address asks for, and hands it to the table.

import { ApiError, ensurePlayer, get, patiently } from "./api.js";
import { find } from "./dom.js";
import { inOpenContest } from "./table/coach.js";
import { addressOf } from "./table/result.js";
import { Table } from "./table/table.js";

/** @import {Game} from "#api" */

const WATCH_MS = 500;
const BAD_LINK = "This link does not lead to a deal. Check that it was copied whole.";

const root = find(document, ".table");
const loading = find(root, ".table-loading");
/** @type {{gameId: string | null, signedIn: boolean, start: Record<string, string>}} */
const wish = JSON.parse(find(document, "#wish").textContent ?? "");
/** @type {{unfinished?: string | null, difficulty?: string}} What this tab knew before a reload. */
const before = history.state ?? {};

/** @returns {Promise<Game>} */
async function findGame() {
  if (wish.gameId) return get(`/games/${wish.gameId}`);
  // A phone may put the page away before midnight and load it again after, when its address means another deal.
  const inHand = before.unfinished && (await get(`/games/${before.unfinished}`).catch(() => null));
  if (inHand && inHand.status !== "won" && !inOpenContest(inHand)) return inHand;
  if (!wish.signedIn) await ensurePlayer();
  return patiently("POST", "/games", wish.start, () => {
    find(loading, "p").textContent = "Finding a deal that can be won…";
  });
}

/** @param {Table} table At midnight its address passes to the next daily, and the game in hand needs its own. */
function holdDaily({ session }) {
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
}

/** @param {Game} game New games are of the level that was asked for, and not of the one that "any" happened to give. */
function holdPractice(game) {
  const difficulty = wish.start.difficulty ?? before.difficulty;
  history.replaceState({ difficulty }, "", wish.gameId ? null : addressOf(game));
  for (const link of root.querySelectorAll("a[data-link=new]")) {
    if (link instanceof HTMLAnchorElement && difficulty) link.search = String(new URLSearchParams({ difficulty }));
  }
}

try {
  const game = await findGame();
  if (game.mode === "practice") holdPractice(game);
  const table = new Table(root, game);
  if (game.mode === "daily") holdDaily(table);
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  loading.dataset.failed = "";
  const badLink = ["malformed", "not_found"].includes(error.code);
  find(loading, "p").textContent = badLink ? BAD_LINK : error.message;
}
