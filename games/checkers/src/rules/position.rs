//! Who stands where, and whose turn it is.

use std::sync::atomic::{AtomicBool, Ordering};

use super::moves::route;
use super::{Corner, Hole, Holes, Move, has_won, landings};

/// Pieces in an army.
pub const PIECES: usize = 10;
/// The summed advance of an army in its goal, and the negative of that at home.
const FULL_ADVANCE: i32 = 60;

/// A number of players that the star can seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    Two,
    Three,
    Four,
    Six,
}

impl Players {
    pub const ALL: [Self; 4] = [Self::Two, Self::Three, Self::Four, Self::Six];

    pub fn new(count: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|players| players.count() == count)
    }

    pub fn count(self) -> usize {
        self.homes().len()
    }

    /// The corner where `player`, counted from 0 in order of play, starts.
    pub fn home(self, player: usize) -> Corner {
        Corner::new(self.homes()[player])
    }

    fn homes(self) -> &'static [usize] {
        match self {
            Self::Two => &[0, 3],
            Self::Three => &[0, 2, 4],
            Self::Four => &[0, 1, 3, 4],
            Self::Six => &[0, 1, 2, 3, 4, 5],
        }
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("the game is over")]
    GameOver,
    #[error("there is no piece on hole {0}")]
    NoPiece(Hole),
    #[error("the piece on hole {0} is another player's")]
    NotYours(Hole),
    #[error("hole {0} is occupied")]
    Occupied(Hole),
    #[error("no step or chain of hops leads from hole {0} to hole {1}")]
    Unreachable(Hole, Hole),
    #[error("only a player with no move may pass")]
    MustMove,
}

/// Disjoint armies of ten, and the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    players: Players,
    armies: [Holes; 6],
    turn: usize,
}

impl Position {
    pub fn start(players: Players) -> Self {
        let armies: Vec<_> = (0..players.count()).map(|p| players.home(p).holes()).collect();
        Self::from_checked(players, &armies, 0)
    }

    pub(super) fn from_checked(players: Players, pieces: &[Holes], turn: usize) -> Self {
        let mut armies = [Holes::NONE; 6];
        armies[..pieces.len()].copy_from_slice(pieces);
        Self { players, armies, turn }
    }

    pub fn players(&self) -> Players {
        self.players
    }

    /// The player to move, from 0.
    pub fn turn(&self) -> usize {
        self.turn
    }

    /// Each player's pieces, in order of play.
    pub fn armies(&self) -> &[Holes] {
        &self.armies[..self.players.count()]
    }

    pub fn goal(&self, player: usize) -> Corner {
        self.players.home(player).opposite()
    }

    pub fn occupied(&self) -> Holes {
        self.armies.iter().fold(Holes::NONE, |all, &army| all | army)
    }

    pub fn owner(&self, hole: Hole) -> Option<usize> {
        self.armies.iter().position(|army| army.contains(hole))
    }

    /// The player who has won. Should one move complete two goals, the mover's counts.
    pub fn winner(&self) -> Option<usize> {
        let (count, occupied) = (self.players.count(), self.occupied());
        (0..count).map(|offset| (self.turn + count - 1 + offset) % count).find(|&player| {
            has_won(self.armies[player], occupied - self.armies[player], self.goal(player))
        })
    }

    /// How much of the way a player's army has covered, from 0 to 1, and its pieces in the goal.
    pub fn progress(&self, player: usize) -> (f32, usize) {
        let (army, goal) = (self.armies[player], self.goal(player));
        let advance: i32 = army.iter().map(|hole| goal.advance(hole)).sum();
        ((advance + FULL_ADVANCE) as f32 / (2 * FULL_ADVANCE) as f32, (army & goal.holes()).len())
    }

    /// The winner, and then the others by their progress. Empty until the game is over.
    pub fn ranking(&self) -> Vec<usize> {
        let Some(winner) = self.winner() else { return Vec::new() };
        let standing = |&player: &usize| (player == winner, self.progress(player));
        let mut players: Vec<_> = (0..self.players.count()).collect();
        players.sort_by(|one, other| {
            standing(other).partial_cmp(&standing(one)).expect("progress is a number")
        });
        players
    }

    /// The legal moves in ascending order: none once the game is over, and a pass if stuck.
    pub fn moves(&self) -> Vec<Move> {
        if self.winner().is_some() {
            return Vec::new();
        }
        let occupied = self.occupied();
        let moves: Vec<_> = (self.armies[self.turn].iter())
            .flat_map(|from| {
                landings(from, occupied).iter().map(move |to| Move::Piece { from, to })
            })
            .collect();
        if moves.is_empty() { vec![Move::Pass] } else { moves }
    }

    /// The holes that a legal move touches, none for a pass, or why the move is illegal.
    pub fn route(&self, mv: Move) -> Result<Vec<Hole>, Illegal> {
        if self.winner().is_some() {
            return Err(Illegal::GameOver);
        }
        let Move::Piece { from, to } = mv else {
            return if self.moves() == [mv] { Ok(Vec::new()) } else { Err(Illegal::MustMove) };
        };
        match self.owner(from) {
            None => Err(Illegal::NoPiece(from)),
            Some(owner) if owner != self.turn => Err(Illegal::NotYours(from)),
            Some(_) if self.owner(to).is_some() => Err(Illegal::Occupied(to)),
            Some(_) => route(from, to, self.occupied()).ok_or(Illegal::Unreachable(from, to)),
        }
    }

    /// The position after `mv`, which must be legal.
    pub fn after(mut self, mv: Move) -> Self {
        if let Move::Piece { from, to } = mv {
            self.armies[self.turn] ^= Holes::of(from) | Holes::of(to);
        }
        self.turn = (self.turn + 1) % self.players.count();
        self
    }

    /// The number of sequences of `depth` moves, or `None` if `stop` is raised first.
    pub fn perft(&self, depth: u8, stop: &AtomicBool) -> Option<u64> {
        match depth {
            0 => Some(1),
            1 => Some(self.moves().len() as u64),
            _ if stop.load(Ordering::Relaxed) => None,
            _ => self.moves().into_iter().map(|mv| self.after(mv).perft(depth - 1, stop)).sum(),
        }
    }
}
