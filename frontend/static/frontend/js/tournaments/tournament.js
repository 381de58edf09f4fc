// A tournament's page: its lobby, its standings and its podium.

import { ApiError, ensurePlayer, post, request } from "../api.js";
import { bind, leaveFor, refuse } from "../commands.js";
import { find, reloadOnReturn } from "../dom.js";
import { refresh } from "../pages/live.js";
import { follow, path, tournament } from "./follow.js";
import { goToEachRound } from "./rounds.js";

const MS_AN_ENTRANT = 20;

const resigning = find(document, "#resigning", HTMLDialogElement);

async function join() {
  await ensurePlayer();
  const nickname = document.querySelector("[name=nickname]");
  try {
    if (nickname instanceof HTMLInputElement) await request("PATCH", "/me", { nickname: nickname.value });
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "malformed")) throw error;
    return refuse(error.problem.detail ?? error.message);
  }
  await post(`${path}/join`);
  // A socket keeps the cookie that opened it, so a new guest needs a new page.
  await leaveFor(path, { replace: true });
}

bind({
  join,
  leave: () => post(`${path}/leave`).then(refresh),
  "ask-to-resign": ({ dataset }) => {
    resigning.dataset.game = dataset.game;
    resigning.showModal();
  },
  resign: () => post(`/games/${resigning.dataset.game}/resign`).then(refresh),
  "ask-to-cancel": () => find(document, "#cancelling", HTMLDialogElement).showModal(),
  cancel: async () => {
    await request("DELETE", path);
    await leaveFor("/tournaments", { replace: true });
  },
});
find(document, ".tournament-stage").addEventListener("submit", (event) => event.preventDefault());
reloadOnReturn();
follow(MS_AN_ENTRANT);
if (tournament.me) goToEachRound(tournament.id);
