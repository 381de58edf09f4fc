// The panel that tells of a win: first "verifying", then the rank and the moves against par.

import { ApiError, get, sleep } from "../api.js";
import { find } from "../dom.js";
import { againstPar, clock, counted, ordinal } from "../format.js";
import { inOpenContest } from "./coach.js";

/**
 * @import {Claim, Game} from "#api"
 * @import {Variant} from "./types.js"
 */

const POLL_MS = 1500;
/** A phone has a sheet of places to share to. On a desktop that sheet is a detour from pasting. */
const hasShareSheet = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/**
 * A game's public address: the day's puzzle, or the same practice deal.
 * @param {Game} game
 */
export function addressOf({ variant, mode, seed }) {
  return mode === "daily" && !seed ? `/play/${variant}/daily` : `/play/${variant}?seed=${seed}`;
}

/**
 * Counts and a link, and nothing about the cards.
 * @param {Variant} variant
 * @param {Game} game
 * @param {Claim} claim
 */
function shareText(variant, game, { moves, seconds, rank, ranked }) {
  const { par } = game;
  const filled = par ? Math.max(1, Math.min(10, Math.floor((10 * par) / moves))) : 0;
  const facts = [counted(moves, "move"), par && againstPar(moves, par), clock(seconds), game.assisted && "with hints"];
  return [
    `Samesuit · ${variant.title}${game.daily ? ` · ${game.daily}` : ""}`,
    [...facts, ranked && rank && `${ordinal(rank)} place`].filter(Boolean).join(" · "),
    par && "🟩".repeat(filled) + "⬜".repeat(10 - filled),
    location.origin + addressOf(game),
  ]
    .filter(Boolean)
    .join("\n");
}

export class Result {
  /** @type {Map<string, Claim>} A game can be won many times, and news of any of its claims can come at any time. */
  #claims = new Map();
  /** @type {string | undefined} */
  #followed;
  #panel;
  #variant;

  /**
   * @param {HTMLElement} root
   * @param {Variant} variant
   */
  constructor(root, variant) {
    this.#panel = find(root, ".table-result");
    this.#variant = variant;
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
   * Asks after a claim until it is decided. The socket is usually quicker, but its frame can be missed.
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
        if (!error.passing) this.#followed = undefined;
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
    this.#panel.dataset.status = claim?.status ?? "pending";
    this.#write("moves", String(game.moves));
    this.#write("par", par ? String(par) : "–");
    this.#write("time", claim ? clock(claim.seconds) : "–");
    this.#write("verdict", this.#verdict(game, claim));
    const perfect = game.moves === par && game.par_proven;
    const measure = perfect
      ? "A perfect game: no shorter line exists."
      : par && `That is ${againstPar(game.moves, par)}.`;
    this.#write("against-par", [measure, game.assisted && "Played with hints."].filter(Boolean).join(" "));
    find(this.#panel, "[data-part=sign-up]").hidden = !(verified && claim.rank && !claim.ranked && inOpenContest(game));
    find(this.#panel, "[data-do=restart]").hidden = Boolean(perfect);
    find(this.#panel, "[data-do=share]", HTMLButtonElement).disabled = !verified;
    this.#write("share-text", claim ? shareText(this.#variant, game, claim) : "");
    if (!appears) return;
    this.#write("share", hasShareSheet() ? "Share my result" : "Copy my result");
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

  /**
   * @param {Game} game
   * @param {Claim | null} claim
   */
  #verdict(game, claim) {
    if (!claim || claim.status === "pending") return "Verifying…";
    if (claim.status === "rejected") return `Not verified. ${claim.reason}`;
    if (claim.rank)
      return claim.ranked
        ? `Verified: ${ordinal(claim.rank)} place`
        : `Verified: would be ${ordinal(claim.rank)} place`;
    return game.mode === "daily" && !inOpenContest(game) ? "Verified, after the board closed" : "Verified";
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
