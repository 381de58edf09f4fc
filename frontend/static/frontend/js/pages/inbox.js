// Counts unread notices in the header, keeps the page current when news comes, and marks what the inbox has shown.

import { post } from "../api.js";
import { listen } from "../news.js";
import { inView, refresh } from "./live.js";

const count = /** @type {HTMLElement} */ (document.querySelector("[data-unread]"));

listen(async (news) => {
  if (news.type === "game_started") return refresh();
  count.textContent = String(news.notices.length);
  count.hidden = news.notices.length === 0;
  if (count.hidden) return;
  if (news.type === "notices") await refresh();
  const newest = document.querySelector("[data-newest-notice]")?.getAttribute("data-newest-notice");
  if (!newest) return;
  await inView();
  // If this fails, the notices stay unread and the next visit tries again.
  await post("/notices/read", { up_to: Number(newest) }).catch(() => {});
});
