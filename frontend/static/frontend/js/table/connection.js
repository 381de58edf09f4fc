// The line to the server for one game. Sending a batch twice is safe, so it is sent until it gets an answer.

import { ApiError, get, post, sleep, socketUrl } from "../api.js";

/**
 * @import {Claim, Game} from "./types.js"
 * @typedef {"live" | "offline" | "gone"} Link `gone` is for good: the player was signed out, or the game removed
 * @typedef {{game(game: Game): void, claim(claim: Claim): void, link(link: Link): void}} Listener
 */

/** A socket that has not answered in this time is taken for dead, as one is after a phone changes network. */
const PATIENCE_MS = 5000;
const LONGEST_PAUSE_MS = 4000;

/** @param {number} failures The jitter keeps players from all returning at once to a restarted server. */
const pause = (failures) => Math.min(150 * 2 ** failures, LONGEST_PAUSE_MS) * (0.6 + Math.random() * 0.4);
const dropped = () => new ApiError(0, { code: "offline", detail: "The connection dropped." });

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {{isAnswer(game: Game): boolean, resolve(game: Game): void, reject(error: ApiError): void} | null} */
  #waiting = null;
  #failures = 0;
  #path;
  #listener;

  /**
   * @param {string} gameId
   * @param {Listener} listener
   */
  constructor(gameId, listener) {
    this.#path = `/games/${gameId}`;
    this.#listener = listener;
    this.#open();
    // A sleeping phone misses frames, and its socket may not know that it is dead.
    addEventListener("online", () => this.#resync());
    document.addEventListener("visibilitychange", () => document.hidden || this.#resync());
  }

  /**
   * The game after these actions. It rejects only with a refusal.
   * @param {number} version
   * @param {string[]} actions
   * @returns {Promise<Game>}
   */
  async send(version, actions) {
    for (let failures = 0; ; failures++) {
      try {
        const overSocket = !failures && this.#socket?.readyState === WebSocket.OPEN;
        const game = await (overSocket
          ? this.#ask(version, actions)
          : post(`${this.#path}/actions`, { version, actions }));
        this.#listener.link("live");
        return game;
      } catch (error) {
        if (!(error instanceof ApiError && error.passing)) throw error;
        if (failures) this.#listener.link("offline");
        await sleep(error.retryAfter ? error.retryAfter * 1000 : pause(failures));
      }
    }
  }

  /**
   * @param {number} version
   * @param {string[]} actions
   * @returns {Promise<Game>}
   */
  async #ask(version, actions) {
    const last = actions[actions.length - 1];
    // Another device's move comes in the same kind of frame as the answer does.
    const isAnswer = (/** @type {Game} */ game) =>
      game.version >= version + actions.length && [game.last_move, "undo", "restart"].includes(last);
    const timer = setTimeout(() => this.#hangUp(), PATIENCE_MS);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting = { isAnswer, resolve, reject };
        this.#socket?.send(JSON.stringify({ type: "actions", version, actions }));
      });
    } finally {
      clearTimeout(timer);
      this.#waiting = null;
    }
  }

  #open() {
    this.#socket = new WebSocket(socketUrl(`/ws/v1${this.#path}`));
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = () => this.#hangUp();
  }

  /** @param {{type: string, game: Game, claim: Claim, code: string, detail: string, retry_after?: number}} frame */
  #hear(frame) {
    this.#failures = 0;
    this.#listener.link("live");
    if (frame.type === "claim") this.#listener.claim(frame.claim);
    else if (frame.type === "error") {
      const passing = frame.retry_after || frame.code === "server_error";
      this.#waiting?.reject(new ApiError(passing ? 503 : 400, frame, frame.retry_after));
    } else if (this.#waiting?.isAnswer(frame.game)) this.#waiting.resolve(frame.game);
    else this.#listener.game(frame.game);
  }

  async #hangUp() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
    this.#waiting?.reject(dropped());
    await sleep(pause(this.#failures++));
    if (await this.#resync()) this.#open();
  }

  /** Reads the game afresh, which also tells why a socket failed. False if there is no use in trying again. */
  async #resync() {
    try {
      this.#listener.game(await get(this.#path));
      this.#listener.link("live");
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#listener.link(error.passing ? "offline" : "gone");
      return error.passing;
    }
  }
}
