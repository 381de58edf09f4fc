// Tells the second half of a double tap or click from a new tap. The first half has already played a card or pressed
// a button, so the second would land on whatever lay beneath. There is no DOM here.

/** @typedef {{clientX: number, clientY: number, timeStamp: number}} Touch */

const DOUBLE_TAP_MS = 300;
const MOUSE_PX = 3;
const FINGER_PX = 24;

/**
 * @param {Touch} a
 * @param {Touch} b
 */
export const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Taps {
  /** @type {{end: Touch, repeatable?: string} | undefined} */
  #last;
  #isSecondHalf = false;

  /** @param {Touch & {pointerType: string}} start */
  press(start) {
    const end = this.#last?.end;
    const reach = start.pointerType === "mouse" ? MOUSE_PX : FINGER_PX;
    this.#isSecondHalf = !!end && start.timeStamp - end.timeStamp < DOUBLE_TAP_MS && distance(start, end) <= reach;
  }

  /**
   * Whether the press that ends here counts as a tap.
   * @param {Touch} end
   * @param {string} [repeatable] names something that is meant to be tapped quickly, such as the stock or Undo
   */
  counts(end, repeatable) {
    if (this.#isSecondHalf && !(repeatable && repeatable === this.#last?.repeatable)) return false;
    this.#last = { end, repeatable };
    return true;
  }
}
