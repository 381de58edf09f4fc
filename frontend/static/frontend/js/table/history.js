// What undo takes back and redo plays again. A step is a move together with the automatic moves that followed it.

import { load, store } from "./storage.js";

/**
 * @typedef {object} Batch
 * @property {string[]} actions
 * @property {() => void} commit records it, once the server has accepted it
 * @property {() => Promise<void>} [prepare] what must be done before it is sent
 */

/**
 * How many moves two lines have in common before they part.
 * @param {string[]} line
 * @param {string[]} other
 */
export function sharedLength(line, other) {
  const differs = line.findIndex((move, index) => move !== other[index]);
  return differs < 0 ? line.length : differs;
}

export class History {
  /** @type {string[][]} The latest steps of the line: only those that this tab has seen. */
  done = [];
  /** @type {string[][]} */
  undone = [];
  #key;

  /**
   * @param {string} gameId
   * @param {number} version
   */
  constructor(gameId, version) {
    this.#key = `history:${gameId}`;
    const kept = load(this.#key, "sessionStorage");
    if (kept?.version === version) [this.done, this.undone] = [kept.done, kept.undone];
  }

  /**
   * Lets the table that this tab opens next redo moves that another page has taken back.
   * @param {string} gameId
   * @param {number} version
   * @param {string[]} moves
   */
  static leaveForRedo(gameId, version, moves) {
    const history = new History(gameId, version);
    history.undone = moves.map((move) => [move]).reverse();
    history.save(version);
  }

  /** @param {number} version Keeps the steps across a reload. */
  save(version) {
    store(this.#key, { version, done: this.done, undone: this.undone }, "sessionStorage");
  }

  /** The game changed elsewhere, so these steps no longer describe it. */
  forget() {
    [this.done, this.undone] = [[], []];
  }

  /** @param {string[]} line Fills in the moves that were played before this tab looked. */
  learn(line) {
    this.done.unshift(...line.slice(0, line.length - this.done.flat().length).map((move) => [move]));
  }

  /**
   * @param {string[]} moves
   * @param {boolean} joined whether they belong to the step before
   * @returns {Batch}
   */
  play(moves, joined) {
    const commit = () => {
      this.done.push([...((joined && this.done.pop()) || []), ...moves]);
      this.undone = [];
    };
    return { actions: moves, commit };
  }

  /**
   * @param {string} lastMove
   * @returns {Batch}
   */
  undo(lastMove) {
    const step = this.done.at(-1) ?? [lastMove];
    const commit = () => {
      this.done.pop();
      this.undone.push(step);
    };
    return { actions: step.map(() => "undo"), commit };
  }

  /** @returns {Batch | undefined} */
  redo() {
    const step = this.undone.at(-1);
    const commit = () => this.done.push(...this.undone.splice(-1));
    return step && { actions: step, commit };
  }

  /**
   * Redo can walk the whole line again afterwards, which is why a restart needs no confirming.
   * @param {number} moves the length of the line
   * @returns {Batch}
   */
  restart(moves) {
    const commit = () => {
      this.undone = this.done.flat().length === moves ? [...this.undone, ...this.done.reverse()] : [];
      this.done = [];
    };
    return { actions: ["restart"], commit };
  }
}
