export type Side = "red" | "black";
export type Notation = "chinese" | "traditional" | "wxf" | "iccs";
export type Format = "pgn" | "xqf" | "dhtmlxq" | "json";

export interface BoardOptions {
  /** Who judges repetitions. The default is "wxf". */
  rules?: "wxf" | "computer" | "chinese";
  /** The plies without a capture that draw the game: 120 by default, 0 for no limit. */
  moveLimit?: number;
}

export interface Outcome {
  result: "1-0" | "0-1" | "1/2-1/2";
  winner: Side | null;
  /** Such as "checkmate", "perpetual chase" or "move limit". */
  reason: string;
  /** The arbiter's words. For a repetition, a line for each move of the cycle follows. */
  explanation: string;
}

export interface EngineOptions {
  /** The table, in MiB. The default is 16. */
  hash?: number;
}

/** A search ends at the first of these. With none it takes a second. */
export interface Limits {
  /** In plies. */
  depth?: number;
  nodes?: number;
  /** In milliseconds. */
  time?: number;
}

export interface AnalyseOptions extends Limits {
  /** How many best lines to find. */
  lines?: number;
  /** The moves to choose among, in any notation. */
  moves?: string[];
}

export interface PlayOptions extends Limits {
  /** From 0 to 20. The default is the full 20. */
  level?: number | "easy" | "normal" | "hard";
  /** Fixes a level's whims. */
  seed?: number;
}

/** A move and the play that the search expects after it, for the side to move. */
export interface Line {
  moves: string[];
  /** A crossed soldier is worth about 200. Forced results lie beyond 15,000. */
  score: number;
  /** Moves until mate; negative if the side to move gets mated. */
  mate: number | null;
  /** The share of the point that it can expect, from 0 to 1. */
  expectation: number;
  depth: number;
}

export interface Analysis {
  /** Null only if there is no legal move. */
  bestMove: string | null;
  /** The best first. */
  lines: Line[];
  nodes: number;
  /** In milliseconds. */
  time: number;
}

/** A game as files hold it. */
export interface Game {
  /** By their PGN names. */
  tags: Record<string, string>;
  startFen: string;
  /** The main line. */
  moves: string[];
  /** The introduction. */
  comment?: string;
  /** Every move. The first with a given parent continues the line, and the rest are variations. */
  tree: GameNode[];
}

export interface GameNode {
  move: string;
  /** The index in the tree of the move before. */
  parent: number | null;
  comment?: string;
  /** PGN's annotation glyphs: 1 is !, 2 ?, 3 !!, 4 ??, 5 !? and 6 ?!. */
  glyphs?: number[];
  /** True from a move that ignores check onwards. */
  illegal?: boolean;
}

export interface ReadOptions {
  /** Such as "gbk" or "big5". By default the content tells. */
  encoding?: string;
  /** Is told of each faulty game, which is then left out, and of whatever the reader let pass. */
  onProblem?: (message: string) => void;
}

/** What the endgame tables say, for the side to move. */
export interface TableVerdict {
  /** If there were no move limit. */
  result: "win" | "draw" | "loss";
  /** Until mate; null for a draw, or a win that needs the repetition rules. */
  plies: number | null;
  /** Whether the move limit draws the game before the mate. */
  spoiled: boolean;
}

export interface Probe extends TableVerdict {
  /** The best first. */
  moves: (TableVerdict & { move: string })[];
}
