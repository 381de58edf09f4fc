// <local-time> shows a moment in the viewer's own time zone, and <time-left> counts down to one by the server's clock.
// Both draw in a shadow root, so that their text stays as the server sent it and `refresh` sees only real changes.

import { clock, counted } from "../format.js";

const TICK_MS = 200;
const DAY = 86_400;
const WHEN = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});
/** @type {number | undefined} Finer than that of `serverNow`, which would skip seconds of a countdown. */
let clockOffset;

/** @param {string} now the server's time, as it has just told it */
export function setClock(now) {
  clockOffset = Date.parse(now) - Date.now();
}

/** @param {number} seconds */
const spelled = (seconds) =>
  seconds < DAY ? clock(seconds) : `${counted(Math.floor(seconds / DAY), "day")} ${Math.floor(seconds / 3600) % 24} h`;

class LocalTime extends HTMLElement {
  #shown = this.attachShadow({ mode: "open" });

  connectedCallback() {
    this.#shown.textContent = WHEN.format(new Date(this.getAttribute("datetime") ?? ""));
  }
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

customElements.define("local-time", LocalTime);
customElements.define("time-left", TimeLeft);
