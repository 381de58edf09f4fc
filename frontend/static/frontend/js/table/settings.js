// A player's preferences, kept on the device.

import { load, store } from "./storage.js";

/** @import {Variant} from "./types.js" */

const DEFAULTS = { autoplay: false, timer: true, fourColours: true, links: true };

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...load("settings") };

/**
 * @param {keyof typeof DEFAULTS} name
 * @param {boolean} value
 */
export function setSetting(name, value) {
  settings[name] = value;
  store("settings", settings);
}

/**
 * Four colours would mislead in a game that builds red on black, so only games that go by suit get them.
 * @param {HTMLElement} root
 * @param {Variant} variant
 */
export const colourPack = (root, variant) =>
  root.classList.toggle("four-colour", variant.bySuit && settings.fourColours);
