// Where every card lies in an area of a given size. Lengths are in pixels unless they say otherwise.
// A card's "index" is the rank and suit in its corner.

import { isColumn, isFoundation, STOCK, WASTE } from "./piles.js";

/**
 * @import {Piles, Variant} from "./types.js"
 * @typedef {{x: number, y: number, width: number}} Slot
 * @typedef {Slot & {reach: number, strip: number, buried: boolean}} Place
 *   `reach` is the card's uncovered height, and `strip` is that height divided by the height of its index.
 * @typedef {{slots: Record<string, Slot>, places: Record<string, Place[]>, bottom: number}} Layout
 */

export const ASPECT = 1.4;
const WIDEST_CARD = 124;
const WIDEST_PICTURED_CARD = 76;
/** Cards this wide are large enough, so the foundations stay above the columns even if beside would fit larger ones. */
const ROOMY_CARD = 84;
/** Up to this width cards.css draws a larger index over a smaller picture, which leaves a taller strip clear. */
const NARROW_CARD = 42;

/** The largest `strip`. An index grows no further, and a value that stays the same saves restyling the card. */
const UNCOVERED = 1.45;

// In card widths.
const INDEX_HEIGHT = 0.295;
const FACE_DOWN_STEP = 0.13;
const WASTE_FAN = 0.56;
const DEAL_FAN = 0.17;
/** The height for a column of about twelve cards without squeezing, and what a row of piles above it adds. */
const COLUMN_ROOM = 4.9;
const ROW_ROOM = 1.6;

/**
 * @param {Variant} variant
 * @param {Piles} piles
 * @param {number} width
 * @param {number} height Infinity for a picture that may be as tall as it needs
 * @returns {Layout}
 */
export function layOut(variant, piles, width, height) {
  const names = Object.keys(piles);
  const groups = {
    columns: names.filter(isColumn),
    foundations: names.filter(isFoundation),
    spares: names.filter((pile) => !isColumn(pile) && !isFoundation(pile)),
    fanned: WASTE in piles && variant.draw > 1,
  };
  const margin = Math.min(Math.max(Math.min(width, height) * 0.018, 4), 16);
  const room = { width: width - 2 * margin, height: height - 2 * margin, margin };
  const [above, beside] = [pilesAbove(groups, room), pilesBeside(groups, room)];
  // Long columns gain more from the height than they lose by slightly smaller cards.
  const sideways = width > height && above.t1.width < ROOMY_CARD && beside.t1.width > above.t1.width * 0.8;
  const slots = sideways ? beside : above;

  /** @type {Layout["places"]} */
  const places = {};
  for (const pile of names) {
    places[pile] = isColumn(pile)
      ? fanDown(piles[pile], slots[pile], height - 2)
      : stack(variant, pile, piles[pile].length, slots[pile], sideways);
  }
  const all = [...Object.values(slots), ...Object.values(places).flat()];
  return { slots, places, bottom: Math.max(...all.map(({ y, width }) => y + width * ASPECT)) + margin };
}

/**
 * @typedef {{columns: string[], foundations: string[], spares: string[], fanned: boolean}} Groups
 * @typedef {{width: number, height: number, margin: number}} Room
 */

/**
 * The card's width and the distance between columns. Small cards give up their gaps first.
 * @param {number} lanes
 * @param {Room} room
 * @param {number} depth the height needed, in card widths
 */
function fit(lanes, room, depth) {
  const lane = room.width / lanes;
  const widest = room.height === Infinity ? WIDEST_PICTURED_CARD : WIDEST_CARD;
  const card = Math.floor(Math.min(lane - Math.max(2, (lane - 30) * 0.14), room.height / depth, widest));
  const pitch = Math.min((room.width - card) / Math.max(lanes - 1, 1), card * 1.2);
  return { card, pitch, left: room.margin + (room.width - pitch * (lanes - 1) - card) / 2 };
}

/**
 * The stock, cells and foundations in a row over the columns, drawn smaller if that is what it takes to keep a gap
 * before the foundations.
 * @param {Groups} groups
 * @param {Room} room
 */
function pilesAbove({ columns, foundations, spares, fanned }, room) {
  const { card, pitch, left } = fit(columns.length, room, COLUMN_ROOM + ROW_ROOM);
  const span = pitch * (columns.length - 1) + card;
  const count = spares.length + Number(fanned) + foundations.length;
  const scale = Math.min(1, span / (pitch * (count - 0.65) + card));
  const [width, step, y] = [Math.floor(card * scale), pitch * scale, room.margin];

  /** @type {Layout["slots"]} */
  const slots = {};
  spares.forEach((pile, index) => {
    slots[pile] = { x: left + index * step, y, width };
  });
  foundations.forEach((pile, index) => {
    slots[pile] = { x: left + span - width - (foundations.length - 1 - index) * step, y, width };
  });
  const top = count ? y + width * ASPECT + card * (ROW_ROOM - ASPECT) : y;
  columns.forEach((pile, index) => {
    slots[pile] = { x: left + index * pitch, y: top, width: card };
  });
  return slots;
}

/**
 * In a low, wide area those piles stand at the sides, and the columns get the whole height.
 * @param {Groups} groups
 * @param {Room} room
 */
function pilesBeside({ columns, foundations, spares, fanned }, room) {
  const aside = 1.15;
  const before = spares.length ? aside : 0;
  const { card, pitch, left } = fit(before + columns.length + aside, room, COLUMN_ROOM);

  /** @type {Layout["slots"]} */
  const slots = {};
  const lineUp = (/** @type {string[]} */ piles, /** @type {number} */ lane, /** @type {number} */ count) => {
    const step = Math.min(card * (ASPECT + 0.12), room.height / count);
    const width = Math.floor(step / (ASPECT + 0.12));
    piles.forEach((pile, index) => {
      slots[pile] = { x: left + lane * pitch + (card - width) / 2, y: room.margin + index * step, width };
    });
  };
  lineUp(spares, 0, spares.length + Number(fanned));
  lineUp(foundations, before + columns.length - 1 + aside, foundations.length);
  columns.forEach((pile, index) => {
    slots[pile] = { x: left + (before + index) * pitch, y: room.margin, width: card };
  });
  return slots;
}

/**
 * Spreads a column. One that is too long loses first its spare spacing, then the spacing of its face-down cards, then
 * the foot of its last card, and only then the size of each index.
 * @param {(string | null)[]} cards
 * @param {Slot} slot
 * @param {number} floor
 * @returns {Place[]}
 */
function fanDown(cards, { x, y, width }, floor) {
  const covered = cards.slice(0, -1);
  const ups = covered.filter(Boolean).length;
  const downs = covered.length - ups;
  const [index, room] = [INDEX_HEIGHT * width, floor - y];
  const within = (/** @type {number} */ least, /** @type {number} */ value, /** @type {number} */ most) =>
    Math.max(least, Math.min(value, most));

  // A finger wants a taller strip than the index needs, which matters only while cards are small.
  const ease = floor === Infinity ? index * 1.04 : within(index, 26, width * (width < NARROW_CARD ? 0.6 : 0.47));
  const down = within(width * 0.055, (room - width * ASPECT - ups * index) / (downs || 1), width * FACE_DOWN_STEP);
  const last = within(width * 0.55, room - downs * down - ups * index, width * ASPECT);
  const up = Math.min(ease, (room - last - downs * down) / (ups || 1));

  let top = y;
  return cards.map((card, at) => {
    const isLast = at === cards.length - 1;
    const reach = isLast ? last : card ? up : down;
    const place = {
      x,
      y: top,
      width,
      reach,
      strip: isLast ? UNCOVERED : Math.min(up / index, UNCOVERED),
      buried: false,
    };
    top += reach;
    return place;
  });
}

/**
 * A pile whose cards lie on top of each other. A waste shows as many cards as one draw turns, and a stock for the columns shows its deals.
 * @param {Variant} variant
 * @param {string} pile
 * @param {number} count
 * @param {Slot} slot
 * @param {boolean} sideways
 * @returns {Place[]}
 */
function stack(variant, pile, count, { x, y, width }, sideways) {
  const offset = (/** @type {number} */ index) => {
    if (pile === STOCK && variant.stock === "columns") return Math.floor(index / variant.draw) * DEAL_FAN;
    if (pile !== WASTE) return 0;
    return Math.max(0, index - Math.max(0, count - variant.draw)) * (sideways ? INDEX_HEIGHT * 1.1 : WASTE_FAN);
  };
  return Array.from({ length: count }, (_, index) => {
    const shift = offset(index) * width;
    const buried = index < count - 1 && offset(index + 1) === offset(index);
    const strip = pile === WASTE && index < count - 1 ? 1 : UNCOVERED;
    return { x: sideways ? x : x + shift, y: sideways ? y + shift : y, width, reach: width * ASPECT, strip, buried };
  });
}
