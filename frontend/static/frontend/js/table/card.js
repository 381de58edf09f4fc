// The <playing-card name="KH"> element, which draws a card. Without a name it draws a card's back. While it
// has the attribute `covered` it shows only its rank and suit, and its picture, which is slow to make, can wait.

import { cardName, GROUPS } from "./pack.js";

const SPRITE = new URL("../../img/cards.svg", import.meta.url).pathname;

/** @type {Record<string, [number[], number[]]>} The pips' heights: at each side, then down the middle. */
const PIPS = {
  2: [[], [41, 99]],
  3: [[], [41, 70, 99]],
  4: [[41, 99], []],
  5: [[41, 99], [70]],
  6: [[41, 70, 99], []],
  7: [[41, 70, 99], [55.5]],
  8: [
    [41, 70, 99],
    [55.5, 84.5],
  ],
  9: [[39.5, 59.8, 80.2, 100.5], [70]],
  T: [
    [39.5, 59.8, 80.2, 100.5],
    [50, 90],
  ],
};

/**
 * @param {string} id
 * @param {string} [attributes]
 */
const part = (id, attributes = "") => `<use href="${SPRITE}#${id}" ${attributes}/>`;

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size negative for upside down
 */
const pip = (suit, x, y, size) => part(`suit-${suit}`, `transform="translate(${x} ${y}) scale(${size / 100})"`);

/**
 * @param {string} rank
 * @param {string} suit
 */
function picture(rank, suit) {
  if ("JQK".includes(rank)) {
    const facing = "CD".includes(suit) ? -1 : 1;
    const held = `<g transform="translate(32 88)">${part(`held-${rank}${suit}`)}${part("hand")}</g>`;
    const figure = `<g class="court">${part(`court-${rank}`)}${held}</g>${pip(suit, 0, 84, 9.5)}`;
    return `<g class="figure" transform="translate(50 31) scale(${facing} 1)">${figure}</g><g class="when-plain">${pip(suit, 50, 85, 68)}</g>`;
  }
  const [sides, middle] = PIPS[rank] ?? [[], []];
  const size = sides.length > 3 ? 18.5 : 22;
  const file = (/** @type {number} */ x, /** @type {number[]} */ heights) =>
    heights.map((y) => pip(suit, x, y, y > 70 ? -size : size)).join("");
  const ace = `<circle class="halo" cx="50" cy="70" r="35"/><circle class="halo dotted" cx="50" cy="70" r="39"/>`;
  const pips = rank === "A" ? ace + pip(suit, 50, 70, 46) : file(27, sides) + file(50, middle) + file(73, sides);
  const foot = `<g transform="rotate(180 50 70)">${index(rank, suit)}</g>`;
  return `<g class="when-large">${pips}${foot}</g><g class="when-small">${pip(suit, 50, 85, 68)}</g>`;
}

/**
 * Rank and suit side by side, so that both show whether cards fan down or across.
 * @param {string} rank
 * @param {string} suit
 */
function index(rank, suit) {
  const glyph = part(`rank-${rank}`, 'class="rank" x="9" y="6"');
  return `<g class="index">${glyph}<g class="suit">${pip(suit, rank === "T" ? 47 : 43, 16, 24)}</g></g>`;
}

/** @param {string} group What an empty foundation shows. */
export function emblem(group) {
  const { suit, colour } = GROUPS[group];
  const mark = colour ? part(`mark-${group}`, 'transform="translate(50 24) scale(1.3)"') : "";
  return `<svg viewBox="0 0 100 140" ${colour ? `data-colour="${colour}"` : ""} aria-hidden="true">${pip(suit, 50, colour ? 80 : 70, 48)}${mark}</svg>`;
}

/** What an empty stock shows when a tap refills it. */
export const TURN_OVER = `<svg viewBox="0 0 100 140" class="turn-over" aria-hidden="true">${part("turn-over")}</svg>`;

class PlayingCard extends HTMLElement {
  static observedAttributes = ["name", "covered"];

  connectedCallback() {
    this.role = "img";
    this.ariaLabel ??= "A face-down card";
  }

  /** @param {string} attribute */
  attributeChangedCallback(attribute) {
    const name = this.getAttribute("name") ?? "";
    if (attribute === "name") this.#draw(name);
    const blank = !this.hasAttribute("covered") && this.querySelector(".picture:empty");
    if (blank) blank.innerHTML = picture(name[0], GROUPS[name[1]].suit);
  }

  /** @param {string} name */
  #draw(name) {
    // The name goes into markup, so nothing but a real card's may pass.
    if (!/^[2-9TJQKA].$/.test(name) || !(name[1] in GROUPS)) {
      this.replaceChildren();
      this.ariaLabel = "A face-down card";
      return;
    }
    const [rank, group] = name;
    const { suit, colour } = GROUPS[group];
    const mark = colour ? `<g class="mark">${part(`mark-${group}`, 'x="84" y="16"')}</g>` : "";
    this.ariaLabel = cardName(name);
    this.innerHTML = `<svg viewBox="0 0 100 140" data-group="${group}" aria-hidden="true">${index(rank, suit)}${mark}<g class="picture"></g></svg>`;
  }
}

customElements.define("playing-card", PlayingCard);
