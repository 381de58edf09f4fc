// <time-left> counts down to a moment by the server's clock. Like <local-time>, it draws in a shadow root.

import { clock, counted } from "../format.js";
import "../local-time.js";

const TICK_MS = 200;
const HOUR = 3600;
const DAY = 24 * HOUR;
/** @type {number | undefined} Finer than that of `serverNow`, which would skip seconds of a countdown. */
let clockOffset;

/** @param {string} now the server's time, as it has just told it */
export function setClock(now) {
  clockOffset = Date.parse(now) - Date.now();
}

/** @param {number} seconds */
function spelled(seconds) {
  if (seconds < DAY) return clock(seconds);
  return seconds < 3 * DAY ? counted(Math.floor(seconds / HOUR), "hour") : counted(Math.floor(seconds / DAY), "day");
}

class TimeLeft extends HTMLElement {
  #shown = this.attachShadow({ mode: "open" });
  #timer = 0;

  connectedCallback() {
    this.#timer = setInterval(() => this.#draw(), TICK_MS);
    this.#draw();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #draw() {
    if (clockOffset === undefined) return;
    const seconds = Math.ceil((Date.parse(this.textContent ?? "") - Date.now() - clockOffset) / 1000);
    const text = seconds > 0 ? spelled(seconds) : (this.dataset.passed ?? "");
    if (this.#shown.textContent !== text) this.#shown.textContent = text;
  }
}

customElements.define("time-left", TimeLeft);
