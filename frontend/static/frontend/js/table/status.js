// The figures and notices around the board: what game this is, moves, time, closing, and the connection.

import { serverNow } from "../api.js";
import { find } from "../dom.js";
import { clock } from "../format.js";
import { inOpenContest } from "./coach.js";
import { settings } from "./settings.js";
import { keep, recall } from "./stored.js";
import { capitalised } from "./words.js";

/**
 * @import {Messages} from "./messages.js"
 * @import {Session} from "./session.js"
 * @import {Game} from "#api"
 */

const WARNING_SECONDS = 600;
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

/** @param {Game} game */
function subtitle({ mode, daily, difficulty, seed, assisted }) {
  const kind = daily ? `Daily, ${DAY.format(new Date(daily))}` : capitalised(mode);
  const which = difficulty ? capitalised(difficulty) : seed && `Deal ${seed}`;
  return [kind, which, assisted && "with hints"].filter(Boolean).join(" · ");
}

export class Status {
  /** The version at which the player put away the notice of being stuck. */
  dismissedAt = -1;
  /** @type {"early" | "closing" | "closed" | undefined} */
  #phase;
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
    this.#newcomer = !recall(`played:${session.variant.key}`);
  }

  /** Puts away the few lines on how to play, for good in this variant. */
  learned() {
    this.#newcomer = false;
    keep(`played:${this.#session.variant.key}`, true);
  }

  /** @param {number | undefined} wonAfter the seconds that a win took, once the server has said */
  show(wonAfter) {
    const { game, link, settled, history } = this.#session;
    const [open, won] = [inOpenContest(game), game.status === "won"];
    this.#figure("subtitle", subtitle(game));
    this.#figure("moves", String(game.moves));
    this.#figure("par", game.par ? String(game.par) : null);
    const seconds = won ? wonAfter : (serverNow() - Date.parse(game.started_at)) / 1000;
    if (seconds !== undefined || !settings.timer) this.#figure("time", settings.timer ? elapsed(seconds ?? 0) : null);
    this.#closing(game);
    if (this.#newcomer && game.version) this.learned();

    const facts = {
      newcomer: this.#newcomer,
      solver: !open,
      unraced: game.mode !== "race",
      raced: game.mode === "race" && !open,
      daily: game.mode === "daily",
      closed: game.mode === "daily" && !open,
      practice: game.mode === "practice",
      finish: Boolean(game.finish) && settled,
      stuck: game.status === "stuck" && settled && game.version !== this.dismissedAt,
      offline: link === "offline",
      unsaved: !settled,
      gone: link === "gone",
      undo: game.moves > 0 || !settled,
      redo: history.undone.length > 0,
      playing: !won,
      connected: link === "live",
    };
    const holds = (names = "") => names.split(" ").every((name) => facts[/** @type {keyof typeof facts} */ (name)]);
    for (const node of this.#all("[data-when]")) node.hidden = !holds(node.dataset.when);
    for (const node of this.#all("[data-needs]")) node.ariaDisabled = String(!holds(node.dataset.needs));
  }

  /** @param {Game} game */
  #closing(game) {
    const left = game.mode === "daily" ? (Date.parse(game.closes_at ?? "") - serverNow()) / 1000 : Infinity;
    const phase = left <= 0 ? "closed" : left <= WARNING_SECONDS ? "closing" : "early";
    this.#figure("closing", phase === "closing" ? clock(left) : null);
    if (phase === this.#phase) return;
    this.#phase = phase;
    if (game.status === "won" || phase === "early") return;
    if (phase === "closing") {
      this.#messages.note(`This daily closes in ${clock(left)}. A win after that is not ranked.`, { stay: true });
    } else {
      const today = () => location.assign(`/play/${game.variant}/daily`);
      const warning = "This daily has closed. You can finish it, but it will not be ranked.";
      this.#messages.note(warning, { stay: true, action: ["Today’s deal", today] });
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

/** @param {number} seconds A game that was left for days would overflow a clock. */
const elapsed = (seconds) => (seconds < 86_400 ? clock(seconds) : `${Math.floor(seconds / 86_400)} d`);
