import { ApiError } from "../api.js";
import { find } from "../dom.js";
import { mountReplay } from "../table/replay.js";

/** @param {HTMLElement} proof */
async function checkCommitment(proof) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(proof.dataset.text));
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  find(proof, hex === proof.dataset.commitment ? "[data-matches]" : "[data-differs]").hidden = false;
}

// A deal that was added afterwards has nothing to check.
const proof = document.querySelector(".proof");
// Without HTTPS a browser will not hash, and the page's shell command is the way to check.
if (proof instanceof HTMLElement && isSecureContext) checkCommitment(proof);

try {
  await mountReplay(find(document, ".replay"), JSON.parse(find(document, "#line").textContent ?? ""));
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  Object.assign(find(document, "[data-failure]"), { textContent: error.message, hidden: false });
}
