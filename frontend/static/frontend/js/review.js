// The review page: a game's replay, its chances move by move, its mistakes and its luck.

import { ApiError, get, poll, sleep } from "./api.js";
import { find, reloadOnReturn } from "./dom.js";
import { Chart } from "./review/chart.js";
import { describeMistake, fromTo, summary } from "./review/findings.js";
import { explain } from "./review/hindsight.js";
import { Learn } from "./review/learn.js";
import { moment } from "./review/moments.js";
import { retry } from "./review/retry.js";
import { SLOW_MS, STILL_WORKING } from "./table/coach.js";
import { sharedLength } from "./table/history.js";
import { predict } from "./table/piles.js";
import { mountReplay } from "./table/replay.js";
import { describeTurns, shortMove } from "./table/words.js";

/**
 * @import {Replay, Stretch} from "./table/replay.js"
 * @import {Analysis, Game, GameLine, Review} from "#api"
 */

const SHARPENING_POLL_MS = 700;

const root = find(document, ".review");
const path = `/games/${root.dataset.game}`;
const part = (/** @type {string} */ name) => find(root, `[data-review=${name}]`);

/**
 * @param {string} name
 * @param {string} text Unchanged text is left alone, or a screen reader would say it again.
 */
function write(name, text) {
  if (part(name).textContent !== text) part(name).textContent = text;
}

/** @param {() => Promise<unknown>} work Returns whether it succeeded, and shows why if it did not. */
async function reporting(work, where = "detail") {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (where === "detail") write("heading", "The review could not go on");
    write(where, error.message);
    return false;
  }
}

class ReviewPage {
  /** @type {Review | undefined} */
  #review;
  /** Once the player has looked at a position, the page no longer chooses one. */
  #isSteered = false;
  #listed = "";
  #game;
  #line;
  #positions;
  #viewer;
  #chart;

  /**
   * @param {Game} game
   * @param {Replay} viewer showing the player's line
   */
  constructor(game, viewer) {
    this.#game = game;
    this.#viewer = viewer;
    this.#line = viewer.line;
    this.#positions = viewer.positions;
    this.#chart = new Chart(part("chart"), (moves) => this.#show(this.#line, moves));
    this.#annotate();
    viewer.onShow = () => {
      this.#isSteered = true;
      this.#annotate();
    };

    const learn = new Learn(find(document, ".learn", HTMLDialogElement), viewer.variant, this.#positions);
    part("learn").addEventListener("click", () => learn.open(this.#review?.mistakes ?? []));
    const button = find(root, "[data-review=retry]", HTMLButtonElement);
    button.disabled = false;
    button.addEventListener("click", async () => {
      button.disabled = true;
      // After a success it stays disabled while the next page loads.
      button.disabled = await reporting(() => retry(game, this.#line.slice(0, this.#ownMoves)));
    });
    reloadOnReturn();
  }

  /** A retry replays only these. With the computer's moves, its win would be filed as the player's. */
  get #ownMoves() {
    return Math.min(this.#viewer.index, sharedLength(this.#line, this.#viewer.line));
  }

  /** Shows the review's first answer, and each sharper one until the last. */
  async follow() {
    const slow = setTimeout(() => write("detail", STILL_WORKING), SLOW_MS);
    for (;;) {
      /** @type {Review} */
      const review = await poll("GET", `${path}/review`).finally(() => clearTimeout(slow));
      if (review.version !== this.#game.version) return location.reload();
      this.#draw(review);
      if (review.done) return;
      await sleep(SHARPENING_POLL_MS);
    }
  }

  async addHindsight() {
    part("hindsight").hidden = false;
    /** @type {Analysis} */
    const analysis = await poll("GET", `${path}/analysis`);
    if (analysis.version !== this.#game.version) return location.reload();
    const words = (/** @type {number} */ index, /** @type {string} */ move) =>
      shortMove(this.#viewer.variant, this.#positions[index], move);
    const { heading, detail, moments } = explain(this.#game, analysis, words, this.#viewer, this.#show.bind(this));
    write("hindsight-heading", heading);
    write("hindsight-detail", detail);
    part("hindsight-moments").replaceChildren(...(moments ?? []));
  }

  /** @param {Review} review */
  #draw(review) {
    const { done, accuracy, mistakes } = review;
    const [heading, detail] = summary(this.#game.status, review);
    this.#review = review;
    root.dataset.done = String(done);
    write("heading", heading);
    write("detail", detail);
    write("accuracy", `${done ? "" : "~"}${Math.floor(accuracy ?? 0)}%`);
    part("score").hidden = accuracy === null;
    part("learn").hidden = !mistakes.length;
    this.#chart.draw(review);
    this.#list(review);
    if (this.#viewer.line === this.#line) this.#viewer.markTimeline(this.#mistakeMarks);
    if (done && mistakes.length && !this.#isSteered) this.#viewer.goTo(mistakes[0].index);
    else this.#annotate();
  }

  /** @param {Review} review */
  #list({ chances, mistakes, luck }) {
    const { variant } = this.#viewer;
    const errors = mistakes.map((mistake) => ({
      index: mistake.index,
      kind: "lost",
      label: `Move ${mistake.index + 1}: mistake, ${fromTo(mistake.better_chance, mistake.chance)}`,
      lines: describeMistake(variant, this.#positions[mistake.index], mistake),
      shownAt: mistake.index,
    }));
    const turns = luck.map(({ index, change }) => {
      const after = chances[index + 1] ?? 0;
      const unturned = predict(variant, this.#positions[index], this.#line[index]);
      const turned = describeTurns(variant, unturned, this.#positions[index + 1]);
      return {
        index,
        kind: change > 0 ? "good-luck" : "bad-luck",
        label: `Move ${index + 1}: ${change > 0 ? "good" : "bad"} luck, ${fromTo(after - change, after)}`,
        lines: [turned.length === 1 ? turned[0] : "The cards that came up"],
        shownAt: index + 1,
      };
    });
    const all = [...errors, ...turns].sort((a, b) => a.index - b.index);
    // Making the same buttons again would take the focus from one.
    if (JSON.stringify(all) === this.#listed) return;
    this.#listed = JSON.stringify(all);
    part("moments").replaceChildren(
      ...all.map(({ kind, label, lines, shownAt }) =>
        moment(kind, label, lines, () => this.#show(this.#line, shownAt)),
      ),
    );
  }

  /** @returns {Stretch[]} */
  get #mistakeMarks() {
    return (this.#review?.mistakes ?? []).map(({ index }) => ({ start: index, end: index + 1, kind: "lost" }));
  }

  /**
   * @param {string[]} line
   * @param {number} at
   * @param {Stretch[]} [stretches]
   */
  #show(line, at, stretches = this.#mistakeMarks) {
    const own = sharedLength(line, this.#line) === this.#line.length && line.length === this.#line.length;
    return reporting(async () => {
      const known = own ? this.#positions : undefined;
      await this.#viewer.load(own ? this.#line : line, { at, stretches, positions: known });
    });
  }

  /** Brings the chart, the arrows and the retry button into line with the position on show. */
  #annotate() {
    const [viewer, moves] = [this.#viewer, this.#ownMoves];
    const where = moves === viewer.index ? "here" : moves ? `move ${moves}` : "the deal";
    find(part("retry"), "span").textContent = `Retry from ${where}`;
    this.#chart.point(moves === viewer.index ? moves : null);
    const mistake = viewer.line === this.#line && this.#review?.mistakes.find(({ index }) => index === moves);
    if (mistake) viewer.compare(mistake.move, mistake.better);
  }
}

await reporting(async () => {
  // Asking at once puts a worker on the review while the replay loads. Any refusal shows when it is asked again.
  get(`${path}/review`).catch(() => {});
  /** @type {[Game, GameLine]} */
  const [game, { line }] = await Promise.all([get(path), get(`${path}/line`)]);
  const viewer = await mountReplay(find(root, ".replay"), { seed: game.seed ?? "", line, at: line.length });
  const page = new ReviewPage(game, viewer);
  await page.follow();
  // This search may keep a worker for seconds, so it waits until the review is done.
  await reporting(() => page.addHindsight(), "hindsight-detail");
});
