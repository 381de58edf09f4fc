// One race as the server last told it, kept current over its socket.

import { ApiError, get, sleep, socketUrl } from "../api.js";

/** @import {Race} from "./types.js" */

const LONGEST_PAUSE_MS = 4000;

export class Feed {
  /** @type {"live" | "offline" | "gone"} */
  link = "live";
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #clockOffset;
  #changed;

  /**
   * @param {Race} race
   * @param {() => void} changed
   */
  constructor(race, changed) {
    this.race = race;
    this.#clockOffset = Date.parse(race.now) - Date.now();
    this.#changed = changed;
    this.open();
    // A sleeping phone misses frames, and its socket may not know that it is dead.
    addEventListener("online", () => this.open());
    document.addEventListener("visibilitychange", () => document.hidden || this.open());
  }

  /**
   * By the server's clock, and finer than `serverNow`, which would skip seconds of a countdown.
   * @param {string | null} time
   */
  secondsUntil(time) {
    return (Date.parse(time ?? "") - Date.now() - this.#clockOffset) / 1000;
  }

  /** @param {Race} race The answer to a call, which the socket may have overtaken. */
  takeAnswer(race) {
    if (Date.parse(race.now) >= Date.parse(this.race.now)) this.#take(race);
  }

  /** @param {Race} race */
  #take(race) {
    this.race = race;
    this.#clockOffset = Date.parse(race.now) - Date.now();
    this.link = "live";
    this.#changed();
  }

  /** Replaces the socket, as is needed too when a spectator becomes a guest. */
  open() {
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    const socket = new WebSocket(socketUrl(`/ws/v1/races/${this.race.id}`));
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#take(JSON.parse(data).race);
    };
    socket.onclose = async () => {
      await sleep(Math.min(150 * 2 ** this.#failures++, LONGEST_PAUSE_MS) * (1 - Math.random() / 2));
      await this.#read();
      if (this.#socket === socket && this.link !== "gone") this.open();
    };
  }

  /** Asks over REST, which also tells why a socket failed. */
  async #read() {
    try {
      this.takeAnswer(await get(`/races/${this.race.id}`));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.link = error.passing ? "offline" : "gone";
      this.#changed();
    }
  }
}
