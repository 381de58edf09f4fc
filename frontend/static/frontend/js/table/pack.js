// The suits and colours of the packs, and the names of their cards.

/** @type {Record<string, {suit: string, colour?: string}>} A card's second letter: a suit, or a Purple colour. */
export const GROUPS = {
  C: { suit: "C" },
  D: { suit: "D" },
  H: { suit: "H" },
  S: { suit: "S" },
  G: { suit: "C", colour: "green" },
  Z: { suit: "C", colour: "bronze" },
  V: { suit: "D", colour: "silver" },
  Y: { suit: "D", colour: "gold" },
  R: { suit: "H", colour: "red" },
  P: { suit: "H", colour: "purple" },
  B: { suit: "S", colour: "black" },
};
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const CARD_IN_TEXT = /\b[2-9TJQKA][CDHSGZVYRPB]\b/g;
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

/** @param {string} group as in "hearts" and "gold diamonds" */
export function groupName(group) {
  const { suit, colour } = GROUPS[group];
  return colour ? `${colour} ${SUIT_NAMES[suit]}` : SUIT_NAMES[suit];
}

/** @param {string} card as in "Queen of hearts" and "gold 9 of diamonds" */
export function cardName([rank, group]) {
  const { suit, colour } = GROUPS[group];
  return `${colour ? `${colour} ` : ""}${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
}

/** @param {string} text a sentence from the server, which names cards as "QH" */
export const spellCards = (text) => text.replace(CARD_IN_TEXT, (card) => `the ${cardName(card)}`);

/** @param {string} card as in "Q♥" and "gold 9♦" */
export function shortName([rank, group]) {
  const { suit, colour } = GROUPS[group];
  return `${colour ? `${colour} ` : ""}${rank === "T" ? 10 : rank}${SUIT_SIGNS[suit]}`;
}

/** @param {string} text a reason from the server, which names cards as "the QH" */
export const withSuitSigns = (text) => text.replace(CARD_IN_TEXT, shortName);
