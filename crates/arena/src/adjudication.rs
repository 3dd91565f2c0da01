//! Ending a game early on the engines' own scores.

use std::fmt;

use chuhe_core::board::Position;

use super::ending::Ending;

/// A draw once both engines have scored within `score` for `moves` moves each, from the last
/// capture on.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    /// The moves that must be complete first, by the position's move number.
    pub after: u32,
    pub moves: u32,
    pub score: u32,
}

/// A loss for an engine that has scored itself at least `score` behind for `moves` moves.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    pub moves: u32,
    pub score: u32,
    /// Whether the opponent must agree.
    pub two_sided: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// A draw after this many moves by each engine.
    pub max_moves: Option<u32>,
}

impl Adjudication {
    /// `scores` has one entry for each ply that an engine played, from that engine's side, and
    /// `position` is the one after the last.
    pub(super) fn judge(&self, position: &Position, scores: &[Option<i64>]) -> Option<Ending> {
        // Whether the last mover (`back` 0) or the opponent (1) has scored so on its latest moves.
        let streak = |back: usize, moves: u32, holds: &dyn Fn(i64) -> bool| {
            let own = scores.iter().rev().skip(back).step_by(2).take(moves as usize);
            own.take_while(|score| score.is_some_and(holds)).count() == moves as usize
        };
        if let Some(ResignRule { moves, score, two_sided }) = self.resign {
            for (back, winner) in [(0, position.turn()), (1, !position.turn())] {
                if streak(back, moves, &|own| own <= -i64::from(score))
                    && streak(back, 1, &|own| own < 0)
                    && (!two_sided || streak(1 - back, moves, &|other| other >= score.into()))
                {
                    return Some(Ending::Adjudication(Some(winner)));
                }
            }
        }
        let agreed = self.draw.is_some_and(|DrawRule { after, moves, score }| {
            u32::from(position.move_number()) > after
                && u64::from(position.quiet_plies()) + 1 >= 2 * u64::from(moves)
                && (0..2).all(|back| streak(back, moves, &|own| own.abs() <= score.into()))
        });
        let too_long = self.max_moves.is_some_and(|moves| scores.len() / 2 >= moves as usize);
        (agreed || too_long).then_some(Ending::Adjudication(None))
    }
}

impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(DrawRule { after, moves, score }) = self.draw {
            write!(f, "draw {after} {moves} {score};")?;
        }
        if let Some(ResignRule { moves, score, two_sided }) = self.resign {
            write!(f, "resign {moves} {score} {two_sided};")?;
        }
        self.max_moves.map_or(Ok(()), |moves| write!(f, "maxmoves {moves};"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black has just moved, and move 10 is next. A score of 1 stands for none.
    fn result(adjudication: Adjudication, scores: &[i64]) -> Option<&'static str> {
        let position = "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 3 10".parse().unwrap();
        let scores: Vec<_> = scores.iter().map(|&score| (score != 1).then_some(score)).collect();
        adjudication.judge(&position, &scores).map(|ending| ending.result())
    }

    #[test]
    fn resigning_takes_an_unbroken_streak() {
        for (two_sided, scores, expected) in [
            (false, [0, -500, 0, -500], Some("1-0")),
            (false, [0, -499, 0, -900], None),
            (false, [0, 1, 0, -900], None),
            (true, [0, -500, 500, -500], None),
            (true, [-500, 500, -500, 500], Some("0-1")),
        ] {
            let resign = Some(ResignRule { moves: 2, score: 500, two_sided });
            assert_eq!(result(Adjudication { resign, ..Default::default() }, &scores), expected);
        }
    }

    #[test]
    fn a_capture_restarts_the_count_for_a_draw() {
        let draw = Some(DrawRule { after: 0, moves: 3, score: 0 });
        assert_eq!(result(Adjudication { draw, ..Default::default() }, &[0; 8]), None);
    }

    #[test]
    fn a_draw_takes_both_sides_and_enough_moves() {
        for (after, scores, expected) in [
            (9, &[99, 10, -10, 0, 0][..], Some("1/2-1/2")),
            (10, &[0, 0, 0, 0], None),
            (9, &[11, 0, 0, 0], None),
            (9, &[0, 0, 0], None),
        ] {
            let draw = Some(DrawRule { after, moves: 2, score: 10 });
            assert_eq!(result(Adjudication { draw, ..Default::default() }, scores), expected);
        }
    }
}
