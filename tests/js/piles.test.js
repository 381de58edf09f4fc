import assert from "node:assert/strict";
import { test } from "node:test";
import { locate, pilesOf, predict } from "../../frontend/static/frontend/js/table/piles.js";
import { describeMove, describeTurns } from "../../frontend/static/frontend/js/table/words.js";
import { FREECELL } from "./support.js";

const KLONDIKE = { ...FREECELL, stock: "waste", draw: 3 };
const PILES = pilesOf(KLONDIKE, {
  columns: [
    { hidden: 1, cards: ["5S", "4H"] },
    { hidden: 0, cards: ["6H"] },
  ],
  foundations: ["2C", null, null, null],
  cells: [],
  stock: 2,
  waste: ["3C"],
});

test("a move carries its cards, and the card that it uncovers stays face down until the server names it", () => {
  const after = predict(KLONDIKE, PILES, "t1-t2:2");
  assert.deepEqual([after.t1, after.t2], [[null], ["6H", "5S", "4H"]]);
  assert.deepEqual(describeTurns(KLONDIKE, after, { ...after, t1: ["KD"] }), [
    "Turned the King of diamonds in column 1",
  ]);
});

test("a draw takes what is left of the stock, and the next turns the waste over", () => {
  const drawn = predict(KLONDIKE, PILES, "draw");
  const turned = predict(KLONDIKE, drawn, "draw");
  assert.deepEqual([drawn.s, drawn.w, turned.s, turned.w], [[], ["3C", null, null], [null, null, null], []]);
  assert.equal(describeMove(KLONDIKE, drawn, "draw"), "Turn the waste over");
});

test("of two foundations for a suit, a card goes to the one that is ready for it", () => {
  const piles = { f1: ["AS", "2S"], f2: ["AS"], t1: ["2S"] };
  assert.equal(locate({ ...FREECELL, groups: "SS" }, piles, "t1-f").to, "f2");
});
