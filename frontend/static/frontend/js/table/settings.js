// A player's settings. The server keeps them, and the device does until there is a player or while it is offline.

import { ApiError, request } from "../api.js";
import { load, store } from "./storage.js";

/**
 * @import {Settings} from "#api"
 * @import {Variant} from "./types.js"
 */

// theme.js has filled this in. The unit tests have no document.
const page = globalThis.document?.documentElement?.dataset ?? {};
// By player, or they would pass to whoever signs in next on this device.
const UNSAVED = `unsaved-settings:${page.player}`;
const hasPlayer = "savedSettings" in page;
let saving = Promise.resolve();

/** @type {Settings} */
export const settings = JSON.parse(page.settings ?? "{}");

/** @param {Partial<Settings>} chosen */
export function changeSettings(chosen) {
  Object.assign(settings, chosen);
  Object.assign(page, chosen);
  const place = hasPlayer ? UNSAVED : "settings";
  store(place, { ...load(place), ...chosen });
  // One at a time, so that the last choice is the one that stands.
  if (hasPlayer) saving = saving.then(() => save({ ...chosen, ...load(UNSAVED) }));
}

/** @param {Partial<Settings>} chosen If the server cannot be reached, the next page sends them. */
async function save(chosen) {
  try {
    await request("PATCH", "/me/settings", chosen, { keepalive: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.temporary) return;
  }
  if (JSON.stringify({ ...chosen, ...load(UNSAVED) }) === JSON.stringify(chosen)) store(UNSAVED, null);
}

if (hasPlayer && load(UNSAVED)) changeSettings({});

/**
 * Four colours would mislead in a game that builds red on black, so only games that go by suit get them.
 * @param {HTMLElement} root
 * @param {Variant} variant
 */
export const colourPack = (root, variant) =>
  root.classList.toggle("four-colour", variant.bySuit && settings.four_colours);
