// Mouse, touch and pen: tapping, dragging, and pointing at a card to see its neighbours in rank.

import { ASPECT } from "./layout.js";
import { cardAt, isColumn, isFoundation, STOCK, WASTE } from "./piles.js";
import { distance } from "./taps.js";

/**
 * @import {PilesView} from "./piles-view.js"
 * @import {Hand} from "./hand.js"
 * @import {Taps} from "./taps.js"
 * @import {Spot} from "./types.js"
 * @typedef {{spot: Spot, card: string | null, start: PointerEvent, grip: {x: number, y: number}}} Press
 */

const DRAG_PX = 7;
/** A finger that rests this long is asking to see a card's neighbours, not playing it. */
const HOLD_MS = 500;
const RIGHT_BUTTON = 2;
/** A finger often misses a card that shows less of its height than this. */
const TIGHT_PX = 20;
/** How far outside a pile a card may be let go, in card widths. */
const FORGIVENESS = 0.45;

export class Pointer {
  /** @type {Spot | null} The card that is pointed at or pressed. */
  pointed = null;
  /** @type {{spot: Spot, near: string[]} | null} The card being dragged, and the piles near it, nearest first. */
  drag = null;
  /** @type {Press | null} */
  #press = null;
  #view;
  #hand;
  #taps;
  #redraw;

  /**
   * @param {PilesView} view
   * @param {Hand} hand
   * @param {Taps} taps
   * @param {() => void} redraw
   */
  constructor(view, hand, taps, redraw) {
    this.#view = view;
    this.#hand = hand;
    this.#taps = taps;
    this.#redraw = redraw;
    const { root } = view;
    root.addEventListener("pointerdown", (event) => this.#down(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#up(event));
    root.addEventListener("pointercancel", (event) => event.isPrimary && this.#cancel());
    root.addEventListener("pointerleave", () => this.#press || this.#point(null));
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    // Chrome would otherwise take a flick for a scroll, and spend the next tap on stopping it.
    root.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
    // Screen readers and voice control click without pressing.
    root.addEventListener("click", (event) => {
      const spot = view.spotOf(event.target);
      if (spot && !event.detail) hand.tap(spot);
    });
  }

  get pressing() {
    return Boolean(this.#press);
  }

  /** Lets go of a dragged card that is no longer where it was picked up. */
  check() {
    if (this.drag && cardAt(this.#view.piles, this.drag.spot) !== this.#press?.card) this.#cancel();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const spot = this.#view.spotOf(event.target);
    if (spot && event.button === RIGHT_BUTTON && this.#taps.counts(event)) this.#hand.sendUp(spot);
    if (!event.isPrimary || event.button) return;
    if (!spot) {
      // The cloth below a column stands for the column, when the held card can go there.
      const answer = this.#hand.answers.find(({ pile }) => {
        const { left, right, top } = this.#view.nodeAt({ pile, index: -1 }).getBoundingClientRect();
        return isColumn(pile) && left <= event.clientX && event.clientX <= right && top <= event.clientY;
      });
      if (!answer) this.#hand.letGo();
      else if (this.#taps.counts(event)) this.#hand.tap(answer);
      this.#redraw();
      return;
    }
    const { left, top } = this.#view.nodeAt(spot).getBoundingClientRect();
    const grip = { x: event.clientX - left, y: event.clientY - top };
    this.#press = { spot, card: cardAt(this.#view.piles, spot), start: event, grip };
    this.#view.root.setPointerCapture(event.pointerId);
    this.#point(spot);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press) this.#point(event.pointerType === "touch" ? null : this.#view.spotOf(event.target));
    if (!press || !event.isPrimary) return;
    if (!this.drag && (distance(event, press.start) < DRAG_PX || !this.#lift(press))) return;

    const { left, top } = this.#view.root.getBoundingClientRect();
    const [x, y] = [event.clientX - left - press.grip.x, event.clientY - top - press.grip.y];
    const near = this.#pilesNear(press.spot, x, y);
    const changed = String(near) !== String(this.drag?.near);
    this.drag = { spot: press.spot, near };
    this.#view.carry(press.spot, x, y);
    if (changed) this.#redraw();
  }

  /** @param {Press} press */
  #lift(press) {
    const { piles, layout } = this.#view;
    // The card may have been turned since the press began.
    if (!cardAt(piles, press.spot)) return false;
    const meant = [press.spot, ...this.#nearby(press)].find((spot) => this.#hand.choicesFrom(spot).length);
    if (meant) {
      const places = layout.places[meant.pile];
      press.grip.y += places[press.spot.index].y - places[meant.index].y;
      press.spot = meant;
    }
    press.card = cardAt(piles, press.spot);
    this.pointed = press.spot;
    this.#hand.letGo();
    return true;
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, drag] = [this.#press, this.drag];
    if (!press || !event.isPrimary) return;
    this.#clear();
    if (drag?.near.length) this.#hand.drop(drag.spot, drag.near);
    // A finger that slips a little while tapping has still tapped.
    else if (distance(event, press.start) < 2 * DRAG_PX && this.#isTap(press, event)) {
      this.#hand.tap(press.spot, this.#nearby(press));
    }
    this.#redraw();
  }

  /**
   * @param {Press} press
   * @param {PointerEvent} end
   */
  #isTap({ spot, start }, end) {
    if (spot.pile === STOCK) return this.#taps.counts(end, STOCK);
    if (end.pointerType !== "mouse" && end.timeStamp - start.timeStamp >= HOLD_MS) return false;
    // A card that the first half of a double tap has only picked up is sent to its foundation by the second.
    return this.#taps.counts(end) || Boolean(this.#hand.held);
  }

  #cancel() {
    this.#clear();
    this.#redraw();
  }

  #clear() {
    this.#press = this.drag = this.pointed = null;
    this.#view.release();
  }

  /** @param {Spot | null} spot */
  #point(spot) {
    if (spot?.pile === this.pointed?.pile && spot?.index === this.pointed?.index) return;
    this.pointed = spot;
    this.#redraw();
  }

  /**
   * In a tight column, the cards on either side of a finger, the nearer first.
   * @param {Press} press
   * @returns {Spot[]}
   */
  #nearby({ spot: { pile, index }, start, grip }) {
    const reach = this.#view.layout.places[pile][index]?.reach ?? Infinity;
    if (start.pointerType !== "touch" || reach >= TIGHT_PX) return [];
    const steps = grip.y < reach / 2 ? [-1, 1] : [1, -1];
    return steps.map((step) => ({ pile, index: index + step })).filter((spot) => cardAt(this.#view.piles, spot));
  }

  /**
   * The piles that a card at this point touches or nearly does. A column counts as far down as it may grow.
   * @param {Spot} spot
   * @param {number} x
   * @param {number} y
   */
  #pilesNear(spot, x, y) {
    const { slots, floor } = this.#view.layout;
    const { width } = slots[spot.pile];
    const [middleX, middleY] = [x + width / 2, y + width / 2];
    const away = (/** @type {string} */ pile) => {
      const slot = slots[pile];
      const foot = isColumn(pile) ? floor : slot.y + slot.width * ASPECT;
      const across = Math.abs(middleX - slot.x - slot.width / 2);
      return Math.hypot(across, Math.max(slot.y - middleY, middleY - foot, 0) * 2) / slot.width;
    };
    const near = Object.keys(slots)
      .filter((pile) => pile !== STOCK && (pile !== WASTE || pile === spot.pile) && away(pile) < 0.75 + FORGIVENESS)
      .sort((a, b) => away(a) - away(b));
    // Put back on its own pile, a card stays there.
    const own = (/** @type {string} */ pile) => pile === spot.pile || (isFoundation(pile) && isFoundation(spot.pile));
    return near.length && own(near[0]) ? [] : near.filter((pile) => !own(pile));
  }
}
