import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../../frontend/static/frontend/js/api.js";

test("a refusal that is worded for programmers is never shown, and one for players is", () => {
  for (const code of ["malformed", "unauthenticated", "forbidden", "not_found", "too_soon", "unavailable"]) {
    assert.doesNotMatch(new ApiError(400, { code, detail: "POST /api/v1/quick-match" }).message, /POST|^$/);
  }
  assert.equal(new ApiError(409, { code: "race_full", detail: "This race is full." }).message, "This race is full.");
});
