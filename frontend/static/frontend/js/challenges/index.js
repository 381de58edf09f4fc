// The page that makes a challenge.

import { ensurePlayer, poll, serverNow } from "../api.js";
import { bind, leaveFor } from "../commands.js";
import { find, reloadOnReturn } from "../dom.js";

/** @import {Challenge} from "#api" */

const MS_A_DAY = 86_400_000;
const form = find(document, "#new-challenge", HTMLFormElement);

form.addEventListener("submit", (event) => event.preventDefault());
reloadOnReturn();
bind({
  async make(button) {
    const { days, level, opponent, ...chosen } = Object.fromEntries(new FormData(form));
    await ensurePlayer();
    const closes_at = new Date(serverNow() + Number(days) * MS_A_DAY).toISOString();
    const wanted = { ...chosen, closes_at, level: level || null, opponent: String(opponent).trim() || undefined };
    const words = button.textContent;
    /** @type {Challenge} */
    const { link } = await poll("POST", "/challenges", wanted, () => {
      button.textContent = "Finding a deal that can be won…";
    }).finally(() => {
      button.textContent = words;
    });
    await leaveFor(link);
  },
});
