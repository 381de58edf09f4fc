import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { at, game, newDevice, open } from "./support.js";

const START = game("9C 5S | 6H | 6D | KD 8H", "t1-t2 t1-t3");

beforeEach(newDevice);

test("a listed move shows at once, and one that is not listed is sent but never shown", async () => {
  const table = open(START);

  table.hand.drop(at("t1", 1), ["t4"]);
  assert.equal(table.columns(), "9C 5S | 6H | 6D | KD 8H");
  await table.refuse({ code: "illegal_move", detail: "5S goes only on a red 6." });
  table.hand.drop(at("t1", 1), ["t2"]);

  assert.equal(table.columns(), "9C | 6H 5S | 6D | KD 8H");
  assert.deepEqual([table.sent, table.said], [["t1-t4", "t1-t2"], ["5S goes only on a red 6."]]);
});

test("an off-centre drop that waits its turn shows only where it really lands", async () => {
  const table = open(START);
  table.hand.drop(at("t1", 1), ["t2"]);

  table.hand.drop(at("t4", 1), ["t2", "t1"]);
  assert.equal(table.columns(), "9C | 6H 5S | 6D | KD 8H");
  await table.accept("9C | 6H 5S | 6D | KD 8H", "t4-t1");

  assert.equal(table.columns(), "9C 8H | 6H 5S | 6D | KD");
});

test("a drop behind a waiting undo is not shown, and says so if its card has gone", async () => {
  const table = open(START);
  table.hand.drop(at("t1", 1), ["t2"]);
  table.session.undo();

  table.hand.drop(at("t2", 1), ["t3"]);
  assert.equal(table.columns(), "9C | 6H 5S | 6D | KD 8H");
  await table.accept("9C | 6H 5S | 6D | KD 8H", "t2-t3");
  await table.accept("9C 5S | 6H | 6D | KD 8H", "t1-t2 t1-t3");

  assert.deepEqual([table.sent, table.said], [["t1-t2", "undo"], ["That card is no longer there."]]);
});

test("nothing is taken without a connection, or kept for when it is back", () => {
  const table = open(START);

  table.server.connection("offline");
  table.hand.drop(at("t1", 1), ["t2"]);
  table.server.connection("live");

  assert.deepEqual([table.sent, table.columns()], [[], "9C 5S | 6H | 6D | KD 8H"]);
});

test("of two tabs' unanswered moves the first is sent later, and the player is told of the other", async () => {
  open(START).hand.drop(at("t1", 1), ["t2"]);
  open(START).hand.drop(at("t1", 1), ["t3"]);

  const later = open(START);
  later.session.resume();
  await later.accept("9C | 6H 5S | 6D | KD 8H");

  assert.deepEqual(later.sent, ["t1-t2"]);
  assert.match(later.said.join(), /moved on in another window/);
  const last = open(later.session.game);
  last.session.resume();
  assert.deepEqual([last.sent, last.said], [[], []]);
});

test("a game turns stuck with no move, and a late answer does not take that back", async () => {
  const table = open(START);
  table.hand.drop(at("t1", 1), ["t2"]);

  table.server.game(game("9C | 6H 5S | 6D | KD 8H", "", { version: 1, moves: 1, status: "stuck" }));
  await table.accept("9C | 6H 5S | 6D | KD 8H");
  assert.equal(table.session.game.status, "stuck");

  table.session.undo();
  await table.accept("9C 5S | 6H | 6D | KD 8H");
  assert.equal(table.session.game.status, "playing");
});

test("redo plays again what undo took back, until a new move is made", async () => {
  const table = open(START);
  table.hand.drop(at("t1", 1), ["t2"]);
  await table.accept("9C | 6H 5S | 6D | KD 8H");
  table.session.undo();
  await table.accept("9C 5S | 6H | 6D | KD 8H", "t1-t2 t1-t3");
  assert.deepEqual(table.session.history.redo().actions, ["t1-t2"]);

  table.hand.drop(at("t1", 1), ["t3"]);
  await table.accept("9C | 6H | 6D 5S | KD 8H");
  assert.equal(table.session.history.redo(), undefined);
});

test("an undo that the contest does not allow is never shown", async () => {
  const terms = { contest: { allows_undo: false }, closes_at: "2999-01-01T00:00:00Z" };
  const table = open({ ...START, ...terms });
  table.hand.drop(at("t1", 1), ["t2"]);
  await table.accept("9C | 6H 5S | 6D | KD 8H", "", terms);

  table.session.undo();

  assert.equal(table.columns(), "9C | 6H 5S | 6D | KD 8H");
});

test("a worker's news that the game is stuck stands, until it is resigned", () => {
  newDevice();
  const { session, server } = open(game("3H | 5S"));
  const hear = (status) => {
    server.game(game("3H | 5S", "", { status }));
    return session.game.status;
  };
  assert.deepEqual(["stuck", "playing", "resigned", "playing"].map(hear), ["stuck", "stuck", "resigned", "resigned"]);
});

test("a game that is over sends nothing, and one that turns out to be over is read again", async () => {
  for (const over of [{ status: "resigned" }, { version: 20_000 }, { replaced_by: "other" }]) {
    newDevice();
    const { session, sent } = open(game("3H | 5S", "", { moves: 1, last_move: "t1-t2", ...over }));
    session.undo();
    assert.deepEqual(sent, []);
  }
  newDevice();
  const table = open(game("3H | 5S", "", { moves: 1, last_move: "t1-t2" }));
  table.session.undo();
  await table.refuse({ code: "game_over", detail: "You have resigned this game." });
  assert.deepEqual(table.sent, ["undo", "refresh"]);
});
