// All that the page knows: the server's state, the player's settings, and what is half done.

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

/** Asks for the page to be drawn again. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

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

/** A browser may forbid storage or have it full; the page then only forgets. */
export const memory = {
  /** @param {"localStorage" | "sessionStorage"} place @param {string} key */
  read(place, key) {
    try {
      return window[place].getItem(`chuhe.${key}`);
    } catch {
      return null;
    }
  },
  /** @param {"localStorage" | "sessionStorage"} place @param {string} key @param {string | null} text */
  write(place, key, text) {
    try {
      if (text === null) window[place].removeItem(`chuhe.${key}`);
      else window[place].setItem(`chuhe.${key}`, text);
      return true;
    } catch {
      return false;
    }
  },
};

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
