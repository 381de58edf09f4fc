// A game in play: its latest state from the server, and the inputs that wait their turn. There is no DOM here.

import { ApiError, get, post } from "../api.js";
import { Connection, isResultOf } from "./connection.js";
import { allowsUndo, isOver } from "./contests/terms.js";
import { History } from "./history.js";
import { isFoundation, pilesOf, predict } from "./piles.js";
import { settings } from "./settings.js";
import { load, store } from "./storage.js";

/**
 * @import {ConnectionState} from "../channel.js"
 * @import {Progress} from "./connection.js"
 * @import {Batch} from "./history.js"
 * @import {Claim, Game} from "#api"
 * @import {Piles, Variant} from "./types.js"
 *
 * @typedef {object} Input Something that the player did. What it means is decided when its turn comes.
 * @property {() => Batch | undefined} decide
 * @property {() => void} [dropped] called instead if its turn will never come
 *
 * @typedef {object} Playable What a hand and the keyboard need of a session, so that an exercise can stand in for one.
 * @property {Variant} variant
 * @property {Piles} piles
 * @property {Piles} shown
 * @property {Pick<Game, "version" | "legal_moves">} game
 * @property {(input: Input) => void} enqueue
 * @property {(moves: string[]) => Batch} batch
 *
 * @typedef {{from: Progress, actions: string[]}} Unsaved A batch that was sent, and has had no answer.
 *
 * @typedef {object} Listener
 * @property {(urgent: boolean) => void} change a change that is not urgent may wait for the next frame
 * @property {(actions: string[], before: Piles, predicted: Piles) => void} played
 * @property {(detail: string) => void} refused
 * @property {() => void} movedOn another device has changed the position
 * @property {(claim: Claim) => void} claim
 * @property {() => boolean} isHoldingCard autoplay waits while the player is holding a card
 */

const AUTOPLAY_PAUSE_MS = 170;
const MOVED_ON = "This game moved on in another window. Here is where it stands.";

export class Session {
  /** @type {ConnectionState} */
  connection = "live";
  /** @type {Piles[]} The positions along the line that this page has seen, by the number of moves. */
  pastPiles = [];
  /** @type {Input[]} */
  #queue = [];
  /** @type {Unsaved & {predicted: Piles} | null} */
  #sent = null;
  /** Only a move forward allows autoplay, so that it never replays what was just taken back. */
  #mayAutoplay = false;
  #autoplayTimer = 0;
  #listener;
  #server;

  /**
   * @param {Variant} variant
   * @param {Game} game
   * @param {Listener} listener
   * @param {typeof Connection} [Server] tests give their own
   */
  constructor(variant, game, listener, Server = Connection) {
    this.variant = variant;
    this.game = game;
    this.piles = this.pastPiles[game.moves] = pilesOf(variant, game.position);
    this.history = new History(game.id, game.version);
    this.#listener = listener;
    this.#server = new Server(game.id, {
      game: (news) => this.#hear(news),
      claim: (claim) => {
        if (claim.par) this.learn({ par: claim.par, par_proven: claim.par_proven });
        listener.claim(claim);
      },
      connection: (connection) => {
        if (connection === this.connection) return;
        const signedInAgain = this.connection === "gone";
        this.connection = connection;
        if (signedInAgain && this.settled) this.resume();
        listener.change(true);
      },
    });
  }

  /** True when the table shows just what the server has. */
  get settled() {
    return !this.#sent && !this.#queue.length;
  }

  /** True once the server takes no more actions in this game. */
  get isOver() {
    return isOver(this.game);
  }

  get isPaused() {
    return Boolean(this.game.paused_at);
  }

  /** True if inputs are waiting behind the one being sent. */
  get busy() {
    return this.#queue.length > 0;
  }

  /** What to draw: the server's piles, with the move that is on its way. Inputs that wait behind it do not show. */
  get shown() {
    return this.#sent?.predicted ?? this.piles;
  }

  get #unsavedKey() {
    return `unanswered:${this.game.id}`;
  }

  /** @returns {Unsaved[]} One at most from each tab that has had this game open. */
  get #unsaved() {
    return load(this.#unsavedKey) ?? [];
  }

  /** @param {Unsaved} batch */
  #forgetUnsaved(batch) {
    const others = this.#unsaved.filter((other) => JSON.stringify(other) !== JSON.stringify(batch));
    store(this.#unsavedKey, others.length ? others : null);
  }

  /** @param {Input} input It is dropped in a pause, or with no connection: only the server knows what is legal. */
  enqueue(input) {
    if (this.connection !== "live" || this.isPaused) return input.dropped?.();
    this.#queue.push(input);
    if (this.#sent) this.#listener.change(false);
    else this.#work();
  }

  /** Sends what this device showed as played, but had no answer to when its page closed or its player was signed out. */
  resume() {
    for (const { from, actions } of this.#unsaved) {
      const decide = () => {
        this.#forgetUnsaved({ from, actions });
        const goesBack = ["undo", "restart"].includes(actions[0]);
        if (this.game.version === from.version)
          return goesBack ? { actions, commit: () => this.history.forget() } : this.batch(actions);
        if (!isResultOf(this.game, from, actions)) this.#listener.refused(MOVED_ON);
        return undefined;
      };
      this.enqueue({ decide });
    }
  }

  /** @param {Partial<Game>} facts that changed without a move, such as par */
  learn(facts) {
    this.game = { ...this.game, ...facts };
    this.#listener.change(true);
  }

  /**
   * @param {string[]} moves
   * @param {boolean} [joined] whether Undo takes them back together with the move before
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

  restart() {
    const prepare = async () => {
      const { id, version, moves } = this.game;
      if (this.history.done.flat().length === moves) return;
      // Without the line the restart still works, though redo cannot follow it.
      const known = await get(`/games/${id}/line`).catch(() => null);
      if (known?.version === version) this.history.learn(known.line);
    };
    this.enqueue({
      decide: () => (this.game.moves ? { ...this.history.restart(this.game.moves), prepare } : undefined),
    });
  }

  /** Stops a practice game's clock, or lets it run again. A pause waits its turn, since a later move would end it. */
  togglePause() {
    const ask = (/** @type {"pause" | "resume"} */ call) => {
      this.#mayAutoplay = false;
      post(`/games/${this.game.id}/${call}`).then(
        (game) => this.#hear(game),
        (error) => this.#listener.refused(error.message),
      );
      return undefined;
    };
    if (this.isPaused) ask("resume");
    else if (!this.game.contest && !this.isOver && this.game.status !== "won")
      this.enqueue({ decide: () => ask("pause") });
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
      if (batch && !this.isOver) await this.#send(batch);
    }
    this.#listener.change(true);
    if (this.#nextSafeMove) this.#autoplayTimer = setTimeout(() => this.#autoplay(), AUTOPLAY_PAUSE_MS);
  }

  get #nextSafeMove() {
    return settings.autoplay && this.#mayAutoplay ? this.game.safe_moves[0] : undefined;
  }

  #autoplay() {
    const move = this.#nextSafeMove;
    this.enqueue({ decide: () => (move && !this.#listener.isHoldingCard() ? this.batch([move], true) : undefined) });
  }

  /** @param {Batch} batch */
  async #send({ actions, commit, prepare }) {
    const from = { version: this.game.version, moves: this.game.moves };
    const [before, predicted] = [this.piles, this.#predict(actions)];
    this.#sent = { from, actions, predicted };
    // A phone closes pages without asking, so a move that is on show stays on the device until it is answered.
    store(this.#unsavedKey, [...this.#unsaved, { from, actions }]);
    this.#listener.change(!this.#queue.length);
    try {
      if (prepare) await prepare();
      const game = await this.#server.send(from, actions);
      this.#mayAutoplay = false;
      commit();
      // Positions further along the old line are not on this one.
      this.pastPiles.length = Math.min(this.pastPiles.length, game.moves, from.moves + 1);
      const overtaken = Math.max(game.version, this.game.version) > from.version + actions.length;
      if (overtaken) this.#forgetLine();
      this.#adopt(game);
      if (!overtaken) this.#listener.played(actions, before, predicted);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#takeRefusal(error);
    } finally {
      this.#sent = null;
      this.history.save(this.game.version);
      // A player who was signed out may sign in again, and finds the moves sent then.
      if (this.connection !== "gone") this.#forgetUnsaved({ from, actions });
    }
  }

  /** @param {ApiError} error */
  #takeRefusal({ code, message, problem }) {
    // Autoplay would ask again, and be refused again, without end.
    if (code !== "illegal_move") this.#mayAutoplay = false;
    if (this.connection === "gone") this.#dropInputs();
    else if (code === "stale_version") {
      this.#forgetLine();
      this.#adopt(problem.game);
      this.#listener.refused(MOVED_ON);
    } else {
      this.#listener.refused(message);
      // The game itself says why it is over, and which game goes on instead.
      if (code === "game_over") this.#server.refresh();
    }
  }

  /** @param {string[]} actions */
  #predict(actions) {
    const [first] = actions;
    if (["undo", "restart"].includes(first) && !allowsUndo(this.game)) return this.piles;
    if (first === "restart") return this.pastPiles[0] ?? this.piles;
    if (first === "undo") return this.pastPiles[this.game.moves - actions.length] ?? this.piles;
    // An illegal move is sent too, for the server to say why, but its cards stay where they are.
    const plain = actions.length === 1 && this.game.legal_moves.includes(first);
    return plain ? predict(this.variant, this.piles, first) : this.piles;
  }

  /** @param {Game} game that answers no move of ours: it came on connecting, or from a worker or another device */
  #hear(game) {
    const expected = this.#sent ? this.#sent.from.version + this.#sent.actions.length : this.game.version;
    if (game.version > expected) this.#forgetLine();
    this.#adopt(game);
    this.#listener.change(true);
  }

  #forgetLine() {
    this.history.forget();
    this.pastPiles = [];
    this.#mayAutoplay = false;
    this.#listener.movedOn();
    if (!this.busy) return;
    // They were meant for a position that is gone.
    this.#dropInputs();
    this.#listener.refused(MOVED_ON);
  }

  #dropInputs() {
    for (const input of this.#queue.splice(0)) input.dropped?.();
  }

  /** @param {Game} game */
  #adopt(game) {
    if (game.version < this.game.version) return;
    if (game.version > this.game.version) this.piles = pilesOf(this.variant, game.position);
    // What workers find out about a game can overtake the answer to a move.
    const { par, par_proven } = game.par ? game : this.game;
    const isOlderNews = game.version === this.game.version && game.status === "playing";
    this.game = { ...game, par, par_proven, status: isOlderNews ? this.game.status : game.status };
    this.pastPiles[game.moves] = this.piles;
  }
}
