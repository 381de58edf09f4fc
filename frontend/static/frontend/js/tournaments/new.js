// The form that schedules a tournament. It starts from the viewer's own time zone, and a time that is soon.

import { find } from "../dom.js";

const QUARTER_MS = 15 * 60_000;

const form = document.querySelector(".tournament-form");
if (form?.hasAttribute("data-fresh")) {
  const zones = find(form, "[name=time_zone]", HTMLSelectElement);
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isKnown = [...zones.options].some(({ value }) => value === own);
  if (isKnown) zones.value = own;
  const soon = new Date((Math.ceil(Date.now() / QUARTER_MS) + 1) * QUARTER_MS);
  const onTheClock = new Date(soon.getTime() - (isKnown ? soon.getTimezoneOffset() * 60_000 : 0));
  find(form, "[name=starts_at]", HTMLInputElement).value ||= onTheClock.toISOString().slice(0, 16);
}
