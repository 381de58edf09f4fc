// What every page but the table does: the switch between light and dark, and readying an installed site to go offline.

import { changeSettings, settings } from "./table/settings.js";

document.querySelector("[data-theme-switch]")?.addEventListener("click", () => {
  const isDark =
    settings.theme === "device" ? matchMedia("(prefers-color-scheme: dark)").matches : settings.theme === "dark";
  changeSettings({ theme: isDark ? "light" : "dark" });
});

// A tab has the browser's own page for a lost network, so only an installed site gets a worker. Browsers offer one
// only over HTTPS, and may refuse it even there.
const register = () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
addEventListener("appinstalled", register);
if (matchMedia("(display-mode: standalone)").matches) register();
