// A session whose server answers only when a test says so, since these tests are about what happens in between.

import { setImmediate as turn } from "node:timers/promises";
import { ApiError } from "../../frontend/static/frontend/js/api.js";
import { Hand } from "../../frontend/static/frontend/js/table/hand.js";
import { Session } from "../../frontend/static/frontend/js/table/session.js";

export const FREECELL = { key: "freecell", title: "FreeCell", ranks: "A23456789TJQK", groups: "CDHS", stock: "none" };

/** Columns are written bottom card first, as in "3H AS | 5S |". */
export function game(columns, legal = "", more = {}) {
  const words = (text) => text.split(" ").filter(Boolean);
  const position = {
    columns: columns.split("|").map((column) => ({ hidden: 0, cards: words(column) })),
    foundations: [null, null, null, null],
    cells: [null, null],
    stock: 0,
    waste: [],
  };
  const start = { id: "g", version: 0, moves: 0, status: "playing", last_move: null, contest: null, safe_moves: [] };
  return { ...start, position, legal_moves: words(legal), ...more };
}

/** Gives the device empty storage. */
export function newDevice() {
  for (const place of ["localStorage", "sessionStorage"]) {
    const items = new Map();
    const value = {
      getItem: (key) => items.get(key),
      setItem: (key, text) => items.set(key, text),
      removeItem: (key) => items.delete(key),
    };
    Object.defineProperty(globalThis, place, { value, configurable: true });
  }
}

/** Opens a game in a new tab. `sent` lists the batches that reach the server, and `said` what the player is told. */
export function open(start) {
  const [sent, said] = [[], []];
  let server;
  let waiting;
  class Server {
    constructor(_id, listener) {
      server = listener;
    }

    refresh() {
      sent.push("refresh");
    }

    send(from, actions) {
      sent.push(actions.join(" "));
      return new Promise((resolve, reject) => {
        waiting = { from, actions, resolve, reject };
      });
    }
  }
  const say = (text) => said.push(text);
  const listener = { change() {}, played() {}, movedOn() {}, refused: say, isHoldingCard: () => false };
  const session = new Session(FREECELL, start, listener, Server);
  return {
    session,
    hand: new Hand(session, { ask: say, refuse: say }),
    server,
    sent,
    said,
    columns: () => session.game.position.columns.map((_, at) => session.shown[`t${at + 1}`].join(" ")).join(" | "),
    async accept(columns, legal, more) {
      const { from, actions, resolve } = waiting;
      const moves = from.moves + (actions[0] === "undo" ? -actions.length : actions.length);
      resolve(
        game(columns, legal, { version: from.version + actions.length, moves, last_move: actions.at(-1), ...more }),
      );
      await turn();
    },
    async refuse(problem) {
      waiting.reject(new ApiError(400, problem));
      await turn();
    },
  };
}

export const at = (pile, index) => ({ pile, index });
