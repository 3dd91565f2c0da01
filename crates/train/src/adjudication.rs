//! Cutting a game short once its result is plain.

use chuhe_core::board::Position;

use super::data::{End, MAX_PLIES, Ply};

/// A lead of this much, held for this many plies, wins.
const WINNING_LEAD: i32 = 1200;
const WINNING_PLIES: usize = 6;
/// With this little material a large lead may still be a draw, so the game is played out.
const PLAYED_OUT_MAJORS: u32 = 3;
/// Pairs of plies without a capture, and the lead below which they make a draw.
const DRAWN_WHEN: [(u16, i32); 3] = [(16, 15), (36, 50), (70, 120)];
const DRAWN_PLIES: usize = 8;

/// The result, once the recent scores leave no doubt.
pub fn adjudicate(position: &Position, plies: &[Ply]) -> Option<End> {
    // For the side that moved last, the latest first.
    let leads = plies
        .iter()
        .rev()
        .zip([1, -1].iter().cycle())
        .map(|(ply, sign)| i32::from(ply.score) * sign);
    let held = |count: usize, holds: &dyn Fn(i32) -> bool| {
        plies.len() >= count && leads.clone().take(count).all(holds)
    };
    let decisive = held(2, &|lead| lead.abs() > 15_000);
    if decisive || position.majors().len() > PLAYED_OUT_MAJORS {
        for (winner, sign) in [(!position.turn(), 1), (position.turn(), -1)] {
            if held(WINNING_PLIES, &|lead| lead * sign >= WINNING_LEAD) {
                return Some(End::Won(winner));
            }
        }
    }
    let stalled = DRAWN_WHEN.iter().any(|&(quiet_plies, max_lead)| {
        position.quiet_plies() >= quiet_plies && held(DRAWN_PLIES, &|lead| lead.abs() <= max_lead)
    });
    (stalled || plies.len() == MAX_PLIES).then_some(End::Drawn)
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Color;

    use super::*;

    #[test]
    fn only_a_lead_that_both_sides_see_wins() {
        let ply = |score| Ply::best("h2e2".parse().unwrap(), score);
        let scores = |last_mover: i16, other: i16| [ply(other), ply(last_mover)].repeat(4);
        let start = Position::default();
        assert_eq!(adjudicate(&start, &scores(2000, -2000)), Some(End::Won(Color::Black)));
        assert_eq!(adjudicate(&start, &scores(-2000, 2000)), Some(End::Won(Color::Red)));
        assert_eq!(adjudicate(&start, &scores(2000, 2000)), None);
        assert_eq!(adjudicate(&start, &scores(0, 0)), None);
        let ending = "2bak4/4a4/4b4/9/9/9/9/9/R8/5K3 w - - 30 1".parse().unwrap();
        assert_eq!(adjudicate(&ending, &scores(-2000, 2000)), None);
        assert_eq!(adjudicate(&ending, &scores(-5, 5)), Some(End::Drawn));
    }
}
