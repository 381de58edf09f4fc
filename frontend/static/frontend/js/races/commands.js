// Buttons that call the API: one call at a time, and a refusal shown in words.

import { ApiError } from "../api.js";

/** @param {string} message empty to put the last one away */
export function refuse(message) {
  for (const node of document.querySelectorAll("[data-part=refusal]")) {
    node.toggleAttribute("hidden", !message);
    node.textContent = message;
    if (message) node.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Runs a command, and shows its refusal if it meets one.
 * @param {() => unknown} command
 */
export async function attempt(command) {
  refuse("");
  try {
    await command();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    refuse(error.message);
  }
}

/** @param {Record<string, (button: HTMLElement) => unknown>} commands by the `data-do` of their buttons */
export function bind(commands) {
  let busy = false;
  document.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element && target.closest("[data-do]");
    const command = button instanceof HTMLElement && commands[button.dataset.do ?? ""];
    if (!command || busy) return;
    busy = true;
    try {
      await attempt(() => command(button));
    } finally {
      busy = false;
    }
  });
}
