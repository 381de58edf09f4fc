import { sleep } from "../api.js";
import { reloadOnReturn } from "../dom.js";
import { inView, isDealing, refresh, WHILE_DEALING_MS } from "./live.js";

const ROUTINE_MS = 60_000;

async function keepCurrent() {
  for (;;) {
    await sleep(isDealing() ? WHILE_DEALING_MS : ROUTINE_MS);
    await inView();
    await refresh();
  }
}

keepCurrent();
// Coming back from a game must not find it still waiting to be played.
reloadOnReturn();
