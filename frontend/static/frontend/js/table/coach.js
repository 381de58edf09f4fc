// The solver's help during a game: a hint, and "can I still win?".

import { ApiError, get, poll } from "../api.js";
import { afterMoves, atMoves, describeMove } from "./words.js";

/**
 * @import {Messages} from "./messages.js"
 * @import {Session} from "./session.js"
 * @import {Analysis} from "#api"
 */

export class Coach {
  /** @type {{move: string, version: number} | null} */
  #hint = null;
  #thinking = false;
  #session;
  #messages;
  #redraw;

  /**
   * @param {Session} session
   * @param {Messages} messages
   * @param {() => void} redraw
   */
  constructor(session, messages, redraw) {
    this.#session = session;
    this.#messages = messages;
    this.#redraw = redraw;
  }

  get suggestion() {
    return this.#session.settled && this.#hint?.version === this.#session.game.version ? this.#hint.move : null;
  }

  /** Shows the next move of a win or, if that is already showing, plays it. */
  async hint() {
    const session = this.#session;
    const { suggestion } = this;
    if (suggestion) return session.enqueue({ decide: () => session.batch([suggestion]) });

    const hint = await this.#ask("hint", "Looking for a way to win…");
    if (!hint) return;
    if (hint.move) {
      this.#hint = hint;
      const words = `${describeMove(session.variant, session.piles, hint.move)}.`;
      this.#messages.note(words, { stay: true, action: ["Play it", () => this.hint()] });
      this.#redraw();
    } else if (hint.verdict === "unwinnable") {
      this.#messages.note("There is no win from here.", { stay: true, action: ["Find out why", () => this.verdict()] });
    } else this.#messages.note("The solver found no win from here in the time it has.");
  }

  async verdict() {
    /** @type {Analysis | null} */
    const analysis = await this.#ask("analysis", "Asking the solver…");
    if (!analysis) return;
    const { verdict, last_winnable: safe, first_lost: lost } = analysis;
    const say = this.#messages.note.bind(this.#messages);
    const undecided = "The solver could not tell in the time it has.";
    if (verdict === "winnable") say("Yes, this game can still be won.");
    else if (safe !== null) {
      const text = lost
        ? `No. The game was lost ${atMoves(safe + 1, lost)}.`
        : `${undecided} It found a win from ${afterMoves(safe)}.`;
      say(text, { stay: true, action: ["Go back there", () => this.#session.backTo(safe)] });
    } else if (verdict === "unknown") say(undecided);
    else say(`No. There is no win from ${lost ? "here" : "this deal"}.`, { stay: true });
  }

  /**
   * The solver's answer, or null if it was refused or the game has moved on.
   * @param {string} question
   * @param {string} meanwhile
   */
  async #ask(question, meanwhile) {
    if (this.#thinking) return null;
    this.#thinking = true;
    const session = this.#session;
    try {
      await new Promise((resolve) =>
        session.enqueue({ decide: () => void resolve(null), dropped: () => resolve(null) }),
      );
      if (session.connection !== "live" || session.game.status === "won") return null;
      const { id, version } = session.game;
      this.#messages.note(meanwhile, { stay: true });
      const answer = await poll("GET", `/games/${id}/${question}`, undefined, () => {
        // Polling on would start a new search for every later move, since each poll is about the latest position.
        if (session.game.version !== version) throw new MovedOn();
      });
      // Only the server knows whether asking counted as help: it does not after a win.
      const game = session.game.assisted ? null : await get(`/games/${id}`).catch(() => null);
      if (game?.assisted) session.learn({ assisted: true });
      return answer.version === session.game.version ? answer : null;
    } catch (error) {
      if (error instanceof ApiError) this.#messages.note(error.message);
      else if (!(error instanceof MovedOn)) throw error;
      return null;
    } finally {
      this.#thinking = false;
    }
  }
}

class MovedOn extends Error {}
