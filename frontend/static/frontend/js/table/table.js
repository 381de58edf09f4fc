// The table: mounts a game in the markup of the {% table %} tag, and joins its parts. Its element sends the event
// `table:game` whenever there is news of the game.

import { find, loadStyles, prefersLessMotion } from "../dom.js";
import { counted } from "../format.js";
import { kindOf } from "./contests/index.js";
import { bindControls } from "./controls.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { markChoices, markLastMove, markNeighbours } from "./marks.js";
import { Messages } from "./messages.js";
import { shake } from "./motion.js";
import { spellCards } from "./pack.js";
import { PilesView } from "./piles-view.js";
import { Pointer } from "./pointer.js";
import { Session } from "./session.js";
import { colourPack, settings } from "./settings.js";
import { Status } from "./status.js";
import { Taps } from "./taps.js";
import { capitalised, describeMove, describeSpot, describeTurns } from "./words.js";

/**
 * @import {Claim, Game} from "#api"
 * @import {Piles, Variant} from "./types.js"
 * @typedef {Awaited<ReturnType<typeof loadExtras>>} Extras
 */

/** The cards that a note must not cover: a hint's first card and target, and a held card's targets. */
const KEEP_VISIBLE = ".is-hint:not(.is-hint + *), .is-hint-target, .is-target";

/**
 * The parts that a first move can do without. They are fetched once the cards are down.
 * @param {Table} table
 */
async function loadExtras(table) {
  const [{ Result }, { Coach }, { markSuggestion }, { celebrate }, sounds, { bindSettings }] = await Promise.all([
    import("./result.js"),
    import("./coach.js"),
    import("./arrows.js"),
    import("./celebration.js"),
    import("./sounds.js"),
    import("./settings-dialog.js"),
    loadStyles("result.css"),
  ]);
  const { root, session, view, messages } = table;
  const redraw = () => table.redraw();
  bindSettings(find(root, ".table-settings", HTMLDialogElement), (name) => {
    if (name === "sound" || name === "vibration") sounds.play("place");
    view.show(view.piles);
    redraw();
  });
  const result = new Result(root, session.variant, kindOf(session.game), redraw);
  return { result, coach: new Coach(session, messages, redraw), markSuggestion, celebrate, sounds };
}

export class Table {
  taps = new Taps();
  /** @type {Game | undefined} */
  #announced;
  /** @type {Piles | undefined} */
  #drawn;
  /** @type {Animation[]} */
  #celebration = [];
  /** @type {Element | null} */
  #focused = null;
  /** @type {Extras | undefined} */
  #extras;
  #frame = 0;
  /** The version at which the player asked which cards can move. */
  #movableAt = -1;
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
    const redraw = () => this.redraw();
    this.root = root;
    this.messages = new Messages(root);
    this.view = new PilesView(find(root, ".table-piles"), variant, { playable: true, inReach: true });
    /** @type {Session} */
    this.session = new Session(variant, game, {
      change: (urgent) => {
        if (urgent) this.redraw();
        else this.#frame ||= requestAnimationFrame(redraw);
      },
      played: (actions, before, predicted) => this.#played(actions, before, predicted),
      refused: (detail) => {
        this.messages.note(capitalised(spellCards(detail)), { firm: this.session.busy });
        this.#extras?.sounds.play("refuse");
      },
      movedOn: () => this.messages.positionChanged(),
      claim: (claim) => this.#hearClaim(claim),
      isHoldingCard: () => this.pointer.pressing || Boolean(this.hand.held),
    });
    /** @type {Hand} */
    this.hand = new Hand(this.session, {
      ask: (question) => this.messages.note(question),
      refuse: (reason, spot) => {
        this.messages.note(reason);
        this.#extras?.sounds.play("refuse");
        if (!prefersLessMotion()) shake(this.view.nodeAt(spot));
      },
    });
    /** @type {Pointer} */
    this.pointer = new Pointer(this.view, this.hand, this.taps, redraw);
    this.keyboard = new Keyboard(this.view, this.hand, this.session, redraw);
    this.status = new Status(root, this.session, this.messages);
    bindControls(this);

    find(root, ".table-loading").hidden = true;
    this.view.show(this.session.piles, game.version ? "cut" : "deal");
    this.#drawn = this.session.piles;
    this.session.resume();
    this.redraw();
    this.extras = this.#addExtras();
    root.addEventListener("focusin", () => {
      this.#focused = document.activeElement;
    });
    setInterval(() => this.#showStatus(), 500);
    addEventListener("beforeunload", (event) => {
      if (!this.session.settled && this.session.connection === "offline") event.preventDefault();
    });
  }

  /** @returns {Promise<Extras>} It stays pending if they cannot be fetched, since a browser does not try a module twice. */
  #addExtras() {
    return new Promise((resolve) => {
      loadExtras(this).then(
        (extras) => {
          this.#extras = extras;
          // A win that came first has yet to be followed up.
          if (this.session.game.status === "won") this.#announce(this.session.game);
          this.redraw();
          resolve(extras);
        },
        () => find(this.root, ".table-incomplete").removeAttribute("hidden"),
      );
    });
  }

  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { root, view, session, pointer, keyboard } = this;
    const { game, settled, shown } = session;
    // Moving a card to another pile takes the focus from it.
    const focused = view.root.contains(document.activeElement);
    if (shown !== this.#drawn) for (const animation of this.#celebration.splice(0)) animation.cancel();
    if (shown !== this.#drawn || view.unsettled) view.show(shown);
    if (this.#drawn && shown !== this.#drawn) this.#extras?.sounds.playChange(this.#drawn, shown);
    this.#drawn = shown;
    pointer.check();
    keyboard.settle(focused);

    colourPack(root, session.variant);
    markLastMove(view, settled && game.status !== "won" ? game.last_move : null, session.pastPiles[game.moves - 1]);
    markNeighbours(
      view,
      settings.neighbours ? (pointer.pointed ?? this.hand.held ?? (keyboard.active ? keyboard.cursor : null)) : null,
    );
    markChoices(view, this.hand, pointer.drag, settled);
    this.#extras?.markSuggestion(view, this.#extras.coach.suggestion);
    view.mark("movable", settled && game.version === this.#movableAt ? this.hand.movable : []);
    this.#showStatus();
    this.messages.keepClearOf(pointer.drag ? [] : [...view.root.querySelectorAll(KEEP_VISIBLE)]);
    root.dataset.version = String(game.version);
    root.dataset.settled = String(settled);
    if (game !== this.#announced) this.#announce(game);
    root.classList.toggle("is-celebrating", this.#celebration.length > 0);
    this.#extras?.result.show(game, game.status === "won" && settled && !this.#embedded);
    this.#showPause();
    this.#keepFocus();
  }

  /** Lights every card that can move, until the next move. It reveals nothing, so ranked games have it too. */
  showMovable() {
    const decide = () => {
      const [{ variant, piles, game }, spots] = [this.session, this.hand.movable];
      this.#movableAt = game.version;
      if (!spots.length) this.messages.note("No card can move.");
      else
        this.messages.speak(`These can move: ${spots.map((spot) => describeSpot(variant, piles, spot)).join("; ")}.`);
      return undefined;
    };
    this.session.enqueue({ decide });
  }

  /** A screen reader loses the cards too, and the focus goes to the way back. */
  #showPause() {
    const { root, session } = this;
    if (session.isPaused === root.classList.contains("is-paused")) return;
    root.classList.toggle("is-paused", session.isPaused);
    this.messages.clear();
    if (session.isPaused) find(root, ".table-pause button").focus();
  }

  /** Moves the focus to the cards when the focused button has gone, so that a keyboard does not lose its place. */
  #keepFocus() {
    const node = this.#focused;
    if (!node || (node.isConnected && !node.closest("[hidden]"))) return;
    this.#focused = null;
    if (document.activeElement === node || document.activeElement === document.body) this.keyboard.settle(true);
  }

  #showStatus() {
    this.status.show(this.#extras?.result.claimOf(this.session.game)?.seconds, this.#embedded);
  }

  /** @param {Game} game */
  #announce(game) {
    const before = this.#announced;
    this.#announced = game;
    if (game.replaced_by) location.replace(`/games/${game.replaced_by}`);
    if (game.status === "won" && game.claim)
      this.#extras?.result.follow(game.claim.id, (claim) => this.#hearClaim(claim));
    if (game.status === "won" && before && before.status !== "won") {
      this.messages.speak(`You won, in ${counted(game.moves, "move")}.`);
      this.#extras?.sounds.play("win");
      this.#celebration = this.#extras?.celebrate(this.view, game.moves - before.moves > 1 ? 1150 : 300) ?? [];
    }
    this.root.dispatchEvent(new Event("table:game"));
  }

  /** @param {Claim} claim */
  async #hearClaim(claim) {
    (await this.extras).result.hear(claim);
    this.redraw();
  }

  /**
   * @param {string[]} actions
   * @param {Piles} before
   * @param {Piles} predicted
   */
  #played(actions, before, predicted) {
    const { variant, piles } = this.session;
    const [first] = actions;
    const count = counted(actions.length, "move");
    let words = [`Played ${count}`];
    if (first === "restart") words = ["Back to the deal"];
    else if (first === "undo") {
      // A step's first move is the player's own, and the cards now lie as they did before it.
      const undone = this.session.history.undone.at(-1)?.[0];
      words = [`Took back ${count}${undone ? `: ${describeMove(variant, piles, undone)}` : ""}`];
    } else if (actions.length === 1)
      words = [describeMove(variant, before, first), ...describeTurns(variant, predicted, piles)];
    this.messages.positionChanged();
    this.messages.speak(`${words.join(". ")}.`);
  }
}
