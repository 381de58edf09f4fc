// Everyone's progress, a lane each. A lane keeps its element, so that its bar glides.

import { element, find } from "../dom.js";
import { clock, counted } from "../format.js";
import { face } from "./faces.js";
import { isComputer, nameOf, outcome, rating } from "./words.js";

/**
 * @import {Feed} from "./feed.js"
 * @import {Entrant, Race} from "#api"
 */

const SECONDS_A_REACTION = 5;

/**
 * @param {HTMLElement} list
 * @param {Feed} feed
 * @param {number | null} leader a seat
 */
export function drawLanes(list, feed, leader) {
  const { race } = feed;
  const entrants = [...race.players].sort((one, other) => (one.place ?? 9) - (other.place ?? 9));
  const drawn = [...list.querySelectorAll("li")];
  const lanes = entrants.map((entrant) => {
    const key = `${entrant.seat} ${entrant.player}`;
    const lane = drawn.find(({ dataset }) => dataset.key === key) ?? newLane(key, entrant);
    fill(lane, entrant, race, -feed.secondsUntil(entrant.moved_at ?? race.starts_at));
    lane.classList.toggle("is-leading", entrant.seat === leader);
    write(find(lane, ".lane-lead"), entrant.seat === leader ? "Ahead" : "");
    const isFresh = -feed.secondsUntil(entrant.reacted_at) < SECONDS_A_REACTION;
    write(find(lane, ".lane-reaction"), (isFresh && entrant.reaction) || "");
    return lane;
  });
  if (lanes.length !== drawn.length || lanes.some((lane, index) => lane !== drawn[index]))
    list.replaceChildren(...lanes);
  list.dataset.status = race.status;
}

/**
 * @param {string} key
 * @param {Entrant} entrant
 */
function newLane(key, entrant) {
  const part = (/** @type {string} */ name) => element("span", { class: `lane-${name}` });
  const who = part("who");
  who.append(element("bdi", { class: "lane-name" }), part("tags"), part("lead"));
  const portrait = part("face");
  portrait.append(face(entrant.player ?? "", isComputer(entrant) || entrant.kind === "bot"), part("place"));
  const figures = part("figures");
  figures.append(part("up"), part("hidden"), part("moves"));
  const track = element("span", { class: "lane-track", "aria-hidden": "true" }, part("bar"));
  const lane = element("li", { class: "lane", "data-key": key }, portrait, who, part("outcome"), track, figures);
  lane.append(part("reaction"));
  if (isComputer(entrant)) {
    const attributes = { type: "button", "data-do": "unseat", "aria-label": `Remove ${nameOf(entrant)}` };
    lane.append(element("button", { ...attributes, "data-seat": String(entrant.seat) }, "Remove"));
  }
  return lane;
}

/**
 * @param {HTMLElement} lane
 * @param {Entrant} entrant
 * @param {Race} race
 * @param {number} idle
 */
function fill(lane, entrant, race, idle) {
  const [own, waiting] = [entrant.seat === race.seat, race.status === "waiting"];
  const kind = entrant.pace
    ? `wins in ${clock(entrant.pace)}`
    : (entrant.strength ?? (entrant.kind === "bot" && "bot"));
  const tags = [own && entrant.player, waiting && entrant.seat === race.maker && "host", kind, rating(entrant)];
  const texts = {
    place: String(entrant.place ?? ""),
    name: own ? "You" : isComputer(entrant) ? "Computer" : nameOf(entrant),
    tags: tags.filter(Boolean).join(" · "),
    outcome: outcome(entrant, race, idle),
    up: `${entrant.cards_up} of ${race.cards} home`,
    hidden: entrant.cards_hidden ? `${entrant.cards_hidden} face down` : "",
    moves: counted(entrant.moves, "move"),
  };
  for (const [name, text] of Object.entries(texts)) write(find(lane, `.lane-${name}`), text);
  lane.dataset.status = entrant.status;
  lane.dataset.place = String(entrant.place);
  lane.classList.toggle("is-own", own);
  find(lane, ".lane-bar").style.width = `${entrant.progress * 100}%`;
  lane.querySelector("button")?.toggleAttribute("hidden", !waiting || race.dealing || race.seat !== race.maker);
}

/**
 * Leaves equal text alone, which keeps a selection, and keeps a screen reader from repeating it.
 * @param {Element} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
