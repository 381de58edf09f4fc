// The animation after a win: the cards leave the foundations, circle the table once, and return.

import { prefersLessMotion } from "../dom.js";
import { ASPECT } from "./layout.js";
import { IN_THE_AIR } from "./motion.js";
import { isFoundation } from "./piles.js";

/** @import {PilesView} from "./piles-view.js" */

const MOST_CARDS = 52;
const LAP_MS = 2600;
const STEPS = 28;

/**
 * @param {PilesView} view
 * @param {number} delay for the last cards to land first
 */
export function celebrate(view, delay) {
  if (prefersLessMotion()) return [];
  const { clientWidth, clientHeight } = view.root;
  const spots = Object.keys(view.piles)
    .filter(isFoundation)
    .flatMap((pile) => view.piles[pile].map((_, index) => ({ pile, index })).reverse())
    .slice(-MOST_CARDS);

  return spots.flatMap((spot, order) => {
    const home = view.layout.places[spot.pile][spot.index];
    const [width, height] = [home.width, home.width * ASPECT];
    const [across, down] = [Math.min(clientWidth - height, clientHeight * 1.3) / 2, (clientHeight - height) / 2.05];
    const start = Math.atan2(home.y + height / 2 - clientHeight / 2, home.x + width / 2 - clientWidth / 2);
    const lap = Array.from({ length: STEPS + 1 }, (_, step) => {
      const angle = start + (2 * Math.PI * step) / STEPS;
      const x = (clientWidth - width) / 2 + across * Math.cos(angle) - home.x;
      const y = (clientHeight - height) / 2 + down * Math.sin(angle) - home.y;
      const spin =
        step && step < STEPS ? angle + Math.PI / 2 : Math.round((angle + Math.PI / 2) / (2 * Math.PI)) * 2 * Math.PI;
      const away = step && step < STEPS ? 1 : 0;
      return { transform: `translate(${x * away}px, ${y * away}px) rotate(${spin}rad)` };
    });
    const timing = { duration: LAP_MS, delay: delay + order * 42 };
    const node = view.nodeAt(spot);
    const [face] = node.children;
    return [
      face.animate(lap, timing),
      face.animate({ boxShadow: ["0 1px 4px #0007", "0 1px 4px #0007"] }, timing),
      node.animate({ zIndex: [IN_THE_AIR - order, IN_THE_AIR - order] }, timing),
    ];
  });
}
