// The table's Settings. Each input is named for the setting that it changes.

import { changeSettings, settings } from "./settings.js";

/**
 * @param {HTMLDialogElement} dialog
 * @param {(name: string) => void} changed
 */
export function bindSettings(dialog, changed) {
  for (const input of dialog.querySelectorAll("input")) {
    const [name, isSwitch] = [/** @type {keyof typeof settings} */ (input.name), input.type === "checkbox"];
    input.checked = settings[name] === (isSwitch || input.value);
    if (name === "vibration" && !("vibrate" in navigator)) input.closest("label")?.remove();
    input.addEventListener("change", () => {
      changeSettings({ [name]: isSwitch ? input.checked : input.value });
      changed(name);
    });
  }
}
