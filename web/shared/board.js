// An SVG board that draws what it is told. It knows no rules, and animation only decorates a
// picture that is already final.

import { drawArrow, drawFileNumbers, drawGround, drawPiece } from "shared/artwork.js";
import { fill, svg } from "shared/dom.js";

/**
 * @typedef {object} Scene
 * @property {string} fen
 * @property {boolean} [flipped] Black is at the bottom.
 * @property {boolean} [chinese] Red's files are numbered in Chinese.
 * @property {import("shared/artwork.js").PieceStyle} [style]
 * @property {string | null} [last] The last move, in ICCS.
 * @property {string | null} [check] The point of a general in check.
 * @property {string | null} [selected]
 * @property {string | null} [cursor]
 * @property {string[]} [targets]
 * @property {string[]} [arrows] Moves, the best first.
 * @property {{kind: string, text: string} | null} [badge] Goes on the piece that moved last.
 */

const FILES = "abcdefghi";
const SLIDE_MS = 190;

/** The piece letters of a FEN by their points. @param {string} fen */
export function piecesOf(fen) {
  /** @type {Map<string, string>} */
  const pieces = new Map();
  for (const [row, text] of fen.split(" ")[0].split("/").entries()) {
    const letters = [...text.replace(/\d/g, (gap) => " ".repeat(Number(gap)))];
    letters.forEach(
      (letter, file) => letter !== " " && pieces.set(FILES[file] + (9 - row), letter),
    );
  }
  return pieces;
}

export class Board {
  /** @type {Scene} */
  #scene = { fen: "" };
  /** @type {Map<string, SVGGElement>} */
  #pieces = new Map();
  #numbers = svg("g", { class: "numbers" });
  #below = svg("g");
  #men = svg("g");
  #above = svg("g");
  /** @type {SVGGElement | undefined} */
  #lifted;

  /** @param {Element} host */
  constructor(host) {
    const layers = [drawGround(), this.#numbers, this.#below, this.#men, this.#above];
    this.element = svg("svg", { class: "board", viewBox: "-62 -86 924 1072" }, ...layers);
    host.append(this.element);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const old = this.#scene;
    this.#scene = scene;
    if (old.flipped !== scene.flipped || old.style !== scene.style) {
      this.#pieces.clear();
      fill(this.#men);
    }
    this.element.dataset.fen = scene.fen;
    fill(this.#numbers, ...drawFileNumbers(Boolean(scene.flipped), Boolean(scene.chinese)));
    this.#placePieces(piecesOf(scene.fen));
    this.#drawMarks(scene);
  }

  /** The point under a pointer, if any. @param {MouseEvent} event */
  pointAt(event) {
    const [x, y] = this.#unitsAt(event);
    return this.#pointOf(Math.round(x / 100), Math.round(y / 100));
  }

  /** The point some steps away on the screen. @param {string} point @param {number[]} steps */
  neighbour(point, [right, down]) {
    const [x, y] = this.#centre(point);
    return this.#pointOf(x / 100 + right, y / 100 + down);
  }

  /** Holds a piece under the pointer until `release`. @param {string} point @param {MouseEvent} event */
  lift(point, event) {
    const piece = this.#pieces.get(point);
    if (piece !== this.#lifted) {
      this.release();
      if (piece) this.#men.append(piece);
    }
    this.#lifted = piece;
    if (piece) piece.style.transform = `${translation(this.#unitsAt(event))} scale(1.1)`;
  }

  /** Puts a held piece back on its point. */
  release() {
    const point = this.#lifted?.dataset.point;
    if (this.#lifted && point) this.#lifted.style.transform = translation(this.#centre(point));
    this.#lifted = undefined;
  }

  /** @param {MouseEvent} event */
  #unitsAt(event) {
    const toBoard = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    return [x, y];
  }

  /** @param {number} column @param {number} row */
  #pointOf(column, row) {
    const [file, rank] = this.#scene.flipped ? [8 - column, row] : [column, 9 - row];
    return file >= 0 && file <= 8 && rank >= 0 && rank <= 9 ? FILES[file] + rank : null;
  }

  /** @param {string} point */
  #centre(point) {
    const [x, y] = [100 * FILES.indexOf(point[0]), 900 - 100 * Number(point[1])];
    return this.#scene.flipped ? [800 - x, 900 - y] : [x, y];
  }

  /** A piece that left one point slides to where its like appeared. @param {Map<string, string>} wanted */
  #placePieces(wanted) {
    /** @type {SVGGElement[]} */
    const left = [];
    for (const [point, piece] of this.#pieces) {
      if (wanted.get(point) === piece.dataset.piece) continue;
      this.#pieces.delete(point);
      left.push(piece);
    }
    for (const [point, letter] of wanted) {
      if (this.#pieces.has(point)) continue;
      const index = left.findIndex((piece) => piece.dataset.piece === letter);
      const style = this.#scene.style ?? "characters";
      this.#place(index < 0 ? drawPiece(letter, style) : left.splice(index, 1)[0], point);
    }
    for (const piece of left) {
      delete piece.dataset.point;
      piece.animate({ opacity: 0 }, slideTiming()).onfinish = () => piece.remove();
    }
  }

  /** @param {SVGGElement} piece @param {string} point */
  #place(piece, point) {
    const [from, to] = [piece.style.transform, translation(this.#centre(point))];
    piece.dataset.point = point;
    piece.style.transform = to;
    this.#pieces.set(point, piece);
    this.#men.append(piece);
    if (from) piece.animate({ transform: [from, to] }, slideTiming());
  }

  /** @param {Scene} scene */
  #drawMarks({ last, check, selected, cursor, targets = [], arrows = [], badge }) {
    /** @param {string} kind @param {string | null | undefined} point @param {number} r */
    const spot = (kind, point, r) => {
      if (!point) return null;
      const [cx, cy] = this.#centre(point);
      return svg("circle", { class: kind, cx, cy, r, "data-at": point });
    };
    const target = (/** @type {string} */ point) =>
      this.#pieces.has(point) ? spot("target capture", point, 47) : spot("target", point, 14);
    const arrow = (/** @type {string} */ move, /** @type {number} */ index) =>
      drawArrow(this.#centre(move), this.#centre(move.slice(2)), index + 1, arrows.length > 1);
    fill(
      this.#below,
      spot("origin", last?.slice(0, 2), 20),
      spot("arrival", last?.slice(2), 53),
      spot("check", check, 56),
    );
    fill(
      this.#above,
      spot("selected", selected, 47),
      ...targets.map(target),
      ...arrows.map(arrow).reverse(),
      spot("cursor", cursor, 50),
      badge && last && drawBadge(badge, this.#centre(last.slice(2))),
    );
  }
}

/** @param {{kind: string, text: string}} badge @param {number[]} centre */
function drawBadge({ kind, text }, [x, y]) {
  const place = { class: `badge ${kind}`, transform: `translate(${x + 34} ${y - 34})` };
  return svg("g", place, svg("circle", { r: 21 }), svg("text", { y: 9 }, text));
}

/** @param {number[]} centre */
function translation([x, y]) {
  return `translate(${x}px, ${y}px)`;
}

function slideTiming() {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return { duration: still ? 0 : SLIDE_MS, easing: "ease-out" };
}
