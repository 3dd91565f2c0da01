//! Positions in which one move alone mates or wins: finding them in games, and solving them.

mod exercise;
mod find;

use chuhe_core::board::{Move, Position};
use chuhe_core::notation::Notation;
use chuhe_core::words::Language;
use chuhe_record::{NodeId, Record};
pub use exercise::Exercise;
pub use find::Finder;

/// The tag that marks a record as a puzzle, and says what is asked.
pub const GOAL_TAG: &str = "Puzzle";
/// What a puzzle's `Source` says of its game. As tags of its own, they would make it one of the players' games.
const CREDITS: [&str; 4] = ["Red", "Black", "Event", "Date"];

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub position: Position,
    /// From the solver's first move to the last one that has no equal.
    pub solution: Vec<Move>,
    /// How a win goes on. A mate's solution is whole.
    pub sequel: Vec<Move>,
    pub is_mate: bool,
    /// From 1 to 5.
    pub difficulty: u8,
}

impl Puzzle {
    /// `mate in 3` or `win`.
    pub fn goal(&self) -> String {
        if self.is_mate {
            format!("mate in {}", self.solution.len().div_ceil(2))
        } else {
            "win".into()
        }
    }

    pub fn task(&self) -> String {
        format!("{} to move and {}", self.position.turn(), self.goal())
    }

    /// With the solution as its main line.
    pub fn to_record(&self, source: &Record, notation: Notation, language: Language) -> Record {
        let mut record = Record::new(self.position.clone());
        record.set_tag("Title", language.translate(&self.task()));
        let credits: Vec<_> = CREDITS
            .iter()
            .filter_map(|name| source.tag(name))
            .filter(|it| !it.is_empty())
            .collect();
        if !credits.is_empty() {
            record.set_tag("Source", credits.join(" · "));
        }
        record.set_tag(GOAL_TAG, self.goal());
        record.set_tag("Difficulty", self.difficulty.to_string());
        let end = record
            .add_line(NodeId::ROOT, self.solution.iter().copied())
            .expect("the search plays legally");
        if !self.sequel.is_empty() {
            let sequel = notation.write_line(&record.position(end), &self.sequel).join(" ");
            record.set_comment(end, &language.translate(&format!("Play may go on {sequel}.")));
        }
        record
    }
}
