// The drawing of the board and the pieces. Neighbouring points lie 100 units apart, and the top
// left one is the origin.

import { svg } from "shared/dom.js";

/** @typedef {"characters" | "pictures"} PieceStyle */

/** @type {Record<string, string>} */
const CHARACTERS = Object.fromEntries(
  [..."KABNRCPkabnrcp"].map((letter, index) => [letter, "帥仕相傌俥炮兵將士象馬車砲卒"[index]]),
);

/** @type {Record<string, string>} */
const PICTURES = {
  k: "M-20 12l-6-26 15 11 11-22 11 22 15-11-6 26zM-20 16h40v7h-40z",
  a: "M0-26l21 7v17q0 19-21 29-21-10-21-29v-17zM0-13l-9 12 9 13 9-13z",
  b: "M-16-19q8-4 15 0 26-4 27 17v23h-9v-12h-13v12h-9v-15q-8 0-12-5-3 9 1 15l-6 3q-8-10-4-27 2-8 10-11zM-17-11a2 2 0 1 0 .1 0zM-5-14q9 9-1 16 15-5 1-16z",
  n: "M-15 24q0-14 13-23-6-1-10 3l-6 3-7-7 13-17 1-9 8 6q25 1 24 44zM-9-13a2 2 0 1 0 .1 0z",
  r: "M0-26a26 26 0 1 0 .1 0zM3-19a19 19 0 0 1 15 11l-12 6-3-3zM19-2a19 19 0 0 1-5 15l-9-9 1-1zM10 16a19 19 0 0 1-20 0l9-10h2zM-14 13a19 19 0 0 1-5-15l13 5 1 1zM-18-8a19 19 0 0 1 15-11v14l-3 3z",
  c: "M-22-4l39-17 2-3 3-1 6 14-3 1-3-1-13 9a15 15 0 0 0-24 13q-12-2-7-15zM-1-1a12 12 0 1 0 .1 0zM-1 7a4 4 0 1 0 .1 0zM-14 16l2 4-8 4-3-4z",
  p: "M0-25a10 10 0 0 1 6 18l6 4-6 2q1 11 11 17v7h-34v-7q10-6 11-17l-6-2 6-4a10 10 0 0 1 6-18z",
};

/** A piece around the origin. @param {string} letter as in FEN @param {PieceStyle} style */
export function drawPiece(letter, style) {
  const kind = letter.toLowerCase();
  return svg(
    "g",
    { class: `piece ${kind === letter ? "black" : "red"}`, "data-piece": letter },
    svg("circle", { class: "shade", cx: 2, cy: 6, r: 45 }),
    svg("circle", { class: "rim", cy: 3, r: 44 }),
    svg("circle", { class: "face", r: 44 }),
    svg("circle", { class: "ring", r: 37 }),
    style === "pictures"
      ? svg("path", { class: "sign", d: PICTURES[kind] })
      : svg("text", { class: "sign", y: 18 }, CHARACTERS[letter]),
  );
}

/** The corners around a point where a cannon or a soldier starts. @param {number[]} point */
function pointMark([x, y]) {
  const sides = [-1, 1].filter((side) => x + side > 0 && x + side < 800);
  const corner = (/** @type {number} */ dx, /** @type {number} */ dy) =>
    `M${x + 7 * dx} ${y + 22 * dy}v${-15 * dy}h${15 * dx}`;
  return sides.map((side) => corner(side, -1) + corner(side, 1)).join("");
}

function gridLines() {
  const ranks = Array.from({ length: 10 }, (_, rank) => `M0 ${100 * rank}h800`);
  const files = Array.from({ length: 7 }, (_, file) => `M${100 * file + 100} 0v400m0 100v400`);
  const palaces = [0, 700].map((y) => `M300 ${y}l200 200m0-200l-200 200`);
  const soldiers = [0, 200, 400, 600, 800].flatMap((x) => [300, 600].map((y) => [x, y]));
  const cannons = [100, 700].flatMap((x) => [200, 700].map((y) => [x, y]));
  const marks = [...soldiers, ...cannons].map(pointMark);
  return ["M0 0v900M800 0v900", ...ranks, ...files, ...palaces, ...marks].join("");
}

export function drawGround() {
  return svg(
    "g",
    {},
    svg("rect", { class: "wood", x: -62, y: -86, width: 924, height: 1072, rx: 16 }),
    svg("rect", { class: "water", y: 400, width: 800, height: 100 }),
    svg("rect", { class: "frame", x: -10, y: -10, width: 820, height: 920 }),
    svg("path", { class: "grid", d: gridLines() }),
    ...[150, 250, 550, 650].map((x, i) =>
      svg("text", { class: "river", x, y: 469 }, "楚河漢界"[i]),
    ),
  );
}

/** Each side's file numbers, counted from its right. @param {boolean} flipped @param {boolean} chinese */
export function drawFileNumbers(flipped, chinese) {
  const [red, black] = [chinese ? "一二三四五六七八九" : "123456789", "123456789"];
  const [top, bottom] = flipped ? [red, black] : [black, red];
  return [...top].flatMap((number, file) => [
    svg("text", { x: 100 * file, y: -56 }, number),
    svg("text", { x: 800 - 100 * file, y: 975 }, bottom[file]),
  ]);
}

/**
 * @param {number[]} from @param {number[]} to
 * @param {number} rank 1 for the best move
 * @param {boolean} numbered
 */
export function drawArrow([x, y], [toX, toY], rank, numbered) {
  const length = Math.hypot(toX - x, toY - y);
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const [half, neck] = [Math.max(10 - 2 * rank, 4), length - 44];
  const d = `M28 ${-half}H${neck}V-22L${length} 0L${neck} 22V${half}H28z`;
  const upright = `translate(${neck + 14} 0) rotate(${-angle})`;
  return svg(
    "g",
    { class: `arrow rank-${rank}`, transform: `translate(${x} ${y}) rotate(${angle})` },
    svg("path", { d }),
    numbered && svg("text", { y: 8, transform: upright }, rank),
  );
}
