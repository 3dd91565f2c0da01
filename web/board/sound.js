// Sounds, made on the spot.

import { piecesOf } from "shared/board.js";

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} hertz @param {number} seconds @param {number} delay */
function knock(hertz, seconds, delay) {
  audio ??= new AudioContext();
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.4, start).exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/** @param {import("../types").Game} before @param {import("../types").Game} after */
export function playSound(before, after) {
  // A browser keeps a page silent until it has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const moved = after.last && after.fen !== before.fen;
  if (moved) knock(piecesOf(after.fen).size < piecesOf(before.fen).size ? 260 : 420, 0.09, 0.12);
  if (after.result && !before.result)
    [523, 659, 784].forEach((hz, i) => knock(hz, 0.5, 0.3 + i / 8));
  else if (moved && after.check) knock(880, 0.25, 0.25);
}
