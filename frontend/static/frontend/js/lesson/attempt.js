// A player's tries at one step of a lesson. It takes the place of a game's session, and sends nothing to the server.

import { pilesOf } from "../table/piles.js";

/**
 * @import {Position} from "#api"
 * @import {Input, Playable} from "../table/session.js"
 * @import {Piles, Variant} from "../table/types.js"
 *
 * `Step` in frontend/rulebook/scenes.py. One with no praise leads straight on to the next, with the same cards.
 * @typedef {object} Step
 * @property {string} title
 * @property {string} task
 * @property {string} praise
 * @property {string[]} piles
 * @property {Position} before
 * @property {string} move
 * @property {Position} after
 * @property {string[]} legal_moves
 * @property {Record<string, string>} refusals
 */

/** @implements {Playable} */
export class Attempt {
  /** @type {Piles} */
  piles = {};
  game = { version: 0, legal_moves: /** @type {string[]} */ ([]) };
  isSolved = false;
  /** Why the latest try was not the move that is asked for. */
  objection = "";
  #changed;

  /**
   * @param {Variant} variant
   * @param {Step} step
   * @param {() => void} changed
   */
  constructor(variant, step, changed) {
    this.variant = variant;
    this.step = step;
    this.#changed = changed;
    this.set(step);
  }

  /** @param {Step} step */
  set(step) {
    [this.step, this.isSolved, this.objection] = [step, false, ""];
    this.#lay(step.before, step.legal_moves);
  }

  get shown() {
    return this.piles;
  }

  /** @param {Input} input */
  enqueue(input) {
    this.objection = "";
    if (this.isSolved) input.dropped?.();
    else input.decide()?.commit();
    this.#changed();
  }

  /** @param {string[]} moves */
  batch(moves) {
    const [[move], { step }] = [moves, this];
    const commit = () => {
      this.isSolved = move === step.move;
      if (this.isSolved) this.#lay(step.after, []);
      else if (step.legal_moves.includes(move)) this.objection = "That is allowed too, but follow the arrow for now.";
      else this.objection = step.refusals[move] ?? "That card cannot go there.";
    };
    return { actions: moves, commit };
  }

  /**
   * @param {Position} position
   * @param {string[]} legal
   */
  #lay(position, legal) {
    const all = Object.entries(pilesOf(this.variant, position));
    this.piles = Object.fromEntries(all.filter(([name]) => this.step.piles.includes(name)));
    this.game = { version: this.game.version + 1, legal_moves: legal };
  }
}
