// The panel that tells of a win: first "checking", then what it earned and how its moves compare with the best known.

import { ApiError, get, sleep } from "../api.js";
import { find } from "../dom.js";
import { clock, counted } from "../format.js";
import { allowsUndo } from "./contests/terms.js";
import { MOST_STARS, shareText, starsFor } from "./share.js";
import { againstBest, capitalised, parName } from "./words.js";

/**
 * @import {Claim, Game, PersonalBest} from "#api"
 * @import {Kind, Outcome} from "./contests/index.js"
 * @import {Variant} from "./types.js"
 */

const POLL_MS = 1500;
/** While a win is on show, others may beat it or staff may void it. */
const REFRESH_MS = 15_000;
/** @type {Record<number, string>} By the number of stars. */
const HEADINGS = { 3: "Well played", 4: "Great win", 5: "Superb" };
/** Only phones get the system's share sheet. On a desktop, copying the text is quicker. */
const hasShareSheet = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

export class Result {
  /** @type {Map<string, Claim>} A game can be won many times, and news of any of its claims can come at any time. */
  #claims = new Map();
  /** @type {string | undefined} */
  #followed;
  /** @type {{game: Game, claim: Claim, outcome?: Outcome, best?: PersonalBest} | undefined} What the latest verified claim has earned. */
  #earned;
  #panel;
  #variant;
  #kind;
  #redraw;

  /**
   * @param {HTMLElement} root
   * @param {Variant} variant
   * @param {Kind} kind
   * @param {() => void} redraw
   */
  constructor(root, variant, kind, redraw) {
    this.#panel = find(root, ".table-result");
    this.#variant = variant;
    this.#kind = kind;
    this.#redraw = redraw;
    const refresh = () => document.hidden || this.#panel.hidden || this.#askOutcome();
    setInterval(refresh, REFRESH_MS);
    document.addEventListener("visibilitychange", refresh);
  }

  /** @param {Claim} claim */
  hear(claim) {
    this.#claims.set(claim.id, claim);
  }

  /** @param {Game} game */
  claimOf(game) {
    return this.#claims.get(game.claim?.id ?? "") ?? null;
  }

  /**
   * Polls a claim until it is decided. The socket is usually quicker, but its frame can be missed.
   * @param {string} id
   * @param {(claim: Claim) => void} hear
   */
  async follow(id, hear) {
    if (this.#followed === id) return;
    this.#followed = id;
    const open = () => this.#followed === id && (this.#claims.get(id)?.status ?? "pending") === "pending";
    while (open()) {
      try {
        const claim = await get(`/claims/${id}`);
        if (open()) hear(claim);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (!error.temporary) this.#followed = undefined;
      }
      if (open()) await sleep(POLL_MS);
    }
  }

  /**
   * @param {Game} game
   * @param {boolean} visible
   */
  show(game, visible) {
    const appears = visible && this.#panel.hidden;
    this.#panel.hidden = !visible;
    if (!visible) return;
    const [claim, { par }] = [this.claimOf(game), game];
    const verified = claim?.status === "verified";
    // A win can be held, or released, after it was verified.
    if (verified && (this.#earned?.claim.id !== claim.id || this.#earned.claim.held !== claim.held)) {
      this.#earned = { game, claim };
      this.#askOutcome();
      this.#askBest();
    }
    const { outcome, best } = (verified && this.#earned) || {};
    this.#panel.dataset.status = claim?.held ? "held" : (claim?.status ?? "pending");
    const stars = par ? starsFor(game.moves, par) : 0;
    this.#showStars(stars);
    this.#showGains(outcome, best);
    this.#write("heading", (!game.assisted && HEADINGS[stars]) || "You won");
    this.#write("moves", String(game.moves));
    this.#write("par-name", capitalised(parName(game)));
    this.#write("par", par ? String(par) : "–");
    this.#write("time", claim ? clock(claim.seconds) : "–");
    this.#write(
      "verdict",
      claim?.status === "rejected" ? `Not counted. ${claim.reason}` : (outcome?.words ?? "Checking…"),
    );
    const perfect = game.moves === par && game.par_proven;
    const measure = perfect ? "It cannot be won in fewer moves." : par && `That is ${againstBest(game.moves, game)}.`;
    this.#write(
      "against-par",
      [outcome?.detail ?? measure, game.assisted && "Played with hints."].filter(Boolean).join(" "),
    );
    this.#write("next", outcome?.next?.text ?? "");
    Object.assign(find(this.#panel, "[data-part=next]"), { hidden: !outcome?.next, href: outcome?.next?.href ?? "" });
    find(this.#panel, "[data-part=again]").hidden = Boolean(game.contest);
    find(this.#panel, "[data-do=restart]").hidden = Boolean(perfect) || !allowsUndo(game);
    find(this.#panel, "[data-do=share]", HTMLButtonElement).disabled = !outcome;
    const { label, href } = this.#kind.shared(game);
    const contest = { ...outcome, label, href: location.origin + href };
    this.#write("share-text", claim ? shareText(this.#variant.title, game, claim, contest) : "");
    if (!appears) return;
    this.#write("share", hasShareSheet() ? "Share" : "Copy result");
    find(this.#panel, "[data-part=share-text]").hidden = true;
    this.#panel.focus({ preventScroll: true });
  }

  async share() {
    const shown = find(this.#panel, "[data-part=share-text]");
    const text = shown.textContent ?? "";
    if (hasShareSheet()) {
      try {
        return await navigator.share({ text });
      } catch (error) {
        if (error instanceof DOMException && error.name === "AbortError") return;
      }
    }
    // The text stays on show, since browsers keep the clipboard from a site that is served without HTTPS.
    shown.hidden = false;
    try {
      await navigator.clipboard.writeText(text);
      this.#write("share", "Copied");
    } catch {
      getSelection()?.selectAllChildren(shown);
    }
  }

  /** @param {number} stars 0 while the best win of the deal is not known */
  #showStars(stars) {
    const row = find(this.#panel, ".result-stars");
    row.hidden = !stars;
    row.setAttribute("aria-label", `${stars} of ${MOST_STARS} stars`);
    for (const [index, star] of [...row.children].entries()) star.classList.toggle("is-lit", index < stars);
  }

  /**
   * @param {Outcome} [outcome]
   * @param {PersonalBest} [best]
   */
  #showGains(outcome, best) {
    const { medal, points, streak, today } = outcome ?? {};
    const gains = {
      medal: medal && String(medal),
      points: points && `${Math.round(points)} points`,
      streak: streak && `${counted(streak.days, "day")} in a row`,
      today: today && (today.won > today.goal ? `${today.won} won today` : `${today.won} of ${today.goal} today`),
      best: best?.is_best && (best.earlier_best ? `Personal best, down from ${best.earlier_best}` : "Personal best"),
    };
    for (const [name, text] of Object.entries(gains)) {
      this.#write(name, text || "");
      find(this.#panel, `[data-gain=${name}]`).hidden = !text;
    }
    this.#panel.dataset.medal = gains.medal || "";
    // The count rolls up from yesterday's.
    find(this.#panel, "[data-gain=streak]").dataset.from = streak?.grew ? String(streak.days - 1) : "";
  }

  async #askBest() {
    const earned = this.#earned;
    if (!earned) return;
    try {
      earned.best = await get(`/claims/${earned.claim.id}/best`);
      this.#redraw();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
  }

  async #askOutcome() {
    const earned = this.#earned;
    if (!earned) return;
    try {
      earned.outcome = await this.#kind.outcome(earned.game, earned.claim);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // A place that cannot be confirmed is not shown or shared.
      earned.outcome = { words: "Win confirmed" };
    }
    this.#redraw();
  }

  /**
   * @param {string} part
   * @param {string} text
   */
  #write(part, text) {
    const node = find(this.#panel, `[data-part=${part}]`);
    if (node.textContent !== text) node.textContent = text;
  }
}
