// Generated from the Rust types by `CHUHE_WRITE_TYPES=1 cargo test --lib types`.

export type Accuracy = { red: number | null, black: number | null, };

export type Analysis = { depth: number | null, speed: number, finished: boolean, lines: Array<Line>, };

export type BookMove = { step: Step,
/**
 * The mover's wins, draws and losses.
 */
results: [number, number, number], };

/**
 * In milliseconds.
 */
export type Clocks = { red: number, black: number, running: Side | null, };

/**
 * Nodes go by `Session::number_of`. A `fen` beside moves is the board that the player saw.
 */
export type Command = { "do": "prefer", chinese: boolean, wxf: boolean, lines: number, } | { "do": "restore", stored: string, pause: boolean, } | { "do": "new" } & NewGame | { "do": "continue", levels: [number | null, number | null], } | { "do": "move", fen: string, move: string, insist?: boolean, } | { "do": "line", node: number, moves: Array<string>, } | { "do": "undo" } | { "do": "redo" } | { "do": "hint" } | { "do": "pause" } | { "do": "resume" } | { "do": "resign" } | { "do": "offer_draw" } | { "do": "accept_draw" } | { "do": "decline_draw" } | { "do": "restart" } | { "do": "play" } | { "do": "analyse" } | { "do": "review" } | { "do": "build_table" } | { "do": "first" } | { "do": "back" } | { "do": "forward" } | { "do": "last" } | { "do": "go", node: number, } | { "do": "promote", node: number, } | { "do": "delete", node: number, } | { "do": "comment", node: number, text: string, } | { "do": "paste", text: string, } | { "do": "pick", game: number, } | { "do": "export", format: Export, } | { "do": "check_setup", fen: string, };

/**
 * What the endgame tables say of the position shown.
 */
export type Endgame = { "is": "known", moves: Array<TableMove>, } | { "is": "missing", ending: string, building: boolean, };

export type Export = "pgn" | "xqf" | "dhtmlxq" | "json" | "review_page" | "review_pgn";

export type Game = { fen: string, node: number, turn: Side, bottom: Side, last: string | null, check: string | null, legal: Array<string>, hint: string | null, playing: boolean, phase: Phase, status: string, result: string | null, ruling: Array<string>, players: Players, searching: boolean, can_undo: boolean, can_redo: boolean, draw_offer: Side | null, draw_declined: boolean, };

/**
 * Its scores are Red's.
 */
export type Line = { score: number, mate: number | null, decisive: boolean, expected: number, steps: Array<Step>, };

export type Mark = "inaccuracy" | "mistake" | "blunder";

export type Names = { chinese: string, wxf: string, number: number, side: Side, };

export type NewGame = { levels: [number | null, number | null], random_sides: boolean, fen: string | null, handicap: string | null, rules: string,
/**
 * The base and the increment, in milliseconds.
 */
clock: [number, number] | null, };

/**
 * What the page is told once.
 */
export type News = { "notice": string } | { "warning": { fen: string, move: string, text: string, ruling: Array<string>, } } | { "replaced": { stored: string | null, } } | { "library": Array<string> } | { "download": { name: string, bytes: Array<number>, losses: Array<string>, } } | { "setup": { fen: string, problem: string | null, point: string | null, } };

/**
 * A part of the page's state, which is sent when it changes.
 */
export type Part = { "game": Game } | { "tree": Array<TreeNode> } | { "clocks": Clocks | null } | { "analysis": Analysis | null } | { "book": Array<BookMove> | null } | { "endgame": Endgame | null } | { "review": Reviewing | null } | { "presets": Record<string, number> } | { "stored": string } | { "handled": number };

export type Phase = "to-move" | "thinking" | "paused" | "browsing" | "over";

export type Player = { name: string, engine: boolean, };

export type Players = { red: Player, black: Player, };

export type Review = { tags: Record<string, string>, start_fen: string, check: string | null, comment: string, accuracy: Accuracy, moves: Array<Verdict>, };

export type Reviewing = { judged: number, nodes: Array<number>, result: Review | null, };

export type Side = "red" | "black";

/**
 * A move and the board after it.
 */
export type Step = { move: string, fen: string, check: string | null, chinese: string, wxf: string, number: number, side: Side, };

export type TableMove = { step: Step,
/**
 * `win`, `draw` or `loss` for the mover, with the move limit heeded.
 */
result: string, text: string, };

export type TreeNode = { id: number, parent: number | null, step: Names | null, comment: string, glyphs: Array<number>, };

/**
 * Expectations are Red's, from 0 to 100.
 */
export type Verdict = { step: Step,
/**
 * Empty if the move played is the best.
 */
better: Array<Step>, mark: Mark | null, expected: number, best_expected: number, comment: string, };
