// The play page: finds or starts the game that the address asks for, and hands it to the table.

import { ApiError, ensurePlayer, get, patiently, serverNow } from "./api.js";
import { find } from "./dom.js";
import { addressOf } from "./table/result.js";
import { mountTable } from "./table/table.js";

/** @import {Game} from "./table/types.js" */

const root = find(document, ".table");
const loading = find(root, ".table-loading");
/** @type {{gameId: string | null, signedIn: boolean, start: Record<string, string>}} */
const wish = JSON.parse(find(document, "#wish").textContent ?? "");

/** @returns {Promise<Game>} */
async function findGame() {
  if (wish.gameId) return get(`/games/${wish.gameId}`);
  if (!wish.signedIn) await ensurePlayer();
  return patiently("POST", "/games", wish.start, () => {
    find(loading, "p").textContent = "Finding a deal that can be won…";
  });
}

try {
  const game = await findGame();
  if (!wish.gameId && game.mode === "practice") history.replaceState(null, "", addressOf(game));
  // At midnight this address passes to the next daily, and the game in hand needs its own to survive a reload.
  const left = Date.parse(game.closes_at ?? "") - serverNow();
  if (left > 0) setTimeout(() => history.replaceState(null, "", `/games/${game.id}`), left);
  await mountTable(root, { game });
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  loading.dataset.failed = "";
  find(loading, "p").textContent = error.message;
}
