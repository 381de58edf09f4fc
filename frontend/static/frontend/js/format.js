// A page's first use of Intl loads its data, which takes a phone a tenth of a second. A new table makes none.

/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} count */
const grouped = (count) => (count < 1000 ? String(count) : count.toLocaleString("en"));

/** @param {number} place as in "3rd" */
export const ordinal = (place) =>
  `${grouped(place)}${SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(place)]}`;

/**
 * @param {number} count
 * @param {string} noun as in "1 move" and "2 moves"
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds as in "4:07" and "1:04:07" */
export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}
