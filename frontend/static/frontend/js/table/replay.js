// The replay viewer: mounts a line in the markup of the {% replay %} tag, to step through, play and scrub.

import { post } from "../api.js";
import { element, find } from "../dom.js";
import { markSuggestion, point } from "./arrows.js";
import { markLastMove } from "./marks.js";
import { pilesOf } from "./piles.js";
import { PilesView } from "./piles-view.js";
import { colourPack } from "./settings.js";
import { shortMove } from "./words.js";

/**
 * @import {Positions} from "#api"
 * @import {Arrow} from "./arrows.js"
 * @import {Piles, Variant} from "./types.js"
 * @typedef {{start: number, end: number, kind: "lost" | "detour" | "rescue"}} Stretch moves `start` up to `end`
 */

const MS_A_MOVE = 750;
const SPEEDS = [1, 2, 4];

/**
 * @param {HTMLElement} root
 * @param {{seed: string, line: string[], at?: number}} game `at` is how many moves to show as played
 */
export async function mountReplay(root, { seed, line, at }) {
  const viewer = new Replay(root, JSON.parse(root.dataset.variant ?? ""), seed);
  await viewer.load(line, { at });
  return viewer;
}

export class Replay {
  /** How many moves of the line have been played. */
  index = 0;
  /** @type {string[]} */
  line = [];
  /** @type {Piles[]} */
  positions = [];
  /** Called whenever another position is shown. */
  onShow = () => {};
  /** @type {(index: number) => number} How long playing waits before the move at this index. */
  msBefore = () => MS_A_MOVE;
  #speed = 0;
  #timer = 0;
  #loads = 0;
  #root;
  #seed;
  #view;
  #slider;

  /**
   * @param {HTMLElement} root
   * @param {Variant} variant
   * @param {string} seed
   */
  constructor(root, variant, seed) {
    this.#root = root;
    this.#seed = seed;
    this.variant = variant;
    this.#view = new PilesView(find(root, ".replay-board"), variant);
    this.#slider = find(root, "input[type=range]", HTMLInputElement);
    colourPack(root, variant);

    /** @type {Record<string, () => void>} */
    const commands = {
      first: () => this.goTo(0),
      back: () => this.goTo(this.index - 1),
      forward: () => this.goTo(this.index + 1),
      last: () => this.goTo(this.line.length),
      play: () => this.play(),
      pause: () => this.pause(),
      speed: () => {
        this.#speed = (this.#speed + 1) % SPEEDS.length;
        find(root, "[data-part=speed]").textContent = `${SPEEDS[this.#speed]}×`;
      },
    };
    for (const button of root.querySelectorAll("[data-do]")) {
      button.addEventListener("click", () => commands[button.getAttribute("data-do") ?? ""]());
    }
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    root.addEventListener("keydown", ({ key, target }) => {
      if (target === this.#slider) return;
      if (key === "ArrowLeft") commands.back();
      if (key === "ArrowRight") commands.forward();
    });
  }

  /**
   * Shows another line of the same deal.
   * @param {string[]} line
   * @param {{at?: number, stretches?: Stretch[], positions?: Piles[]}} [options] `positions` if they are known already
   */
  async load(line, { at = 0, stretches = [], positions } = {}) {
    const load = ++this.#loads;
    this.pause();
    const along = positions ?? (await this.#positionsAlong(line));
    if (load !== this.#loads) return;
    this.line = line;
    this.positions = along;
    this.#slider.max = String(line.length);
    this.markTimeline(stretches);
    this.goTo(at);
  }

  /** @param {string[]} line */
  async #positionsAlong(line) {
    /** @type {Positions} */
    const { positions } = await post("/replays", { variant: this.variant.key, seed: this.#seed, line });
    return positions.map((position) => pilesOf(this.variant, position));
  }

  /** @param {Stretch[]} stretches */
  markTimeline(stretches) {
    const share = (/** @type {number} */ moves) => `${(100 * moves) / this.line.length}%`;
    const marks = stretches.map(({ start, end, kind }) => {
      const mark = element("span", { class: kind });
      Object.assign(mark.style, { left: share(start), width: share(end - start) });
      return mark;
    });
    find(this.#root, ".replay-marks").replaceChildren(...marks);
  }

  /**
   * Points out a move that could be played from the position on show.
   * @param {string | undefined} move
   * @param {Arrow["tone"]} [tone]
   */
  suggest(move, tone) {
    markSuggestion(this.#view, move, tone);
    if (move) find(this.#root, "[data-part=words]").textContent = `Next: ${this.#words(move)}`;
  }

  /**
   * Points out a mistake in red, and the better move in green.
   * @param {string} played
   * @param {string} better
   */
  compare(played, better) {
    point(this.#view, [
      { move: played, tone: "bad" },
      { move: better, tone: "good" },
    ]);
    find(this.#root, "[data-part=words]").textContent = `A mistake comes next. Better: ${this.#words(better)}`;
  }

  /** @param {string} move */
  #words(move) {
    return shortMove(this.variant, this.#view.piles, move);
  }

  /** @param {number} index */
  goTo(index) {
    this.pause();
    this.#show(index);
  }

  play() {
    this.pause();
    if (this.index === this.line.length) this.#show(0);
    const advance = () => {
      this.#show(this.index + 1);
      if (this.index === this.line.length) this.pause();
      else this.#timer = setTimeout(advance, this.msBefore(this.index) / SPEEDS[this.#speed]);
    };
    this.#timer = setTimeout(advance, MS_A_MOVE / 3);
    this.#showPlaying(true);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#showPlaying(false);
  }

  /** @param {boolean} playing */
  #showPlaying(playing) {
    const [play, pause] = [find(this.#root, "[data-do=play]"), find(this.#root, "[data-do=pause]")];
    const focused = [play, pause].some((button) => button === document.activeElement);
    [play.hidden, pause.hidden] = [playing, !playing];
    if (focused) (playing ? pause : play).focus({ preventScroll: true });
    // Moves come faster than speech.
    find(this.#root, ".replay-caption").ariaLive = playing ? "off" : "polite";
  }

  /** @param {number} wanted */
  #show(wanted) {
    if (!this.positions.length) return;
    const index = Math.max(0, Math.min(wanted, this.line.length));
    const [move, before] = [this.line[index - 1], this.positions[index - 1]];
    this.#view.show(this.positions[index], Math.abs(index - this.index) > 3 ? "cut" : "glide");
    this.index = index;
    markLastMove(this.#view, move, before);
    this.suggest(undefined);

    const count = `Move ${index} of ${this.line.length}`;
    find(this.#root, "[data-part=count]").textContent = count;
    find(this.#root, "[data-part=words]").textContent = move ? shortMove(this.variant, before, move) : "The deal";
    this.#slider.valueAsNumber = index;
    this.#slider.ariaValueText = count;
    this.onShow();
  }
}
