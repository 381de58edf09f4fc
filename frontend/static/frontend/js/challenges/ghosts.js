// Beside a challenge's table: how far the best earlier players had come when they had played for as long as you have.

import { get, serverNow } from "../api.js";
import { keepTrying } from "../commands.js";
import { element, find, loadStyles } from "../dom.js";

/** @import {Game, Ghosts} from "#api" */

const TICK_MS = 1000;

/**
 * @param {HTMLElement} root the table
 * @param {Game} game
 */
export async function mountGhosts(root, game) {
  /** @type {Ghosts} */
  const { results } = await keepTrying(() => get(`/challenges/${game.challenge}/ghosts`));
  if (!results.length) return;
  const lanes = results.map(({ player, steps }) => {
    const [count, bar] = [element("span"), element("progress", { max: "1", "aria-label": `Progress of ${player}` })];
    return { steps, count, bar, item: element("li", {}, element("bdi", {}, player), count, bar) };
  });
  const draw = () => {
    const played = (serverNow() - Date.parse(game.started_at)) / 1000;
    for (const { steps, count, bar } of lanes) {
      const { progress = 0, cards_up = 0 } = steps.filter(({ seconds }) => seconds <= played).at(-1) ?? {};
      bar.value = progress;
      count.textContent = progress === 1 ? "had won" : `${cards_up} home`;
    }
  };
  draw();
  setInterval(draw, TICK_MS);
  await loadStyles("ghosts.css");
  const label = "Earlier players, after playing for as long as you have";
  find(root, ".table-bar").append(
    element("ul", { class: "ghosts", "aria-label": label }, ...lanes.map(({ item }) => item)),
  );
}
