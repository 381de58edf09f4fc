// How cards travel and turn. Each is already in its new place, so input never waits for an animation.

/** @import {Slot} from "./layout.js" */

const GLIDE_MS = 220;
const TURN_MS = 240;
/** Cards in the air lie above every pile. */
export const IN_THE_AIR = 200;

/** @type {WeakMap<HTMLElement, Animation[]>} `getAnimations` would lay the page out again for each card that moves. */
const flights = new WeakMap();

/** @param {HTMLElement} node Ends its flight at once. */
export function land(node) {
  for (const animation of flights.get(node) ?? []) animation.cancel();
}

/**
 * Where a card is on the screen just now, which in mid-flight is not its place.
 * @param {HTMLElement} node
 * @returns {Slot & {layer: string}}
 */
export function whereNow(node) {
  const isFlying = flights.get(node)?.some(({ playState }) => playState === "running");
  const { translate, scale, width, zIndex } = isFlying ? getComputedStyle(node) : node.style;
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
  const flight = setOff(node, travel(from, to), delay);
  if (layer === null) return;
  // A separate animation, since one that changes zIndex cannot run on the compositor.
  if (delay) flight.push(node.animate({ zIndex: [from.layer, from.layer] }, delay));
  flight.push(node.animate({ zIndex: [IN_THE_AIR + layer, IN_THE_AIR + layer] }, { duration: GLIDE_MS, delay }));
}

/**
 * A deal moves every card while the page is still loading, so each gets one cheap animation, and none turns over.
 * @param {HTMLElement} node
 * @param {Slot} pack
 * @param {Slot} to
 * @param {number} delay
 */
export const deal = (node, pack, to, delay) => setOff(node, { ...travel(pack, to), opacity: [0, 1, 1] }, delay);

/** @type {(from: Slot, to: Slot) => PropertyIndexedKeyframes} */
const travel = (from, to) => ({
  translate: [`${from.x}px ${from.y}px`, `${to.x}px ${to.y}px`],
  scale: [from.width / to.width, 1],
});

/**
 * @param {HTMLElement} node
 * @param {PropertyIndexedKeyframes} frames
 * @param {number} delay
 */
function setOff(node, frames, delay) {
  land(node);
  const easing = "cubic-bezier(0.25, 0.7, 0.3, 1)";
  const flight = [node.animate(frames, { duration: GLIDE_MS, delay, easing, fill: "backwards" })];
  flights.set(node, flight);
  return flight;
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
