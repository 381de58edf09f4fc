// A race's page. The player's table is up from the countdown until they stop; at any other time, the standings are.

import { ApiError, ensurePlayer, get, post, request, sleep } from "../api.js";
import { attempt, bind, keepTrying, leaveFor, refuse } from "../commands.js";
import { find, prefersLessMotion, reloadOnReturn } from "../dom.js";
import { clock } from "../format.js";
// Named here, so that `loadKind` need not fetch it while the clock runs.
import "../table/contests/race.js";
import { loadKind } from "../table/contests/index.js";
import { Table } from "../table/table.js";
import { Feed } from "./feed.js";
import { drawLanes, write } from "./lanes.js";
import { mountReplays } from "./replays.js";
import {
  hasStopped,
  headline,
  isComputer,
  lastStanding,
  leaderOf,
  MOST_PLAYERS,
  news,
  ownOf,
  rematchNews,
} from "./words.js";

const TICK_MS = 200;
const CELEBRATION_MS = 4000;
const LAST_SECONDS = 60;
const GONE = ["This race is off", "Its players have left the lobby."];

const main = find(document, "main");
const feed = new Feed(JSON.parse(find(main, "#race").textContent ?? ""), draw);
const path = `/races/${feed.race.id}`;
// The table and the replays have switches of the same names, which are theirs to set.
const all = (/** @type {string} */ selector) => main.querySelectorAll(`${selector}:not(.table *, .replay *)`);
const nickname = find(main, "[name=nickname]", HTMLInputElement);
let told = feed.race;
/** @type {"none" | "loading" | "up" | "leaving"} */
let table = "none";
/** @type {number | null} */
let leader = null;
let replaysOpen = false;

function draw() {
  const { race, connection } = feed;
  const own = ownOf(race);
  const [open, finished] = [
    race.status === "waiting" && !race.dealing && connection !== "gone",
    race.status === "finished",
  ];
  const done = Boolean(own && hasStopped(own));
  const racing = table !== "none" || Boolean(own && race.starts_at && !done);
  const seatFree = open && race.players.length < MOST_PLAYERS;
  const alone = lastStanding(race);

  /** @type {Record<string, unknown>} */
  const facts = {
    racing,
    standing: !racing,
    covered: table === "none" || table === "loading",
    open,
    finished,
    done,
    running: race.status === "running",
    offline: connection === "offline",
    joinable: seatFree && !own,
    startable: open && race.may_start && race.players.length > 1,
    leavable: race.status === "waiting" && own && connection !== "gone",
    mayAddComputer: seatFree && race.seat === race.maker,
    shareable: "share" in navigator,
    uncounted: own?.rating?.counted === false,
    inCompany: own && race.players.some((entrant) => entrant !== own && !isComputer(entrant)),
    guest: own?.kind === "guest",
    lastStanding: alone,
    resignable: !alone && !done,
    cutOff: table === "leaving" && connection === "offline",
    hasRematch: race.rematch && own,
    rematchable: done && !race.rematch_started && !own?.in_rematch,
    followable: race.rematch_started || own?.in_rematch,
    reviewable: finished && race.game,
    finishable: finished && race.game && own?.status !== "won",
    idle: connection === "gone" || (finished && !own),
  };
  for (const node of all("[data-when]")) node.toggleAttribute("hidden", !facts[node.getAttribute("data-when") ?? ""]);
  document.body.classList.toggle("at-table", racing);

  const links = {
    rematch: `/races/${race.rematch}`,
    game: `/games/${race.game}`,
    review: `/games/${race.game}/review`,
  };
  for (const [name, href] of Object.entries(links))
    find(main, `.race-actions [data-link=${name}]`).setAttribute("href", href);
  say("rematch", race.rematch ? "Join the rematch" : "Rematch");
  say("follow", own?.in_rematch ? "Go to the rematch" : "Watch the rematch");
  say("rematch-news", rematchNews(race));
  say("last-standing", alone);
  if (alone) find(main, ".race-resign", HTMLDialogElement).close();
  if (race !== told) say("news", news(told, race));
  told = race;
  leader = leaderOf(race, leader);
  tick();

  if (racing && race.game && table === "none") takeSeat(race.game);
  if (done && table === "up") leaveTable(own?.status === "won");
  if (finished && !racing && !replaysOpen) {
    replaysOpen = true;
    attempt(() => mountReplays(find(main, ".race-replays"), race));
  }
}

/** Draws what the clock changes by itself. */
function tick() {
  const { race, connection } = feed;
  const count = Math.max(1, Math.ceil(feed.secondsUntil(race.starts_at)));
  const left = race.status === "countdown" ? race.time_limit : Math.ceil(feed.secondsUntil(race.ends_at));
  const [heading, byline] = connection === "gone" ? GONE : headline(race, count);
  say("headline", heading);
  say("byline", byline);
  if (race.starts_at) {
    say("count", race.game ? "Go" : String(count));
    say("left", clock(left));
  }
  main.classList.toggle("is-ending", left <= LAST_SECONDS);
  for (const list of all(".lanes")) if (list instanceof HTMLElement) drawLanes(list, feed, leader);
}

/**
 * @param {string} part
 * @param {string} text
 */
function say(part, text) {
  for (const node of all(`[data-part=${part}]`)) write(node, text);
}

/** @param {string} gameId */
async function takeSeat(gameId) {
  table = "loading";
  try {
    const game = await get(`/games/${gameId}`);
    await loadKind(game);
    const { root, session } = new Table(find(main, ".table"), game, { showsResult: false });
    root.addEventListener("table:game", () => session.game.status === "won" && freeze(root));
    table = "up";
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    await sleep(1000);
    table = "none";
  }
  draw();
}

/**
 * Takes no more input, since an undo after the win would leave the game, and so its review, unfinished.
 * @param {HTMLElement} root
 */
function freeze(root) {
  root.inert = true;
  addEventListener("keydown", (event) => event.stopPropagation(), { capture: true });
}

/**
 * Loads the page again, because a table listens to the whole document and cannot be taken down.
 * @param {boolean} won
 */
async function leaveTable(won) {
  table = "leaving";
  if (won && !prefersLessMotion()) await sleep(CELEBRATION_MS);
  // With no connection, a reload would end on the browser's own error page.
  await keepTrying(() => get(path)).finally(() => location.reload());
}

/**
 * @param {string} verb
 * @param {unknown} [body]
 */
const call = async (verb, body) => feed.takeAnswer(await post(`${path}/${verb}`, body));

bind({
  join: async () => {
    await ensurePlayer();
    feed.channel.reopen();
    await call("join");
    nickname.value = (await get("/me")).nickname ?? "";
    find(main, "#headline").focus();
  },
  nickname: async () => {
    try {
      nickname.value = (await request("PATCH", "/me", { nickname: nickname.value })).data.nickname;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "malformed")) throw error;
      refuse(error.problem.detail ?? error.message);
    }
  },
  start: () => call("start"),
  computer: async ({ dataset }) => {
    await call("computers", { strength: dataset.strength });
    // On a phone these buttons lie a screen below the lobby that has just changed.
    find(main, ".race-card").scrollIntoView({ block: "nearest" });
  },
  unseat: ({ dataset }) => request("DELETE", `${path}/computers/${dataset.seat}`),
  // It rejects when the player closes the sheet.
  share: () => navigator.share({ title: document.title, url: location.href }).catch(() => {}),
  leave: async () => {
    await post(`${path}/leave`);
    await leaveFor(`/races?variant=${feed.race.variant}`, { replace: true });
  },
  "ask-to-react": () => find(main, ".race-say", HTMLDialogElement).showModal(),
  react: (button) => {
    button.closest("dialog")?.close();
    return call("reactions", { reaction: button.dataset.reaction });
  },
  "ask-to-resign": () => find(main, ".race-resign", HTMLDialogElement).showModal(),
  resign: async () => {
    await post(`${path}/resign`);
    await leaveTable(false);
  },
  rematch: async () => leaveFor(`/races/${(await post(`${path}/rematch`)).id}`),
});
nickname.form?.addEventListener("submit", (event) => event.preventDefault());
reloadOnReturn();
draw();
setInterval(tick, TICK_MS);
