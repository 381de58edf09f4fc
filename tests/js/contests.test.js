import assert from "node:assert/strict";
import { test } from "node:test";
import { kindOf, loadKind } from "../../frontend/static/frontend/js/table/contests/index.js";

const OPEN = { variant: "russian", closes_at: "2999-01-01T00:00:00Z", seed: null };
const CLOSED = { variant: "russian", closes_at: "2020-01-01T00:00:00Z", seed: "7" };
const DAILY = { mode: "daily", daily: "2020-01-01" };
const WIN = { moves: 80, rank: 1, ranked: true };

for (const [times, standing, words, place] of [
  [OPEN, { status: "ranked", rank: 3, total: 1200, moves: 80 }, "You’re 3rd of 1,200", 3],
  [OPEN, { status: "ranked", rank: 2, moves: 77 }, "You’re 2nd, with your win in 77", null],
  [OPEN, { status: "guest", rank: 1, total: 4, moves: 80 }, "You’d be 1st of 5", null],
  [OPEN, { status: "voided", rank: null }, "Not ranked: staff voided this result", null],
  [CLOSED, { status: "late", rank: null }, "Not ranked: you created your account after this daily closed", null],
  [CLOSED, { status: "none", rank: null }, "Not ranked: this daily has closed", null],
]) {
  test(`a daily's win that was once first now says "${words}"`, async (context) => {
    globalThis.document = { cookie: "", querySelector: () => null };
    context.mock.method(globalThis, "fetch", async () => Response.json(standing));
    const game = { ...DAILY, ...times };

    const outcome = await (await loadKind(game)).outcome(game, WIN);

    assert.deepEqual([outcome.words, outcome.place ?? null], [words, place]);
  });
}

test("a race is played on its own page until it ends", async () => {
  await loadKind({ mode: "race" });
  const [open, closed] = [OPEN, CLOSED].map((times) => ({ mode: "race", race: "r", ...times }));
  assert.deepEqual([kindOf(open).playedAt(open), kindOf(closed).playedAt(closed)], ["/races/r", null]);
});

test("a kind with no module of its own is named, and shares a link that needs no secret", () => {
  const game = { mode: "league", ...OPEN };
  const kind = kindOf(game);
  assert.deepEqual([kind.label(game), kind.shared(game).href, kind.links(game)], ["League", "/play/russian", []]);
});
