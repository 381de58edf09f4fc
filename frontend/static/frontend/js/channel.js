// A websocket that comes back by itself. Each of the server's sockets opens with the present state, so none is missed.

import { ApiError, sleep } from "./api.js";

/**
 * @typedef {"live" | "offline" | "gone"} Link `gone`: the player was signed out, or what they follow was removed
 *
 * @typedef {object} Listener
 * @property {(frame: any) => void} hear
 * @property {(link: Link) => void} [link]
 * @property {() => void} [dropped] whatever was sent will get no answer
 * @property {() => Promise<void>} [read] asks over REST, which unlike a socket tells why it failed
 */

const LONGEST_PAUSE_MS = 4000;

/** @param {number} failures The jitter keeps players from all returning at once to a restarted server. */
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
      this.#listener.link?.("live");
      this.#listener.hear(JSON.parse(data));
    };
    socket.onclose = () => this.#recover(socket);
  }

  /** @param {WebSocket} closed */
  async #recover(closed) {
    this.#listener.dropped?.();
    await backOff(this.#failures++, this.#longestPause);
    if (this.#socket !== closed) return;
    const link = await this.#probe();
    if (this.#socket !== closed) return;
    this.#listener.link?.(link);
    // A hidden page connects again when it comes into view.
    if (link !== "gone" && !document.hidden) this.reopen();
  }

  /** @returns {Promise<Link>} */
  async #probe() {
    if (!this.#listener.read) return "offline";
    try {
      await this.#listener.read();
      return "live";
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return error.passing ? "offline" : "gone";
    }
  }
}
