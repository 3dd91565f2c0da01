// The move list with its variations, and the tools that change it.

import { byId, fill, html, revealCurrent } from "shared/dom.js";
import { moveName, moveNumber, say } from "shared/language.js";
import { badgeOf } from "shared/verdicts.js";
import { confirmThen } from "../live/page.js";
import { send } from "./link.js";
import { currentTab, state } from "./store.js";

/** @typedef {import("../types").TreeNode} TreeNode */

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];
/** In a tree of more moves, only the variations that lead to the position shown are spelt out. */
const FOLDED_FROM = 500;
/** @type {Map<number | null, TreeNode[]>} */
let children = new Map();
/** @type {Set<number>} */
let mainLine = new Set();
/** @type {Set<number | null> | null} The way to the node shown, in a tree that is folded. */
let unfolded = null;

/** @param {TreeNode} node @param {string} prefix */
function moveButton({ id, step, glyphs, commented }, prefix = "") {
  const verdict = state.review?.result?.moves[state.review.nodes.indexOf(id) - 1];
  const badge = currentTab() === "play" ? null : badgeOf(verdict);
  const marks = badge?.text ?? glyphs.map((glyph) => GLYPHS[glyph] ?? "").join("");
  const kind = `move ${step?.side} ${badge?.kind ?? ""} ${commented ? "commented" : ""}`;
  return html(
    "button",
    { class: kind, "data-node": id },
    `${prefix}${step && moveName(step)}${marks}`,
  );
}

/** A variation as running text. It does not recurse, since files nest deeply. @param {TreeNode} first */
function drawVariation(first) {
  const row = html("div", { class: "variation line" });
  /** @type {({node: TreeNode, opens: boolean} | string)[]} */
  const pending = [{ node: first, opens: true }];
  for (let task = pending.pop(); task; task = pending.pop()) {
    if (typeof task === "string") {
      row.append(task);
      continue;
    }
    const { node, opens } = task;
    const isNumbered = node.step && (opens || node.step.side === "red");
    row.append(moveButton(node, node.step && isNumbered ? `${moveNumber(node.step)} ` : ""));
    const [next] = children.get(node.id) ?? [];
    const others = opens ? [] : (children.get(node.parent) ?? []).slice(1);
    if (next && opens && unfolded && !unfolded.has(node.id)) row.append("…");
    else if (next) pending.push({ node: next, opens: false });
    for (const other of others.reverse()) pending.push(")", { node: other, opens: true }, "(");
  }
  return row;
}

export function isFolded() {
  return state.tree.length > FOLDED_FROM;
}

function wayToCurrent() {
  /** @type {Set<number | null>} */
  const way = new Set([state.game.node]);
  for (const { id, parent } of state.tree.toReversed()) if (way.has(id)) way.add(parent);
  return way;
}

export function drawTree() {
  unfolded = isFolded() ? wayToCurrent() : null;
  [children, mainLine] = [new Map(), new Set([0])];
  for (const node of state.tree)
    children.set(node.parent, [...(children.get(node.parent) ?? []), node]);
  const cells = document.createDocumentFragment();
  let startsRow = true;
  for (let choices = children.get(0); choices; choices = children.get(choices[0].id)) {
    const [node, ...others] = choices;
    const variations = currentTab() === "analyse" ? others : [];
    if (startsRow || node.step?.side === "red") {
      cells.append(html("span", { class: "number" }, node.step?.number));
    }
    cells.append(moveButton(node), ...variations.map(drawVariation));
    mainLine.add(node.id);
    startsRow = variations.length > 0;
  }
  const empty = html("p", { class: "quiet variation empty" }, say("No moves yet"));
  fill(byId("moves"), mainLine.size > 1 ? cells : empty);
}

export function markCurrentMove() {
  const [list, { node }] = [byId("moves"), state.game];
  list.querySelector(".current")?.classList.remove("current");
  list.querySelector(`[data-node="${node}"]`)?.classList.add("current");
  revealCurrent(list);
  byId("promote").toggleAttribute("disabled", mainLine.has(node));
  byId("delete").toggleAttribute("disabled", node === 0);
  byId("undo_edit").toggleAttribute("disabled", !state.game.edits[0]);
  byId("redo_edit").toggleAttribute("disabled", !state.game.edits[1]);
}

export function setUpTree() {
  byId("moves").onclick = ({ target }) => {
    const node = target instanceof HTMLElement && target.dataset.node;
    if (node) send("go", { node: Number(node) });
  };
  for (const id of /** @type {const} */ (["undo_edit", "redo_edit"]))
    byId(id).onclick = () => send(id);
  byId("promote").onclick = () => send("promote", { node: state.game.node });
  byId("delete").onclick = ({ detail: clicks }) => {
    if (clicks > 1) return;
    const { node } = state.game;
    const remove = () => send("delete", { node });
    const question = say("Delete this move and all that follow it?");
    if (children.has(node)) confirmThen(question, say("Delete"), remove);
    else remove();
  };
}
