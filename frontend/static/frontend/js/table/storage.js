// What the table keeps on the device. A browser may refuse storage or run out of it, and a game must go on regardless.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/**
 * @param {string} name
 * @param {Place} [place]
 * @returns {any} null if nothing is kept
 */
export function load(name, place = "localStorage") {
  try {
    return JSON.parse(globalThis[place].getItem(`samesuit:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null to keep nothing
 * @param {Place} [place]
 */
export function store(name, value, place = "localStorage") {
  try {
    if (value === null) globalThis[place].removeItem(`samesuit:${name}`);
    else globalThis[place].setItem(`samesuit:${name}`, JSON.stringify(value));
  } catch {
    // Without storage, a value lasts only as long as the page.
  }
}
