//! Endings that neither side can win.

use crate::board::{Color, Kind, Position};

#[inline(always)]
pub fn is_dead(position: &Position) -> bool {
    let mating = [Kind::Chariot, Kind::Horse, Kind::Soldier].map(|kind| position.of_kind(kind));
    (mating[0] | mating[1] | mating[2]).is_empty() && cannons_cannot_win(position)
}

/// Whether a side has anything to mate or stalemate with.
pub fn can_win(position: &Position, side: Color) -> bool {
    (position.attackers() & position.of_color(side)).any() && !is_dead(position)
}

/// A cannon mates with its own advisor as a screen, or when the defenders box their general in.
fn cannons_cannot_win(position: &Position) -> bool {
    let count = |color, kind| position.count(color, kind);
    let (owner, both) = match Color::ALL.map(|color| count(color, Kind::Cannon)) {
        [0, 0] => return true,
        [1, 0] => (Color::Red, false),
        [0, 1] => (Color::Black, false),
        [1, 1] => (Color::Red, true),
        _ => return false,
    };
    if count(owner, Kind::Advisor) > 0 {
        return false;
    }
    let has_elephant = |color| count(color, Kind::Elephant) > 0;
    let elephant = has_elephant(owner) || both && has_elephant(!owner);
    match (both, count(!owner, Kind::Advisor), elephant) {
        (false, 0, _) | (false, 1, false) | (true, 0, false) => true,
        (false, 1, true) | (false, 2, false) | (true, 0, true) => !mate_is_at_hand(position),
        _ => false,
    }
}

fn mate_is_at_hand(position: &Position) -> bool {
    let moves = position.legal_moves();
    moves.is_empty() || moves.iter().any(|&mv| position.after(mv).count_moves() == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dead_and_living_endings() {
        for (fen, dead) in [
            ("2bak4/9/9/9/9/9/9/9/4A4/2B1K4 w", true),
            ("3k5/9/9/9/9/P8/9/9/9/4K4 w", false),
            ("2bk5/9/9/9/9/9/9/C8/9/2B1K4 w", true),
            ("3k5/9/9/9/9/9/9/C8/4A4/4K4 w", false),
            ("3ak4/9/9/9/9/9/9/C8/9/2B2K3 w", true),
            ("3aka3/9/9/9/9/9/9/C8/9/3K5 w", true),
            ("3aka3/9/9/9/9/9/9/C8/9/2BK5 w", false),
            ("2bk5/c8/9/9/9/9/9/1C7/9/4K4 w", true),
            ("3k1a3/c8/9/9/9/9/9/1C7/9/4K4 w", false),
            ("3k5/9/9/9/9/9/9/CC7/9/4K4 w", false),
            // Guarded: the cannon mates at once on the d file.
            ("9/3ka4/3a5/9/9/9/9/C8/9/4K4 w", false),
        ] {
            assert_eq!(is_dead(&fen.parse().unwrap()), dead, "{fen}");
        }
    }
}
