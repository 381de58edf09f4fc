// Draws piles, and animates the difference from the piles that it drew last. It takes no input and knows no rules.

import { element, prefersLessMotion } from "../dom.js";
import { emblem, TURN_OVER } from "./card.js";
import { ASPECT, layOut } from "./layout.js";
import { deal, glide, IN_THE_AIR, land, turn, whereNow } from "./motion.js";
import { isColumn, isFoundation, pileNumber, STOCK, WASTE } from "./piles.js";
import { settings } from "./settings.js";
import { describePile, describeSpot } from "./words.js";

/**
 * @import {Layout, Place} from "./layout.js"
 * @import {Piles, Spot, Variant} from "./types.js"
 * @typedef {{node: HTMLElement, face: Element, card: string | null, pile: string, place?: Place}} Piece a card's elements
 * @typedef {"last" | "origin" | "held" | "target" | "over" | "base" | "follower" | "hint" | "hint-target" | "movable"} Mark
 */

/** The longest that a deal or a finish may take to set all its cards moving. */
const CASCADE_MS = 900;

/** @param {number} length A card between two device pixels has soft edges. */
const crisp = (length) => Math.round(length * devicePixelRatio) / devicePixelRatio;

export class PilesView {
  /** @type {Piles} */
  piles = {};
  /** True from letting go of carried cards until they are drawn in their places. */
  unsettled = false;
  /** @type {Layout} */
  layout = { slots: {}, places: {}, bottom: 0, floor: 0 };
  /** @type {Record<string, {group: HTMLElement, slot: HTMLElement, pieces: Piece[]}>} */
  #drawn = {};
  /** @type {WeakMap<Element, Spot>} */
  #spots = new WeakMap();
  /** @type {Set<Piece>} */
  #carried = new Set();
  /** @type {(() => string) | null} Makes the markup of the arrows over the cards. */
  #arrows = null;
  #arrowMarkup = "";
  #arrowLayer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** Kept, because measuring in the middle of a redraw would make the browser lay the cards out twice. */
  #size = [0, 0];
  #options;

  /**
   * @param {HTMLElement} root
   * @param {Variant} variant
   * @param {object} [options]
   * @param {boolean} [options.playable]
   * @param {boolean} [options.picture] it is as tall as its cards need
   * @param {boolean} [options.inReach] On a touch screen the stock and foundations lie where the player likes them. The
   *   height that they take at the bottom is the CSS property `--piles-foot` of the felt around the view.
   */
  constructor(root, variant, options = {}) {
    this.root = root;
    this.variant = variant;
    this.#options = options;
    root.classList.add("piles");
    new ResizeObserver(() => requestAnimationFrame(() => this.#resize())).observe(root);
  }

  /**
   * @param {Piles} piles
   * @param {"glide" | "deal" | "cut"} [manner]
   */
  show(piles, manner = "glide") {
    const first = !this.root.childElementCount;
    if (first) {
      this.#resize();
      this.#makePiles(piles);
    }
    const changes = this.#rearrange(piles);
    if (piles !== this.piles) this.showArrows(null);
    this.piles = piles;
    this.unsettled = false;
    const still = manner === "cut" || prefersLessMotion() || (first && manner !== "deal");
    this.#draw(still ? null : changes, manner === "deal");
  }

  /** @param {Spot} spot */
  nodeAt({ pile, index }) {
    const { slot, pieces } = this.#drawn[pile];
    return pieces[index]?.node ?? slot;
  }

  /** @param {EventTarget | null} target */
  spotOf(target) {
    const node = target instanceof Element && target.closest(".piece, .slot");
    return (node && this.#spots.get(node)) || null;
  }

  /**
   * Gives the class `is-<mark>` to these spots and no others.
   * @param {Mark} mark
   * @param {Spot[]} spots
   */
  mark(mark, spots) {
    const wanted = new Set(spots.map((spot) => this.nodeAt(spot)));
    for (const node of this.root.querySelectorAll(`.is-${mark}`)) {
      if (!wanted.has(/** @type {HTMLElement} */ (node))) node.classList.remove(`is-${mark}`);
    }
    for (const node of wanted) node.classList.add(`is-${mark}`);
  }

  /**
   * Lays arrows over the cards, until other piles are shown. The view must lie in the top left corner of a positioned
   * parent, which takes them.
   * @param {(() => string) | null} draw makes their markup, and is called again when the cards are laid out anew
   */
  showArrows(draw) {
    this.#arrows = draw;
    this.#drawArrows();
  }

  #drawArrows() {
    const markup = (this.#size[0] && this.#arrows?.()) || "";
    if (markup === this.#arrowMarkup) return;
    this.#arrowLayer.classList.add("arrows");
    this.#arrowLayer.setAttribute("aria-hidden", "true");
    this.#arrowLayer.innerHTML = this.#arrowMarkup = markup;
    this.root.after(this.#arrowLayer);
  }

  /**
   * Holds a card and those on it away from their places, until `release`.
   * @param {Spot} spot
   * @param {number} x of the first card, from the view's corner
   * @param {number} y
   */
  carry({ pile, index }, x, y) {
    const pieces = this.#drawn[pile].pieces.slice(index);
    const places = this.layout.places[pile].slice(index);
    this.#drawn[pile].pieces[index - 1]?.face.removeAttribute("covered");
    pieces.forEach((piece, above) => {
      land(piece.node);
      this.#carried.add(piece);
      piece.node.classList.add("is-carried");
      piece.node.style.zIndex = String(2 * IN_THE_AIR + above);
      piece.node.style.translate = `${x}px ${y + places[above].y - places[0].y}px`;
    });
  }

  /** Carried cards go to their places at the next `show`. */
  release() {
    for (const piece of this.#carried) {
      piece.node.classList.remove("is-carried");
      piece.place = undefined;
      this.unsettled = true;
    }
    this.#carried.clear();
  }

  /** @param {Piles} piles */
  #makePiles(piles) {
    for (const pile of Object.keys(piles)) {
      const slot = element("div", { class: "slot" });
      if (isFoundation(pile)) slot.innerHTML = emblem(this.variant.groups[pileNumber(pile) - 1]);
      if (pile === STOCK) slot.innerHTML = TURN_OVER;
      const group = element("div", { class: "pile", role: "group", "data-pile": pile }, slot);
      this.#drawn[pile] = { group, slot, pieces: [] };
      this.#spots.set(slot, { pile, index: -1 });
      this.root.append(group);
    }
  }

  /**
   * Finds a piece for every card. Names cannot identify face-down cards or those of a doubled pack, so a pile keeps
   * its pieces while they could be the same cards, and its new cards reuse the pieces that left other piles.
   * @param {Piles} piles
   */
  #rearrange(piles) {
    /** @type {Piece[]} */
    const loose = [];
    for (const [pile, { pieces }] of Object.entries(this.#drawn)) {
      const cards = piles[pile];
      const differs = pieces.findIndex(
        ({ card }, index) => index >= cards.length || (card && cards[index] && card !== cards[index]),
      );
      if (differs >= 0) loose.push(...pieces.splice(differs));
    }
    const take = (/** @type {(piece: Piece) => boolean} */ fits) => {
      const at = loose.findIndex(fits);
      return at < 0 ? undefined : loose.splice(at, 1)[0];
    };
    const wanted = Object.entries(piles).flatMap(([pile, cards]) =>
      cards.map((card, index) => ({ pile, card, index })).slice(this.#drawn[pile].pieces.length),
    );
    const named = wanted.map(({ card }) => take((piece) => piece.card === card));
    const arrived = wanted.map(({ pile }, at) => {
      const piece = named[at] ?? loose.shift() ?? this.#makePiece();
      piece.pile = pile;
      this.#drawn[pile].pieces.push(piece);
      this.#drawn[pile].group.append(piece.node);
      return piece;
    });
    for (const { node } of loose) node.remove();

    /** @type {Set<Piece>} */
    const turned = new Set();
    for (const [pile, { pieces }] of Object.entries(this.#drawn)) {
      pieces.forEach((piece, index) => {
        const card = piles[pile][index];
        // The cards of a foundation come out again, to celebrate a win.
        piece.face.toggleAttribute("covered", index < pieces.length - 1 && !isFoundation(pile));
        if (piece.card === card) return;
        piece.card = card;
        piece.face.setAttribute("name", card ?? "");
        turned.add(piece);
      });
    }
    return { arrived, turned };
  }

  /** @returns {Piece} */
  #makePiece() {
    const face = document.createElement("playing-card");
    face.ariaHidden = "true";
    return { node: element("div", { class: "piece" }, face), face, card: null, pile: "" };
  }

  #resize() {
    this.#size = [this.root.clientWidth, this.root.clientHeight];
    if (this.root.childElementCount) this.#draw(null, false);
    this.#drawArrows();
  }

  /**
   * @param {{arrived: Piece[], turned: Set<Piece>} | null} changes null to draw without motion
   * @param {boolean} dealing
   */
  #draw(changes, dealing) {
    const { root, piles } = this;
    const [width, height] = this.#size;
    if (!width) return;
    const { picture, inReach } = this.#options;
    const side = inReach && matchMedia("(pointer: coarse)").matches ? settings.stock_side : "top";
    this.layout = layOut(this.variant, piles, width, picture ? Infinity : height, { ...settings, stock_side: side });
    if (picture) root.style.height = `${this.layout.bottom}px`;
    const felt = inReach && root.closest(".felt");
    if (felt instanceof HTMLElement) felt.style.setProperty("--piles-foot", `${height - this.layout.floor}px`);
    const delays = changes ? this.#cascade(changes.arrived, dealing) : new Map();
    const pack = this.layout.slots[STOCK] ?? this.layout.slots.f1;

    for (const [pile, { group, slot, pieces }] of Object.entries(this.#drawn)) {
      const { x, y, width } = this.layout.slots[pile];
      Object.assign(slot.style, {
        translate: `${crisp(x)}px ${crisp(y)}px`,
        width: `${width}px`,
        height: `${width * ASPECT}px`,
      });
      group.ariaLabel = describePile(this.variant, piles, pile);
      if (pile === STOCK) slot.classList.toggle("turns-over", Boolean(piles[WASTE]?.length));
      this.#name(slot, { pile, index: -1 }, !pieces.length);

      pieces.forEach((piece, index) => {
        const place = this.layout.places[pile][index];
        const isTop = index === pieces.length - 1;
        this.#spots.set(piece.node, { pile, index });
        this.#name(piece.node, { pile, index }, isTop || (isColumn(pile) && Boolean(piece.card)));
        if (pile === STOCK && isTop && WASTE in piles) piece.node.dataset.count = String(pieces.length);
        else delete piece.node.dataset.count;
        if (this.#carried.has(piece)) return;

        const moved = /** @type {const} */ (["x", "y", "width"]).some((key) => piece.place?.[key] !== place[key]);
        const delay = delays.get(piece) ?? 0;
        if (changes && dealing && isColumn(pile)) deal(piece.node, pack, place, delay);
        else if (changes && moved && piece.node.style.width) {
          const airborne = delays.has(piece) || !piece.place;
          glide(piece.node, whereNow(piece.node), place, { delay, layer: airborne ? index : null });
        }
        if (!dealing && changes?.turned.has(piece)) turn(piece.face, Boolean(piece.card), delay);
        this.#put(piece, place, index);
      });
    }
  }

  /**
   * When each travelling card sets off. A group moves as one; a deal, or many cards going up, go one after another.
   * @param {Piece[]} arrived
   * @param {boolean} dealing
   */
  #cascade(arrived, dealing) {
    const height = (/** @type {Piece} */ piece) => this.#drawn[piece.pile].pieces.indexOf(piece);
    const goesAlone = dealing ? isColumn : isFoundation;
    const queue = arrived.filter(({ pile }) => goesAlone(pile)).sort((a, b) => height(a) - height(b));
    const pause = Math.min(dealing ? 16 : 45, CASCADE_MS / queue.length);
    return new Map(arrived.map((piece) => [piece, Math.max(queue.indexOf(piece), 0) * pause]));
  }

  /**
   * @param {Piece} piece
   * @param {Place} place
   * @param {number} index
   */
  #put(piece, place, index) {
    const { style, classList } = piece.node;
    piece.place = place;
    style.translate = `${crisp(place.x)}px ${crisp(place.y)}px`;
    style.width = `${place.width}px`;
    style.height = `${place.reach}px`;
    style.zIndex = String(index + 1);
    style.setProperty("--strip", place.strip.toFixed(2));
    classList.toggle("is-buried", place.buried);
    classList.toggle("is-cut", place.cut);
    classList.toggle("is-face-up", Boolean(piece.card));
  }

  /**
   * @param {HTMLElement} node
   * @param {Spot} spot
   * @param {boolean} heard whether a screen reader should announce it
   */
  #name(node, spot, heard) {
    node.role = heard ? (this.#options.playable ? "button" : "img") : null;
    node.ariaLabel = heard ? describeSpot(this.variant, this.piles, spot) : null;
    if (!heard) node.removeAttribute("tabindex");
    else if (this.#options.playable && !node.hasAttribute("tabindex")) node.tabIndex = -1;
  }
}
