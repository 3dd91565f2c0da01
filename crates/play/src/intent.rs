//! What a player can ask for, and why it may be refused.

use chuhe_core::board::{Color, IllegalMove, Move};
use chuhe_core::rules::Game;
use chuhe_record::{NodeId, Record};

use super::{Seat, Settings};

#[derive(Clone, Debug)]
pub enum Intent {
    /// In play, a move that would lose by repetition is refused with [`Refusal::Forfeits`].
    Move(Move),
    /// A move, whatever the warning.
    Insist(Move),
    /// Against the engine, back to the person's own turn; otherwise one ply. A resignation, an
    /// agreed draw or a fallen flag is taken back first. The clocks go back too.
    Undo,
    Redo,
    /// Asks for a search, after which `Session::hint` has a move.
    Hint,
    Pause,
    /// Ends a pause, or plays on from the earlier position that is shown.
    Resume,
    /// For the person against the engine; between people, for the side to move.
    Resign,
    /// For this side, whoever is to move.
    Concede(Color),
    /// From the same side as [`Intent::Resign`]. The engine answers after a search.
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    /// A new game with the same settings.
    Restart,
    New(Box<Settings>),
    /// Plays on from the end of the record's main line, with the same seats and fresh clocks.
    Load(Box<Record>),
    /// Shows the record's start in `Mode::Analysis`.
    Study(Box<Record>),
    /// Changes who plays a side, in this game and the next.
    Sit(Color, Seat),
    /// Enters `Mode::Analysis`.
    Analyse,
    /// Enters `Mode::Play` at the position shown.
    Play,
    /// Enters `Mode::Play` where play left off, if `Session::can_return`.
    Return,
    /// Sets tags. An empty value removes one.
    Tags(Vec<(String, String)>),
    /// Shows the position after these moves from a node, adding those that are new.
    Line(NodeId, Vec<Move>),
    /// Shows any node, changing nothing else.
    GoTo(NodeId),
    /// Makes the line through a node the main line.
    Promote(NodeId),
    /// Deletes a move and all that follows it; for the root, every move.
    Delete(NodeId),
    Comment(NodeId, String),
}

/// Why an intent changed nothing.
#[derive(Clone, Debug)]
pub enum Refusal {
    Illegal(IllegalMove),
    Forfeits(Box<Forfeit>),
    EnginesTurn,
    GameOver,
    Paused,
    NothingToUndo,
    NothingToRedo,
    NoDrawOffer,
    /// Resigning and offering a draw take a person, in a game that is being played.
    NotPlaying,
    NoSuchNode,
}

impl From<IllegalMove> for Refusal {
    fn from(illegal: IllegalMove) -> Self {
        Self::Illegal(illegal)
    }
}

/// How a move would lose by repetition.
#[derive(Clone, Debug)]
pub struct Forfeit {
    pub mv: Move,
    /// The reply that completes the repetition, unless the move itself does.
    pub reply: Option<Move>,
    /// The game as it would end, for `explain_ruling`.
    pub game: Game,
}

impl Forfeit {
    /// `mv` must be legal.
    pub(super) fn of(game: &Game, mv: Move) -> Option<Self> {
        let plies = game.history.recent().forfeits_in(mv)?;
        let (winner, mut game) = (!game.position().turn(), game.clone());
        game.history.push(mv);
        if plies == 1 {
            return Some(Self { mv, reply: None, game });
        }
        for &reply in &game.position().legal_moves() {
            game.history.push(reply);
            if game.history.repetition().is_some_and(|verdict| verdict.winner == Some(winner)) {
                return Some(Self { mv, reply: Some(reply), game });
            }
            game.history.pop();
        }
        None
    }
}
