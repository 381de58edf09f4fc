// A websocket that reconnects by itself. The server's first frame is always the present state, so nothing is missed.

import { ApiError, sleep } from "./api.js";

/**
 * @typedef {"live" | "offline" | "gone"} ConnectionState `gone`: the player is signed out, or the thing was deleted
 *
 * @typedef {object} Listener
 * @property {(frame: any) => void} hear
 * @property {(connection: ConnectionState) => void} [connection]
 * @property {() => void} [dropped] whatever was sent will get no answer
 * @property {() => Promise<void>} [read] fetches the state over REST, which unlike a socket says why it failed
 */

const LONGEST_PAUSE_MS = 4000;

/** @param {number} failures The pause is partly random, so that players don't all return at once to a restarted server. */
export const backOff = (failures, longest = LONGEST_PAUSE_MS) =>
  sleep(Math.min(150 * 2 ** failures, longest) * (0.6 + Math.random() * 0.4));

export class Channel {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #url;
  #listener;
  #longestPause;

  /**
   * @param {string} path from the site's root
   * @param {Listener} listener
   * @param {number} [longestPause] between tries, in milliseconds
   */
  constructor(path, listener, longestPause) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    this.#longestPause = longestPause;
    this.reopen();
    // The socket of a phone that slept or changed network may not know that it is dead.
    for (const event of ["online", "offline"]) addEventListener(event, () => this.reopen());
    document.addEventListener("visibilitychange", () => document.hidden || this.reopen());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {unknown} frame */
  send(frame) {
    this.#socket?.send(JSON.stringify(frame));
  }

  /** Replaces the socket. A socket keeps the cookie that opened it, so a new player needs this too. */
  reopen() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#listener.dropped?.();
    }
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#listener.connection?.("live");
      this.#listener.hear(JSON.parse(data));
    };
    socket.onclose = () => this.#recover(socket);
  }

  /** @param {WebSocket} closed */
  async #recover(closed) {
    this.#listener.dropped?.();
    await backOff(this.#failures++, this.#longestPause);
    if (this.#socket !== closed) return;
    const connection = await this.#probe();
    if (this.#socket !== closed) return;
    this.#listener.connection?.(connection);
    // A hidden page connects again when it comes into view.
    if (connection !== "gone" && !document.hidden) this.reopen();
  }

  /** @returns {Promise<ConnectionState>} */
  async #probe() {
    if (!this.#listener.read) return "offline";
    try {
      await this.#listener.read();
      return "live";
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return error.temporary ? "offline" : "gone";
    }
  }
}
