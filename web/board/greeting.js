// Which game a tab shows when it connects. The address names it, once the library has it.

import { memory } from "../live/memory.js";
import { send } from "./link.js";
import { state } from "./store.js";

/** Where release 0.1.0 kept its games, the least recent first. */
const OLD_PLACES = /** @type {const} */ ([
  ["sessionStorage", "previous"],
  ["localStorage", "game"],
  ["sessionStorage", "game"],
]);

function idInAddress() {
  return /^#\d{1,15}$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
}

export function askForGame() {
  const old = OLD_PLACES.flatMap(([place, key]) => memory.read(place, key) ?? []);
  const [stored, id] = [memory.read("sessionStorage", "unsaved"), idInAddress()];
  // In a new tab, a game should wait for its player.
  const pause = !memory.read("sessionStorage", "view");
  const progress = memory.read("sessionStorage", "puzzles");
  for (const stored of old) send("restore", { stored, pause: true });
  if (stored) send("restore", { stored, pause });
  else if (id || !old.length) send("open", { id, pause, here: false });
  if (progress) send("resume_solving", { progress: JSON.parse(progress) });
}

/** For when the server has taken them without a complaint. */
export function forgetOldGames() {
  for (const [place, key] of OLD_PLACES) memory.write(place, key, null);
}

export function rememberGame() {
  const { id } = state.game;
  if (id !== idInAddress()) history.replaceState(null, "", id ? `#${id}` : location.pathname);
  memory.write("sessionStorage", "unsaved", state.stored);
  const progress = state.drill?.progress;
  memory.write("sessionStorage", "puzzles", progress ? JSON.stringify(progress) : null);
}

export function followAddress() {
  addEventListener("hashchange", () =>
    send("open", { id: idInAddress(), pause: true, here: false }),
  );
}
