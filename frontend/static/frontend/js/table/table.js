// The table: mounts a game in the markup of the {% table %} tag, and joins its parts. Its element sends the event
// `table:game` whenever there is news of the game.

import { find, prefersStillness } from "../dom.js";
import { counted } from "../format.js";
import { Board } from "./board.js";
import { celebrate } from "./celebration.js";
import { Coach } from "./coach.js";
import { kindOf } from "./contests/index.js";
import { bindControls } from "./controls.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { markChoices, markLastMove, markLinks, markSuggestion } from "./marks.js";
import { Messages } from "./messages.js";
import { shake } from "./motion.js";
import { spellCards } from "./pack.js";
import { Pointer } from "./pointer.js";
import { Result } from "./result.js";
import { Session } from "./session.js";
import { colourPack, settings } from "./settings.js";
import { Status } from "./status.js";
import { Taps } from "./taps.js";
import { capitalised, describeMove, describeTurns } from "./words.js";

/**
 * @import {Claim, Game} from "#api"
 * @import {Piles, Variant} from "./types.js"
 */

/** The cards that a hint or a "where to?" is about. Of a group, only the first matters. */
const IN_QUESTION = ".is-hint:not(.is-hint + *), .is-hint-target, .is-target";

export class Table {
  taps = new Taps();
  /** @type {Game | undefined} */
  #told;
  /** @type {Piles | undefined} */
  #drawn;
  /** @type {Animation[]} */
  #celebration = [];
  /** @type {Element | null} */
  #focused = null;
  #frame = 0;
  #embedded;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {{showsResult?: boolean}} [options] false on a contest's own page, which has its own result and ways out
   */
  constructor(root, game, { showsResult = true } = {}) {
    /** @type {Variant} */
    const variant = JSON.parse(root.dataset.variant ?? "");
    this.#embedded = !showsResult;
    this.kind = kindOf(game);
    const redraw = () => this.redraw();
    this.root = root;
    this.messages = new Messages(root);
    this.result = new Result(root, variant, this.kind, redraw);
    this.board = new Board(find(root, ".table-board"), variant, { playable: true });
    /** @type {Session} */
    this.session = new Session(variant, game, {
      change: (urgent) => {
        if (urgent) this.redraw();
        else this.#frame ||= requestAnimationFrame(redraw);
      },
      played: (actions, before, foreseen) => this.#played(actions, before, foreseen),
      refused: (detail) => this.messages.note(capitalised(spellCards(detail)), { firm: this.session.busy }),
      movedOn: () => this.messages.outdate(),
      claim: (claim) => this.#hearClaim(claim),
      handsFull: () => this.pointer.pressing || Boolean(this.hand.held),
    });
    /** @type {Hand} */
    this.hand = new Hand(this.session, {
      ask: (question) => this.messages.note(question),
      refuse: (reason, spot) => {
        this.messages.note(reason);
        if (!prefersStillness()) shake(this.board.nodeAt(spot));
      },
    });
    /** @type {Pointer} */
    this.pointer = new Pointer(this.board, this.hand, this.taps, redraw);
    this.keyboard = new Keyboard(this.board, this.hand, this.session, redraw);
    this.coach = new Coach(this.session, this.messages, redraw);
    this.status = new Status(root, this.session, this.messages);
    bindControls(this);

    find(root, ".table-loading").hidden = true;
    this.board.show(this.session.piles, game.version ? "cut" : "deal");
    this.#drawn = this.session.piles;
    this.session.resume();
    this.redraw();
    root.addEventListener("focusin", () => {
      this.#focused = document.activeElement;
    });
    setInterval(() => this.#showStatus(), 500);
    addEventListener("beforeunload", (event) => {
      if (!this.session.settled && this.session.link === "offline") event.preventDefault();
    });
  }

  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { root, board, session, pointer, keyboard } = this;
    const { game, settled, shown } = session;
    // Moving a card to another pile takes the focus from it.
    const focused = board.root.contains(document.activeElement);
    if (shown !== this.#drawn) for (const animation of this.#celebration.splice(0)) animation.cancel();
    if (shown !== this.#drawn || board.unsettled) board.show(shown);
    this.#drawn = shown;
    pointer.check();
    keyboard.settle(focused);

    colourPack(root, session.variant);
    markLastMove(board, settled && game.status !== "won" ? game.last_move : null, session.trail[game.moves - 1]);
    markLinks(
      board,
      settings.links ? (pointer.pointed ?? this.hand.held ?? (keyboard.active ? keyboard.cursor : null)) : null,
    );
    markChoices(board, this.hand, pointer.drag, settled);
    markSuggestion(board, this.coach.suggestion);
    this.#showStatus();
    this.messages.keepClearOf(pointer.drag ? [] : [...board.root.querySelectorAll(IN_QUESTION)]);
    root.dataset.version = String(game.version);
    root.dataset.settled = String(settled);
    if (game !== this.#told) this.#tell(game);
    root.classList.toggle("is-celebrating", this.#celebration.length > 0);
    this.result.show(game, game.status === "won" && settled && !this.#embedded);
    this.#keepFocus();
  }

  /** A button that goes away when it is pressed would take a keyboard's place on the page with it. */
  #keepFocus() {
    const node = this.#focused;
    if (!node || (node.isConnected && !node.closest("[hidden]"))) return;
    this.#focused = null;
    if (document.activeElement === node || document.activeElement === document.body) this.keyboard.settle(true);
  }

  #showStatus() {
    this.status.show(this.result.claimOf(this.session.game)?.seconds, this.#embedded);
  }

  /** @param {Game} game */
  #tell(game) {
    const before = this.#told;
    this.#told = game;
    if (game.status === "won" && game.claim) this.result.follow(game.claim.id, (claim) => this.#hearClaim(claim));
    if (game.status === "won" && before && before.status !== "won") {
      this.messages.speak(`You won, in ${counted(game.moves, "move")}.`);
      this.#celebration = celebrate(this.board, game.moves - before.moves > 1 ? 1150 : 300);
    }
    this.root.dispatchEvent(new Event("table:game"));
  }

  /** @param {Claim} claim */
  #hearClaim(claim) {
    this.result.hear(claim);
    this.redraw();
  }

  /**
   * @param {string[]} actions
   * @param {Piles} before
   * @param {Piles} foreseen
   */
  #played(actions, before, foreseen) {
    const { variant, piles } = this.session;
    const [first] = actions;
    const count = counted(actions.length, "move");
    let words = [`Played ${count}`];
    if (first === "restart") words = ["Back to the deal"];
    else if (first === "undo") words = [`Took back ${count}`];
    else if (actions.length === 1)
      words = [describeMove(variant, before, first), ...describeTurns(variant, foreseen, piles)];
    this.messages.outdate();
    this.messages.speak(`${words.join(". ")}.`);
  }
}
