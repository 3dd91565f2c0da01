// Clicks, drags and keys on the board. They become requests: the server says what is legal.

import { Board, piecesOf } from "shared/board.js";
import { byId } from "shared/dom.js";
import { handle } from "../live/hand.js";
import { notify } from "../live/page.js";
import { editPoint, moveInDraft } from "./editor.js";
import { send } from "./link.js";
import { onBoard, sideOf, state, view } from "./store.js";

export const board = new Board(byId("board"));

/** @param {string} point */
function canPick(point) {
  if (view.draft) return !view.draft.tool && !view.selected && view.draft.pieces.has(point);
  const { fen, turn, legal } = onBoard();
  const letter = piecesOf(fen).get(point);
  return letter !== undefined && sideOf(letter) === turn && legal.length > 0;
}

/** @param {string} from @param {string | null} to */
function move(from, to) {
  view.selected = null;
  if (view.draft) moveInDraft(from, to);
  else if (to && state.drill) send("attempt", { move: from + to });
  else if (to) send("move", { fen: state.game.fen, move: from + to });
}

/** A press of the pointer or of Enter on a point. @param {string} point */
function choose(point) {
  notify("");
  if (view.followed) view.followed = 0;
  else if (view.draft?.tool) editPoint(point);
  else if (point === view.selected || canPick(point)) view.selected = point;
  else if (view.selected) move(view.selected, point);
  else if (!view.draft && !state.drill && !state.game.legal.length) notify(state.game.status);
}

export const hand = handle(byId("board"), board, {
  held: view,
  choose,
  move,
  firstCursor: () => (onBoard().turn === "red" ? "e2" : "e7"),
});
