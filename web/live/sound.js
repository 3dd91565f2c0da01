// Sounds, made on the spot.

import { piecesOf } from "shared/board.js";
import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} hertz @param {number} seconds @param {number} delay */
export function knock(hertz, seconds, delay) {
  // A browser keeps a page silent until it has been touched.
  if (settings().sound !== "on" || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.4, start).exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

export function chime() {
  [523, 659, 784].forEach((hertz, index) => knock(hertz, 0.5, 0.3 + index / 8));
}

/** @typedef {Pick<import("../types").Game, "fen" | "last" | "check" | "result">} Heard */
/** @param {Heard} before @param {Heard} after */
export function soundXiangqi(before, after) {
  const moved = after.last && after.fen !== before.fen;
  if (moved) knock(piecesOf(after.fen).size < piecesOf(before.fen).size ? 260 : 420, 0.09, 0.12);
  if (after.result && !before.result) chime();
  else if (moved && after.check) knock(880, 0.25, 0.25);
}
