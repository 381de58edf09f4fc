// The club pages: a new club's time zone, today's column of the grid, and a closed day's replay.

import { ApiError } from "../api.js";
import { find } from "../dom.js";

const zone = document.querySelector("[data-guess-zone] [name=time_zone]");
if (zone instanceof HTMLSelectElement) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zone.options].some(({ value }) => value === here)) zone.value = here;
}

const today = document.querySelector(".club-grid [aria-current]");
if (today instanceof HTMLElement) {
  const grid = find(document, ".club-grid");
  grid.scrollTo(today.offsetLeft + today.offsetWidth - grid.clientWidth, 0);
}

const line = document.querySelector("#line");
if (line) {
  const { mountReplay } = await import("../table/replay.js");
  try {
    await mountReplay(find(document, ".replay"), JSON.parse(line.textContent ?? ""));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    Object.assign(find(document, "[data-failure]"), { textContent: error.message, hidden: false });
  }
}
