// The play page: finds or starts the game that the address asks for, and hands it to the table.

import { ApiError, ensurePlayer, get, patiently } from "./api.js";
import { find } from "./dom.js";
import { inOpenContest } from "./table/coach.js";
import { Table } from "./table/table.js";

/** @import {Game} from "#api" */

const BAD_LINK = "This link does not lead to a deal. Check that it was copied whole.";

const root = find(document, ".table");
const loading = find(root, ".table-loading");
/** @type {{gameId: string | null, signedIn: boolean, start: Record<string, string>}} */
const wish = JSON.parse(find(document, "#wish").textContent ?? "");

/** @returns {Promise<Game>} */
async function findGame() {
  if (wish.gameId) return get(`/games/${wish.gameId}`);
  // A phone may put the page away before midnight and load it again after, when its address means another deal.
  const unfinished = history.state?.unfinished;
  const inHand = unfinished && (await get(`/games/${unfinished}`).catch(() => null));
  if (inHand && inHand.status !== "won" && !inOpenContest(inHand)) return inHand;
  if (!wish.signedIn) await ensurePlayer();
  return patiently("POST", "/games", wish.start, () => {
    find(loading, "p").textContent = "Finding a deal that can be won…";
  });
}

try {
  const table = new Table(root, await findGame());
  table.kind.keepAddress(table, wish.start);
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  loading.dataset.failed = "";
  const badLink = ["malformed", "not_found"].includes(error.code);
  find(loading, "p").textContent = badLink ? BAD_LINK : error.message;
}
