// All that the page knows: the server's state, the player's settings, and what is half done.

import { memory } from "../live/memory.js";

/** @import { News as Item, Part, Side } from "../types" */
/**
 * One object with the keys of all the alternatives.
 * @template T
 * @typedef {(T extends unknown ? (one: T) => void : never) extends (all: infer A) => void ? A : never} Joined
 */
/** @typedef {Joined<Part>} State */
/** @typedef {Joined<Item>} News What the server says once. */
/** @typedef {{pieces: Map<string, string>, turn: Side, tool: string}} Draft The position editor's. */
/** @typedef {Partial<State & News>} Update */

/** Nothing is drawn before the first update has filled it. */
export const state = /** @type {State} */ ({});

export const view = {
  flipped: false,
  reviewing: false,
  /** @type {Draft | null} A set-up that another game interrupted. */
  shelved: null,
  /** Plies shown of a reviewed move's better line. */
  followed: 0,
  /** @type {string | null} */
  selected: null,
  /** @type {string | null} The keyboard's place on the board. */
  cursor: null,
  /** @type {Draft | null} */
  draft: null,
};

export function currentTab() {
  if (view.draft) return "edit";
  if (state.drill) return "drill";
  if (state.game.playing) return "play";
  return view.reviewing ? "review" : "analyse";
}

/** Whether a game's title says more than its result. @param {string} title */
export function isNamed(title) {
  return !["", "1-0", "0-1", "1/2-1/2"].includes(title);
}

export function isFlipped() {
  return view.flipped !== (onBoard().bottom === "black");
}

/** What the player's moves go to. */
export function onBoard() {
  return state.drill ?? state.game;
}

/** @param {string} letter a piece, as in FEN @returns {Side} */
export function sideOf(letter) {
  return letter === letter.toUpperCase() ? "red" : "black";
}

/** What of the view a reload should bring back. */
export function storeView() {
  const { flipped, reviewing, draft, shelved } = view;
  const withMaps = (/** @type {string} */ key, /** @type {any} */ it) =>
    key === "pieces" ? [...it] : it;
  memory.write(
    "sessionStorage",
    "view",
    JSON.stringify({ flipped, reviewing, draft, shelved }, withMaps),
  );
}

export function recallView() {
  const stored = memory.read("sessionStorage", "view") ?? "{}";
  Object.assign(
    view,
    JSON.parse(stored, (key, it) => (key === "pieces" ? new Map(it) : it)),
  );
}
