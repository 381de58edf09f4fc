// One game's connection to the server. Sending a batch of actions twice is safe, so it is sent until it is answered.

import { ApiError, get, post, sleep } from "../api.js";
import { backOff, Channel } from "../channel.js";

/**
 * @import {ConnectionState} from "../channel.js"
 * @import {Claim, Game} from "#api"
 * @typedef {{game(game: Game): void, claim(claim: Claim): void, connection(connection: ConnectionState): void}} Listener
 * @typedef {Pick<Game, "version" | "moves">} Progress how far a game had got when a batch was sent
 */

/** After this long without an answer, the player is told that the move has not been saved. */
const SLOW_MS = 2000;
/** A socket that has not answered in this time is taken for dead, as one is after a phone changes network. */
const PATIENCE_MS = 5000;
const NO_ACCESS = ["unauthenticated", "forbidden", "not_found"];

/**
 * Whether these actions led to this game. Its version alone cannot say, as another device's move raises that too.
 * @param {Game} game
 * @param {Progress} from
 * @param {string[]} actions all moves, all undos, or one restart
 */
export function isResultOf(game, { version, moves }, actions) {
  const last = actions.at(-1);
  if (game.version !== version + actions.length) return false;
  if (last === "restart") return game.moves === 0;
  if (last === "undo") return game.moves === moves - actions.length;
  return game.moves === moves + actions.length && game.last_move === last;
}

export class Connection {
  /** @type {{isAnswer(game: Game): boolean, resolve(game: Game): void, reject(error: ApiError): void} | null} */
  #waiting = null;
  #path;
  #listener;
  #channel;

  /**
   * @param {string} gameId
   * @param {Listener} listener
   */
  constructor(gameId, listener) {
    this.#path = `/games/${gameId}`;
    this.#listener = listener;
    this.#channel = new Channel(`/ws/v1${this.#path}?updates=all`, {
      hear: (frame) => this.#hear(frame),
      connection: listener.connection,
      dropped: () => this.#waiting?.reject(new ApiError(0, { code: "offline" })),
      read: async () => listener.game(await get(this.#path)),
    });
  }

  /** Has the server send the game as it stands, which is a new socket's first frame. */
  refresh() {
    this.#channel.reopen();
  }

  /**
   * The game after these actions. It rejects only with a refusal.
   * @param {Progress} from
   * @param {string[]} actions
   * @returns {Promise<Game>}
   */
  async send(from, actions) {
    const slow = setTimeout(() => this.#listener.connection("offline"), SLOW_MS);
    try {
      const game = await this.#sendUntilAnswered(from, actions);
      this.#listener.connection("live");
      return game;
    } catch (error) {
      if (error instanceof ApiError) this.#listener.connection(NO_ACCESS.includes(error.code) ? "gone" : "live");
      throw error;
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * @param {Progress} from
   * @param {string[]} actions
   * @returns {Promise<Game>}
   */
  async #sendUntilAnswered(from, actions) {
    for (let failures = 0; ; failures++) {
      try {
        if (!failures && this.#channel.isOpen) return await this.#ask(from, actions);
        return await post(`${this.#path}/actions`, { version: from.version, actions });
      } catch (error) {
        if (!(error instanceof ApiError && error.temporary)) throw error;
        if (failures) this.#listener.connection("offline");
        await (error.retryAfter ? sleep(error.retryAfter * 1000) : backOff(failures));
      }
    }
  }

  /**
   * @param {Progress} from
   * @param {string[]} actions
   * @returns {Promise<Game>}
   */
  async #ask(from, actions) {
    const timer = setTimeout(() => this.#channel.reopen(), PATIENCE_MS);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting = { isAnswer: (game) => isResultOf(game, from, actions), resolve, reject };
        this.#channel.send({ type: "actions", version: from.version, actions });
      });
    } finally {
      clearTimeout(timer);
      this.#waiting = null;
    }
  }

  /** @param {{type: string, game: Game, claim: Claim, code: string, detail: string, retry_after?: number}} frame */
  #hear(frame) {
    if (frame.type === "claim") this.#listener.claim(frame.claim);
    else if (frame.type === "error") {
      const temporary = frame.retry_after || frame.code === "server_error";
      this.#waiting?.reject(new ApiError(temporary ? 503 : 400, frame, frame.retry_after));
    } else if (this.#waiting?.isAnswer(frame.game)) this.#waiting.resolve(frame.game);
    else this.#listener.game(frame.game);
  }
}
