//! What a move did wrong, even in a game so lopsided that the chances hardly change.

use std::fmt;

use chuhe_core::board::{Kind, Move, Position, Square};

use super::Verdict;

/// Longer mates are not held against a player.
const LONGEST_MATE: i32 = 5;
/// Material lost on balance: about a horse for a guard, and a chariot for a guard.
const PIECE: i32 = 300;
const CHARIOT: i32 = 900;
/// The score must confirm it by this much, since a sacrifice may be sound.
const LEAST_FALL: i32 = 100;

/// A concrete reason for a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// There was a mate in so many moves, and the move has none in less than twice as many.
    MissedMate(i32),
    /// The move allows a mate in so many, which could be held off more than twice as long.
    AllowedMate(i32),
    /// The move gives up this much, on the scale of scores, for nothing.
    LostMaterial(i32),
}

impl Fault {
    pub(super) fn of(verdict: &Verdict) -> Option<Self> {
        let Verdict { before, score, best_score, played_line, best_line, .. } = verdict;
        match (best_score.mate_in(), score.mate_in()) {
            (Some(best @ 1..=LONGEST_MATE), own)
                if own.is_none_or(|own| !(1..2 * best).contains(&own)) =>
            {
                Some(Self::MissedMate(best))
            }
            (best, Some(own)) if (1..=LONGEST_MATE).contains(&-own) => {
                let was_doomed = best.is_some_and(|best| (2 * own - 1..0).contains(&best));
                (!was_doomed).then_some(Self::AllowedMate(-own))
            }
            _ if score.is_decisive() || best_score.points() - score.points() < LEAST_FALL => None,
            _ => {
                let lost = gain(before, best_line).min(0) - gain(before, played_line);
                (lost >= PIECE).then_some(Self::LostMaterial(lost))
            }
        }
    }

    /// As a drop that is just as bad.
    pub(super) fn cost(self) -> f64 {
        match self {
            Self::MissedMate(1) | Self::AllowedMate(1) => 15.0,
            Self::MissedMate(..=3) | Self::AllowedMate(..=3) | Self::LostMaterial(CHARIOT..) => {
                10.0
            }
            _ => 5.0,
        }
    }

    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::MissedMate(_) => "missed mate",
            Self::AllowedMate(_) => "allowed mate",
            Self::LostMaterial(_) => "lost material",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissedMate(moves) => write!(f, "misses mate in {moves}"),
            Self::AllowedMate(moves) => write!(f, "allows mate in {moves}"),
            Self::LostMaterial(_) => f.write_str("loses material"),
        }
    }
}

/// The material that the first mover wins along a line, up to its last quiet move: the line may
/// stop halfway through an exchange.
pub fn gain(start: &Position, line: &[Move]) -> i32 {
    let (mut position, mut balance, mut settled) = (start.clone(), 0, 0);
    for (&mv, sign) in line.iter().zip([1, -1].into_iter().cycle()) {
        balance += sign * worth(&position, mv.to());
        if !position.is_capture(mv) {
            settled = balance;
        }
        position.play_unchecked(mv);
    }
    settled
}

/// Not the search's values, so that tuning those moves no mark.
fn worth(position: &Position, point: Square) -> i32 {
    position.piece_at(point).map_or(0, |piece| match piece.kind() {
        Kind::Soldier if point.half() == piece.color() => 67,
        Kind::Soldier => 162,
        Kind::Advisor | Kind::Elephant => 101,
        Kind::Horse => 430,
        Kind::Cannon => 491,
        Kind::Chariot => 1053,
        Kind::General => 0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;

    fn fault(best_score: Score, score: Score, line: &str) -> Option<Fault> {
        let before = Position::default();
        let (played_line, best_line) =
            (before.parse_line(line).unwrap(), before.parse_line("c3c4").unwrap());
        Verdict { before, played: played_line[0], played_line, score, best_line, best_score }
            .fault()
    }

    #[test]
    fn a_mate_counts_if_it_is_short_and_the_move_at_least_doubles_it() {
        let (mates, mated) = (
            |moves: usize| Score::mate_at(2 * moves - 1),
            |moves: usize| -Score::mate_at(2 * moves),
        );
        for (best, own, expected) in [
            (mates(1), mates(2), Some(Fault::MissedMate(1))),
            (mates(2), mates(3), None),
            (mates(3), Score::estimate(2500), Some(Fault::MissedMate(3))),
            (mates(6), Score::estimate(2500), None),
            (Score::estimate(-2500), mated(1), Some(Fault::AllowedMate(1))),
            (mated(3), mated(1), None),
            (mated(4), mated(1), Some(Fault::AllowedMate(1))),
            (Score::estimate(-2500), mated(6), None),
        ] {
            assert_eq!(fault(best, own, "h2e2"), expected, "{best:?} {own:?}");
        }
    }

    #[test]
    fn material_counts_if_the_line_loses_it_and_the_score_agrees() {
        let [won, less, nearly] = [2000, 1600, 1950].map(Score::estimate);
        assert!(matches!(
            fault(won, less, "h2h5 a6a5 h5i5 i6i5 a3a4"),
            Some(Fault::LostMaterial(_))
        ));
        assert_eq!(fault(won, nearly, "h2h5 a6a5 h5i5 i6i5 a3a4"), None);
        assert_eq!(fault(won, less, "h2h9 i9h9 a3a4"), None);
    }

    #[test]
    fn a_horse_is_lost_for_a_guard_but_not_for_a_crossed_soldier() {
        for (fen, line, is_lost) in [
            ("4k4/9/9/9/9/9/r1p6/9/1N7/3K5 w", "b1c3 a3c3 d0d1", false),
            ("4k4/9/9/9/r1b6/9/1N7/9/9/3K5 w", "b3c5 a5c5 d0d1", true),
        ] {
            let start: Position = fen.parse().unwrap();
            assert_eq!(-gain(&start, &start.parse_line(line).unwrap()) >= PIECE, is_lost, "{fen}");
        }
    }
}
