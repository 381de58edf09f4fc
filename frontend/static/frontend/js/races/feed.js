// One race as the server last told it, kept current over its socket.

import { get } from "../api.js";
import { Channel } from "../channel.js";

/**
 * @import {ConnectionState} from "../channel.js"
 * @import {Race} from "#api"
 */

export class Feed {
  /** @type {ConnectionState} */
  connection = "live";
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
    this.channel = new Channel(`/ws/v1/races/${race.id}`, {
      hear: (frame) => this.#take(frame.race),
      read: async () => this.takeAnswer(await get(`/races/${race.id}`)),
      connection: (connection) => {
        if (connection === this.connection) return;
        this.connection = connection;
        changed();
      },
    });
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
    this.#changed();
  }
}
