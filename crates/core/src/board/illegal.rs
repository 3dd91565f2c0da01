//! Why a move is illegal, in a player's terms.

use super::tables::{origins, reachable};
use super::{Color, Kind, Move, Piece, Position};

/// A move that the position does not allow.
///
/// ```
/// let mv = "b0d1".parse()?;
/// let refusal = chuhe::Position::default().play(mv).unwrap_err();
/// assert_eq!(refusal.mv, mv);
/// assert!(refusal.to_string().contains("leg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {mv}: {obstacle}")]
#[non_exhaustive]
pub struct IllegalMove {
    /// The move that was refused.
    pub mv: Move,
    /// What stands in its way.
    pub obstacle: Obstacle,
}

/// The rule that forbids a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Obstacle {
    #[error("no piece stands there")]
    NoPiece,
    #[error("it is {0}'s turn")]
    OtherSideToMove(Color),
    #[error("a piece of the same side is on the target point")]
    OwnPiece,
    #[error("the {0} does not move that way")]
    WrongShape(Kind),
    #[error("the {0} cannot leave the palace")]
    LeavesPalace(Kind),
    #[error("the elephant cannot cross the river")]
    CrossesRiver,
    #[error("the horse's leg is blocked")]
    HorseLeg,
    #[error("the elephant's eye is blocked")]
    ElephantEye,
    #[error("another piece is in the way")]
    Blocked,
    #[error("a cannon captures over exactly one screen")]
    NeedsOneScreen,
    #[error("the generals would face each other")]
    FacingGenerals,
    #[error("the general would still be in check")]
    StillInCheck,
    #[error("the general would be in check")]
    IntoCheck,
}

impl Position {
    #[doc(hidden)]
    pub fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) {
            Ok(())
        } else {
            Err(IllegalMove { mv, obstacle: self.obstacle(mv) })
        }
    }

    fn obstacle(&self, mv: Move) -> Obstacle {
        let Some(piece) = self.piece_at(mv.from()) else { return Obstacle::NoPiece };
        if piece.color() != self.turn() {
            Obstacle::OtherSideToMove(self.turn())
        } else if !origins(piece, mv.to()).contains(mv.from()) {
            shape_obstacle(piece, mv)
        } else if self.of_color(self.turn()).contains(mv.to()) {
            Obstacle::OwnPiece
        } else if !self.reach(piece, mv.from()).contains(mv.to()) {
            match piece.kind() {
                Kind::Horse => Obstacle::HorseLeg,
                Kind::Elephant => Obstacle::ElephantEye,
                Kind::Cannon if self.is_capture(mv) => Obstacle::NeedsOneScreen,
                _ => Obstacle::Blocked,
            }
        } else if self.after(mv).generals_face() {
            Obstacle::FacingGenerals
        } else if self.in_check() {
            Obstacle::StillInCheck
        } else {
            Obstacle::IntoCheck
        }
    }
}

fn shape_obstacle(piece: Piece, mv: Move) -> Obstacle {
    let palace = reachable(Piece::new(piece.color(), Kind::General));
    match piece.kind() {
        kind @ (Kind::General | Kind::Advisor) if !palace.contains(mv.to()) => {
            Obstacle::LeavesPalace(kind)
        }
        Kind::Elephant if mv.to().half() != piece.color() => Obstacle::CrossesRiver,
        kind => Obstacle::WrongShape(kind),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_obstacle_is_named_and_nothing_changes() {
        let start = crate::board::START_FEN;
        let pinned = "4k4/9/9/9/9/2B6/4P4/9/4N4/r1C1K4 w";
        for (fen, mv, expected) in [
            (start, "a1a2", Obstacle::NoPiece),
            (start, "a9a8", Obstacle::OtherSideToMove(Color::Red)),
            (start, "a0b0", Obstacle::OwnPiece),
            (start, "a3b3", Obstacle::WrongShape(Kind::Soldier)),
            (start, "d0c1", Obstacle::LeavesPalace(Kind::Advisor)),
            (start, "b0d1", Obstacle::HorseLeg),
            (start, "a0a5", Obstacle::Blocked),
            (start, "b2b7", Obstacle::NeedsOneScreen),
            (pinned, "c4e6", Obstacle::CrossesRiver),
            (pinned, "c0c1", Obstacle::IntoCheck),
            ("3k5/9/9/9/9/9/9/9/3N5/2B1K4 w", "c0e2", Obstacle::ElephantEye),
            ("3k5/9/9/9/9/9/9/9/9/4K4 w", "e0d0", Obstacle::FacingGenerals),
            ("3k5/9/9/9/9/9/9/9/9/r3K4 w", "e0f0", Obstacle::StillInCheck),
        ] {
            let mut position: Position = fen.parse().unwrap();
            assert_eq!(position.play(mv.parse().unwrap()).unwrap_err().obstacle, expected, "{mv}");
            assert_eq!(position, fen.parse().unwrap());
        }
    }
}
