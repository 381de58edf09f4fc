import assert from "node:assert/strict";
import { test } from "node:test";
import { ASPECT, layOut } from "../../frontend/static/frontend/js/table/layout.js";

const numbered = (letter, piles) => Object.fromEntries(piles.map((cards, at) => [`${letter}${at + 1}`, cards]));
const cards = (down, up = 0) => [...Array(down).fill(null), ...Array(up).fill("5H")];
const empty = (count) => Array(count).fill([]);
const stairs = (up) => Array.from({ length: 7 }, (_, down) => cards(down, up));

const FAMILIES = {
  russian: [{ stock: "none" }, { ...numbered("f", empty(4)), ...numbered("t", stairs(5)) }],
  klondike: [
    { stock: "waste", draw: 3 },
    { s: cards(20), w: cards(0, 4), ...numbered("f", empty(4)), ...numbered("t", stairs(1)) },
  ],
  purple: [
    { stock: "waste", draw: 3 },
    { s: cards(18), w: cards(0, 3), ...numbered("f", empty(7)), ...numbered("t", stairs(1)) },
  ],
  freecell: [
    { stock: "none" },
    { ...numbered("c", empty(4)), ...numbered("f", empty(4)), ...numbered("t", Array(8).fill(cards(0, 7))) },
  ],
  spider: [
    { stock: "columns", draw: 10 },
    { s: cards(50), ...numbered("f", empty(8)), ...numbered("t", Array(10).fill(cards(5, 1))) },
  ],
};
// The felt of a small and of a tall phone, of one on its side, and of a tablet.
const AREAS = [
  [320, 400],
  [360, 546],
  [390, 750],
  [586, 360],
  [1024, 716],
];

/** What each pile covers. */
const boxes = ({ slots, places }) =>
  Object.entries(slots).map(([pile, slot]) => {
    const all = [slot, ...places[pile]];
    const ends = (end) => all.map(end);
    return {
      pile,
      left: Math.min(...ends(({ x }) => x)),
      right: Math.max(...ends(({ x, width }) => x + width)),
      top: slot.y,
      bottom: Math.max(...ends(({ y, width, reach }) => y + (reach ?? width * ASPECT))),
    };
  });

for (const [name, [variant, opening]] of Object.entries(FAMILIES)) {
  test(`no pile of ${name} leaves the felt or lies on another, however long a column grows`, () => {
    for (const piles of [opening, { ...opening, t7: cards(6, 12) }, { ...opening, t7: cards(6, 34) }])
      for (const [width, height] of AREAS)
        for (const stock_side of ["top", "left", "right"]) {
          const all = boxes(layOut(variant, piles, width, height, { stock_side, large_print: true }));
          for (const [at, a] of all.entries()) {
            const where = `${a.pile} in ${width} by ${height}, ${stock_side}`;
            assert.ok(a.left >= 0 && a.top >= 0 && a.right <= width && a.bottom <= height, where);
            for (const b of all.slice(0, at)) {
              const isApart = a.left >= b.right - 1 || b.left >= a.right - 1 || a.top >= b.bottom || b.top >= a.bottom;
              assert.ok(isApart, `${where} lies on ${b.pile}`);
            }
          }
        }
  });

  test(`on a tall phone ${name} opens past the top third, with its stock on the chosen side`, () => {
    for (const stock_side of ["left", "right"]) {
      const all = boxes(layOut(variant, opening, 390, 750, { stock_side }));
      const [first] = all;
      assert.ok(all.some(({ pile, bottom }) => pile[0] === "t" && bottom > 750 / 3));
      assert.ok(first.bottom > 730);
      if (first.pile === "s") assert.ok(stock_side === "left" ? first.left < 10 : first.right > 380);
    }
  });
}
