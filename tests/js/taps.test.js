import assert from "node:assert/strict";
import { test } from "node:test";
import { Taps } from "../../frontend/static/frontend/js/table/taps.js";

/** Which taps count. Each is its time, how far to the right it lands, and what it may repeat. */
function counted(pointerType, ...list) {
  const taps = new Taps();
  return list.map(([timeStamp, clientX, repeatable]) => {
    const touch = { timeStamp, clientX, clientY: 0, pointerType };
    taps.press(touch);
    return taps.counts(touch, repeatable);
  });
}

test("a finger may wander further than a mouse between the halves of a double tap", () => {
  assert.deepEqual(counted("touch", [0, 0], [150, 15]), [true, false]);
  assert.deepEqual(counted("mouse", [0, 0], [150, 15]), [true, true]);
});

test("a slow second tap counts, and so does a third that follows a double tap", () => {
  assert.deepEqual(counted("touch", [0, 0], [400, 0], [600, 0], [800, 0]), [true, true, false, true]);
});

test("the stock repeats, but not when the first half was on a button that lay over it", () => {
  assert.deepEqual(counted("touch", [0, 0, "s"], [100, 0, "s"]), [true, true]);
  assert.deepEqual(counted("touch", [0, 0], [100, 0, "s"]), [true, false]);
});
