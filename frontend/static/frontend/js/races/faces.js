// A small face for each entrant, drawn from the name alone, so that a player looks the same in every race.

const EYES = [
  "M11 13v2M21 13v2",
  "M9 15q2-4 4 0M19 15q2-4 4 0",
  "M11 13v2M19 14h4",
  "M8 14a3 3 0 1 0 6 0a3 3 0 1 0-6 0M18 14a3 3 0 1 0 6 0a3 3 0 1 0-6 0M14 14h4",
  "M11 14v2M21 14v2M9 10l4-1M19 9l4 1",
];
const MOUTHS = ["M11 21q5 5 10 0", "M12 22h8", "M11 21h10q-1 5-5 5t-5-5", "M13 23q5 1 8-3", "M14 22q2 2 4 0"];
const HAIR = ["", "M16 1q-3 3 0 6", "M11 2l2 4M16 1v5M21 2l-2 4", "M5 7q11 2 20-4"];

/**
 * @param {string} name
 * @param {boolean} square for a computer or a bot
 */
export function face(name, square) {
  let hash = 2166136261;
  for (const letter of name) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 16777619) >>> 0;
  const pick = (/** @type {number} */ among) => {
    const picked = hash % among;
    hash = Math.floor(hash / among);
    return picked;
  };
  const lines = [EYES, MOUTHS, HAIR].map((shapes) => shapes[pick(shapes.length)]).join("");
  return document.createRange().createContextualFragment(`<svg viewBox="0 0 32 32" aria-hidden="true">
    <rect width="32" height="32" rx="${square ? 6 : 16}" fill="hsl(${pick(18) * 20} 70% 76%)"/>
    <path d="${lines}" fill="none" stroke="#1c2622" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/>
  </svg>`);
}
