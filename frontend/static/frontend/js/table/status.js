// The figures and notices around the cards: what game this is, moves, time, closing, and the connection.

import { serverNow } from "../api.js";
import { element, find, icon } from "../dom.js";
import { clock } from "../format.js";
import { kindOf } from "./contests/index.js";
import { allowsUndo, inOpenContest, isFull, isOver } from "./contests/terms.js";
import { settings } from "./settings.js";
import { load, store } from "./storage.js";
import { capitalised, parName } from "./words.js";

/**
 * @import {Messages} from "./messages.js"
 * @import {Session} from "./session.js"
 * @import {Game} from "#api"
 */

const WARNING_SECONDS = 600;

export class Status {
  /** The version at which the player closed the notice that the game is stuck. */
  dismissedAt = -1;
  /** @type {"early" | "closing" | "closed" | undefined} */
  #phase;
  #shownLinks = "";
  #kind;
  #newcomer;
  #root;
  #session;
  #messages;

  /**
   * @param {HTMLElement} root
   * @param {Session} session
   * @param {Messages} messages
   */
  constructor(root, session, messages) {
    this.#root = root;
    this.#session = session;
    this.#messages = messages;
    this.#kind = kindOf(session.game);
    this.#newcomer = !load(`played:${session.variant.key}`);
  }

  /** Hides the few lines on how to play, and never shows them again for this variant. */
  hidePrimer() {
    this.#newcomer = false;
    store(`played:${this.#session.variant.key}`, true);
  }

  /**
   * @param {number | undefined} wonAfter the seconds that a win took, once the server has said
   * @param {boolean} embedded
   */
  show(wonAfter, embedded) {
    const { game, connection, settled, history, isPaused } = this.#session;
    const [open, won] = [inOpenContest(game), game.status === "won"];
    const deal = game.difficulty ? `${capitalised(game.difficulty)} deal` : game.seed && `Deal ${game.seed}`;
    this.#figure("subtitle", [this.#kind.label(game), deal, game.assisted && "with hints"].filter(Boolean).join(" · "));
    this.#showLinks(game);
    this.#figure("moves", String(game.moves));
    this.#figure("par-name", capitalised(parName(game)));
    this.#figure("par", game.par ? String(game.par) : null);
    const until = game.paused_at ? Date.parse(game.paused_at) : serverNow();
    const seconds = won ? wonAfter : (until - Date.parse(game.clock_started_at)) / 1000;
    const isTimed = settings.timer && (won || !isOver(game));
    if (seconds !== undefined || !isTimed) this.#figure("time", isTimed ? elapsed(seconds ?? 0) : null);
    this.#closing(game);
    if (this.#newcomer && game.version) this.hidePrimer();

    const facts = {
      newcomer: this.#newcomer && !isOver(game),
      solver: !open,
      leavable: !embedded,
      practice: !game.contest,
      undoable: allowsUndo(game),
      undoIsFree: allowsUndo(game) && !this.#kind.undoCost(game),
      secret: open,
      finish: Boolean(game.finish) && settled && !isOver(game),
      stuck: game.status === "stuck" && settled && game.version !== this.dismissedAt && !isOver(game),
      full: isFull(game) && game.status === "stuck",
      resigned: game.status === "resigned",
      offline: connection === "offline",
      unsaved: !settled,
      gone: connection === "gone",
      paused: isPaused,
      undo: (game.moves > 0 || !settled) && !isPaused,
      redo: history.undone.length > 0 && !isPaused,
      playing: !won && !isOver(game) && !isPaused,
      connected: connection === "live",
    };
    const holds = (names = "") => names.split(" ").every((name) => facts[/** @type {keyof typeof facts} */ (name)]);
    for (const node of this.#all("[data-when]")) node.hidden = !holds(node.dataset.when);
    for (const node of this.#all("[data-needs]")) node.ariaDisabled = String(!holds(node.dataset.needs));
  }

  /** @param {Game} game */
  #showLinks(game) {
    const links = this.#kind.links(game);
    if (JSON.stringify(links) === this.#shownLinks) return;
    this.#shownLinks = JSON.stringify(links);
    for (const old of this.#all(".contest-link")) old.remove();
    for (const { href, text, short, icon: name } of links.reverse()) {
      const attributes = { class: "contest-link", href };
      find(this.#root, ".table-menu-list + .table-menu-list").prepend(element("a", attributes, icon(name), text));
      if (short) find(this.#root, ".table-result-links").prepend(element("a", attributes, short));
    }
  }

  /** @param {Game} game */
  #closing(game) {
    const deadline = this.#kind.deadline(game);
    if (!deadline) return;
    const left = (Date.parse(game.closes_at ?? "") - serverNow()) / 1000;
    const phase = left <= 0 ? "closed" : left <= WARNING_SECONDS ? "closing" : "early";
    this.#figure("closing", phase === "closing" ? clock(left) : null);
    if (phase === this.#phase) return;
    this.#phase = phase;
    if (game.status === "won" || isOver(game) || phase === "early") return;
    if (phase === "closing") {
      this.#messages.note(`${deadline.name} closes in ${clock(left)}. A win after that is not ranked.`, { stay: true });
    } else {
      const warning = `${deadline.name} has closed. You can finish it, but it will not be ranked.`;
      this.#messages.note(warning, {
        stay: true,
        action: [deadline.next.text, () => location.assign(deadline.next.href)],
      });
    }
  }

  /** @param {string} selector */
  #all(selector) {
    return /** @type {NodeListOf<HTMLElement>} */ (this.#root.querySelectorAll(selector));
  }

  /**
   * @param {string} name
   * @param {string | null} text null to hide the figure and its label
   */
  #figure(name, text) {
    const node = find(this.#root, `[data-figure=${name}]`);
    if (node.textContent !== text) node.textContent = text;
    if (node.parentElement?.matches("dl > div")) node.parentElement.hidden = text === null;
  }
}

/** @param {number} seconds The clock of a game that was left for hours would crowd a phone's title. */
function elapsed(seconds) {
  if (seconds < 2 * 3600) return clock(seconds);
  return seconds < 86_400 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} d`;
}
