// The play page: finds or starts the game that the address asks for, and hands it to the table. The table's modules
// are not imported up here, so that the game is fetched while they are on their way.

import { ApiError, ensurePlayer, get, poll } from "./api.js";
import { find } from "./dom.js";
import { inOpenContest } from "./table/contests/terms.js";

/** @import {Game, Position} from "#api" */

const BAD_LINK = "This link does not lead to a deal. Check that it was copied whole.";

const root = find(document, ".table");
const loading = find(root, ".table-loading");
/** @type {{gameId: string | null, signedIn: boolean, start: Record<string, string>, faceDown: Position | null}} */
const asked = JSON.parse(find(document, "#wish").textContent ?? "");

/** @returns {Promise<Game>} */
async function findGame() {
  // A phone may unload a daily's page before midnight and reload it after, when its address means the next deal.
  const unfinished = history.state?.unfinished;
  const earlier = unfinished && (await get(`/games/${unfinished}`).catch(() => null));
  if (earlier && earlier.status !== "won" && !inOpenContest(earlier)) return earlier;
  if (asked.gameId) return get(`/games/${asked.gameId}`);
  if (asked.faceDown) await (await import("./table/start.js")).waitForStart(root, asked.faceDown);
  if (!asked.signedIn) await ensurePlayer();
  return poll("POST", "/games", asked.start, () => {
    find(loading, "p").textContent = "Finding a deal that can be won…";
  });
}

try {
  const [game, { Table }, { loadKind }] = await Promise.all([
    findGame(),
    import("./table/table.js"),
    import("./table/contests/index.js"),
  ]);
  const kind = await loadKind(game);
  const elsewhere = kind.playedAt(game);
  if (elsewhere) location.replace(elsewhere);
  else kind.keepAddress(new Table(root, game), asked.start);
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  loading.dataset.failed = "";
  const badLink = ["malformed", "not_found"].includes(error.code);
  find(loading, "p").textContent = badLink ? BAD_LINK : error.message;
}
