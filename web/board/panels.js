// The tabs, and the panels for a game in play and for its review.

import { byId, fill, html } from "shared/dom.js";
import { say, sideName } from "shared/language.js";
import { drawOverview, drawVerdict } from "shared/verdicts.js";
import { confirmThen, dialog, formOf, redraw, valuesOf } from "../live/page.js";
import { askNewGame } from "./dialogs.js";
import { send } from "./link.js";
import { currentTab, isNamed, state, view } from "./store.js";

/** Moves played on the reviewed line up to the node shown, or -1 off it. */
export function reviewedPly() {
  return state.review?.nodes.indexOf(state.game.node) ?? -1;
}

export function shownVerdict() {
  return currentTab() === "review" ? state.review?.result?.moves[reviewedPly() - 1] : undefined;
}

export function drawTabs() {
  const tab = currentTab();
  for (const button of byId("tabs").children) button.ariaPressed = `${button.id === `tab-${tab}`}`;
  for (const part of document.querySelectorAll("[data-tabs]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-tabs")?.split(" ").includes(tab));
  }
}

function remark() {
  const { draw_offer, draw_declined, searching, phase } = state.game;
  if (draw_offer) return say("{0} offers a draw", sideName(draw_offer));
  if (draw_declined) return say("The draw was declined");
  return searching && phase === "to-move" ? say("Looking for a hint…") : "";
}

export function drawHeading() {
  const { title } = state.game;
  fill(byId("heading"), isNamed(title) ? title : say("Add the players and the event…"));
  byId("heading").classList.toggle("quiet", !isNamed(title));
  document.title = [title, say("chuhe")].filter(Boolean).join(" · ");
}

function editDetails() {
  const form = formOf("tags");
  for (const name of Object.keys(valuesOf(form))) form[name].value = state.game.tags[name] ?? "";
  form.Result.value ||= "*";
  const before = valuesOf(form);
  const isChanged = (/** @type {string[]} */ [name, value]) => value !== before[name];
  form.onsubmit = () => send("tags", { tags: Object.entries(valuesOf(form)).filter(isChanged) });
  dialog("tags").showModal();
}

/** Between two people, resigning and offering a draw are for the side to move. */
function speaker() {
  const { players, turn } = state.game;
  return players.red.engine || players.black.engine ? "" : sideName(turn);
}

export function drawPlay() {
  const { status, result, ruling, phase, legal, players, draw_offer, can_undo, can_redo } =
    state.game;
  fill(byId("status"), result && html("span", { class: "result" }, result), status);
  byId("status").dataset.phase = phase;
  const side = speaker();
  fill(byId("resign"), side ? say("{0} resigns", side) : say("Resign"));
  fill(byId("offer_draw"), side ? say("{0} offers a draw", side) : say("Offer draw"));
  fill(byId("remark"), remark());
  fill(byId("ruling"), ...ruling.map((line) => html("li", {}, line)));
  const isLive = phase === "to-move" || phase === "thinking";
  const isWaiting = phase === "paused" || phase === "browsing";
  const mayEnd = (isLive || phase === "paused") && !(players.red.engine && players.black.engine);
  const enabled = {
    undo: can_undo,
    redo: can_redo,
    hint: legal.length > 0,
    pause: isLive,
    offer_draw: mayEnd && !draw_offer,
    resign: mayEnd,
  };
  for (const [id, isEnabled] of Object.entries(enabled))
    byId(id).toggleAttribute("disabled", !isEnabled);
  [byId("pause").hidden, byId("resume").hidden] = [isWaiting, !isWaiting];
  byId("offer").hidden = !draw_offer || players.red.engine || players.black.engine;
}

export function drawReview() {
  const { review } = state;
  const verdict = shownVerdict();
  const [judged, max] = [review?.result?.moves.length ?? 0, (review?.nodes.length ?? 1) - 1];
  const go = (/** @type {number} */ ply) => review && send("go", { node: review.nodes[ply] });
  const button = (/** @type {string} */ text) =>
    html("button", { onclick: () => send("review") }, text);
  if (review && review.judged !== null) {
    const text = `${say("Reviewing")} ${review.judged} / ${max}`;
    fill(
      byId("overview"),
      html("label", {}, text, html("progress", { value: review.judged, max })),
    );
  } else if (review?.result && judged) {
    const rest = judged < max && button(say("Review the changed moves"));
    const retry =
      review.result.moves.some(({ mark }) => mark) &&
      html("button", { id: "retry", onclick: () => send("retry") }, say("Retry the mistakes"));
    fill(byId("overview"), ...drawOverview(review.result, reviewedPly(), go), retry, rest);
  } else if (state.tree.length > 1) {
    fill(byId("overview"), button(say("Review the game")));
  } else {
    fill(byId("overview"), say("There are no moves to review"));
  }
  const follow = (/** @type {number} */ plies) => {
    view.followed = plies;
    redraw();
  };
  const tip = say("Click the graph or a move.");
  const text = verdict
    ? drawVerdict(verdict, follow, view.followed)
    : [html("p", { class: "quiet" }, tip)];
  fill(byId("verdict"), ...text, verdict && html("p", { class: "comment" }, verdict.comment));
}

export function setUpPanels() {
  for (const tab of /** @type {const} */ (["play", "analyse", "review"])) {
    byId(`tab-${tab}`).onclick = () => {
      if (tab === "play" && !state.game.can_return) return askNewGame("continue");
      [view.reviewing, view.followed] = [tab === "review", 0];
      send(tab);
      redraw();
    };
  }
  byId("heading").onclick = editDetails;
  const steps = /** @type {const} */ (["undo", "redo", "hint", "pause", "resume", "restart"]);
  const draws = /** @type {const} */ (["offer_draw", "accept_draw", "decline_draw"]);
  for (const id of [...steps, ...draws]) byId(id).onclick = () => send(id);
  byId("resign").onclick = () =>
    confirmThen(
      speaker() ? say("Resign for {0}?", speaker()) : say("Resign this game?"),
      say("Resign"),
      () => send("resign"),
    );
}
