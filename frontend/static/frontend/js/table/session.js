// A game in play: the server's last word on it, and the inputs that wait their turn. There is no DOM here.

import { ApiError, get } from "../api.js";
import { Connection } from "./connection.js";
import { History } from "./history.js";
import { foresee, isFoundation, pilesOf } from "./piles.js";
import { settings } from "./settings.js";

/**
 * @import {Link} from "./connection.js"
 * @import {Batch} from "./history.js"
 * @import {Claim, Game, Piles, Variant} from "./types.js"
 *
 * @typedef {object} Input Something that the player did. What it means is decided when its turn comes.
 * @property {() => Batch | undefined} decide
 * @property {(piles: Piles) => Piles} [foresee] how it will look, where that is plain without the server
 *
 * @typedef {object} Listener
 * @property {(urgent: boolean) => void} change one that is not urgent may be drawn together with the next
 * @property {(actions: string[], before: Piles, foreseen: Piles) => void} played
 * @property {(detail: string) => void} refused
 * @property {(claim: Claim) => void} claim
 * @property {() => boolean} handsFull autoplay waits while the player is holding a card
 */

const AUTOPLAY_PAUSE_MS = 170;

export class Session {
  /** @type {Link} */
  link = "live";
  /** @type {Piles[]} The positions along the line that this page has seen, by the number of moves. */
  trail = [];
  /** @type {Input[]} */
  #queue = [];
  /** @type {{version: number, foreseen: Piles} | null} */
  #sent = null;
  /** Only a move forward allows autoplay, so that it never replays what was just taken back. */
  #mayAutoplay = false;
  #autoplayTimer = 0;
  #listener;
  #connection;

  /**
   * @param {Variant} variant
   * @param {Game} game
   * @param {Listener} listener
   */
  constructor(variant, game, listener) {
    this.variant = variant;
    this.game = game;
    this.piles = this.trail[game.moves] = pilesOf(variant, game.position);
    this.history = new History(game.id, game.version);
    this.#listener = listener;
    this.#connection = new Connection(game.id, {
      game: (news) => this.#hear(news),
      claim: listener.claim,
      link: (link) => {
        if (link === this.link) return;
        this.link = link;
        listener.change(true);
      },
    });
  }

  get sending() {
    return Boolean(this.#sent);
  }

  /** True when the table shows just what the server has. */
  get settled() {
    return !this.#sent && !this.#queue.length;
  }

  /** What to draw: the server's piles, with every input that is on its way. */
  get shown() {
    return this.#queue.reduce((piles, input) => input.foresee?.(piles) ?? piles, this.#sent?.foreseen ?? this.piles);
  }

  /** @param {Input} input */
  enqueue(input) {
    this.#queue.push(input);
    if (this.#sent) this.#listener.change(Boolean(input.foresee));
    else this.#work();
  }

  /**
   * @param {string[]} moves
   * @returns {Batch}
   */
  batch(moves, joined = false) {
    const { commit } = this.history.play(moves, joined);
    return {
      actions: moves,
      commit: () => {
        commit();
        this.#mayAutoplay = !isFoundation(moves[0]);
      },
    };
  }

  undo() {
    this.enqueue({ decide: () => (this.game.last_move ? this.history.undo(this.game.last_move) : undefined) });
  }

  redo() {
    this.enqueue({ decide: () => this.history.redo() });
  }

  finish() {
    this.enqueue({ decide: () => (this.game.finish ? this.batch(this.game.finish) : undefined) });
  }

  async restart() {
    if (this.settled && this.history.done.flat().length < this.game.moves) {
      // Without the line the restart still works, though redo cannot follow it.
      const known = await get(`/games/${this.game.id}/line`).catch(() => null);
      if (known?.version === this.game.version) this.history.learn(known.line);
    }
    this.enqueue({ decide: () => (this.game.moves ? this.history.restart(this.game.moves) : undefined) });
  }

  /** @param {number} moves Undoes until the line is this long. */
  backTo(moves) {
    const decide = () => {
      const actions = Array(Math.max(this.game.moves - moves, 0)).fill("undo");
      return actions.length ? { actions, commit: () => this.history.forget() } : undefined;
    };
    this.enqueue({ decide });
  }

  async #work() {
    clearTimeout(this.#autoplayTimer);
    for (let input = this.#queue.shift(); input; input = this.#queue.shift()) {
      const batch = input.decide();
      if (batch) await this.#send(batch);
    }
    this.#listener.change(true);
    if (this.#nextSafeMove) this.#autoplayTimer = setTimeout(() => this.#autoplay(), AUTOPLAY_PAUSE_MS);
  }

  get #nextSafeMove() {
    return settings.autoplay && this.#mayAutoplay ? this.game.safe_moves[0] : undefined;
  }

  #autoplay() {
    const move = this.#nextSafeMove;
    this.enqueue({ decide: () => (move && !this.#listener.handsFull() ? this.batch([move], true) : undefined) });
  }

  /** @param {Batch} batch */
  async #send({ actions, commit }) {
    const { version } = this.game;
    const [before, foreseen] = [this.piles, this.#foresee(actions)];
    this.#sent = { version: version + actions.length, foreseen };
    this.#listener.change(!this.#queue.length);
    try {
      const game = await this.#connection.send(version, actions);
      this.#mayAutoplay = false;
      commit();
      // What lay ahead on the old line says nothing about this one.
      this.trail.length = Math.min(this.trail.length, game.moves, this.game.moves + 1);
      if (Math.max(game.version, this.game.version) > this.#sent.version) this.#loseTrack();
      this.#adopt(game);
      this.#listener.played(actions, before, foreseen);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "stale_version") {
        this.#loseTrack();
        this.#adopt(error.problem.game);
        this.#listener.refused("This game moved on in another window. Here is where it stands.");
      } else this.#listener.refused(error.message);
    } finally {
      this.#sent = null;
    }
  }

  /** @param {string[]} actions */
  #foresee(actions) {
    const [first] = actions;
    if (first === "restart") return this.trail[0] ?? this.piles;
    if (first === "undo") return this.trail[this.game.moves - actions.length] ?? this.piles;
    // An illegal move is sent too, for the server to say why, but its cards stay where they are.
    const plain = actions.length === 1 && this.game.legal_moves.includes(first);
    return plain ? foresee(this.variant, this.piles, first) : this.piles;
  }

  /** @param {Game} game as it came unasked: on connecting, or from another device */
  #hear(game) {
    if (game.version > (this.#sent?.version ?? this.game.version)) this.#loseTrack();
    this.#adopt(game);
    this.#listener.change(true);
  }

  #loseTrack() {
    this.history.forget();
    this.trail = [];
    this.#mayAutoplay = false;
  }

  /** @param {Game} game */
  #adopt(game) {
    if (game.version < this.game.version) return;
    if (game.version > this.game.version) this.piles = pilesOf(this.variant, game.position);
    this.game = game;
    this.trail[game.moves] = this.piles;
    this.history.save(game.version);
  }
}
