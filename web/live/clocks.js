// The names and clocks above and below a xiangqi board.

import { byId, fill, html } from "shared/dom.js";

/** @import { Clocks, Side } from "../types" */

const LOW_MS = 10_000;
const TICK_MS = 100;
/** @type {Clocks | null} */
let clocks = null;
/** When that was true. */
let readAt = 0;

/** @param {Clocks | null} latest */
export function noteClocks(latest) {
  [clocks, readAt] = [latest, performance.now()];
}

/** @param {Record<Side, string>} names @param {{flipped: boolean, turn: Side | null, timed: boolean}} scene */
export function drawPlayers(names, { flipped, turn, timed }) {
  for (const side of /** @type {const} */ (["red", "black"])) {
    const bar = byId((side === "red") === flipped ? "upper" : "lower");
    bar.dataset.side = side;
    bar.classList.toggle("to-move", side === turn);
    fill(
      bar,
      html("span", { class: "name" }, names[side]),
      timed && html("span", { class: "clock" }),
    );
  }
  drawClocks();
}

/** Only the server lets a flag fall; this counts down between its messages. */
function drawClocks() {
  if (!clocks) return;
  for (const side of /** @type {const} */ (["red", "black"])) {
    const face = document.querySelector(`[data-side=${side}] .clock`);
    const left = Math.max(
      0,
      clocks[side] - (clocks.running === side ? performance.now() - readAt : 0),
    );
    face?.classList.toggle("low", left < LOW_MS);
    face?.classList.toggle("running", clocks.running === side);
    face?.replaceChildren(clockText(left));
  }
}

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const padded = (/** @type {number} */ count) => `${Math.floor(count) % 60}`.padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  const minutes = hours ? `${hours}:${padded(seconds / 60)}` : Math.floor(seconds / 60);
  return `${minutes}:${padded(seconds)}${ms < LOW_MS ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

setInterval(drawClocks, TICK_MS);
