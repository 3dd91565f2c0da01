// The engine's lines, the score bar, the book and the endgame tables.

import { byId, fill, html } from "shared/dom.js";
import { moveName, say } from "shared/language.js";
import { changeSetting, settings } from "../live/settings.js";
import { send } from "./link.js";
import { currentTab, isFlipped, state } from "./store.js";

/** @param {import("../types").Line} line */
function scoreText({ score, mate, decisive }) {
  const sign = score < 0 ? "−" : "+";
  if (mate !== null) return `${sign}${say("M")}${Math.abs(mate)}`;
  return decisive ? `${sign}${say("Rule")}` : `${score ? sign : ""}${Math.abs(score)}`;
}

/** Each move's button plays the line up to it. @param {import("../types").Step[]} steps */
function moveButtons(steps) {
  const { node } = state.game;
  return steps.map((step, index) => {
    const moves = steps.slice(0, index + 1).map(({ move }) => move);
    return html(
      "button",
      { class: "move", onclick: () => send("line", { node, moves }) },
      moveName(step),
    );
  });
}

/** @param {NonNullable<typeof state.book>[number]} entry */
function bookRow({ step, results: [wins, draws, losses] }) {
  const counts = say("{0} won, {1} drawn, {2} lost", wins, draws, losses);
  return html(
    "p",
    { class: "line" },
    ...moveButtons([step]),
    html("span", { class: "quiet" }, counts),
  );
}

export function drawEndgame() {
  const { endgame } = state;
  if (!endgame) return fill(byId("endgame"));
  if (endgame.is === "missing") {
    const { ending, building } = endgame;
    const text = building
      ? say("Building the endgame table…")
      : say("Build the endgame table {0}", ending);
    const onclick = () => send("build_table");
    return fill(byId("endgame"), html("button", { disabled: building, onclick }, text));
  }
  const rows = endgame.moves.map(({ step, result, text }) =>
    html("p", { class: "line" }, ...moveButtons([step]), html("span", { class: result }, text)),
  );
  fill(byId("endgame"), html("p", { class: "quiet" }, say("Endgame table")), ...rows);
  byId("endgame").scrollTop = 0;
}

function drawProgress() {
  const { depth, speed = 0, finished } = state.analysis ?? {};
  const progress = depth && `${say("Depth")} ${depth}${finished ? "" : "…"}`;
  fill(byId("depth"), state.game.result ? state.game.status : progress);
  byId("depth").title = `${speed.toLocaleString()} ${say("nodes a second")}`;
}

export function drawAnalysis() {
  const isOn = settings().engine === "on";
  // Empty rows keep the moves below from jumping while a search starts.
  const rows = Array.from({ length: isOn ? Number(settings().lines) : 0 }, (_, index) => {
    const line = state.analysis?.lines[index];
    const kind = `score ${line && line.score < 0 ? "black" : "red"}`;
    const score = line && html("span", { class: kind }, scoreText(line));
    return html("p", { class: "line engine-line" }, score, ...moveButtons(line?.steps ?? []));
  });
  fill(byId("lines"), ...rows);
  drawProgress();
  byId("engine").ariaPressed = `${isOn}`;
  const book = state.book ?? [];
  const heading = book.length > 0 && html("p", { class: "quiet" }, say("Book"));
  fill(byId("book"), heading, ...book.map(bookRow));
}

/** @param {number | undefined} expected Red's, from 0 to 100; none leaves the bar where it is */
export function drawScoreBar(expected) {
  const bar = byId("score-bar");
  const isLive = currentTab() === "analyse" && settings().engine === "on";
  bar.classList.toggle("shown", isLive || currentTab() === "review");
  bar.classList.toggle("flipped", isFlipped());
  if (expected !== undefined) bar.style.setProperty("--red-share", `${expected}%`);
}

export function setUpAnalysis() {
  byId("engine").onclick = () => changeSetting("engine", settings().engine === "on" ? "off" : "on");
}
