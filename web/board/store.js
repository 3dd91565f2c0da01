// All that the page knows: the server's state, the player's settings, and what is half done.

/** @typedef {import("../shared/language.js").Side} Side */
/** @typedef {import("../shared/language.js").Step} Step */
/** @typedef {import("../shared/language.js").Names} Names */
/**
 * @typedef {object} Game
 * @property {string} fen
 * @property {number} node
 * @property {Side} turn
 * @property {Side} bottom
 * @property {string | null} last
 * @property {string | null} check
 * @property {string[]} legal
 * @property {string | null} hint
 * @property {boolean} playing
 * @property {"to-move" | "thinking" | "paused" | "browsing" | "over"} phase
 * @property {string} status
 * @property {string | null} result
 * @property {string[]} ruling
 * @property {Record<Side, {name: string, engine: boolean}>} players
 * @property {boolean} searching
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {Side | null} draw_offer
 * @property {boolean} draw_declined
 */
/** @typedef {{id: number, parent: number | null, step: Names | null, comment: string, glyphs: number[]}} TreeNode */
/** @typedef {{score: number, mate: number | null, decisive: boolean, expected: number, steps: Step[]}} Line */
/**
 * @typedef {object} State
 * @property {Game} game
 * @property {TreeNode[]} tree
 * @property {{red: number, black: number, running: Side | null} | null} clocks
 * @property {{depth: number | null, speed: number, finished: boolean, lines: Line[]} | null} analysis
 * @property {{step: Step, results: number[]}[] | null} book
 * @property {{judged: number, nodes: number[], result: import("../shared/verdicts.js").Review | null} | null} review
 * @property {Record<string, number>} presets The named levels.
 * @property {string} stored
 * @property {number} handled
 */
/**
 * @typedef {object} News What the server says once.
 * @property {string} notice
 * @property {{fen: string, move: string, text: string, ruling: string[]}} warning
 * @property {{stored: string | null}} replaced
 * @property {string[]} library
 * @property {{name: string, bytes: number[], losses: string[]}} download
 * @property {{fen: string, problem: string | null, point: string | null}} setup
 */
/** @typedef {{pieces: Map<string, string>, turn: Side, tool: string}} Draft The position editor's. */
/** @typedef {Partial<State & News>} Update */

/** Nothing is drawn before the first update has filled it. */
export const state = /** @type {State} */ ({});

export const view = {
  flipped: false,
  reviewing: false,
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
  if (state.game.playing) return "play";
  return view.reviewing ? "review" : "analyse";
}

export function isFlipped() {
  return view.flipped !== (state.game.bottom === "black");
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
  /** @param {"localStorage" | "sessionStorage"} place @param {string} key @param {string} text */
  write(place, key, text) {
    try {
      window[place].setItem(`chuhe.${key}`, text);
      return true;
    } catch {
      return false;
    }
  },
};
