//! What the net should say of each position of a game.

use super::data::ScoredGame;
use crate::eval::SCORE_SCALE;

/// How a game's scores and its result are mixed into targets.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// The share of a position's value that comes from the next one's: λ in TD(λ). It brings in
    /// what the search saw only some moves later.
    pub hindsight: f32,
    /// The game result's own share of the target.
    pub result_weight: f32,
}

impl Blend {
    /// For each ply, the points that its mover can expect, from 0 to 1.
    pub fn targets(self, game: &ScoredGame) -> Vec<f32> {
        let last_turn =
            if game.plies.len().is_multiple_of(2) { game.start.turn() } else { !game.start.turn() };
        let mut result = game.winner.map_or(0.5, |winner| f32::from(winner == last_turn));
        let (mut value, mut targets) = (result, vec![0.0; game.plies.len()]);
        for (target, &(_, score)) in targets.iter_mut().zip(&game.plies).rev() {
            let searched = sigmoid(f32::from(score) / SCORE_SCALE as f32);
            value = searched + self.hindsight * (1.0 - value - searched);
            result = 1.0 - result;
            *target = value + self.result_weight * (result - value);
        }
        targets
    }
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Color, Position};

    #[test]
    fn later_scores_and_the_result_count_for_the_side_that_earned_them() {
        let plies = ["h2e2", "h9g7", "h0g2"].map(|mv| (mv.parse().unwrap(), 0)).to_vec();
        let game = ScoredGame { start: Position::default(), winner: Some(Color::Red), plies };
        let targets = |hindsight, result_weight| Blend { hindsight, result_weight }.targets(&game);
        assert_eq!(targets(0.0, 0.0), [0.5, 0.5, 0.5]);
        assert_eq!(targets(0.5, 0.0), [0.5625, 0.375, 0.75]);
        assert_eq!(targets(0.0, 0.5), [0.75, 0.25, 0.75]);
        assert_eq!(targets(1.0, 0.0), targets(0.0, 1.0));
    }
}
