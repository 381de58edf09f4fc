// The one-minute lesson: a few small scenes, each of which asks for a move or two.

import { element, find } from "../dom.js";
import { Attempt } from "../lesson/attempt.js";
import { markSuggestion } from "../table/arrows.js";
import { Hand } from "../table/hand.js";
import { Keyboard } from "../table/keyboard.js";
import { markChoices } from "../table/marks.js";
import { spellCards, withSuitSigns } from "../table/pack.js";
import { PilesView } from "../table/piles-view.js";
import { Pointer } from "../table/pointer.js";
import { colourPack } from "../table/settings.js";
import { store } from "../table/storage.js";
import { Taps } from "../table/taps.js";
import { capitalised } from "../table/words.js";

/** @import {Step} from "../lesson/attempt.js" */

const root = find(document, ".lesson");
const variant = JSON.parse(root.dataset.variant ?? "");
/** @type {Step[]} */
const steps = JSON.parse(find(document, "#steps").textContent ?? "");
const part = (/** @type {string} */ name) => find(root, `[data-part=${name}]`);
const taps = new Taps();
const attempt = new Attempt(variant, steps[0], redraw);
const object = (/** @type {string} */ reason) => {
  attempt.objection = reason;
};
const hand = new Hand(attempt, { ask: () => {}, refuse: object });
let number = 0;
let showsArrow = false;
let scene = setScene();

/** Each scene has piles of its own, so it is drawn afresh. */
function setScene() {
  const piles = element("div", { role: "application", "aria-label": "Cards. Arrow keys move, and Enter plays one." });
  find(root, ".lesson-scene").replaceChildren(piles);
  const view = new PilesView(piles, variant, { playable: true, picture: true });
  view.show(attempt.piles, "cut");
  return { view, pointer: new Pointer(view, hand, taps, redraw), keyboard: new Keyboard(view, hand, attempt, redraw) };
}

function goOn() {
  attempt.set(steps[++number]);
  showsArrow = false;
}

function redraw() {
  if (attempt.isSolved && !attempt.step.praise) goOn();
  const [{ view, pointer, keyboard }, { step, piles, isSolved, objection }] = [scene, attempt];
  const focused = view.root.contains(document.activeElement);
  const hasEnded = isSolved && number + 1 === steps.length;
  showsArrow ||= Boolean(objection);
  if (piles !== view.piles || view.unsettled) view.show(piles);
  keyboard.settle(focused);
  markChoices(view, hand, pointer.drag, !isSolved);
  markSuggestion(view, showsArrow && !isSolved ? step.move : null);

  write("title", hasEnded ? "You’re ready" : isSolved ? "That’s it" : step.title);
  write("task", withSuitSigns(isSolved ? step.praise : step.task));
  write("aside", hand.held ? "Now choose among the places that are lit." : capitalised(spellCards(objection)));
  write("step", isSolved ? "Next" : "Show me");
  part("step").classList.toggle("brass", isSolved);
  find(root, "progress", HTMLProgressElement).value = number + Number(isSolved);
  if (hasEnded) end();
}

function end() {
  /** @type {HTMLElement} */ (part("step").parentElement).hidden = true;
  part("end").hidden = false;
  // The table would otherwise open with the same rules in three lines.
  store(`played:${variant.key}`, true);
}

/**
 * @param {string} name
 * @param {string} text Unchanged text is left alone, or a screen reader would say it again.
 */
function write(name, text) {
  if (part(name).textContent !== text) part(name).textContent = text;
}

root.addEventListener("pointerdown", (event) => taps.press(event), { capture: true });
part("step").addEventListener("click", (event) => {
  if (event.detail && !taps.counts(event)) return;
  if (attempt.isSolved) {
    goOn();
    scene = setScene();
    scene.keyboard.settle(!event.detail);
  } else showsArrow = true;
  redraw();
});
colourPack(root, variant);
redraw();
