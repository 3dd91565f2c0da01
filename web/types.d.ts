// Generated from the Rust types by `CHUHE_WRITE_TYPES=1 cargo test --lib types`.

export type Accuracy = { red: number | null, black: number | null, };

export type Analysis = { depth: number | null, speed: number, finished: boolean, lines: Array<Line>, };

export type BookMove = { step: Step,
/**
 * The mover's wins, draws and losses.
 */
results: [number, number, number], };

/**
 * Holes go by their numbers, and players by their seats.
 */
export type CheckersView = { holes: Array<HoleView>,
/**
 * The viewer's moves, each as the holes that it touches.
 */
routes: Array<Array<number>>,
/**
 * Empty for a pass.
 */
last: Array<number> | null, hint: Array<number> | null, moves: number,
/**
 * For each seat, the share of the way that it has covered, and its pieces in the goal.
 */
progress: Array<[number, number]>, ranking: Array<number>, may_hint: boolean, may_undo: boolean, };

export type Choices = { bids: Array<number>, may_pass: boolean, may_play: boolean,
/**
 * Its cards, which are none for a pass; its place, and among how many.
 */
hint: [Array<string>, number, number] | null, };

/**
 * In milliseconds.
 */
export type Clocks = { red: number, black: number, running: Side | null, };

/**
 * Nodes go by `Session::number_of`. A `fen` beside moves is the board that the player saw.
 */
export type Command = { "do": "prefer", chinese: boolean, wxf: boolean, lines: number, } | { "do": "open", id: number | null, pause: boolean, here: boolean, } | { "do": "restore", stored: string, pause: boolean, } | { "do": "new" } & NewGame | { "do": "move", fen: string, move: string, insist?: boolean, } | { "do": "line", node: number, moves: Array<string>, } | { "do": "undo" } | { "do": "redo" } | { "do": "hint" } | { "do": "pause" } | { "do": "resume" } | { "do": "resign" } | { "do": "offer_draw" } | { "do": "accept_draw" } | { "do": "decline_draw" } | { "do": "restart" } | { "do": "play" } | { "do": "analyse" } | { "do": "review" } | { "do": "solve" } | { "do": "retry" } | { "do": "attempt", move: string, } | { "do": "reveal" } | { "do": "next_problem", forward: boolean, } | { "do": "resume_solving", progress: Progress, } | { "do": "stop_solving" } | { "do": "build_table" } | { "do": "first" } | { "do": "back" } | { "do": "forward" } | { "do": "last" } | { "do": "go", node: number, } | { "do": "promote", node: number, } | { "do": "delete", node: number, } | { "do": "comment", path: Array<number>, text: string, } | { "do": "paste", text: string, } | { "do": "tags", tags: Array<[string, string]>, } | { "do": "undo_edit" } | { "do": "redo_edit" } | { "do": "list", query: Query, most: number, } | { "do": "explore", query: Query | null, } | { "do": "set_removed", id: number, removed: boolean, } | { "do": "export", format: Export, fen: string | null, } | { "do": "check_setup", fen: string, };

export type DoudizhuView = { number: number, turns: number, seats: Array<PlaceView>, is_bidding: boolean, landlord: number | null,
/**
 * Empty until it is shown.
 */
kitty: Array<string>, bid: number, multiplier: number,
/**
 * Whether the landlord won, and whether by a spring.
 */
outcome: [boolean, boolean] | null,
/**
 * For each rank from the 3 up, how many cards the viewer has not seen.
 */
unseen: Array<number>,
/**
 * Milliseconds, in a person's turn that has a limit.
 */
time_left: number | null,
/**
 * On the viewer's turn.
 */
choices: Choices | null, };

export type DrillView = { progress: Progress | null, index: number, total: number, solved: number, task: string, fen: string, turn: Side,
/**
 * The solver's.
 */
bottom: Side, check: string | null, legal: Array<string>, steps: Array<Step>, wrong: Names | null, is_over: boolean, is_shown: boolean, };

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
 * Whether it has moves from a position of its own, as a problem has.
 */
is_problem: boolean,
/**
 * Whether there is an edit to undo, and one to redo.
 */
edits: [boolean, boolean], fen: string, node: number, turn: Side, bottom: Side, last: string | null, check: string | null, legal: Array<string>, hint: string | null, playing: boolean, phase: Phase, status: string, result: string | null, ruling: Array<string>, players: Players, searching: boolean, can_undo: boolean, can_redo: boolean, draw_offer: Side | null, draw_declined: boolean, };

export type GameView = { "is": "xiangqi" } & XiangqiView | { "is": "checkers" } & CheckersView | { "is": "doudizhu" } & DoudizhuView;

export type HoleView = {
/**
 * In half holes from the left and rows from the top, with the viewer's home at the bottom.
 */
cell: [number, number], owner: number | null, goal_of: number | null, };

export type Kind = "xiangqi" | "checkers" | "doudizhu";

/**
 * Its scores are Red's.
 */
export type Line = { score: number, mate: number | null, decisive: boolean, expected: number, steps: Array<Step>, };

export type ListedGame = { id: number, title: string, moves: number,
/**
 * In milliseconds since 1970.
 */
touched: number | null, };

export type Listing = { id: string, game: Kind, seats: Array<SeatView>, is_over: boolean,
/**
 * In seconds since 1970.
 */
touched: number, };

export type Lobby = {
/**
 * The latest first.
 */
rooms: Array<Listing>, opened: string | null, problem: Text | null, is_shared: boolean, };

export type LobbyRequest = { "do": "list" } | { "do": "open", game: Kind, seats: Array<Occupant>, seconds: number, increment: number, } | { "do": "close", id: string, };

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
 * Who has a seat. The page gives a person's token, and the room keeps its digest.
 */
export type Occupant = { "is": "free" } | { "is": "person", name: string, token: string, } | { "is": "computer", level: string, };

export type Offer = "draw" | "take_back";

/**
 * A part of the page's state, which is sent when it changes.
 */
export type Part = { "game": Game } | { "tree": Array<TreeNode> } | { "clocks": Clocks | null } | { "analysis": Analysis | null } | { "book": Array<BookMove> | null } | { "endgame": Endgame | null } | { "explorer": Explorer | null } | { "review": Reviewing | null } | { "drill": DrillView | null } | { "presets": Record<string, number> } | { "stored": string | null } | { "handled": number };

export type Phase = "to-move" | "thinking" | "paused" | "browsing" | "over";

export type PlaceView = { count: number,
/**
 * The viewer's own, or anyone's once the deal is over.
 */
hand: Array<string>, played: Array<string>,
/**
 * A bid, or 0 for passing.
 */
said: number | null, score: number,
/**
 * What the deal has added to that.
 */
gain: number, };

export type Player = { name: string, engine: boolean, };

export type Players = { red: Player, black: Player, };

/**
 * What a tab keeps, so that a reload goes on with its puzzles.
 */
export type Progress = { ids: number[], is_clean: Array<boolean | null>, solved: Array<number>, };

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

export type RoomNews = { "invitation": { link: string, code: Array<string>, is_shared: boolean, } } | { "room": RoomView } | { "notice": Text } | { "refused": { why: Text, retry: boolean, } } | { "beat": boolean };

export type RoomRequest = { "do": "sit", seat: number, name: string, } | { "do": "stand" } | { "do": "again" } | { "do": "assign", seat: number, computer: string | null, } | { "do": "move", move: string, } | { "do": "hint" } | { "do": "undo" } | { "do": "offer_draw" } | { "do": "answer", accept: boolean, } | { "do": "resign" } | { "do": "bid", bid: number, } | { "do": "pass" } | { "do": "play", cards: Array<string>, };

export type RoomView = { seats: Array<SeatView>, watchers: number, is_host: boolean, may_sit: boolean, may_stand: boolean,
/**
 * Whether clocks run and computers move.
 */
is_running: boolean, is_over: boolean,
/**
 * The seat whose turn it is.
 */
turn: number | null,
/**
 * Why a restart would lose something.
 */
unsaved: Text | null, game: GameView, };

export type SeatView = {
/**
 * None unless a person has it.
 */
name: string | null, computer: string | null, is_yours: boolean, is_present: boolean, wants_again: boolean, };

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

/**
 * In English and in Chinese, since the people of one room may read either.
 */
export type Text = [string, string];

export type TreeNode = { id: number, parent: number | null, step: Names | null, commented: boolean, glyphs: Array<number>, };

/**
 * Expectations are Red's, from 0 to 100.
 */
export type Verdict = { step: Step,
/**
 * Empty if the move played is the best.
 */
better: Array<Step>, mark: Mark | null,
/**
 * A pattern of the catalogue, and its number.
 */
fault: [string, number] | null, expected: number, best_expected: number, comment: string, };

export type XiangqiView = { fen: string,
/**
 * By seat.
 */
sides: [Side, Side], last: string | null, check: string | null, legal: Array<string>, hint: string | null, moves: Array<Names>, status: Text, result: string | null, ruling: Text, clocks: Clocks | null, offer: [number, Offer] | null,
/**
 * The viewer's own offer.
 */
was_declined: boolean, may_hint: boolean, may_undo: boolean, };
