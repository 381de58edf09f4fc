import assert from "node:assert/strict";
import { test } from "node:test";
import { shareText, starsFor } from "../../frontend/static/frontend/js/table/share.js";

test("a fair game and a great one get different stars", () => {
  assert.deepEqual(
    [70, 74, 75, 76, 77, 82, 83, 96, 97, 300].map((moves) => starsFor(moves, 74)),
    [5, 5, 4, 4, 3, 3, 2, 2, 1, 1],
  );
});

test("a shared result has the stars, medal and streak, and leaves out what is not known", () => {
  const [game, claim] = [
    { par: 74, par_proven: true, assisted: false },
    { moves: 82, seconds: 247 },
  ];
  const earned = { place: 2, medal: 2, streak: { days: 5, grew: true } };
  assert.deepEqual(shareText("Yukon", game, claim, { label: "2027-01-06", href: "/x", ...earned }).split("\n"), [
    "Samesuit · Yukon · 2027-01-06",
    "⭐⭐⭐☆☆ · 🥈 2nd place · 🔥 5 days",
    "82 moves · 8 more than the best possible · 4:07",
    "/x",
  ]);
  const helped = { par: null, par_proven: false, assisted: true };
  assert.equal(shareText("Yukon", helped, claim, { href: "/x" }), "Samesuit · Yukon\n82 moves · 4:07 · with hints\n/x");
});
