//! A review as JSON. Scores are Red's, so that they plot as they are.

use chuhe_core::board::{Color, Move};
use serde_json::{Map, Value, json};

use super::verdict::tenths;
use super::{Mark, Review, Verdict};

const VERSION: u32 = 1;

impl Review {
    /// As `chuhe review` writes it.
    #[doc(hidden)]
    pub fn to_json(&self) -> Value {
        let tags: Map<_, _> =
            self.record.tags().map(|(name, value)| (name.into(), value.into())).collect();
        let accuracy = |side| self.accuracy(side).map(tenths);
        json!({
            "version": VERSION,
            "tags": tags,
            "start_fen": self.record.start().to_string(),
            "accuracy": { "red": accuracy(Color::Red), "black": accuracy(Color::Black) },
            "moves": self.verdicts.iter().map(Verdict::to_json).collect::<Value>(),
        })
    }
}

impl Verdict {
    fn to_json(&self) -> Value {
        let (score, best) = (self.for_red(self.score), self.for_red(self.best_score));
        json!({
            "move": self.played.to_string(),
            "score": score.points(),
            "mate": score.mate_in(),
            "expected": self.red_expects(self.score),
            "best": self.best_line[0].to_string(),
            "best_score": best.points(),
            "best_expected": self.red_expects(self.best_score),
            "line": self.best_line.iter().map(Move::to_string).collect::<Value>(),
            "drop": self.drop(),
            "mark": self.mark().map(Mark::name),
        })
    }
}
