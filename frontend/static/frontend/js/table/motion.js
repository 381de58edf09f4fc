// How cards travel and turn. Each is already in its new place, so input never waits for an animation.

/** @import {Slot} from "./layout.js" */

const GLIDE_MS = 220;
const TURN_MS = 240;
/** Cards in the air lie above every pile. */
export const IN_THE_AIR = 200;

/**
 * Where a card is on the screen just now, which in mid-flight is not its place.
 * @param {HTMLElement} node
 * @returns {Slot & {layer: string}}
 */
export function whereNow(node) {
  const { translate, scale, width, zIndex } = node.getAnimations().length ? getComputedStyle(node) : node.style;
  const [x = 0, y = 0] = translate.split(" ").map((length) => Number.parseFloat(length) || 0);
  return { x, y, width: Number.parseFloat(width) * (Number.parseFloat(scale) || 1), layer: zIndex };
}

/**
 * @param {HTMLElement} node
 * @param {Slot & {layer: string}} from
 * @param {Slot} to
 * @param {{delay: number, layer: number | null}} flight `layer` is null for a card that only slides along its own pile
 */
export function glide(node, from, to, { delay, layer }) {
  for (const animation of node.getAnimations()) animation.cancel();
  node.animate(
    { translate: [`${from.x}px ${from.y}px`, `${to.x}px ${to.y}px`], scale: [from.width / to.width, 1] },
    { duration: GLIDE_MS, delay, easing: "cubic-bezier(0.25, 0.7, 0.3, 1)", fill: "backwards" },
  );
  if (layer === null) return;
  // A separate animation, since one that changes zIndex cannot run on the compositor.
  if (delay) node.animate({ zIndex: [from.layer, from.layer] }, delay);
  node.animate({ zIndex: [IN_THE_AIR + layer, IN_THE_AIR + layer] }, { duration: GLIDE_MS, delay });
}

/**
 * @param {Element} face
 * @param {boolean} faceUp
 * @param {number} delay
 */
export function turn(face, faceUp, delay) {
  if (!faceUp) {
    face.animate({ scale: ["0 1", "1 1"] }, { duration: TURN_MS / 2, easing: "ease-out" });
    return;
  }
  face.animate({ scale: ["1 1", "0 1.06", "1 1"] }, { duration: TURN_MS, delay, easing: "ease-in-out" });
  face.animate({ opacity: [1, 1] }, { duration: delay + TURN_MS / 2, pseudoElement: "::after" });
}

/** @param {HTMLElement} node */
export function shake(node) {
  node.firstElementChild?.animate({ translate: ["0", "-4px", "4px", "-3px", "2px", "0"] }, 280);
}
