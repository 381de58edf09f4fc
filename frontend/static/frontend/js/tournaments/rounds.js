// Takes an entrant to the table when a round opens.

import { listen } from "../news.js";
import { load } from "../table/storage.js";

/** @param {string} tournamentId */
export function goToEachRound(tournamentId) {
  listen((news) => {
    const games = news.type === "hello" ? news.games : news.type === "game_started" ? [news.game] : [];
    const game = games.find((each) => each.tournament === tournamentId);
    // A player who has come from that very table wants to see the standings.
    if (game && game.id !== load("tournament-game")) location.assign(`/games/${game.id}`);
  });
}
