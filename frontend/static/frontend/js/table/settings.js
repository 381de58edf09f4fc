// A player's preferences, kept on the device.

/** @import {Variant} from "./types.js" */

const KEY = "samesuit:settings";
const DEFAULTS = { autoplay: false, timer: true, fourColours: true, links: true };

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };

/**
 * @param {keyof typeof DEFAULTS} name
 * @param {boolean} value
 */
export function setSetting(name, value) {
  settings[name] = value;
  localStorage.setItem(KEY, JSON.stringify(settings));
}

/**
 * Four colours would mislead in a game of red on black, so only games of suits ever get them.
 * @param {HTMLElement} root
 * @param {Variant} variant
 */
export const colourPack = (root, variant) =>
  root.classList.toggle("four-colour", variant.bySuit && settings.fourColours);
