//! A review as JSON. Scores are Red's, so that they plot as they are.

use chuhe_core::board::{Color, Move, Position};
use serde_json::{Map, Value, json};

use super::verdict::tenths;
use super::{Fault, Mark, Phase, Review, Verdict};
use crate::Score;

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

    /// The verdicts of [`to_json`](Self::to_json), unless it is damaged or of another version.
    #[doc(hidden)]
    pub fn verdicts_in(json: &str) -> Option<Vec<Verdict>> {
        let json: Value =
            serde_json::from_str(json).ok().filter(|it: &Value| it["version"] == VERSION)?;
        let mut position: Position = json["start_fen"].as_str()?.parse().ok()?;
        let read = |it: &Value| {
            let (before, mv) =
                (position.clone(), |text: &Value| text.as_str()?.parse::<Move>().ok());
            let sign = if before.turn() == Color::Red { 1 } else { -1 };
            let score = |key| {
                Some(Score::from_points(sign * i32::from(i16::try_from(it[key].as_i64()?).ok()?)))
            };
            let line = |key| {
                let mut end = before.clone();
                let moves = it[key]
                    .as_array()?
                    .iter()
                    .map(|text| mv(text).filter(|&mv| end.play(mv).is_ok()));
                moves.collect::<Option<Vec<_>>>().filter(|line| !line.is_empty())
            };
            let (played, best_line) = (mv(&it["move"])?, line("line")?);
            let played_line = line("played_line").unwrap_or(vec![played]);
            position.play(played).ok()?;
            Some(Verdict {
                before,
                played,
                played_line,
                score: score("score")?,
                best_line,
                best_score: score("best_score")?,
            })
        };
        json["moves"].as_array()?.iter().map(read).collect()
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
            "played_line": self.played_line.iter().map(Move::to_string).collect::<Value>(),
            "phase": Phase::of(&self.before).name(),
            "drop": self.drop(),
            "fault": self.fault().map(Fault::name),
            "mark": self.mark().map(Mark::name),
        })
    }
}
