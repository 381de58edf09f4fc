// The buttons in a review's lists, each of which shows a moment of the game in the replay.

import { element, find } from "../dom.js";

/**
 * @param {string} kind its colour, in review.css
 * @param {string} label
 * @param {string[]} lines
 * @param {() => unknown} show
 */
export function moment(kind, label, lines, show) {
  const words = [element("strong", {}, label), ...lines.flatMap((line) => [" ", element("span", {}, line)])];
  const button = element("button", { type: "button", class: kind }, ...words);
  button.addEventListener("click", () => {
    // On a phone the list lies under the replay, which may have been scrolled away.
    find(document, ".replay").scrollIntoView({ block: "nearest" });
    show();
  });
  return element("li", {}, button);
}
