// The ladder's page: starts a game, or resigns the one under way. Both calls are safe to send twice.

import { ApiError, ensurePlayer, poll, post } from "../api.js";
import { find, reloadOnReturn } from "../dom.js";

const start = find(document, ".ladder-start");
const refusal = find(start, "[data-part=refusal]");
const dialog = document.querySelector("dialog");

/**
 * The button stays disabled after its command has succeeded, since the page is then on its way out.
 * @param {string} name
 * @param {(button: HTMLButtonElement) => Promise<void>} command
 */
function bind(name, command) {
  const button = document.querySelector(`[data-do=${name}]`);
  if (!(button instanceof HTMLButtonElement)) return;
  button.addEventListener("click", async () => {
    button.disabled = refusal.hidden = true;
    try {
      await command(button);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refusal.textContent = error.message;
      button.disabled = refusal.hidden = false;
    }
  });
}

bind("play", async (button) => {
  const label = find(button, "span");
  const usual = label.textContent;
  try {
    await ensurePlayer();
    const game = await poll("POST", "/ladder", { variant: start.dataset.variant }, () => {
      label.textContent = "Finding your deal…";
    });
    location.assign(`/games/${game.id}`);
  } finally {
    label.textContent = usual;
  }
});

bind("resign", async () => {
  dialog?.close();
  await post(`/games/${dialog?.dataset.game}/resign`);
  location.reload();
});

start.querySelector("[data-do=ask]")?.addEventListener("click", () => dialog?.showModal());
// The table's menu leads here to resign. The mark is dropped, so that a reload does not ask again.
if (location.hash === "#ask-to-resign") {
  history.replaceState(null, "", location.pathname);
  dialog?.showModal();
}
reloadOnReturn();
