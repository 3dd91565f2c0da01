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
export type Command = { "do": "prefer", chinese: boolean, wxf: boolean, lines: number, } | { "do": "open", id: number | null, pause: boolean, here: boolean, } | { "do": "restore", stored: string, pause: boolean, } | { "do": "new" } & NewGame | { "do": "move", fen: string, move: string, insist?: boolean, } | { "do": "line", node: number, moves: Array<string>, } | { "do": "undo" } | { "do": "redo" } | { "do": "hint" } | { "do": "pause" } | { "do": "resume" } | { "do": "resign" } | { "do": "offer_draw" } | { "do": "accept_draw" } | { "do": "decline_draw" } | { "do": "restart" } | { "do": "play" } | { "do": "analyse" } | { "do": "review" } | { "do": "build_table" } | { "do": "first" } | { "do": "back" } | { "do": "forward" } | { "do": "last" } | { "do": "go", node: number, } | { "do": "promote", node: number, } | { "do": "delete", node: number, } | { "do": "comment", path: Array<number>, text: string, } | { "do": "paste", text: string, } | { "do": "tags", tags: Array<[string, string]>, } | { "do": "undo_edit" } | { "do": "redo_edit" } | { "do": "list", query: Query, most: number, } | { "do": "explore", query: Query | null, } | { "do": "set_removed", id: number, removed: boolean, } | { "do": "export", format: Export, fen: string | null, } | { "do": "check_setup", fen: string, };

/**
 * What the endgame tables say of the position shown.
 */
export type Endgame = { "is": "known", moves: Array<TableMove>, } | { "is": "missing", ending: string, building: boolean, };

export type ExploredMove = { step: Step,
/**
 * Red's wins, the draws, Black's wins, and the games without a result.
 */
results: [number, number, number, number], };

export type Explorer = { opening: string | null, total: number, moves: Array<ExploredMove>, games: Array<ListedGame>, };

export type Export = "pgn" | "xqf" | "dhtmlxq" | "json" | "review_page" | "review_pgn";

export type Game = {
/**
 * In the library.
 */
id: number | null,
/**
 * Why its last change is not there.
 */
unsaved: string | null, tags: Record<string, string | undefined>, title: string,
/**
 * At the node shown.
 */
comment: string, can_return: boolean,
/**
 * Whether there is an edit to undo, and one to redo.
 */
edits: [boolean, boolean], fen: string, node: number, turn: Side, bottom: Side, last: string | null, check: string | null, legal: Array<string>, hint: string | null, playing: boolean, phase: Phase, status: string, result: string | null, ruling: Array<string>, players: Players, searching: boolean, can_undo: boolean, can_redo: boolean, draw_offer: Side | null, draw_declined: boolean, };

/**
 * Its scores are Red's.
 */
export type Line = { score: number, mate: number | null, decisive: boolean, expected: number, steps: Array<Step>, };

export type ListedGame = { id: number, title: string, moves: number,
/**
 * In milliseconds since 1970.
 */
touched: number | null, };

export type Mark = "inaccuracy" | "mistake" | "blunder";

export type Names = { chinese: string, wxf: string, number: number, side: Side, };

export type NewGame = { levels: [number | null, number | null], random_sides: boolean,
/**
 * Whether it goes on from the position shown, as a game of its own.
 */
continues: boolean, fen: string | null, handicap: string | null, rules: string,
/**
 * The base and the increment, in milliseconds.
 */
clock: [number, number] | null, };

/**
 * What the page is told once.
 */
export type News = { "notice": string } | { "warning": { fen: string, move: string, text: string, ruling: Array<string>, } } | { "replaced": boolean } | { "collection": number } | { "games": { total: number, games: Array<ListedGame>, problem: string | null, } } | { "download": { name: string, bytes: Array<number>, losses: Array<string>, } } | { "setup": { fen: string, problem: string | null, point: string | null, } };

/**
 * A part of the page's state, which is sent when it changes.
 */
export type Part = { "game": Game } | { "tree": Array<TreeNode> } | { "clocks": Clocks | null } | { "analysis": Analysis | null } | { "book": Array<BookMove> | null } | { "endgame": Endgame | null } | { "explorer": Explorer | null } | { "review": Reviewing | null } | { "presets": Record<string, number> } | { "stored": string | null } | { "handled": number };

export type Phase = "to-move" | "thinking" | "paused" | "browsing" | "over";

export type Player = { name: string, engine: boolean, };

export type Players = { red: Player, black: Player, };

/**
 * The fields of a form. An empty one asks for nothing.
 */
export type Query = { player?: string, side?: string, event?: string, material?: string, from?: string, until?: string, result?: string,
/**
 * `position` for the one shown, `file` for the last one opened, or `removed`.
 */
among?: string, };

export type Review = { tags: Record<string, string>, start_fen: string, check: string | null, comment: string, accuracy: Accuracy, moves: Array<Verdict>, };

export type Reviewing = {
/**
 * How many moves have their verdict, while more are being judged.
 */
judged: number | null, nodes: Array<number>, result: Review | null, };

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

export type TreeNode = { id: number, parent: number | null, step: Names | null, commented: boolean, glyphs: Array<number>, };

/**
 * Expectations are Red's, from 0 to 100.
 */
export type Verdict = { step: Step,
/**
 * Empty if the move played is the best.
 */
better: Array<Step>, mark: Mark | null, expected: number, best_expected: number, comment: string, };
