// Buttons that call the API: one call at a time, and a refusal shown in words.

import { ApiError } from "./api.js";
import { backOff } from "./channel.js";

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

/**
 * Goes to another page. It never resolves, so that the buttons stay busy for as long as this page is on show.
 * @param {string} address
 * @returns {Promise<never>}
 */
export function leaveFor(address, { replace = false } = {}) {
  if (replace) location.replace(address);
  else location.assign(address);
  return new Promise(() => {});
}

/**
 * Tries again for as long as the server cannot be reached, or is busy.
 * @template T
 * @param {() => Promise<T>} call
 * @returns {Promise<T>}
 */
export async function keepTrying(call) {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ApiError && error.temporary)) throw error;
      await backOff(failures);
    }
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
