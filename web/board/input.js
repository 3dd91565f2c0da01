// Clicks, drags and keys on the board. They become requests: the server says what is legal.

import { Board, piecesOf } from "shared/board.js";
import { byId } from "shared/dom.js";
import { editPoint, moveInDraft } from "./editor.js";
import { notify, send } from "./link.js";
import { onBoard, redraw, sideOf, state, view } from "./store.js";

const DRAG_PIXELS = 6;
/** @type {Record<string, number[] | undefined>} */
const CURSOR_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const board = new Board(byId("board"));
/** @type {{point: string, x: number, y: number, wasSelected: boolean, dragged: boolean} | null} */
let grip = null;

export function isDragging() {
  return Boolean(grip?.dragged);
}

/** Lets go of the piece, as when the position changes under it. */
export function dropSelection() {
  [grip, view.selected] = [null, null];
}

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

/** @param {PointerEvent} event */
function press(event) {
  const point = board.pointAt(event);
  if (!point || event.button !== 0 || !event.isPrimary) return;
  const wasSelected = view.selected === point;
  view.cursor = null;
  choose(point);
  if (view.selected === point) {
    grip = { point, x: event.clientX, y: event.clientY, wasSelected, dragged: false };
    byId("board").setPointerCapture(event.pointerId);
  }
  redraw();
}

/** @param {PointerEvent} event */
function drag(event) {
  if (!grip || !event.isPrimary) return;
  grip.dragged ||= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > DRAG_PIXELS;
  if (grip.dragged) board.lift(grip.point, event);
}

/** @param {PointerEvent} event */
function release(event) {
  if (!grip || !event.isPrimary) return;
  const { point, wasSelected, dragged } = grip;
  const target = board.pointAt(event);
  grip = null;
  if (event.type === "pointercancel") view.selected = null;
  else if (dragged && target !== point) move(point, target);
  else if (wasSelected && !dragged) view.selected = null;
  redraw();
}

/** Enter brings up a cursor, which has the arrow keys until Escape. @param {KeyboardEvent} event */
function steer(event) {
  const steps = CURSOR_KEYS[event.key];
  if (event.key === "Escape") [view.cursor, view.selected] = [null, null];
  else if (view.cursor && steps) view.cursor = board.neighbour(view.cursor, steps) ?? view.cursor;
  else if (event.key !== "Enter" && event.key !== " ") return;
  else if (!view.cursor) view.cursor = onBoard().turn === "red" ? "e2" : "e7";
  else if (view.cursor === view.selected) view.selected = null;
  else choose(view.cursor);
  event.preventDefault();
  event.stopPropagation();
  redraw();
}

export function setUpInput() {
  const handlers = { onpointerdown: press, onpointermove: drag, onkeydown: steer };
  Object.assign(byId("board"), handlers, { onpointerup: release, onpointercancel: release });
}
