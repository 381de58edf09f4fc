// The review page: a game's replay, with what the solver makes of it on the timeline.

import { ApiError, get, patiently, post } from "./api.js";
import { element, find } from "./dom.js";
import { againstPar, counted } from "./format.js";
import { mountReplay } from "./table/replay.js";
import { describeMove } from "./table/words.js";

/**
 * @import {Replay, Stretch} from "./table/replay.js"
 * @import {Analysis, Game} from "./table/types.js"
 */

const MOST_IN_A_BATCH = 1000;

const root = find(document, ".review");
const path = `/games/${root.dataset.game}`;
const part = (/** @type {string} */ name) => find(root, `[data-review=${name}]`);

/**
 * @param {string} heading
 * @param {string} detail
 */
function conclude(heading, detail) {
  part("heading").textContent = heading;
  part("detail").textContent = detail;
}

/** @param {() => Promise<unknown>} work */
async function reporting(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    conclude("The review could not go on", error.message);
  }
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {string} text
 * @param {() => Promise<unknown>} show
 */
function addMoment(kind, label, text, show) {
  const words = [element("strong", {}, label), " ", element("span", {}, text)];
  const button = element("button", { type: "button", class: kind }, ...words);
  button.addEventListener("click", () => {
    // On a phone the list lies under the replay, which may have been scrolled away.
    find(root, ".replay").scrollIntoView({ block: "nearest" });
    reporting(show);
  });
  part("moments").append(element("li", {}, button));
}

/**
 * Takes the game to the position on show. A race is over for good, so its deal is played again as practice.
 * @param {Game} game
 * @param {string[]} wanted
 */
async function retry(game, wanted) {
  const { id } = game.mode === "race" ? await post("/games", { variant: game.variant, seed: game.seed }) : game;
  /** @type {{version: number, line: string[]}} Read afresh, since the game may have gone on since the page was drawn. */
  let { version, line } = await get(`/games/${id}/line`);
  const differs = line.findIndex((move, index) => move !== wanted[index]);
  const shared = differs < 0 ? line.length : differs;
  const actions = [...Array(line.length - shared).fill("undo"), ...wanted.slice(shared)];
  while (actions.length) {
    ({ version } = await post(`/games/${id}/actions`, { version, actions: actions.splice(0, MOST_IN_A_BATCH) }));
  }
  location.assign(`/games/${id}`);
}

/**
 * @param {Replay} viewer
 * @param {string[]} line
 * @param {number} lostAt
 * @param {string[]} rescue
 */
function explainLoss(viewer, line, lostAt, rescue) {
  const words = (/** @type {string} */ move) => describeMove(viewer.variant, viewer.positions[lostAt], move);
  const winning = [...line.slice(0, lostAt), ...rescue];
  /** @type {Stretch[]} */
  const lost = [{ start: lostAt, end: line.length, kind: "lost" }];
  const showLoss = () => viewer.load(line, { at: lostAt + 1, stretches: lost });
  const showRescue = async () => {
    await viewer.load(winning, { at: lostAt, stretches: [{ start: lostAt, end: winning.length, kind: "rescue" }] });
    viewer.suggest(rescue[0]);
  };
  conclude(`Lost at move ${lostAt + 1}`, "Until then, the deal could be won.");
  addMoment("lost", "The move that lost it", words(line[lostAt]), showLoss);
  addMoment("rescue", "What would have kept it alive", words(rescue[0]), showRescue);
  addMoment("rescue", "Watch the win from there", `${counted(rescue.length, "move")} to go`, async () => {
    await showRescue();
    viewer.play();
  });
  viewer.markTimeline(lost);
  viewer.goTo(lostAt);
  viewer.suggest(line[lostAt]);
}

/**
 * @param {Replay} viewer
 * @param {number | null} par
 * @param {Analysis["detours"]} detours
 */
function explainWin(viewer, par, detours) {
  const { length } = viewer.line;
  const spare = detours.reduce((sum, { extra }) => sum + extra, 0);
  const measure = par ? `That is ${againstPar(length, par)}. ` : "";
  const found = spare ? `The solver could save ${counted(spare, "move")}:` : "The solver found no move to spare.";
  conclude(`Won in ${counted(length, "move")}`, measure + found);
  for (const { start, end, extra } of detours) {
    const single = end - start === 1;
    const label = `${single ? `Move ${end}` : `Moves ${start + 1} to ${end}`}: ${extra} extra`;
    const words = describeMove(viewer.variant, viewer.positions[start], viewer.line[start]);
    addMoment("detour", label, single ? words : `From: ${words}`, async () => {
      viewer.goTo(start);
      viewer.suggest(viewer.line[start]);
    });
  }
  viewer.markTimeline(detours.map(({ start, end }) => ({ start, end, kind: "detour" })));
}

await reporting(async () => {
  /** @type {[Game, {line: string[]}]} */
  const [game, { line }] = await Promise.all([get(path), get(`${path}/line`)]);
  const viewer = await mountReplay(find(root, ".replay"), { seed: game.seed ?? "", line });
  const again = find(root, "[data-review=retry]", HTMLButtonElement);
  again.disabled = false;
  again.addEventListener("click", async () => {
    again.disabled = true;
    await reporting(() => retry(game, viewer.line.slice(0, viewer.index)));
    again.disabled = false;
  });

  /** @type {Analysis} */
  const { version, verdict, losing_move_index: lostAt, rescue, detours } = await patiently("GET", `${path}/analysis`);
  if (version !== game.version) location.reload();
  else if (game.status === "won") explainWin(viewer, game.par, detours);
  else if (lostAt !== null && rescue) explainLoss(viewer, line, lostAt, rescue);
  else if (verdict === "winnable") conclude("Still winnable", "No move so far has lost this game. Play on.");
  else if (verdict === "unknown") conclude("Too close to call", "The solver could not decide this position in time.");
  else conclude("No win from here", "No move is proven to have lost it. The deal may have been lost from the start.");
});
