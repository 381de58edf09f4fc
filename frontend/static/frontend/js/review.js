// The review page: a game's replay, with what the solver makes of it on the timeline.

import { ApiError, get, poll, post } from "./api.js";
import { element, find, reloadOnReturn } from "./dom.js";
import { againstPar, counted } from "./format.js";
import { kindOf } from "./table/contests/index.js";
import { History, sharedLength } from "./table/history.js";
import { mountReplay } from "./table/replay.js";
import { afterMoves, atMoves, describeMove } from "./table/words.js";

/**
 * @import {Replay, Stretch} from "./table/replay.js"
 * @import {Analysis, Game, GameLine} from "#api"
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

/** @param {() => Promise<unknown>} work Returns whether it succeeded, and shows why if it did not. */
async function reporting(work) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    conclude("The review could not go on", error.message);
    return false;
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
 * Takes the game to the position on show.
 * @param {Game} game
 * @param {string[]} wanted
 */
async function retry(game, wanted) {
  const { id } = kindOf(game).retriesAsPractice
    ? await post("/games", { variant: game.variant, seed: game.seed })
    : game;
  /** @type {GameLine} Read afresh, since the game may have gone on since the page was drawn. */
  let { version, line } = await get(`/games/${id}/line`);
  const shared = sharedLength(line, wanted);
  const actions = [...Array(line.length - shared).fill("undo"), ...wanted.slice(shared)];
  while (actions.length) {
    ({ version } = await post(`/games/${id}/actions`, { version, actions: actions.splice(0, MOST_IN_A_BATCH) }));
  }
  if (shared === wanted.length && shared < line.length) History.leaveForRedo(id, version, line.slice(shared));
  location.assign(`/games/${id}`);
}

/**
 * A retry replays only the player's own moves. With the solver's, its win would be filed as the player's.
 * @param {Game} game
 * @param {string[]} line the player's
 * @param {Replay} viewer
 */
function offerRetry(game, line, viewer) {
  const button = find(root, "[data-review=retry]", HTMLButtonElement);
  const ownMoves = () => Math.min(viewer.index, sharedLength(line, viewer.line));
  viewer.onShow = () => {
    const moves = ownMoves();
    const where = moves === viewer.index ? "here" : moves ? `move ${moves}` : "the deal";
    find(button, "span").textContent = `Retry from ${where}`;
  };
  button.disabled = false;
  button.addEventListener("click", async () => {
    button.disabled = true;
    // After a success it stays disabled while the next page loads.
    button.disabled = await reporting(() => retry(game, line.slice(0, ownMoves())));
  });
  reloadOnReturn();
}

/**
 * @param {Replay} viewer
 * @param {string[]} line
 * @param {number} safe the most moves after which the game is proven winnable
 * @param {number | null} lostBy the fewest after which it is proven lost
 * @param {string[]} rescue
 */
function explainLoss(viewer, line, safe, lostBy, rescue) {
  const words = (/** @type {string} */ move) => describeMove(viewer.variant, viewer.positions[safe], move);
  const winning = [...line.slice(0, safe), ...rescue];
  /** @type {Stretch[]} */
  const lost = lostBy ? [{ start: lostBy - 1, end: line.length, kind: "lost" }] : [];
  const showLoss = async () => {
    await viewer.load(line, { at: safe, stretches: lost });
    viewer.suggest(line[safe]);
  };
  const showRescue = async () => {
    await viewer.load(winning, { at: safe, stretches: [{ start: safe, end: winning.length, kind: "rescue" }] });
    viewer.suggest(rescue[0]);
  };
  const blamed = lostBy === safe + 1;
  if (lostBy) conclude(`Lost ${atMoves(safe + 1, lostBy)}`, "Until then, the deal could be won.");
  else conclude("Too close to call", `The latest win that the solver found starts from ${afterMoves(safe)}.`);
  if (blamed) addMoment("lost", "The move that lost it", words(line[safe]), showLoss);
  addMoment("rescue", blamed ? "What would have kept it alive" : "The solver's way", words(rescue[0]), showRescue);
  addMoment("rescue", "Watch the win from there", `${counted(rescue.length, "move")} to go`, async () => {
    await showRescue();
    viewer.play();
  });
  viewer.markTimeline(lost);
  viewer.goTo(safe);
  viewer.suggest(blamed ? line[safe] : rescue[0]);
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
  if (viewer.index === length) viewer.goTo(0);
}

await reporting(async () => {
  /** @type {[Game, GameLine]} */
  const [game, { line }] = await Promise.all([get(path), get(`${path}/line`)]);
  const viewer = await mountReplay(find(root, ".replay"), { seed: game.seed ?? "", line, at: line.length });
  offerRetry(game, line, viewer);

  /** @type {Analysis} */
  const analysis = await poll("GET", `${path}/analysis`);
  const { version, verdict, last_winnable: safe, first_lost: lostBy, rescue, detours } = analysis;
  if (version !== game.version) location.reload();
  else if (game.status === "won") explainWin(viewer, game.par, detours);
  else if (safe !== null && rescue) explainLoss(viewer, line, safe, lostBy, rescue);
  else if (lostBy === 0) conclude("This deal cannot be won", "No move of yours lost it.");
  else if (verdict === "winnable") conclude("Still winnable", "No move so far has lost this game. Play on.");
  else if (verdict === "unknown") conclude("Too close to call", "The solver could not decide this position in time.");
  else conclude("No win from here", "No move is proven to have lost it. The deal may have been lost from the start.");
});
