import assert from "node:assert/strict";
import test from "node:test";
import { Exercise } from "../../frontend/static/frontend/js/review/exercise.js";
import { summary } from "../../frontend/static/frontend/js/review/findings.js";
import { Hand } from "../../frontend/static/frontend/js/table/hand.js";
import { withSuitSigns } from "../../frontend/static/frontend/js/table/pack.js";
import { pilesOf } from "../../frontend/static/frontend/js/table/piles.js";
import { percent, shortMove } from "../../frontend/static/frontend/js/table/words.js";
import { at, FREECELL, game } from "./support.js";

const PILES = pilesOf(FREECELL, game("TD 5S | 6H | 6D |").position);

test("moves, reasons and chances are worded for a player", () => {
  assert.deepEqual(
    ["t1-t2", "t1-t4:2", "t2-c1"].map((move) => shortMove(FREECELL, PILES, move)),
    ["5♠ onto 6♥", "10♦ to an empty column", "6♥ to a free cell"],
  );
  assert.equal(withSuitSigns("keeps the TH for the 9Y"), "keeps the 10♥ for the gold 9♦");
  assert.deepEqual([0, 0.62, 0.999, 1].map(percent), ["under 1%", "62%", "99%", "100%"]);
});

test("an exercise takes tries until a good one, which alone moves the cards", () => {
  const rows = [
    ["t1-t2", true],
    ["t1-t3", false],
    ["t1-t4", false],
  ];
  const exercise = new Exercise(FREECELL, () => {});
  exercise.set({ move: "t1-t3", moves: rows.map(([move, good]) => ({ move, good, chance: 0.5 })) }, PILES);
  const hand = new Hand(exercise, {});
  const attempt = (target) => {
    hand.drop(at("t1", 1), [target]);
    return [exercise.tried.outcome, exercise.shown.t1.length];
  };
  assert.deepEqual(["f1", "t3", "t4", "t2"].map(attempt), [
    ["illegal", 2],
    ["same", 2],
    ["poor", 2],
    ["good", 1],
  ]);
});

test("bad luck is named only where the cards lowered the chance, and nothing is final before the review is", () => {
  const review = { done: true, line: ["draw"], chances: [0.6, 0.1], mistakes: [], luck: [{ change: -0.5 }] };
  const heading = (changes) => summary("stuck", { ...review, ...changes })[0];
  assert.deepEqual([{}, { luck: [] }, { mistakes: [{}] }, { done: false }].map(heading), [
    "No mistakes, just bad luck",
    "No mistakes",
    "1 mistake",
    "Reviewing…",
  ]);
});
