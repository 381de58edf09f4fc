// Play by keys. A cursor moves over the cards, and the focus follows it so that a screen reader speaks each one.

import { cardAt, isCell, isColumn, STOCK, topOf, WASTE } from "./piles.js";

/**
 * @import {PilesView} from "./piles-view.js"
 * @import {Hand} from "./hand.js"
 * @import {Batch} from "./history.js"
 * @import {Playable} from "./session.js"
 * @import {Piles, Spot} from "./types.js"
 */

export class Keyboard {
  #pile = "t1";
  /** How many cards lie on the cursor's card. Counting from the top keeps the cursor there as cards come and go. */
  #depth = 0;
  /** Keys that wait in the session's queue. Later ones must wait behind them. */
  #waiting = 0;
  #view;
  #hand;
  #session;

  /**
   * @param {PilesView} view
   * @param {Hand} hand
   * @param {Playable} session
   * @param {() => void} redraw
   */
  constructor(view, hand, session, redraw) {
    this.#view = view;
    this.#hand = hand;
    this.#session = session;
    view.root.addEventListener("focusin", ({ target }) => {
      const spot = view.spotOf(target);
      if (spot && !this.#waiting && target !== view.nodeAt(this.cursor)) this.#goTo(spot, view.piles);
    });
    view.root.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const [look, act] = [this.#looking(key), this.#acting(key)];
      if (!look && !act) return;
      event.preventDefault();
      // Reading the table never waits for the network.
      if (look && !this.#waiting && !hand.held) {
        look();
        redraw();
        return;
      }
      this.#waiting++;
      const decide = () => {
        this.#waiting--;
        if (act && (!look || hand.held)) return this.#followWithCursor(act());
        look?.();
        return undefined;
      };
      session.enqueue({ decide, dropped: () => this.#waiting-- });
    });
  }

  /** Whether the player is using the keyboard, and so wants the neighbours of the cursor's card marked. */
  get active() {
    return Boolean(this.#view.root.querySelector(":focus-visible"));
  }

  get cursor() {
    return this.#cursorIn(this.#view.piles);
  }

  /** @param {boolean} focus Makes the cursor the one card that Tab stops at, and with `focus` focuses it. */
  settle(focus) {
    const node = this.#view.nodeAt(this.cursor);
    for (const other of this.#view.root.querySelectorAll('[tabindex="0"]')) other.setAttribute("tabindex", "-1");
    node.tabIndex = 0;
    if (focus && document.activeElement !== node) node.focus({ preventScroll: true });
  }

  get #piles() {
    return this.#session.shown;
  }

  /**
   * @param {Piles} piles
   * @returns {Spot}
   */
  #cursorIn(piles) {
    const spot = { pile: this.#pile, index: piles[this.#pile].length - 1 - this.#depth };
    return cardAt(piles, spot) ? spot : topOf(piles, this.#pile);
  }

  /**
   * @param {Spot} spot
   * @param {Piles} piles
   */
  #goTo({ pile, index }, piles) {
    [this.#pile, this.#depth] = [pile, piles[pile].length - 1 - index];
  }

  /** @param {string} key */
  #pileFor(key) {
    const pile = /^\d$/.test(key) ? `t${Number(key) || 10}` : { s: STOCK, w: WASTE }[key];
    return pile && pile in this.#view.piles ? pile : null;
  }

  /**
   * What a key does to the cursor.
   * @param {string} key
   * @returns {(() => void) | undefined}
   */
  #looking(key) {
    const pile = this.#pileFor(key);
    if (pile) return () => this.#goTo(topOf(this.#piles, pile), this.#piles);
    return {
      ArrowLeft: () => this.#across(-1),
      ArrowRight: () => this.#across(1),
      ArrowUp: () => this.#along(-1),
      ArrowDown: () => this.#along(1),
      Home: () => this.#along(-Infinity),
      End: () => this.#along(Infinity),
    }[key];
  }

  /**
   * What a key does to the cards. A column's number does so only while a card is held.
   * @param {string} key
   * @returns {(() => Batch | undefined) | undefined}
   */
  #acting(key) {
    const hand = this.#hand;
    const here = () => this.#cursorIn(this.#piles);
    const card = () => (hand.held && hand.held.index >= 0 ? hand.held : here());
    const pile = this.#pileFor(key);
    if (pile && isColumn(pile)) return () => hand.touch(topOf(this.#piles, pile));
    const toCell = () => {
      const cells = Object.keys(this.#piles).filter(isCell);
      return hand.send(card(), cells.find((cell) => !this.#piles[cell].length) ?? "c1");
    };
    const letGo = () => {
      hand.letGo();
      return undefined;
    };
    return {
      Enter: () => hand.touch(here()),
      " ": () => hand.touch(here(), true),
      Escape: letGo,
      f: () => hand.send(card(), "f"),
      c: toCell,
      d: () => hand.touch({ pile: STOCK, index: -1 }),
    }[key];
  }

  /** @param {Batch | undefined} batch Puts the cursor on what a move uncovered, or on a held card's first target. */
  #followWithCursor(batch) {
    const [answer] = this.#hand.answers;
    if (answer) this.#goTo(answer, this.#piles);
    else if (batch) this.#depth = 0;
    return batch;
  }

  /** @param {number} step To the next pile or, while something is held, the next answer. */
  #across(step) {
    const piles = this.#piles;
    const { answers } = this.#hand;
    const stops = answers.length ? answers : Object.keys(piles).map((pile) => topOf(piles, pile));
    const here = this.#cursorIn(piles);
    const at = stops.findIndex(({ pile, index }) => pile === here.pile && (!answers.length || index === here.index));
    this.#goTo(stops[(Math.max(at, 0) + step + stops.length) % stops.length], piles);
  }

  /** @param {number} step */
  #along(step) {
    const piles = this.#piles;
    const { pile, index } = this.#cursorIn(piles);
    const first = piles[pile].findIndex(Boolean);
    if (!isColumn(pile) || first < 0) return;
    this.#goTo({ pile, index: Math.max(first, Math.min(index + step, piles[pile].length - 1)) }, piles);
  }
}
