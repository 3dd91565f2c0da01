//! Rulings on repetitions and the move limit.

use chuhe::{Color, Game, Move, Offence, Piece, Position, Reason, RuleSet, Rules, Setup, Square};

pub const SETS: [RuleSet; 3] = [RuleSet::Wxf, RuleSet::Computer, RuleSet::Chinese];

/// The board as it is, mirrored, with colours swapped, or both.
#[derive(Clone, Copy, Debug)]
pub struct View {
    mirror: bool,
    swap: bool,
}

impl View {
    pub fn all() -> [Self; 4] {
        [0, 1, 2, 3].map(|bits| Self { mirror: bits & 1 > 0, swap: bits & 2 > 0 })
    }

    fn square(self, square: Square) -> Square {
        let file = if self.mirror { 8 - square.file() } else { square.file() };
        Square::new(file, if self.swap { 9 - square.rank() } else { square.rank() }).unwrap()
    }

    fn color(self, color: Color) -> Color {
        if self.swap { !color } else { color }
    }

    pub fn position(self, fen: &str) -> Position {
        let position: Position = fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"));
        let mut setup = Setup::from(&position);
        setup.turn = self.color(setup.turn);
        for square in Square::all() {
            let piece = position.piece_at(square);
            let piece = piece.map(|piece| Piece::new(self.color(piece.color()), piece.kind()));
            setup.put(self.square(square), piece);
        }
        Position::try_from(&setup).unwrap()
    }

    pub fn game(self, set: RuleSet, fen: &str, moves: &str) -> Game {
        let mut rules = Rules::default();
        rules.set = set;
        let mut game = Game::new(self.position(fen), rules);
        for word in moves.split_whitespace() {
            assert_eq!(game.outcome(), None, "{fen}: over before {word}");
            let mv: Move = word.parse().unwrap();
            let mv = Move::new(self.square(mv.from()), self.square(mv.to()));
            game.play(mv).unwrap_or_else(|error| panic!("{fen}: {error}"));
        }
        game
    }

    /// The result in the original's colours.
    pub fn result(self, game: &Game) -> &'static str {
        match game.outcome().map(|outcome| outcome.winner.map(|winner| self.color(winner))) {
            Some(Some(Color::Red)) => "1-0",
            Some(Some(Color::Black)) => "0-1",
            Some(None) => "1/2-1/2",
            None => "*",
        }
    }
}

fn plain(set: RuleSet, fen: &str, moves: &str) -> Game {
    View::all()[0].game(set, fen, moves)
}

/// Plays a loop twice under each rule set, in each view.
#[track_caller]
fn assert_results(fen: &str, moves: &str, expected: [&str; 3]) {
    for view in View::all() {
        let games = SETS.map(|set| view.game(set, fen, &format!("{moves} {moves}")));
        assert_eq!(games.each_ref().map(|game| view.result(game)), expected, "{view:?}");
        for game in games {
            assert_eq!(game.ruling().map(|ruling| ruling.outcome), game.outcome());
        }
    }
}

const DRAW: &str = "1/2-1/2";

#[test]
fn idle_moves_draw() {
    assert_results(&Position::default().to_string(), "b0c2 b9c7 c2b0 c7b9", [DRAW; 3]);
}

#[test]
fn chasing_one_piece_loses() {
    assert_results("4k4/9/c8/1R7/9/9/9/9/9/3K5 w", "b6a6 a7b7 a6b6 b7a7", ["0-1"; 3]);
}

#[test]
fn only_the_chinese_rules_forbid_check_and_chase_in_turn() {
    let (fen, moves) = ("3k5/9/1c7/9/9/9/9/9/1R7/5K3 w", "b1d1 d9e9 d1b1 e9d9");
    assert_results(fen, moves, [DRAW, DRAW, "0-1"]);
    let ruling = plain(RuleSet::Chinese, fen, &format!("{moves} {moves}")).ruling().unwrap();
    assert_eq!((ruling.red, ruling.black), (Offence::Attack, Offence::None));
    assert_eq!(ruling.outcome.reason, Reason::PerpetualAttack);
}

#[test]
fn only_the_chinese_rules_forbid_chasing_two_pieces_in_turn() {
    let fen = "3ak4/9/n7n/9/9/8R/9/9/2p6/5K3 w";
    assert_results(fen, "i4a4 c1b1 a4i4 b1c1", [DRAW, DRAW, "0-1"]);
}

#[test]
fn only_the_chinese_rules_forbid_perpetual_mate_threats() {
    let fen = "4k4/R8/9/9/9/9/2p6/9/7R1/3K5 w";
    assert_results(fen, "h1i1 c3b3 i1h1 b3c3", [DRAW, DRAW, "0-1"]);
}

#[test]
fn only_the_computer_rule_lets_a_check_excuse_the_chaser() {
    // The chased cannon checks on the back rank, and the chariot answers by adding a screen.
    let fen = "3k5/9/9/9/9/9/9/c8/9/1R1AK4 w";
    assert_results(fen, "b0b2 a2a0 b2b0 a0a2", ["0-1", DRAW, "0-1"]);
}

#[test]
fn the_chinese_rules_blame_a_direct_chase_more_than_a_joint_one() {
    // Red's cannon gangs up with a chariot on each protected horse in turn, while Black's cannon
    // attacks each bare soldier in turn.
    let (fen, moves) = ("r2aka2r/2P3P2/n7n/R1p3p1R/6c2/9/9/9/8C/5K3 w", "i1a1 g5c5 a1i1 c5g5");
    assert_results(fen, moves, [DRAW, DRAW, "1-0"]);
    let ruling = plain(RuleSet::Chinese, fen, &format!("{moves} {moves}")).ruling().unwrap();
    assert_eq!((ruling.red, ruling.black), (Offence::JointChase, Offence::Chase));
}

#[test]
fn the_losers_perpetual_check_is_no_draw() {
    let fen = "4k4/8R/9/9/9/9/9/9/9/rrEA1K3 w 0 1";
    assert_results(fen, "i8i9 e9e8 i9i8 e8e9", ["0-1"; 3]);
}

#[test]
fn the_chase_that_programs_disagree_on() {
    // Each cannon move pins the advisor that protects the horse, as seen after the capture.
    let fen = "4k4/4a4/4bn3/9/5R3/5C3/9/9/9/4K4 w";
    assert_results(fen, "f4e4 e9f9 e4f4 f9e9", ["0-1"; 3]);
}

#[test]
fn a_shuttle_that_has_not_yet_repeated_is_no_win() {
    let fen = "1rbaka3/3r5/n1c1b4/p1p1R3p/9/2c3P2/P3P3P/2NC2N2/4A4/R1BAK1B2 b - - 0 12";
    let moves = "d8d5 d2f2 d5f5 c0e2 c4c3 a3a4 b9b8 e6e4 f5f3 g2h4 b8h8 g4g5 f3g3 g5f5 g3h3 h4g6 \
                 h8h6 f5f6 h3f3 g6h4 f3h3";
    for set in SETS {
        let game = plain(set, fen, moves);
        assert_eq!((game.outcome(), game.ruling()), (None, None));
    }
}

#[test]
fn the_move_limit_draws_but_yields_to_mate_and_repetition() {
    let reason = |fen, moves| plain(RuleSet::Wxf, fen, moves).outcome().map(|end| end.reason);
    let ladder = "4k4/R8/9/9/9/9/2p6/9/7R1/3K5 w - - 119 80";
    assert_eq!(reason(ladder, ""), None);
    assert_eq!(reason(ladder, "h1i1"), Some(Reason::MoveLimit));
    assert_eq!(reason(ladder, "h1h9"), Some(Reason::Checkmate));
    assert_eq!(reason("4k4/9/9/9/9/9/2p4R1/9/9/3K5 w - - 119 80", "h3c3"), None);
    let checks = "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9";
    assert_eq!(
        reason("4k4/R8/9/9/9/9/9/9/9/3K5 w - - 112 80", checks),
        Some(Reason::PerpetualCheck)
    );
}
