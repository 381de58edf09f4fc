// The table's buttons, its menu and the keys that stand for them.

import { find } from "../dom.js";
import { kindOf } from "./contests/index.js";
import { inOpenContest } from "./contests/terms.js";
import { load, store } from "./storage.js";

/** @import {Table} from "./table.js" */

/** @type {Record<string, string>} */
const SHORTCUTS = {
  u: "undo",
  z: "undo",
  r: "redo",
  y: "redo",
  h: "hint",
  p: "peek",
  a: "finish",
  m: "movable",
  b: "pause",
  "?": "keys",
};

/** @param {Table} table */
export function bindControls(table) {
  const { root, session, taps } = table;
  const menu = find(root, "[data-dialog=menu]", HTMLDialogElement);
  const { id } = session.game;
  // A browser may refuse storage.
  let hasWarned = false;
  const mayBeHelped = () => !inOpenContest(session.game) && !session.isOver && !session.isPaused;

  /**
   * Says what going back costs, in place of doing it, the first time on this device that it would cost something.
   * @param {string} label
   * @param {() => void} goBack
   */
  const warnOnce = (label, goBack) => {
    const { game, settled } = session;
    const [cost, key] = [kindOf(game).undoCost(game), `undo-cost:${game.mode}`];
    if (!cost || (settled && !game.moves) || hasWarned || load(key)) return goBack();
    hasWarned = true;
    store(key, true);
    table.messages.note(cost, { stay: true, action: [`${label} anyway`, goBack] });
  };

  /** @type {Record<string, () => unknown>} */
  const commands = {
    undo: () => warnOnce("Undo", () => session.undo()),
    redo: () => session.redo(),
    restart: () => warnOnce("Restart", () => session.restart()),
    finish: () => session.finish(),
    hint: async () => mayBeHelped() && (await table.extras).coach.hint(),
    peek: async () => mayBeHelped() && (await table.extras).coach.peek(),
    verdict: async () => (await table.extras).coach.verdict(),
    share: async () => (await table.extras).result.share(),
    movable: () => table.showMovable(),
    pause: () => session.togglePause(),
    reload: () => location.reload(),
    menu: () => menu.showModal(),
    settings: () => table.extras.then(() => find(root, "[data-dialog=settings]", HTMLDialogElement).showModal()),
    keys: () => {
      const keys = find(menu, "details", HTMLDetailsElement);
      keys.open = true;
      menu.showModal();
      find(keys, "summary").focus();
      keys.scrollIntoView({ block: "nearest" });
    },
    hidePrimer: () => {
      table.status.hidePrimer();
      table.redraw();
    },
    dismiss: () => {
      table.status.dismissedAt = session.game.version;
      table.redraw();
    },
  };
  const links = { "sign-in": `/account/sign-in?next=/games/${id}`, review: `/games/${id}/review` };
  for (const [name, address] of Object.entries(links)) {
    for (const link of root.querySelectorAll(`[data-link=${name}]`)) link.setAttribute("href", address);
  }

  root.addEventListener("pointerdown", (event) => taps.press(event), { capture: true });
  /** @param {MouseEvent} event */
  const dropSecondHalf = (event) => {
    const { target, detail } = event;
    // A key clicks with no `detail`, and taps on the cards are judged by Pointer.
    if (!detail || !(target instanceof Element) || table.view.root.contains(target)) return;
    if (taps.counts(event, target.closest("[data-repeats]")?.getAttribute("data-do") ?? undefined)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", dropSecondHalf, { capture: true });

  root.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-do]");
    // A click on a dialog itself is on its backdrop.
    if (target instanceof HTMLDialogElement) target.close();
    else if (button) button.closest("dialog")?.close();
    if (button && button.ariaDisabled !== "true") commands[button.getAttribute("data-do") ?? ""]?.();
  });

  document.addEventListener("keydown", (event) => {
    const { target, key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const here = target instanceof Element && (target === document.body || root.contains(target));
    const letter = key.toLowerCase();
    if (!here || root.querySelector("dialog[open]") || altKey || ((ctrlKey || metaKey) && !"zy".includes(letter)))
      return;
    const command = letter === "z" && shiftKey ? "redo" : SHORTCUTS[letter];
    if (command) {
      event.preventDefault();
      commands[command]();
    } else if (!event.defaultPrevented && /^(arrow.+|[\ddsw])$/.test(letter) && !table.view.root.contains(target)) {
      // These keys work at once, without first tabbing to the cards.
      event.preventDefault();
      table.keyboard.settle(true);
      table.view.root.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }
  });
}
