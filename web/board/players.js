// The names and clocks above and below the board.

import { byId, fill, html } from "shared/dom.js";
import { sideName } from "shared/language.js";
import { isFlipped, onBoard, state } from "./store.js";

const LOW_MS = 10_000;
/** When `state.clocks` was true. */
let readAt = 0;

export function noteClocks() {
  readAt = performance.now();
}

export function drawPlayers() {
  const [{ players, phase }, { turn }] = [state.game, onBoard()];
  for (const side of /** @type {const} */ (["red", "black"])) {
    const bar = byId((side === "red") === isFlipped() ? "upper" : "lower");
    bar.dataset.side = side;
    bar.classList.toggle("to-move", side === turn && phase !== "over");
    fill(
      bar,
      html("span", { class: "name" }, state.drill ? sideName(side) : players[side].name),
      html("span", { class: "clock" }),
    );
  }
  drawClocks();
}

/** Only the server lets a flag fall; this counts down between its messages. */
export function drawClocks() {
  const { clocks, game } = state;
  if (!clocks || !game.playing) return;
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
