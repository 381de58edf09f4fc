// What a tap or a drop means, whether it came from a finger, a mouse or a key. There is no DOM here.

import { cardName } from "./pack.js";
import { cardAt, DRAW, isCell, isColumn, isFoundation, locate, STOCK, topOf, WASTE, writeMove } from "./piles.js";
import { capitalised, pileName } from "./words.js";

/**
 * @import {Batch} from "./history.js"
 * @import {Playable} from "./session.js"
 * @import {Spot} from "./types.js"
 * @typedef {{move: string, spot: Spot, to: string}} Choice
 * @typedef {{ask(question: string): void, refuse(reason: string, spot: Spot): void}} Voice
 */

/**
 * @param {Spot} a
 * @param {Spot} b
 */
const same = (a, b) => a.pile === b.pile && a.index === b.index;

export class Hand {
  /** @type {{spot: Spot, version: number} | null} */
  #held = null;
  #session;
  #voice;

  /**
   * @param {Playable} session
   * @param {Voice} voice
   */
  constructor(session, voice) {
    this.#session = session;
    this.#voice = voice;
  }

  /** A card that waits for its destination, or an empty place that waits for its card. */
  get held() {
    return this.#held?.version === this.#session.game.version ? this.#held.spot : null;
  }

  /** The spots that would complete a move with what is held. */
  get answers() {
    const { held } = this;
    if (!held) return [];
    if (held.index < 0) return this.#choices.filter(({ to }) => to === held.pile).map(({ spot }) => spot);
    return this.choicesFrom(held).map(({ to }) => topOf(this.#session.piles, to));
  }

  /** Every card that can move, and the stock if it can be drawn from. */
  get movable() {
    const { variant, piles, game } = this.#session;
    const spots = game.legal_moves.map((move) => locate(variant, piles, move).spot);
    return spots.filter((spot, at) => spots.findIndex((other) => same(other, spot)) === at);
  }

  /** @returns {Choice[]} */
  get #choices() {
    const { variant, piles, game } = this.#session;
    return game.legal_moves.filter((move) => move !== DRAW).map((move) => ({ move, ...locate(variant, piles, move) }));
  }

  /** @param {Spot} spot */
  choicesFrom(spot) {
    return this.#choices.filter((choice) => same(choice.spot, spot));
  }

  letGo() {
    this.#held = null;
  }

  /**
   * @param {Spot} spot
   * @param {Spot[]} [nearby] cards that the finger may have meant instead
   */
  tap(spot, nearby = []) {
    const { shown } = this.#session;
    const seen = (/** @type {Spot} */ at) => [null, cardAt(this.#session.piles, at)].includes(cardAt(shown, at));
    const decide = () => {
      if (spot.pile === STOCK) return this.touch(spot);
      // The card has gone since the tap, and whatever took its place was not chosen.
      if (!this.held && spot.index >= 0 && !seen(spot)) return undefined;
      const meant = this.held ? undefined : [spot, ...nearby].find((at) => seen(at) && this.choicesFrom(at).length);
      return this.touch(meant ?? spot);
    };
    this.#session.enqueue({ decide });
  }

  /**
   * @param {Spot} spot where the dragged card lies in the piles as shown
   * @param {string[]} targets the piles near the drop, nearest first
   */
  drop(spot, targets) {
    const card = cardAt(this.#session.shown, spot);
    const decide = () => {
      const { piles, game } = this.#session;
      if (cardAt(piles, spot) !== card) return void this.#voice.refuse("That card is no longer there.", spot);
      const moves = targets.map((target) => writeMove(piles, spot, target));
      return this.#play(moves.find((move) => game.legal_moves.includes(move)) ?? moves[0]);
    };
    this.#session.enqueue({ decide });
  }

  /** @param {Spot} spot Sends its card to a foundation. */
  sendUp(spot) {
    if (!isFoundation(spot.pile) && cardAt(this.#session.shown, spot)) this.drop(spot, ["f"]);
  }

  /**
   * Decides what a tap means, once its turn in the session's queue has come.
   * @param {Spot} spot
   * @param {boolean} [alwaysAsk]
   * @returns {Batch | undefined}
   */
  touch(spot, alwaysAsk = false) {
    const { held } = this;
    this.letGo();
    if (spot.pile === STOCK) return this.#play(DRAW);
    if (held && held.pile === spot.pile) {
      const up = same(held, spot) && this.choicesFrom(held).find(({ to }) => isFoundation(to));
      return up ? this.#play(up.move) : undefined;
    }
    // Nothing goes to the waste, so a tap there is about its own card.
    if (held && held.index >= 0 && spot.pile !== WASTE) return this.send(held, spot.pile);
    if (spot.index < 0) return this.#aimAt(spot);
    if (held && held.index < 0) return this.send(spot, held.pile);
    return this.#pickUp(spot, alwaysAsk);
  }

  /**
   * @param {Spot} spot
   * @param {string} target
   */
  send(spot, target) {
    const { piles } = this.#session;
    if (spot.pile === target || !cardAt(piles, spot)) return undefined;
    return this.#play(writeMove(piles, spot, target));
  }

  /** @param {string} move */
  #play(move) {
    this.letGo();
    return this.#session.batch([move]);
  }

  /**
   * @param {Spot} spot
   * @param {boolean} alwaysAsk
   */
  #pickUp(spot, alwaysAsk) {
    const card = cardAt(this.#session.piles, spot);
    const choices = this.choicesFrom(spot);
    if (!card) this.#voice.refuse("That card turns up once it is uncovered.", spot);
    else if (!choices.length) this.#voice.refuse(`The ${cardName(card)} has no move just now.`, spot);
    else {
      const clear = alwaysAsk ? null : this.#obviousChoice(choices);
      if (clear) return this.#play(clear.move);
      const places = choices.map(({ to }) => pileName(this.#session.variant, to));
      this.#hold(spot, `Where to? ${capitalised(new Intl.ListFormat("en", { type: "disjunction" }).format(places))}.`);
    }
    return undefined;
  }

  /**
   * The move that a tap makes without asking, if any. An empty cell or column is taken only when there is nothing else.
   * @param {Choice[]} choices
   */
  #obviousChoice(choices) {
    const { piles } = this.#session;
    const builds = choices.filter(({ to }) => isFoundation(to) || piles[to].length);
    if (builds.length) return builds.length === 1 ? builds[0] : null;
    const pointless = (/** @type {Choice} */ { spot, to }) => spot.index === 0 && spot.pile[0] === to[0];
    const useful = choices.filter((choice) => !pointless(choice));
    return useful.every(({ to }) => isCell(to)) || useful.every(({ to }) => isColumn(to)) ? useful[0] : null;
  }

  /** @param {Spot} spot */
  #aimAt(spot) {
    const name = pileName(this.#session.variant, spot.pile);
    if (this.#choices.some(({ to }) => to === spot.pile)) this.#hold(spot, `Which card goes to ${name}?`);
    else
      this.#voice.refuse(
        `No card can go to ${isColumn(spot.pile) || isCell(spot.pile) ? "" : "the "}${name} just now.`,
        spot,
      );
    return undefined;
  }

  /**
   * @param {Spot} spot
   * @param {string} question
   */
  #hold(spot, question) {
    this.#held = { spot, version: this.#session.game.version };
    this.#voice.ask(question);
  }
}
