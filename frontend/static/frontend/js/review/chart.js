// The chance of winning, move by move. Pressing on it shows that position in the replay.

import { element, find } from "../dom.js";
import { percent } from "../table/words.js";

/**
 * @import {Review} from "#api"
 */

export class Chart {
  /** @type {(number | null)[]} */
  #chances = [];
  #root;
  #plot;

  /**
   * @param {HTMLElement} root
   * @param {(moves: number) => void} show
   */
  constructor(root, show) {
    this.#root = root;
    this.#plot = find(root, ".chart-plot");
    /** @param {PointerEvent} event */
    const scrub = ({ clientX, buttons }) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      if (buttons === 1 && this.#chances.length) show(Math.round(((clientX - left) / width) * this.#moves));
    };
    this.#plot.addEventListener("pointerdown", scrub);
    this.#plot.addEventListener("pointermove", scrub);
  }

  get #moves() {
    return Math.max(this.#chances.length - 1, 1);
  }

  /** @param {Review} review */
  draw({ chances, mistakes, luck }) {
    this.#chances = chances;
    const known = chances.flatMap((chance, moves) => (chance === null ? [] : [this.#place(moves)]));
    const line = known.map(({ x, y }) => `${x},${y}`).join(" ");
    this.#root.querySelector("polyline")?.setAttribute("points", line);
    this.#root.querySelector("polygon")?.setAttribute("points", `0,100 ${line} ${known.at(-1)?.x ?? 0},100`);
    /** @type {(kind: string, index: number) => HTMLElement} */
    const dot = (kind, index) => {
      const [made, { x, y }] = [element("i", { class: `dot ${kind}` }), this.#place(index + 1)];
      Object.assign(made.style, { left: `${x}%`, top: `${y}%` });
      return made;
    };
    find(this.#root, ".chart-dots").replaceChildren(
      ...luck.map(({ index, change }) => dot(change > 0 ? "good-luck" : "bad-luck", index)),
      ...mistakes.map(({ index }) => dot("mistake", index)),
    );
    const [first, last] = [chances[0] ?? 0, chances.at(-1) ?? 0].map(percent);
    this.#plot.ariaLabel = `Your chance to win went from ${first} at the deal to ${last} at the end.`;
  }

  /** @param {number | null} moves those that the replay shows as played, or null while it shows another line */
  point(moves) {
    const chance = this.#chances[moves ?? -1] ?? null;
    const cursor = find(this.#root, ".chart-cursor");
    cursor.hidden = chance === null;
    cursor.style.left = `${(100 * (moves ?? 0)) / this.#moves}%`;
    find(this.#root, ".chart-now").textContent = chance === null ? "" : percent(chance);
  }

  /** @param {number} moves In hundredths of the plot, from its top left corner. */
  #place(moves) {
    return { x: (100 * moves) / this.#moves, y: 100 * (1 - (this.#chances[moves] ?? 0)) };
  }
}
