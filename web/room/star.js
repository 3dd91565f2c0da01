// The star of Chinese checkers, in SVG. It knows no rules; a point is a hole's number, as text.

import { fill, svg } from "shared/dom.js";
import { say } from "shared/language.js";

/** @import { HoleView } from "../types" */
/**
 * @typedef {object} Scene
 * @property {HoleView[]} holes
 * @property {string | null} selected
 * @property {string | null} cursor
 * @property {number[][]} routes Of the selected marble.
 * @property {number[] | null | undefined} preview
 * @property {number[] | null} last
 */

/** From hole to hole is a hundred units. */
const ROW = 50 * Math.sqrt(3);
export const HOP_MS = 170;
/** Shapes as well as colours, for colour-blind players. */
const SIGNS = [
  "",
  "M0-16 13 0 0 16-13 0Z",
  "M0-15 14 10H-14Z",
  "M-11-11H11V11H-11Z",
  "M0-17 10 14-16-5H16L-10 14Z",
  "M0 15 14-10H-14Z",
];

/** @param {number} seat */
export function colourName(seat) {
  return [
    say("Red (a marble)"),
    say("Blue"),
    say("Green"),
    say("Yellow"),
    say("Purple"),
    say("Cyan"),
  ][seat];
}

/** The light on every marble of the page. */
export function drawShine() {
  const stops = [
    [0, "#fff", 0.85],
    [0.28, "#fff", 0.15],
    [0.6, "#000", 0],
    [1, "#000", 0.5],
  ];
  const stop = (/** @type {(string | number)[]} */ [offset, colour, opacity]) =>
    svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity });
  return svg("radialGradient", { id: "shine", cx: 0.36, cy: 0.3, r: 0.75 }, ...stops.map(stop));
}

/** @param {number} seat */
export function drawMarble(seat) {
  const circles = [{ class: "shade", cx: 3, cy: 6 }, { class: "glass" }, { fill: "url(#shine)" }];
  return svg(
    "g",
    { class: `marble colour-${seat}`, "data-seat": seat },
    ...circles.map((it) => svg("circle", { r: 39, ...it })),
    svg("path", { d: SIGNS[seat] }),
  );
}

export class Star {
  /** @type {number[][]} */
  #centres = [];
  /** @type {Map<number, SVGGElement>} */
  #marbles = new Map();
  #ground = svg("g");
  #below = svg("g");
  #men = svg("g");
  #above = svg("g");
  #layout = "";

  /** @param {Element} host */
  constructor(host) {
    const layers = [drawShine(), this.#ground, this.#below, this.#men, this.#above];
    this.element = svg("svg", { class: "board star", viewBox: "-665 -771 1330 1542" }, ...layers);
    host.append(this.element);
  }

  /** @param {Scene} scene @param {boolean} isDragging */
  draw({ holes, selected, cursor, routes, preview, last }, isDragging) {
    const layout = JSON.stringify(holes.map(({ cell, goal_of }) => [cell, goal_of]));
    if (layout !== this.#layout) this.#drawGround(holes);
    this.#layout = layout;
    for (const [hole, { owner }] of holes.entries())
      this.#place(hole, owner, isDragging && `${hole}` === selected);
    /** @param {string} kind @param {string | number | null | undefined} hole @param {number} r */
    const spot = (kind, hole, r) => {
      const [cx, cy] = this.#centres[Number(hole ?? -1)] ?? [];
      return cx !== undefined && svg("circle", { class: kind, cx, cy, r, "data-at": hole });
    };
    /** @param {string} kind @param {number[] | null | undefined} route */
    const trail = (kind, route) =>
      route &&
      svg("polyline", {
        class: `trail ${kind}`,
        points: route.map((hole) => this.#centres[hole]).join(" "),
      });
    fill(
      this.#below,
      trail("last", last),
      spot("origin", last?.[0], 22),
      spot("arrival", last?.at(-1), 48),
      ...routes.map((route) => trail("open", route)),
    );
    fill(
      this.#above,
      trail("preview", preview),
      ...(preview ?? []).slice(1).map((hole) => spot("stop", hole, 13)),
      spot("selected", selected, 44),
      ...routes.map((route) => spot("target", route.at(-1), 21)),
      spot("cursor", cursor, 48),
    );
  }

  /** Shows how the marble that has just been drawn at a route's end got there. @param {number[]} route */
  hop(route) {
    const marble = this.#marbles.get(route[route.length - 1]);
    if (!marble || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const places = route.map((hole) => this.#centres[hole]);
    const frames = places.flatMap(([x, y], index) => {
      const [nextX, nextY] = places[index + 1] ?? [];
      const landed = { transform: `translate(${x}px, ${y}px) scale(1)`, easing: "ease-out" };
      const aloft = {
        transform: `translate(${(x + nextX) / 2}px, ${(y + nextY) / 2 - 18}px) scale(1.28)`,
        easing: "ease-in",
      };
      return nextX === undefined ? [landed] : [landed, aloft];
    });
    this.#men.append(marble);
    marble.animate(frames, HOP_MS * (route.length - 1));
  }

  /** @param {MouseEvent} event */
  pointAt(event) {
    const [x, y] = this.#unitsAt(event);
    return this.#nearest(x, y, 58);
  }

  /** @param {string} point @param {number[]} steps */
  neighbour(point, [right, down]) {
    const [x, y] = this.#centres[Number(point)];
    // Of the two holes above or below, the one nearer the middle.
    return this.#nearest(x + 100 * right - (down ? Math.sign(x || 1) : 0), y + ROW * down, 58);
  }

  /** @param {string} point @param {MouseEvent} event */
  lift(point, event) {
    const [marble, [x, y]] = [this.#marbles.get(Number(point)), this.#unitsAt(event)];
    if (!marble) return;
    if (marble.nextSibling) this.#men.append(marble);
    marble.style.transform = `translate(${x}px, ${y}px) scale(1.15)`;
  }

  /** @param {MouseEvent} event */
  #unitsAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }

  /** @param {number} x @param {number} y @param {number} reach */
  #nearest(x, y, reach) {
    const distances = this.#centres.map(([atX, atY]) => Math.hypot(x - atX, y - atY));
    const least = Math.min(...distances);
    return least <= reach ? `${distances.indexOf(least)}` : null;
  }

  /** @param {HoleView[]} holes */
  #drawGround(holes) {
    this.#centres = holes.map(({ cell: [column, row] }) => [50 * (column - 12), ROW * (row - 8)]);
    const lines = this.#centres.flatMap(([x, y]) =>
      this.#centres
        .filter(([toX, toY]) => toX > x && Math.hypot(toX - x, toY - y) < 101)
        .map((to) => `M${x} ${y}L${to}`),
    );
    const triangles = [1, -1].map(
      (up) => `M0 ${-8 * ROW * up}L${600 * up} ${4 * ROW * up}H${-600 * up}Z`,
    );
    const socket = (/** @type {HoleView} */ { goal_of }, /** @type {number} */ hole) => {
      const [cx, cy] = this.#centres[hole];
      return svg("circle", {
        class: goal_of === null ? "hole" : `hole goal colour-${goal_of}`,
        cx,
        cy,
        r: 25,
        "data-hole": hole,
      });
    };
    fill(
      this.#ground,
      svg("rect", { class: "wood", x: -665, y: -771, width: 1330, height: 1542, rx: 24 }),
      svg("path", { class: "inlay", d: triangles.join("") }),
      svg("path", { class: "lattice", d: lines.join("") }),
      ...holes.map(socket),
    );
  }

  /** @param {number} hole @param {number | null} owner @param {boolean} isLifted */
  #place(hole, owner, isLifted) {
    if (this.#marbles.get(hole)?.dataset.seat !== `${owner}`) {
      this.#marbles.get(hole)?.remove();
      this.#marbles.delete(hole);
      if (owner !== null) this.#marbles.set(hole, this.#men.appendChild(drawMarble(owner)));
    }
    const [marble, [x, y]] = [this.#marbles.get(hole), this.#centres[hole]];
    if (!marble || isLifted) return;
    marble.dataset.point = `${hole}`;
    marble.style.transform = `translate(${x}px, ${y}px)`;
  }
}
