// The comment box. What is typed stays in the page until the server has it.

import { byId } from "shared/dom.js";
import { say } from "shared/language.js";
import { memory } from "../live/memory.js";
import { isOnline, isWaiting, send } from "./link.js";
import { state } from "./store.js";

const box = /** @type {HTMLTextAreaElement} */ (byId("comment"));
/** @typedef {{game: number | null, path: number[], text: string}} Typed */
/** @type {Typed | null} */
let pending = JSON.parse(memory.read("sessionStorage", "comment") ?? "null");
let isSent = false;
/** The node whose comment is in the box, and the way to it. */
let shown = { tree: state.tree, node: -1, path: /** @type {number[]} */ ([]) };

/** Each node's place among its siblings, from the root to the one shown. */
function pathToCurrent() {
  /** @type {Map<number | null, number>} */
  const counts = new Map();
  const places = new Map(
    state.tree.map(({ id, parent }) => {
      const place = counts.get(parent) ?? 0;
      counts.set(parent, place + 1);
      return [id, { parent, place }];
    }),
  );
  const path = [];
  for (let at = places.get(state.game.node); at && at.parent !== null; at = places.get(at.parent)) {
    path.push(at.place);
  }
  return path.reverse();
}

/** @param {Typed | null} comment */
function hold(comment) {
  [pending, isSent] = [comment, false];
  memory.write("sessionStorage", "comment", comment && JSON.stringify(comment));
}

function flush() {
  const isItsGame = pending?.game === null || pending?.game === state.game.id;
  if (!pending || isSent || !isOnline() || !isItsGame) return;
  send("comment", { path: pending.path, text: pending.text });
  isSent = true;
}

/** The next connection gets the comment again. */
export function resendComment() {
  isSent = false;
}

export function drawComment() {
  // One at a time, so that typing never queues up behind a large game.
  if (isOnline() && !isWaiting()) {
    if (isSent) hold(null);
    flush();
  }
  const { tree, game } = state;
  if (shown.tree !== tree || shown.node !== game.node)
    shown = { tree, node: game.node, path: pathToCurrent() };
  const isPendingHere = `${pending?.path}` === `${shown.path}` && (isWaiting() || !isOnline());
  // The server drops the blanks around a comment, where typing goes on.
  const text = pending && isPendingHere ? pending.text : game.comment;
  if (box.value.trim() !== text.trim()) box.value = text;
  box.placeholder = say("Comment");
  fitToText();
}

function fitToText() {
  box.style.height = "0";
  box.style.height = `${box.scrollHeight + 2}px`;
}

export function setUpComment() {
  box.oninput = () => {
    hold({ game: state.game.id, path: shown.path, text: box.value });
    if (!isWaiting()) flush();
    fitToText();
  };
  box.onblur = flush;
}
