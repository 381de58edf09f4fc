// Where every card lies in an area of a given size. Lengths are in pixels unless they say otherwise.
// A card's "index" is the rank and suit in its corner.

import { isColumn, isFoundation, STOCK, WASTE } from "./piles.js";

/**
 * @import {Settings} from "#api"
 * @import {Piles, Variant} from "./types.js"
 * @typedef {{x: number, y: number, width: number}} Slot
 * @typedef {Slot & {reach: number, strip: number, buried: boolean, cut: boolean}} Place
 *   `reach` is the card's uncovered height, and `strip` is that height divided by the height of its index. A card
 *   is `cut` if its foot would hang below the floor.
 * @typedef {{slots: Record<string, Slot>, places: Record<string, Place[]>, bottom: number, floor: number}} Layout
 *   `bottom` is where the cards end, and `floor` is how far down a column may grow.
 * @typedef {Settings["stock_side"]} Side
 */

export const ASPECT = 1.4;
const WIDEST_CARD = 124;
const WIDEST_PICTURED_CARD = 76;
/** Cards this wide are large enough, so the foundations stay above the columns even if beside would fit larger ones. */
const ROOMY_CARD = 84;
/** Up to this width cards.css draws a larger index over a smaller picture, which leaves a taller strip clear. */
const NARROW_CARD = 42;

/** The largest `strip`. An index grows no further, and a value that stays the same saves restyling the card. */
const UNCOVERED = 1.65;

// In card widths.
const INDEX_HEIGHT = 0.295;
const FACE_DOWN_STEP = 0.13;
const WASTE_FAN = 0.56;
const DEAL_FAN = 0.17;
/** The height for a column of about twelve cards without squeezing, and what a row of piles above it adds. */
const COLUMN_ROOM = 4.9;
const ROW_ROOM = 1.6;
/** Columns with more height than this are on an upright screen, and spread out to use it. */
const TALL = 6.5;
/** Columns that would still have this height can spare a second row for piles that are cramped in one. */
const VERY_TALL = 7.5;
/** In an area with more height than this, the columns start a little lower. */
const ROOM_TO_SPARE = 12;

/**
 * @param {Variant} variant
 * @param {Piles} piles
 * @param {number} width
 * @param {number} height Infinity for a picture that may be as tall as it needs
 * @param {Partial<Settings>} [liking]
 * @returns {Layout}
 */
export function layOut(variant, piles, width, height, { stock_side: side = "top", large_print = false } = {}) {
  const names = Object.keys(piles);
  const groups = {
    columns: names.filter(isColumn),
    foundations: names.filter(isFoundation),
    spares: names.filter((pile) => !isColumn(pile) && !isFoundation(pile)),
    fanned: WASTE in piles && variant.draw > 1,
  };
  const margin = Math.min(Math.max(Math.min(width, height) * 0.018, 4), 16);
  const room = { width: width - 2 * margin, height: height - 2 * margin, margin };
  const [across, beside] = [pilesAcross(groups, room, side), pilesBeside(groups, room, side)];
  // Long columns gain more from the height than they lose by slightly smaller cards.
  const sideways = width > height && across.t1.width < ROOMY_CARD && beside.t1.width > across.t1.width * 0.8;
  const slots = sideways ? beside : across;
  const below = Object.values(slots).filter(({ y }) => !sideways && y > slots.t1.y);
  const floor = Math.min(height, ...below.map(({ y }) => y - margin));

  /** @type {Layout["places"]} */
  const places = {};
  for (const pile of names) {
    places[pile] = isColumn(pile)
      ? fanDown(piles[pile], slots[pile], floor - 2, large_print)
      : stack(variant, pile, piles[pile].length, slots[pile], sideways, side);
  }
  const all = [...Object.values(slots), ...Object.values(places).flat()];
  return { slots, places, floor, bottom: Math.max(...all.map(({ y, width }) => y + width * ASPECT)) + margin };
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
 * The stock, cells and foundations in a row over or under the columns, drawn smaller if that is what it takes to keep a
 * gap before the foundations. Under the columns, the stock or the cells are on the side of the player's thumb.
 * @param {Groups} groups
 * @param {Room} room
 * @param {Side} side
 */
function pilesAcross({ columns, foundations, spares, fanned }, room, side) {
  const { card, pitch, left } = fit(columns.length, room, COLUMN_ROOM + ROW_ROOM);
  const span = pitch * (columns.length - 1) + card;
  // A fanned waste takes a second lane. The stock is always outermost.
  const lanes = [...spares, ...(fanned ? [""] : [])];
  if (side === "right" && lanes[0] === STOCK) lanes.push(...lanes.splice(0, 1));
  const scaleFor = (/** @type {number} */ count) => Math.min(1, span / (pitch * (count - 1) + card));

  /** @type {Layout["slots"]} */
  const slots = {};
  /** @type {(piles: string[], atRight: boolean, y: number, scale: number) => void} */
  const lineUp = (piles, atRight, y, scale) => {
    const [width, step] = [Math.floor(card * scale), pitch * scale];
    const first = atRight ? left + span - width - (piles.length - 1) * step : left;
    piles.forEach((pile, index) => {
      if (pile) slots[pile] = { x: first + index * step, y, width };
    });
  };
  const count = lanes.length + foundations.length;
  const scale = scaleFor(count + 0.35);
  const foot = room.margin + room.height;
  const [atRight, depth] = [side === "right", room.height / card];
  let top = room.margin;
  if (side === "top") {
    lineUp(lanes, false, top, scale);
    lineUp(foundations, true, top, scale);
    if (count) top += Math.floor(card * scale) * ASPECT + card * (ROW_ROOM - ASPECT);
  } else if (lanes.length && scale < 0.9 && depth >= VERY_TALL + 2 * ROW_ROOM) {
    const upper = scaleFor(foundations.length);
    lineUp(lanes, atRight, foot - card * ASPECT, 1);
    lineUp(foundations, atRight, foot - card * (ROW_ROOM + upper * ASPECT), upper);
  } else {
    const y = foot - Math.floor(card * scale) * ASPECT;
    lineUp(lanes, atRight, y, scale);
    lineUp(foundations, lanes.length ? !atRight : atRight, y, scale);
  }
  // The very top of a tall screen is the hardest place to reach.
  if (side !== "top") top += Math.max(0, Math.min(depth - ROOM_TO_SPARE, 6)) * card * 0.3;
  columns.forEach((pile, index) => {
    slots[pile] = { x: left + index * pitch, y: top, width: card };
  });
  return slots;
}

/**
 * In a low, wide area those piles stand at the sides, and the columns get the whole height.
 * @param {Groups} groups
 * @param {Room} room
 * @param {Side} side
 */
function pilesBeside({ columns, foundations, spares, fanned }, room, side) {
  const aside = 1.15;
  const before = spares.length ? aside : 0;
  const { card, pitch, left } = fit(before + columns.length + aside, room, COLUMN_ROOM);
  const ends = [0, before + columns.length - 1 + aside];
  if (side === "right" && spares.length) ends.reverse();

  /** @type {Layout["slots"]} */
  const slots = {};
  const lineUp = (/** @type {string[]} */ piles, /** @type {number} */ lane, /** @type {number} */ count) => {
    const step = Math.min(card * (ASPECT + 0.12), room.height / count);
    const width = Math.floor(step / (ASPECT + 0.12));
    piles.forEach((pile, index) => {
      slots[pile] = { x: left + lane * pitch + (card - width) / 2, y: room.margin + index * step, width };
    });
  };
  lineUp(spares, ends[0], spares.length + Number(fanned));
  lineUp(foundations, ends[1], foundations.length);
  columns.forEach((pile, index) => {
    slots[pile] = { x: left + (before + index) * pitch, y: room.margin, width: card };
  });
  return slots;
}

/**
 * Spreads a column, widely on an upright screen. One that is too long loses first its spare spacing, then the spacing of its face-down cards, then
 * the foot of its last card, and only then the size of each index.
 * @param {(string | null)[]} cards
 * @param {Slot} slot
 * @param {number} floor
 * @param {boolean} largePrint
 * @returns {Place[]}
 */
function fanDown(cards, { x, y, width }, floor, largePrint) {
  const covered = cards.slice(0, -1);
  const ups = covered.filter(Boolean).length;
  const downs = covered.length - ups;
  const [index, room] = [INDEX_HEIGHT * width, floor - y];
  const within = (/** @type {number} */ least, /** @type {number} */ value, /** @type {number} */ most) =>
    Math.max(least, Math.min(value, most));

  // A finger wants a taller strip than the index needs, which matters only while cards are small.
  const touchable = within(index, 26, width * (width < NARROW_CARD ? 0.6 : 0.47));
  const ease = Math.max(floor === Infinity ? index * 1.04 : touchable, largePrint ? index * UNCOVERED : 0);
  let down = within(width * 0.055, (room - width * ASPECT - ups * index) / (downs || 1), width * FACE_DOWN_STEP);
  const last = within(width * 0.55, room - downs * down - ups * index, width * ASPECT);
  let up = Math.min(ease, (room - last - downs * down) / (ups || 1));
  if (room > TALL * width && room < Infinity) {
    const moreDown = Math.max(Math.min(room * 0.052, width * 0.9) - down, 0);
    const moreUp = Math.max(Math.min(room * 0.068, width * 1.1) - up, 0);
    const spare = room * 0.88 - last - downs * down - ups * up;
    // The backs give up their extra room first.
    const upShare = within(0, spare / (ups * moreUp || 1), 1);
    down += moreDown * within(0, (spare - ups * moreUp) / (downs * moreDown || 1), 1);
    up += moreUp * upShare;
  }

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
      cut: isLast && top + width * ASPECT > floor + 1,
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
 * @param {Side} side
 * @returns {Place[]}
 */
function stack(variant, pile, count, { x, y, width }, sideways, side) {
  const inwards = side === "right" && !sideways ? -1 : 1;
  const offset = (/** @type {number} */ index) => {
    if (pile === STOCK && variant.stock === "columns") return Math.floor(index / variant.draw) * DEAL_FAN * inwards;
    if (pile !== WASTE) return 0;
    return Math.max(0, index - Math.max(0, count - variant.draw)) * (sideways ? INDEX_HEIGHT * 1.1 : WASTE_FAN);
  };
  return Array.from({ length: count }, (_, index) => {
    const shift = offset(index) * width;
    const buried = index < count - 1 && offset(index + 1) === offset(index);
    const strip = pile === WASTE && index < count - 1 ? 1 : UNCOVERED;
    return {
      x: sideways ? x : x + shift,
      y: sideways ? y + shift : y,
      width,
      reach: width * ASPECT,
      strip,
      buried,
      cut: false,
    };
  });
}
