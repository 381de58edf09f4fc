// "Learn from your mistakes": each mistake's position again, one at a time, until the player finds a good move.

import { find } from "../dom.js";
import { point } from "../table/arrows.js";
import { Hand } from "../table/hand.js";
import { Keyboard } from "../table/keyboard.js";
import { markChoices } from "../table/marks.js";
import { withSuitSigns } from "../table/pack.js";
import { PilesView } from "../table/piles-view.js";
import { Pointer } from "../table/pointer.js";
import { colourPack } from "../table/settings.js";
import { Taps } from "../table/taps.js";
import { percent, shortMove } from "../table/words.js";
import { Exercise } from "./exercise.js";

/**
 * @import {Mistake} from "#api"
 * @import {Arrow} from "../table/arrows.js"
 * @import {Piles, Variant} from "../table/types.js"
 */

export class Learn {
  /** @type {Mistake[]} */
  #mistakes = [];
  #number = 0;
  /** What the hand has to say about the card just touched. It goes at the next touch. */
  #aside = "";
  #root;
  #positions;
  #exercise;
  #view;
  #hand;
  #pointer;
  #keyboard;

  /**
   * @param {HTMLDialogElement} root
   * @param {Variant} variant
   * @param {Piles[]} positions along the player's line
   */
  constructor(root, variant, positions) {
    const [redraw, taps] = [() => this.#redraw(), new Taps()];
    const say = (/** @type {string} */ text) => {
      this.#aside = text;
    };
    this.#root = root;
    this.#positions = positions;
    this.#exercise = new Exercise(variant, () => {
      redraw();
      if (!this.#hand.held) say("");
    });
    this.#view = new PilesView(find(root, ".learn-piles"), variant, { playable: true });
    this.#hand = new Hand(this.#exercise, { ask: () => {}, refuse: say });
    this.#pointer = new Pointer(this.#view, this.#hand, taps, redraw);
    this.#keyboard = new Keyboard(this.#view, this.#hand, this.#exercise, redraw);
    colourPack(root, variant);
    root.addEventListener("pointerdown", (event) => taps.press(event), { capture: true });
    this.#part("close").addEventListener("click", () => root.close());
    this.#part("step").addEventListener("click", (event) => {
      if (!event.detail || taps.counts(event)) this.#step();
    });
  }

  /** @param {Mistake[]} mistakes */
  open(mistakes) {
    this.#mistakes = mistakes;
    this.#root.showModal();
    this.#set(0);
  }

  #step() {
    if (!this.#exercise.isOver) this.#exercise.giveUp();
    else if (this.#number + 1 < this.#mistakes.length) this.#set(this.#number + 1);
    else this.#root.close();
  }

  /** @param {number} number */
  #set(number) {
    const mistake = this.#mistakes[number];
    this.#number = number;
    point(this.#view, []);
    this.#view.show(this.#positions[mistake.index], "cut");
    this.#exercise.set(mistake, this.#positions[mistake.index]);
    this.#keyboard.settle(true);
  }

  #redraw() {
    const [view, { mistake, tried, shown, isOver }] = [this.#view, this.#exercise];
    if (!mistake) return;
    const focused = view.root.contains(document.activeElement);
    /** @type {Arrow[]} */
    const arrows = tried?.outcome === "good" ? [] : [{ move: mistake.move, tone: "bad" }];
    if (tried?.outcome === "shown") arrows.push({ move: tried.move, tone: "good" });
    point(view, []);
    if (shown !== view.piles || view.unsettled) view.show(shown);
    point(view, arrows);
    this.#keyboard.settle(focused);
    markChoices(view, this.#hand, this.#pointer.drag, !isOver);

    const isLast = this.#number + 1 === this.#mistakes.length;
    const [heading, detail] = this.#words(mistake);
    this.#root.dataset.outcome = tried?.outcome ?? "";
    this.#write("count", `Mistake ${this.#number + 1} of ${this.#mistakes.length}, at move ${mistake.index + 1}`);
    this.#write("heading", heading);
    this.#write("detail", detail);
    this.#write("step", isOver ? (isLast ? "Done" : "Next") : "Show me");
    this.#part("step").classList.toggle("brass", isOver);
  }

  /** @param {Mistake} mistake */
  #words({ move: played, chance: had, better, better_chance: best, reason }) {
    const { variant, piles, tried } = this.#exercise;
    const named = (/** @type {string} */ move) => shortMove(variant, piles, move);
    const task = "Find a better move";
    if (this.#hand.held) return [task, "Now choose among the places that are lit."];
    if (this.#aside) return [task, this.#aside];
    if (!tried) return [task, `You played ${named(played)}, which left a chance of ${percent(had)}.`];
    const { outcome, move, chance } = tried;
    if (outcome === "illegal") return [task, "The rules do not allow that move."];
    if (outcome === "same") return ["That is the move you played", "Try another."];
    if (outcome === "poor")
      return ["Not that one", `${named(move)} leaves ${percent(chance)}. You can get ${percent(best)}.`];
    const why = move === better && reason ? ` (${withSuitSigns(reason)})` : "";
    const gain = `${named(move)}${why} gives ${percent(chance)}. Yours gave ${percent(had)}.`;
    return [outcome === "good" ? "Good move!" : "The best move", gain];
  }

  /** @param {string} name */
  #part(name) {
    return find(this.#root, `[data-learn=${name}]`);
  }

  /**
   * @param {string} name
   * @param {string} text Unchanged text is left alone, or a screen reader would say it again.
   */
  #write(name, text) {
    if (this.#part(name).textContent !== text) this.#part(name).textContent = text;
  }
}
