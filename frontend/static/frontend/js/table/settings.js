// A player's preferences, kept on the device.

import { keep, recall } from "./stored.js";

/** @import {Variant} from "./types.js" */

const DEFAULTS = { autoplay: false, timer: true, fourColours: true, links: true };

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...recall("settings") };

/**
 * @param {keyof typeof DEFAULTS} name
 * @param {boolean} value
 */
export function setSetting(name, value) {
  settings[name] = value;
  keep("settings", settings);
}

/**
 * Four colours would mislead in a game of red on black, so only games of suits ever get them.
 * @param {HTMLElement} root
 * @param {Variant} variant
 */
export const colourPack = (root, variant) =>
  root.classList.toggle("four-colour", variant.bySuit && settings.fourColours);
