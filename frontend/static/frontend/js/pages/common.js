// Small behaviours that any page may ask for by an attribute.

import { find } from "../dom.js";
import { clock } from "../format.js";
import "../local-time.js";

const COPIED_MS = 2000;

for (const timer of document.querySelectorAll("[data-countdown]")) {
  // Counted from the server's figure, so that a wrong clock on the device makes no difference.
  const end = Date.now() + Number(timer.getAttribute("data-countdown")) * 1000;
  const ticking = setInterval(() => {
    timer.textContent = clock((end - Date.now()) / 1000);
    if (Date.now() < end || document.hidden) return;
    clearInterval(ticking);
    location.reload();
  }, 1000);
}

for (const box of document.querySelectorAll(".copyable")) {
  const [code, label] = [find(box, "code"), find(box, "[aria-live]")];
  find(box, "[data-copy]").addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      label.textContent = "Copied";
    } catch {
      // A page served without HTTPS has no clipboard.
      label.textContent = "Selected";
    }
    setTimeout(() => {
      label.textContent = "Copy";
    }, COPIED_MS);
  });
}

for (const box of document.querySelectorAll(".secret")) {
  const [input, button] = [find(box, "input", HTMLInputElement), find(box, "button")];
  button.addEventListener("click", () => {
    const reveal = input.type === "password";
    input.type = reveal ? "text" : "password";
    button.textContent = reveal ? "Hide" : "Show";
  });
}

// Reloading the answer to a form would send it again, and replace the secret that the page has just shown.
const afterwards = document.querySelector("[data-shown-once]")?.getAttribute("data-shown-once");
if (afterwards) history.replaceState(null, "", afterwards);

for (const list of document.querySelectorAll(".strip, .lines")) {
  const current = list.querySelector("[aria-current], :has(> :checked)");
  if (!(current instanceof HTMLElement)) continue;
  list.scrollTo(
    current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2,
    current.offsetTop - (list.clientHeight - current.offsetHeight) / 2,
  );
}
