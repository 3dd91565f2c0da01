// Clicks, drags and keys that pick a piece up and put it down, on any board.

import { redraw } from "./page.js";

/**
 * @typedef {object} Surface
 * @property {(event: MouseEvent) => string | null} pointAt
 * @property {(point: string, steps: number[]) => string | null} neighbour
 * @property {(point: string, event: MouseEvent) => void} lift
 *
 * @typedef {object} Handling
 * @property {{selected: string | null, cursor: string | null}} held
 * @property {(point: string) => void} choose A press of the pointer or of Enter.
 * @property {(from: string, to: string | null) => void} move The end of a drag.
 * @property {() => string} firstCursor
 */

const DRAG_PIXELS = 6;
/** @type {Record<string, number[] | undefined>} */
const CURSOR_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} element @param {Surface} board @param {Handling} handling */
export function handle(element, board, { held, choose, move, firstCursor }) {
  /** @type {{point: string, x: number, y: number, wasSelected: boolean, dragged: boolean} | null} */
  let grip = null;

  /** @param {PointerEvent} event */
  function press(event) {
    const point = board.pointAt(event);
    if (!point || event.button !== 0 || !event.isPrimary) return;
    const wasSelected = held.selected === point;
    held.cursor = null;
    choose(point);
    if (held.selected === point) {
      grip = { point, x: event.clientX, y: event.clientY, wasSelected, dragged: false };
      element.setPointerCapture(event.pointerId);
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
    if (event.type === "pointercancel") held.selected = null;
    else if (dragged && target !== point) move(point, target);
    else if (wasSelected && !dragged) held.selected = null;
    redraw();
  }

  /** Enter brings up a cursor, which has the arrow keys until Escape. @param {KeyboardEvent} event */
  function steer(event) {
    const steps = CURSOR_KEYS[event.key];
    if (event.key === "Escape") [held.cursor, held.selected] = [null, null];
    else if (held.cursor && steps) held.cursor = board.neighbour(held.cursor, steps) ?? held.cursor;
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!held.cursor) held.cursor = firstCursor();
    else if (held.cursor === held.selected) held.selected = null;
    else choose(held.cursor);
    event.preventDefault();
    event.stopPropagation();
    redraw();
  }

  const handlers = { onpointerdown: press, onpointermove: drag, onkeydown: steer };
  Object.assign(element, handlers, { onpointerup: release, onpointercancel: release });
  return {
    isDragging: () => Boolean(grip?.dragged),
    /** Lets go of the piece, as when the position changes under it. */
    drop: () => void ([grip, held.selected] = [null, null]),
  };
}
