// Red's expected score through a game, as a graph to click.

import { svg } from "shared/dom.js";

/**
 * @param {{expected: number, mark: string | null}[]} points the start, then one after each move
 * @param {number} current an index of `points`, or -1
 * @param {(index: number) => void} choose
 */
export function drawGraph(points, current, choose) {
  const last = Math.max(points.length - 1, 1);
  const x = (/** @type {number} */ index) => (100 * index) / last;
  const place = (/** @type {number} */ index) => `${x(index)} ${100 - points[index].expected}`;
  const curve = points.map((_, index) => place(index)).join("L");
  // The graph stretches to its box. A round line cap stays round where a circle would not.
  const dots = points.flatMap(({ mark }, index) =>
    mark
      ? ["halo", mark].map((kind) => svg("path", { class: `dot ${kind}`, d: `M${place(index)}h0` }))
      : [],
  );
  const onclick = (/** @type {MouseEvent} */ event) => {
    const { left, width } = graph.getBoundingClientRect();
    const index = Math.round(((event.clientX - left) / width) * last);
    choose(Math.max(0, Math.min(index, points.length - 1)));
  };
  const graph = svg(
    "svg",
    { class: "graph", viewBox: "0 0 100 100", preserveAspectRatio: "none", onclick },
    svg("path", { class: "area", d: `M0 100L${curve}V100z` }),
    svg("path", { class: "even", d: "M0 50h100" }),
    svg("path", { class: "curve", d: `M${curve}` }),
    current >= 0 && svg("path", { class: "now", d: `M${x(current)} 0v100` }),
    ...dots,
  );
  return graph;
}
