// What the race page says about a race and its entrants.

import { clock, counted, ordinal } from "../format.js";

/** @import {Entrant, Race} from "#api" */

export const MOST_PLAYERS = 8;
const IDLE_SECONDS = 60;
/** More than one card's worth of progress, so that the lead does not change with every move of a close race. */
const CLEAR_LEAD = 0.02;
const LIST = new Intl.ListFormat("en-GB");

/** @param {Race} race */
export const ownOf = (race) => race.players.find(({ seat }) => seat === race.seat);

/** @param {{player: string | null, kind: string}} entrant */
export function nameOf({ player, kind }) {
  if (player === null) return "Deleted player";
  return kind === "pacer" ? player.replace(/Pacer (.+)/, "Computer (wins in $1)") : player;
}

/** @param {Entrant} entrant */
export const isComputer = ({ kind }) => kind === "computer" || kind === "pacer";

/** @param {Entrant} entrant */
export const hasStopped = ({ status }) => ["won", "resigned", "unfinished"].includes(status);

/**
 * The heading, and the line under it.
 * @param {Race} race
 * @param {number} count the seconds of the countdown that are left
 * @returns {[string, string]}
 */
export function headline(race, count) {
  const own = ownOf(race);
  if (race.dealing) return ["Shuffling…", "Finding a deal that can be won."];
  if (race.status === "waiting") return lobby(race);
  if (race.status === "countdown") return [`Starting in ${count}`, "The cards are dealt to everyone at once."];
  if (race.status === "finished") return result(race);
  const afterwards = "The replays open when the race ends.";
  if (own?.status === "resigned") return ["You resigned", afterwards];
  if (own?.status === "won") return [own.place ? placed(own) : "You finished", `Others are playing on. ${afterwards}`];
  return ["The race is on", `You are watching. ${afterwards}`];
}

/**
 * @param {Race} race
 * @returns {[string, string]}
 */
function lobby(race) {
  const host = nameOf(race.players.find(({ seat }) => seat === race.maker) ?? race.players[0]);
  if (!race.seat) {
    const full = race.players.length === MOST_PLAYERS;
    return full
      ? ["This race is full", "Stay, and watch it."]
      : ["You are invited", `Race ${host}, or stay and watch.`];
  }
  if (race.waiting_for.length) return ["Rematch", `Waiting for ${LIST.format(race.waiting_for)} to join.`];
  if (!race.may_start) return ["You are in", `Waiting for ${host} to start the race.`];
  if (race.players.length === 1) return ["Your race is ready", "Send the link to a friend, or add a computer."];
  return ["Ready when you are", `${counted(race.players.length, "player")} so far. Starting closes the lobby.`];
}

/**
 * @param {Race} race
 * @returns {[string, string]}
 */
function result(race) {
  const own = ownOf(race);
  const leaders = race.players.filter(({ place }) => place === 1);
  const [{ status, seconds, moves }] = leaders;
  const who = LIST.format(leaders.map((leader) => (leader === own ? "You" : nameOf(leader))));
  const lasted = (Date.parse(race.ends_at ?? "") - Date.parse(race.starts_at ?? "")) / 1000;
  let how = `${who} stayed in longest.`;
  if (status === "unfinished" && lasted >= race.time_limit) how = `Time ran out. ${who} had come furthest.`;
  else if (status === "unfinished") how = `${who} played on after every player had resigned.`;
  if (seconds !== null) {
    // Nobody waits for a computer, so its win may lie after the end of the race.
    const finished = seconds > lasted + 1 ? "would have finished" : "finished";
    how = `${who} ${finished} in ${clock(seconds)}, with ${counted(moves, "move")}.`;
  }
  if (leaders.length > 1 && (!own || own.place === 1)) return ["A dead heat", how];
  return [own ? placed(own) : `${who} won`, how];
}

/**
 * What a player is told once every opponent has resigned. Empty at any other time.
 * @param {Race} race
 */
export function lastStanding(race) {
  const own = ownOf(race);
  const others = race.players.filter((entrant) => entrant !== own);
  if (own?.status !== "playing" || others.some(({ status }) => status !== "resigned")) return "";
  return `${others.length > 1 ? "Everyone else" : nameOf(others[0])} resigned, so first place is yours.`;
}

/**
 * The seat that leads a race which nobody has won yet. It keeps the lead until another is clearly ahead.
 * @param {Race} race
 * @param {number | null} before the seat that led until now
 */
export function leaderOf({ status, players }, before) {
  if (status !== "running" || players.some(({ seconds }) => seconds !== null)) return null;
  const racing = players.filter(({ resigned_at }) => !resigned_at).sort((one, other) => other.progress - one.progress);
  const toBeat = racing.find(({ seat }) => seat === before) ?? racing[1];
  if (!toBeat) return null;
  if (racing[0].progress - toBeat.progress >= CLEAR_LEAD) return racing[0].seat;
  return toBeat.seat === before ? before : null;
}

/** @param {Race} race */
export function rematchNews({ players, seat, rematch, rematch_started }) {
  if (!rematch) return "";
  if (rematch_started) return "The rematch has started.";
  const awaited = players.filter((entrant) => entrant.player && !isComputer(entrant) && !entrant.in_rematch);
  const names = awaited.map((entrant) => (entrant.seat === seat ? "you" : nameOf(entrant)));
  return names.length ? `A rematch is waiting for ${LIST.format(names)}.` : "A rematch is ready.";
}

/** @param {Entrant} own */
const placed = ({ place }) => (place === 1 ? "You won the race" : `You came ${ordinal(place ?? 0)}`);

/**
 * Where an entrant stands, in a word or two.
 * @param {Entrant} entrant
 * @param {Race} race
 * @param {number} idle seconds since it last moved
 */
export function outcome(entrant, race, idle) {
  const { status, seconds, resigned_at } = entrant;
  if (seconds !== null) return clock(seconds);
  if (resigned_at && entrant.place === 1) return "Stayed in";
  if (resigned_at) return `Resigned ${clock((Date.parse(resigned_at) - Date.parse(race.starts_at ?? "")) / 1000)}`;
  if (status === "verifying") return "Checking…";
  if (status === "unfinished") return "Unfinished";
  return status === "playing" && !isComputer(entrant) && idle >= IDLE_SECONDS
    ? `Idle ${Math.floor(idle / 60)} min`
    : "";
}

/** @param {Entrant} entrant */
export function rating({ rating }) {
  if (!rating) return "";
  const change =
    rating.change === null || !rating.counted ? "" : ` ${rating.change < 0 ? "−" : "+"}${Math.abs(rating.change)}`;
  return `${rating.rating}${rating.provisional ? "?" : ""}${change}`;
}

/**
 * What a screen reader is told of a change. Moves are left out, as they would drown the player's own.
 * @param {Race} before
 * @param {Race} race
 */
export function news(before, race) {
  const told = race.players.flatMap((entrant) => {
    const was = before.players.find(({ seat }) => seat === entrant.seat);
    if (!was) return `${nameOf(entrant)} joined.`;
    if (was.reacted_at !== entrant.reacted_at) return `${nameOf(entrant)}: ${entrant.reaction}.`;
    if (was.status === entrant.status) return [];
    if (entrant.status === "won") return `${nameOf(entrant)} finished.`;
    return entrant.status === "resigned" ? `${nameOf(entrant)} resigned.` : [];
  });
  if (race.status !== before.status && race.status === "running") told.push("Go!");
  if (race.status !== before.status && race.status === "finished") told.push("The race is over.");
  if (race.rematch && !before.rematch) told.push("A rematch is on offer.");
  return told.join(" ");
}
