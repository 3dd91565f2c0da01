//! Endings that the manuals give as drawn although one side is ahead.
//!
//! Self-play seldom reaches them, so the net learns them too slowly.

use crate::board::{Color, Kind, Position};

/// What is left of a lead that should not win: enough to keep pressing for a mistake.
const DRAWN_DIVISOR: i32 = 6;

/// `points`, for the side to move, shrunk if the side that they favour cannot expect to win.
#[inline(always)]
pub fn temper(position: &Position, points: i32) -> i32 {
    let leader = if points > 0 { position.turn() } else { !position.turn() };
    let attackers = position.attackers() & position.of_color(leader);
    if attackers.len() <= 1 && is_held(position, leader) { points / DRAWN_DIVISOR } else { points }
}

/// Whether the defence suffices against a leader with one attacker at most.
fn is_held(position: &Position, leader: Color) -> bool {
    use Kind::*;
    let has = |kind| position.pieces(leader, kind).any();
    let [advisors, elephants, horses, cannons, chariots] =
        [Advisor, Elephant, Horse, Cannon, Chariot]
            .map(|kind| position.pieces(!leader, kind).len());
    let (guards, majors) = (advisors + elephants, horses + cannons + chariots);
    if has(Chariot) {
        let pair_and_piece = elephants == 2 && majors > 0 || advisors == 2 && cannons > 0;
        chariots > 0 || guards == 4 || pair_and_piece
    } else if has(Horse) {
        majors > 0 || elephants > 0 || guards >= 2
    } else if has(Cannon) {
        // It needs an advisor of its own as a screen.
        majors > 0 || !has(Advisor) || elephants == 2 || guards >= 3
    } else {
        !has(Soldier) || guards + majors > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lead_that_cannot_win_shrinks() {
        for (defence, attack, drawn) in [
            ("2bak4/4a4/4b4", "R8/5K3", true),
            ("3ak4/4a4/4b4", "R8/5K3", false),
            ("2bak4/4a4/4b4", "RN7/5K3", false),
            ("2b1k4/4n4/4b4", "R8/5K3", true),
            ("3ak4/4a4/4n4", "R8/5K3", false),
            ("3ak4/4a4/4c4", "R8/5K3", true),
            ("4k4/4a4/9", "N8/5K3", false),
            ("4k4/9/4b4", "N8/5K3", true),
            ("3ak4/4a4/9", "C3A4/5K3", false),
            ("3ak4/4a4/9", "C8/5K3", true),
            ("4k4/9/P8", "9/5K3", false),
            ("4k4/4a4/P8", "9/5K3", true),
        ] {
            let position = |turn| format!("{defence}/9/9/9/9/9/{attack} {turn}").parse().unwrap();
            let expected = if drawn { 100 } else { 600 };
            assert_eq!(temper(&position('w'), 600), expected, "{defence} {attack}");
            assert_eq!(temper(&position('b'), -600), -expected, "{defence} {attack}");
        }
    }
}
