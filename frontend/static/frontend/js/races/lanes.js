// Everyone's progress, a lane each. A lane keeps its element, so that its bar glides.

import { element, find } from "../dom.js";
import { counted } from "../format.js";
import { isComputer, nameOf, outcome, rating } from "./words.js";

/**
 * @import {Feed} from "./feed.js"
 * @import {Entrant, Race} from "#api"
 */

/**
 * @param {HTMLElement} list
 * @param {Feed} feed
 */
export function drawLanes(list, feed) {
  const { race } = feed;
  const entrants = [...race.players].sort((one, other) => (one.place ?? 9) - (other.place ?? 9));
  const drawn = [...list.querySelectorAll("li")];
  const lanes = entrants.map((entrant) => {
    const key = `${entrant.seat} ${entrant.player}`;
    const lane = drawn.find(({ dataset }) => dataset.key === key) ?? newLane(key, entrant);
    fill(lane, entrant, race, -feed.secondsUntil(entrant.moved_at ?? race.starts_at));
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
  who.append(element("bdi", { class: "lane-name" }), part("tags"));
  const figures = part("figures");
  figures.append(part("up"), part("hidden"), part("moves"));
  const track = element("span", { class: "lane-track", "aria-hidden": "true" }, part("bar"));
  const lane = element("li", { class: "lane", "data-key": key }, part("place"), who, part("outcome"), track, figures);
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
  const kind = entrant.kind === "bot" && "bot";
  const tags = [own && entrant.player, waiting && entrant.seat === race.maker && "maker", kind, rating(entrant)];
  const texts = {
    place: String(waiting ? entrant.seat : (entrant.place ?? "")),
    name: own ? "You" : nameOf(entrant),
    tags: tags.filter(Boolean).join(" · "),
    outcome: outcome(entrant, race, idle),
    up: `${entrant.cards_up} up`,
    hidden: `${entrant.cards_hidden} hidden`,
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
