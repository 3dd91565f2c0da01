// The tabs, and the panels for a game in play and for its review.

import { byId, fill, html } from "shared/dom.js";
import { say, sideName } from "shared/language.js";
import { drawOverview, drawVerdict } from "shared/verdicts.js";
import { askNewGame, confirmThen, dialog } from "./dialogs.js";
import { send } from "./link.js";
import { formOf, valuesOf } from "./settings.js";
import { currentTab, redraw, state, view } from "./store.js";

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
  if (draw_offer)
    return say(`${sideName(draw_offer)} offers a draw`, `${sideName(draw_offer)}提和`);
  if (draw_declined) return say("The draw was declined", "提和被拒绝");
  return searching && phase === "to-move" ? say("Looking for a hint…", "正在寻找提示…") : "";
}

export function drawHeading() {
  const { title } = state.game;
  fill(byId("heading"), title || say("Add the players and the event…", "填写棋手和赛事…"));
  byId("heading").classList.toggle("quiet", !title);
  document.title = [title, say("chuhe", "楚河象棋")].filter(Boolean).join(" · ");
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
  fill(byId("resign"), say(side ? `${side} resigns` : "Resign", `${side}认输`));
  fill(byId("offer_draw"), say(side ? `${side} offers a draw` : "Offer draw", `${side}提和`));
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
    const text = `${say("Reviewing", "正在复盘")} ${review.judged} / ${max}`;
    fill(
      byId("overview"),
      html("label", {}, text, html("progress", { value: review.judged, max })),
    );
  } else if (review?.result && judged) {
    const rest = judged < max && button(say("Review the changed moves", "复盘改动过的着法"));
    fill(byId("overview"), ...drawOverview(review.result, reviewedPly(), go), rest);
  } else if (state.tree.length > 1) {
    fill(byId("overview"), button(say("Review the game", "复盘")));
  } else {
    fill(byId("overview"), say("There are no moves to review", "没有可以复盘的着法"));
  }
  const follow = (/** @type {number} */ plies) => {
    view.followed = plies;
    redraw();
  };
  const tip = say("Click the graph or a move.", "点击曲线或着法查看点评。");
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
      say(speaker() ? `Resign for ${speaker()}?` : "Resign this game?", `确定${speaker()}认输？`),
      say("Resign", "认输"),
      () => send("resign"),
    );
}
