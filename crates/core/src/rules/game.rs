//! A game in progress.

use super::{History, Outcome, Rules, Ruling};
use crate::board::{IllegalMove, Move, Position};

/// A starting position, the moves played from it, and the rules that judge them.
///
/// ```
/// use chuhe::{Game, Reason, Rules};
///
/// let mut game = Game::new("3k5/R8/9/9/9/9/9/9/9/4K4 w".parse()?, Rules::default());
/// for mv in "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9".split(' ') {
///     game.play(mv.parse()?)?;
/// }
/// let outcome = game.outcome().unwrap();
/// assert_eq!((outcome.result(), outcome.reason), ("0-1", Reason::PerpetualCheck));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    #[doc(hidden)]
    pub history: History,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position, rules: Rules) -> Self {
        Self { history: History::new(start, rules) }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.history.rules
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.history.steps()[0].position
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// The moves played, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        let played = self.history.steps()[1..].iter();
        played.map(|step| step.last_move.expect("a game holds no pass"))
    }

    /// Plays a move, even if a repetition or the move limit has already ended the game: an
    /// arbiter with other rules may let it go on.
    ///
    /// # Errors
    /// An illegal move says why, and changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position().check_move(mv)?;
        self.history.push(mv);
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves().next_back()?;
        self.history.pop();
        Some(mv)
    }

    /// The result, if the current position ends the game.
    pub fn outcome(&self) -> Option<Outcome> {
        self.history.outcome()
    }

    /// The verdict with its reasons, if the current position stands for the third time.
    ///
    /// ```
    /// use chuhe::{Game, Grounds, Kind, Label, Offence, Rules};
    ///
    /// let mut game = Game::new("3k5/9/c8/1R7/9/9/9/9/9/4K4 w".parse()?, Rules::default());
    /// for mv in "b6a6 a7b7 a6b6 b7a7 b6a6 a7b7 a6b6 b7a7".split(' ') {
    ///     game.play(mv.parse()?)?;
    /// }
    /// let ruling = game.ruling().unwrap();
    /// assert_eq!((ruling.red, ruling.black), (Offence::Chase, Offence::None));
    /// assert_eq!(ruling.cycle[1].label, Label::Idle);
    /// let chase = &ruling.cycle[0].chases[0];
    /// assert_eq!((chase.victim.kind(), chase.grounds), (Kind::Cannon, Grounds::Unprotected));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ruling(&self) -> Option<Ruling> {
        self.history.ruling()
    }
}

impl Default for Game {
    /// The starting position under the default rules.
    fn default() -> Self {
        Self::new(Position::default(), Rules::default())
    }
}
