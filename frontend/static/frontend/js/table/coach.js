// The computer's help during a game: a hint on the cards seen, a peek that sees them all, and "can I still win?".

import { ApiError, get, poll } from "../api.js";
import { withSuitSigns } from "./pack.js";
import { afterMoves, atMoves, capitalised, percent, shortMove } from "./words.js";

/**
 * @import {Messages} from "./messages.js"
 * @import {Session} from "./session.js"
 * @import {Analysis, Chances, Hint} from "#api"
 */

/** An answer that takes longer than this is waiting its turn, or for a new server's solver to compile. */
export const SLOW_MS = 3000;
export const STILL_WORKING = "Still working. When the server is busy or has just started, this can take a minute.";
const UNDECIDED = "The computer could not tell in the time it has.";

export class Coach {
  /** @type {{move: string, version: number, from: "hint" | "peek"} | null} */
  #advice = null;
  /** Counts the questions, so that a later one takes the place of one that is still unanswered. */
  #asked = 0;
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
    return this.#session.settled && this.#advice?.version === this.#session.game.version ? this.#advice.move : null;
  }

  /** Shows the best move on the cards seen or, if that is already showing, plays it. */
  async hint() {
    if (this.suggestion && this.#advice?.from === "hint") return this.#playAdvice();
    /** @type {Chances | null} */
    const chances = await this.#ask("chances", "Weighing your moves…");
    if (!chances) return;
    if (!chances.hint) {
      const text = "The computer finds no way on from here.";
      return this.#messages.note(text, { stay: true, action: ["Can I still win?", () => this.verdict()] });
    }
    const { move, chance, reason } = chances.hint;
    const why = reason ? `${capitalised(withSuitSigns(reason))}. ` : "";
    this.#advise({ move, version: chances.version, from: "hint" }, `${why}Chance to win: ${percent(chance)}.`);
  }

  /** Shows the next move of a win, found with every card face up. If that is already showing, it plays it. */
  async peek() {
    if (this.suggestion && this.#advice?.from === "peek") return this.#playAdvice();
    /** @type {Hint | null} */
    const hint = await this.#ask("hint", "Looking at the hidden cards…");
    if (hint?.move) {
      this.#advise({ move: hint.move, version: hint.version, from: "peek" }, "With every card known, this wins.");
    } else if (hint?.verdict === "unwinnable") {
      this.#messages.note("There is no win from here.", { stay: true, action: ["Find out why", () => this.verdict()] });
    } else if (hint) this.#messages.note("The computer found no win from here in the time it has.");
  }

  /** Yes or no comes first, since finding where a game was lost takes much longer. */
  async verdict() {
    const say = this.#messages.note.bind(this.#messages);
    /** @type {Hint | null} */
    const hint = await this.#ask("hint", "Looking at the hidden cards…");
    if (!hint) return;
    if (hint.verdict === "winnable") return say("Yes, this game can still be won.");
    const soFar = hint.verdict === "unwinnable" ? "No." : "No win found so far.";
    /** @type {Analysis | null} */
    const analysis = await this.#ask("analysis", `${soFar} Looking back through your moves…`);
    if (!analysis) return;
    const { verdict, last_winnable: safe, first_lost: lost } = analysis;
    if (verdict === "winnable") say("Yes, this game can still be won.");
    else if (safe !== null) {
      const text = lost
        ? `No. The game was lost ${atMoves(safe + 1, lost)}.`
        : `${UNDECIDED} It found a win from ${afterMoves(safe)}.`;
      const back = () => this.#session.backTo(safe);
      say(text, { stay: true, action: this.#session.isOver ? undefined : ["Go back there", back] });
    } else if (verdict === "unknown" && hint.verdict === "unknown") say(UNDECIDED);
    else say(`No. There is no win from ${lost === 0 ? "this deal" : "here"}.`, { stay: true });
  }

  /**
   * @param {{move: string, version: number, from: "hint" | "peek"}} advice
   * @param {string} detail
   */
  #advise(advice, detail) {
    const { variant, piles } = this.#session;
    this.#advice = advice;
    const words = shortMove(variant, piles, advice.move);
    this.#messages.note(words, { detail, stay: true, action: ["Play it", () => this.#playAdvice()] });
    this.#redraw();
  }

  #playAdvice() {
    const { suggestion } = this;
    if (suggestion) this.#session.enqueue({ decide: () => this.#session.batch([suggestion]) });
  }

  /**
   * The answer, or null if it was refused, the game has moved on, or something else has been asked since.
   * @param {string} question
   * @param {string} meanwhile
   */
  async #ask(question, meanwhile) {
    const session = this.#session;
    const number = ++this.#asked;
    await new Promise((resolve) => session.enqueue({ decide: () => void resolve(null), dropped: () => resolve(null) }));
    if (session.connection !== "live" || session.game.status === "won") return null;
    const { id, version } = session.game;
    const isWanted = () => number === this.#asked && session.game.version === version;
    this.#advice = null;
    this.#messages.note(meanwhile, { stay: true });
    this.#redraw();
    const saySlow = () => isWanted() && this.#messages.note(meanwhile, { detail: STILL_WORKING, stay: true });
    const slow = setTimeout(saySlow, SLOW_MS);
    try {
      const answer = await poll("GET", `/games/${id}/${question}`, undefined, () => {
        // Polling on would start a new search for every later move, since each poll is about the latest position.
        if (!isWanted()) throw new NoLongerWanted();
      });
      // Only the server knows whether asking counted as help: it does not after a win.
      const game = session.game.assisted ? null : await get(`/games/${id}`).catch(() => null);
      if (game?.assisted) session.learn({ assisted: true });
      return isWanted() && answer.version === version ? answer : null;
    } catch (error) {
      if (error instanceof ApiError) this.#messages.note(error.message);
      else if (!(error instanceof NoLongerWanted)) throw error;
      return null;
    } finally {
      clearTimeout(slow);
    }
  }
}

class NoLongerWanted extends Error {}
