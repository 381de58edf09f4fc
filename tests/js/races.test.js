import assert from "node:assert/strict";
import { test } from "node:test";
import { leaderOf } from "../../frontend/static/frontend/js/races/words.js";

const race = (...shares) => ({
  status: "running",
  players: shares.map((progress, index) => ({ seat: index + 1, progress, seconds: null, resigned_at: null })),
});

test("the lead changes only when another player is clearly ahead", () => {
  assert.equal(leaderOf(race(0, 0), null), null);
  assert.equal(leaderOf(race(0.1, 0.05), null), 1);
  assert.equal(leaderOf(race(0.1, 0.11), 1), 1);
  assert.equal(leaderOf(race(0.1, 0.15), 1), 2);
});

test("nobody leads after resigning, or once the race has a winner", () => {
  const [resigned, won] = [race(0.9, 0.3, 0.1), race(1, 0.3, 0.1)];
  resigned.players[0].resigned_at = "2030-05-06T12:00:00Z";
  won.players[0].seconds = 60;
  assert.deepEqual([leaderOf(resigned, 1), leaderOf(won, 1)], [2, null]);
});
