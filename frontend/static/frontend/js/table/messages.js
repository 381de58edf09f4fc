// What the table says: a short-lived note with at most one button, and speech for screen readers.

import { element, find } from "../dom.js";

const SHORTEST_MS = 3000;
const MS_A_LETTER = 55;
/** The height of the corner that shows a card's rank and suit. */
const INDEX_PX = 24;

export class Messages {
  #notices;
  #note;
  #speech;
  #timer = 0;
  #firm = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#notices = find(root, ".table-notices");
    this.#note = find(root, ".table-note");
    this.#speech = find(root, ".table-speech");
  }

  /**
   * @param {string} text
   * @param {object} [options]
   * @param {string} [options.detail] a second, quieter line
   * @param {boolean} [options.stay] it has no time limit, and goes at the next move
   * @param {boolean} [options.firm] it shows for its full time, even if moves follow
   * @param {[label: string, act: () => void]} [options.action]
   */
  note(text, { detail, stay = false, firm = false, action } = {}) {
    this.clear();
    this.#firm = firm;
    const words = detail ? [element("strong", {}, text), " ", element("small", {}, detail)] : [text];
    this.#note.append(element("p", {}, ...words));
    if (action) {
      const button = element("button", { type: "button", class: "button brass small" }, action[0]);
      button.addEventListener("click", action[1]);
      this.#note.append(button);
    }
    if (!stay) this.#timer = setTimeout(() => this.clear(), Math.max(SHORTEST_MS, text.length * MS_A_LETTER));
  }

  /** @param {Element[]} cards What a note is about. If the note would cover one, it moves to the top. */
  keepClearOf(cards) {
    const { classList } = this.#notices;
    classList.remove("is-high");
    if (!cards.length) return;
    const { top, bottom } = this.#notices.getBoundingClientRect();
    classList.toggle(
      "is-high",
      cards.map((card) => card.getBoundingClientRect()).some(({ y }) => y + INDEX_PX > top && y < bottom),
    );
  }

  /** The position has changed, and a note about the one before would mislead. */
  positionChanged() {
    if (!this.#firm) this.clear();
  }

  clear() {
    this.#firm = false;
    clearTimeout(this.#timer);
    this.#note.replaceChildren();
  }

  /** @param {string} text */
  speak(text) {
    // Lines are added to a log, so that quick moves are all heard, and the same words twice are heard twice.
    this.#speech.append(element("p", {}, text));
    if (this.#speech.childElementCount > 8) this.#speech.firstElementChild?.remove();
  }
}
