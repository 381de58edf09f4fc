// One mistake's position, set again. It takes the place of a game's session, and sends nothing to the server.

import { predict } from "../table/piles.js";

/**
 * @import {Mistake} from "#api"
 * @import {Input, Playable} from "../table/session.js"
 * @import {Piles, Variant} from "../table/types.js"
 * @typedef {"illegal" | "same" | "poor" | "good" | "shown"} Outcome `same` is the move that was played in the game
 */

/** @implements {Playable} */
export class Exercise {
  /** @type {{outcome: Outcome, move: string, chance: number} | null} The latest try. */
  tried = null;
  /** @type {Piles} */
  piles = {};
  game = { version: 0, legal_moves: /** @type {string[]} */ ([]) };
  /** @type {Mistake | undefined} */
  mistake;
  #changed;

  /**
   * @param {Variant} variant
   * @param {() => void} changed
   */
  constructor(variant, changed) {
    this.variant = variant;
    this.#changed = changed;
  }

  /**
   * @param {Mistake} mistake
   * @param {Piles} piles
   */
  set(mistake, piles) {
    [this.mistake, this.piles, this.tried] = [mistake, piles, null];
    this.game = { version: this.game.version + 1, legal_moves: mistake.moves.map(({ move }) => move) };
    this.#changed();
  }

  get isOver() {
    return ["good", "shown"].includes(this.tried?.outcome ?? "");
  }

  /** A good move stays where it was put. Any card under it stays face down, since luck is no part of the answer. */
  get shown() {
    return this.tried?.outcome === "good" ? predict(this.variant, this.piles, this.tried.move) : this.piles;
  }

  giveUp() {
    if (this.mistake) this.tried = { outcome: "shown", move: this.mistake.better, chance: this.mistake.better_chance };
    this.#changed();
  }

  /** @param {Input} input */
  enqueue(input) {
    if (this.isOver) input.dropped?.();
    else input.decide()?.commit();
    this.#changed();
  }

  /** @param {string[]} moves */
  batch(moves) {
    const [move] = moves;
    const row = this.mistake?.moves.find((each) => each.move === move);
    const outcome = !row ? "illegal" : row.good ? "good" : move === this.mistake?.move ? "same" : "poor";
    const commit = () => {
      this.tried = { outcome, move, chance: row?.chance ?? 0 };
    };
    return { actions: moves, commit };
  }
}
