// A review in words and figures.

import { html } from "shared/dom.js";
import { drawGraph } from "shared/graph.js";
import { moveName, moveNumber, say, sideName } from "shared/language.js";

/** @import { Review, Verdict } from "../types" */

export const MARKS = {
  inaccuracy: { symbol: "?!", name: () => say("Inaccuracy") },
  mistake: { symbol: "?", name: () => say("Mistake") },
  blunder: { symbol: "??", name: () => say("Blunder") },
};
const SIDES = /** @type {const} */ (["red", "black"]);

/** @param {Verdict | undefined} verdict */
export function badgeOf(verdict) {
  return verdict?.mark ? { kind: verdict.mark, text: MARKS[verdict.mark].symbol } : null;
}

/**
 * The graph, and each side's accuracy and marks. A count leads to the next move with that mark.
 * @param {Review} review @param {number} ply or -1 @param {(ply: number) => void} go
 */
export function drawOverview({ moves, accuracy }, ply, go) {
  /** @param {string} side @param {string} mark */
  const count = (side, mark) => {
    const plies = moves.flatMap((it, i) =>
      it.step.side === side && it.mark === mark ? i + 1 : [],
    );
    const onclick = () => go(plies.find((other) => other > ply) ?? plies[0]);
    const attributes = { class: `count ${mark}`, disabled: !plies.length, onclick };
    return html("td", {}, html("button", attributes, plies.length));
  };
  const rows = SIDES.map((side) =>
    html(
      "tr",
      {},
      html("th", { class: `side ${side}` }, sideName(side)),
      html("td", { class: "accuracy" }, accuracy[side]?.toFixed(1).concat("%") ?? "–"),
      ...Object.keys(MARKS).map((mark) => count(side, mark)),
    ),
  );
  const headings = ["", say("Accuracy"), ...Object.values(MARKS).map((it) => it.name())];
  const head = html("tr", {}, ...headings.map((text) => html("td", {}, text)));
  const start = { expected: moves[0]?.best_expected ?? 50, mark: null };
  const drops = moves.map((it) => (it.mark ? Math.abs(it.best_expected - it.expected) : 0));
  const worst = drops.indexOf(Math.max(...drops));
  const toWorst =
    moves[worst]?.mark &&
    html(
      "button",
      { class: "worst", onclick: () => go(worst + 1) },
      `${say("Worst move:")} ${moveNumber(moves[worst].step)} ${moveName(moves[worst].step)}`,
    );
  return [
    drawGraph([start, ...moves], ply, go),
    html("table", { class: "tally" }, head, ...rows),
    toWorst,
  ];
}

/**
 * What a move cost, and the better line to step into.
 * @param {Verdict} verdict @param {(plies: number) => void} follow @param {number} followed
 */
export function drawVerdict(
  { step, better, mark, fault, expected, best_expected },
  follow,
  followed = 0,
) {
  const own = (/** @type {number} */ red) =>
    `${Math.round(step.side === "red" ? red : 100 - red)}%`;
  const plain = better.length ? say("Sound (a move)") : say("Best move");
  const chances = mark ? `${own(best_expected)} → ${own(expected)}` : own(expected);
  const line = better.map((next, index) => {
    const attributes = { class: `move ${index + 1 === followed ? "current" : ""}` };
    return html("button", { ...attributes, onclick: () => follow(index + 1) }, moveName(next));
  });
  const lead = mark ? say("Better") : say("Engine");
  return [
    html(
      "p",
      { class: "verdict" },
      html("strong", {}, `${moveNumber(step)} ${moveName(step)}`),
      html("span", { class: `label ${mark ?? ""}` }, mark ? MARKS[mark].name() : plain),
      fault && html("span", { class: `label ${mark}` }, say(...fault)),
      html("span", { class: "quiet" }, `${say("Expected score")} ${chances}`),
    ),
    line.length > 0 &&
      html("p", { class: "line" }, html("span", { class: "quiet" }, lead), ...line),
  ];
}
