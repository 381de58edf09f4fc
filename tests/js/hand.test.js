import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { at, game, newDevice, open } from "./support.js";

beforeEach(newDevice);

for (const [name, legal, sent, said] of [
  ["builds rather than fills a cell or a gap", "t1-c1 t1-t4 t1-t2", ["t1-t2"], []],
  ["takes the first of several cells", "t1-c1 t1-c2", ["t1-c1"], []],
  ["asks between two builds", "t1-t2 t1-t3", [], ["Where to? Column 2 or column 3."]],
  ["asks between a cell and a gap", "t1-c1 t1-t4", [], ["Where to? Cell 1 or column 4."]],
  ["says when the card has no move", "", [], ["The 5 of spades has no move just now."]],
]) {
  test(`a tap ${name}`, () => {
    const table = open(game("9C 5S | 6H | 6D |", legal));
    table.hand.tap(at("t1", 1));
    assert.deepEqual([table.sent, table.said], [sent, said]);
  });
}

test("a second tap on a card that was asked about sends it up", () => {
  const table = open(game("9C AS | 2H", "t1-f t1-t2"));
  table.hand.tap(at("t1", 1));
  table.hand.tap(at("t1", 1));
  assert.deepEqual(table.sent, ["t1-f"]);
});

test("a tap on an empty cell, then on a card, sends the card to that cell", () => {
  const table = open(game("9C 5S | 6H", "t1-t2 t1-c1 t1-c2"));
  table.hand.tap(at("c2", -1));
  table.hand.tap(at("t1", 1));
  assert.deepEqual(table.sent, ["t1-c2"]);
});

test("a finger on a card with no move takes the neighbour that has one", () => {
  const table = open(game("9C 5S 4H | 6H", "t1-t2:2"));
  table.hand.tap(at("t1", 2), [at("t1", 1)]);
  assert.deepEqual(table.sent, ["t1-t2:2"]);
});

test("sending up an empty place does nothing", () => {
  const table = open(game("AS |", "t1-f"));
  table.hand.sendUp(at("t2", -1));
  table.hand.sendUp(at("t1", 0));
  assert.deepEqual(table.sent, ["t1-f"]);
});
