//! What the net should say of each position of a game.

use chuhe_core::board::Position;
use chuhe_engine::eval::{SCORE_SCALE, Shape};

use super::data::ScoredGame;

/// On an empty board the result has this share of the target. It says which material wins, which
/// no short search can. With more pieces it is mostly noise, so the share falls to none.
const ENDING_RESULT_WEIGHT: f32 = 0.25;
/// The [`Shape::material`] below which a game is an ending.
pub const ENDING_MATERIAL: u8 = 9;

/// How a game's scores and its result are mixed into targets.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// The share of a position's value that comes from the next one's: λ in TD(λ). It brings in
    /// what the search saw only some moves later.
    pub hindsight: f32,
    /// The game result's own share of the target, before what an ending adds.
    pub result_weight: f32,
}

impl Blend {
    /// For each ply, the points that its mover can expect, from 0 to 1.
    pub fn targets(self, game: &ScoredGame) -> Vec<f32> {
        let plies: Vec<_> = game
            .positions()
            .map(|(position, ply)| (ply, position.turn(), self.result_share(&position)))
            .collect();
        // What the next search expects for this mover, and what hindsight adds to that.
        let (mut next, mut surprise) = (plies.last().and_then(|it| game.end.points(it.1)), 0.0);
        let mut targets = vec![0.0; plies.len()];
        for (target, &(ply, mover, share)) in targets.iter_mut().zip(&plies).rev() {
            let searched = expected_result(ply.score);
            // What a detour costs is not the position's fault.
            let change = next.filter(|_| !ply.is_detour).map_or(0.0, |next| next - searched);
            surprise = self.hindsight * (change - surprise);
            let value = (searched + surprise).clamp(0.0, 1.0);
            *target = game.end.points(mover).map_or(value, |it| value + share * (it - value));
            next = Some(1.0 - searched);
        }
        targets
    }

    fn result_share(self, position: &Position) -> f32 {
        let missing = ENDING_MATERIAL.saturating_sub(Shape::material(position));
        let emptiness = f32::from(missing) / f32::from(ENDING_MATERIAL);
        self.result_weight + (1.0 - self.result_weight) * ENDING_RESULT_WEIGHT * emptiness
    }
}

/// The points that a score stands for, from 0 to 1.
pub fn expected_result(score: i16) -> f32 {
    sigmoid(f32::from(score) / SCORE_SCALE as f32)
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Color;

    use super::*;
    use crate::data::{End, Ply};

    #[test]
    fn later_scores_and_the_result_count_for_the_side_that_earned_them() {
        let plies = ["h2e2", "h9g7", "h0g2"].map(|mv| Ply::best(mv.parse().unwrap(), 0)).to_vec();
        let game = ScoredGame { start: Position::default(), end: End::Won(Color::Red), plies };
        let targets = |hindsight, result_weight| Blend { hindsight, result_weight }.targets(&game);
        assert_eq!(targets(0.0, 0.0), [0.5, 0.5, 0.5]);
        assert_eq!(targets(0.5, 0.0), [0.5625, 0.375, 0.75]);
        assert_eq!(targets(0.0, 0.5), [0.75, 0.25, 0.75]);
        assert_eq!(targets(1.0, 0.0), targets(0.0, 1.0));
    }

    #[test]
    fn hindsight_passes_over_a_detour_and_stops_where_a_game_is_left() {
        let ply = |(mv, score): (&str, i16)| Ply::best(mv.parse().unwrap(), score);
        let plies = [("h2e2", 0), ("h9g7", 0), ("h0g2", 30_000)].map(ply).to_vec();
        let mut game = ScoredGame { start: Position::default(), end: End::Unfinished, plies };
        let blend = Blend { hindsight: 0.5, result_weight: 0.5 };
        assert_eq!(blend.targets(&game), [0.625, 0.25, 1.0]);
        game.plies[0].is_detour = true;
        assert_eq!(blend.targets(&game), [0.625, 0.25, 1.0]);
        game.plies[1].is_detour = true;
        assert_eq!(blend.targets(&game), [0.5, 0.5, 1.0]);
    }

    #[test]
    fn an_ending_learns_from_its_result() {
        let start = "3k5/9/9/9/P8/9/9/9/9/4K4 w".parse().unwrap();
        let plies = ["a5a6", "d9d8", "a6a7"].map(|mv| Ply::best(mv.parse().unwrap(), 0)).to_vec();
        let game = ScoredGame { start, end: End::Won(Color::Red), plies };
        let targets = Blend { hindsight: 0.0, result_weight: 0.0 }.targets(&game);
        assert_eq!(targets, [0.625, 0.375, 0.625]);
    }
}
