//! A game as its file states it, before its moves are checked.

use std::ops::Range;

use chuhe_core::board::{FenError, Move, Setup};
use chuhe_core::notation::WrittenMove;

use super::encoding::without_controls;
use super::error::Defect;
use super::{NodeId, Record, limits, tags};

pub struct Entry {
    /// None for the root, and for text that stands where a move should.
    pub written: Option<WrittenMove>,
    pub spelling: Range<usize>,
    pub line: usize,
}

/// A tree whose moves are not yet resolved. Readers add to it in any order, parents first.
pub struct Draft {
    /// Holds the shape, tags and comments meanwhile.
    pub record: Record,
    /// None for the usual start.
    pub setup: Option<Setup>,
    /// Whether a FEN names the side to move, which is better evidence than a flag or a default.
    pub side_is_stated: bool,
    /// One for each node.
    pub entries: Vec<Entry>,
    pub spellings: String,
}

impl Draft {
    pub fn new() -> Self {
        let root = Entry { written: None, spelling: 0..0, line: 0 };
        Self {
            record: Record::default(),
            setup: None,
            side_is_stated: false,
            entries: vec![root],
            spellings: String::new(),
        }
    }

    pub fn has_moves(&self) -> bool {
        self.entries.len() > 1
    }

    /// Takes a tag, or the position that it gives.
    pub fn tag(&mut self, name: &str, value: &str) -> Result<(), Defect> {
        limits::TAGS.check(self.record.tags.len() + 1)?;
        // Converters leave XQF's length bytes in names.
        let value = &without_controls(value);
        if name == "FEN" && !value.trim().is_empty() {
            self.side_is_stated = value.split_whitespace().nth(1).is_some();
            self.setup = Some(lenient_fen(value)?);
        } else if name == "Result" {
            self.record.set_tag(name, tags::result(value).unwrap_or(value));
        } else if !tags::is_structural(name, value) {
            self.record.set_tag(name, value);
        }
        Ok(())
    }

    /// Takes a field of a format that has all its fields in every file, filled or not.
    pub fn field(&mut self, name: &str, value: &str) -> Result<(), Defect> {
        let value = value.trim_matches(|c: char| c.is_whitespace() || c.is_control());
        let unknown_result = name == "Result" && tags::result(value) == Some("*");
        if value.is_empty() || unknown_result { Ok(()) } else { self.tag(name, value) }
    }

    pub fn add_move(&mut self, parent: NodeId, mv: Option<Move>) -> Result<NodeId, Defect> {
        self.add_text(parent, mv.map(WrittenMove::from), "", 0)
    }

    pub fn add_text(
        &mut self,
        parent: NodeId,
        written: Option<WrittenMove>,
        spelling: &str,
        line: usize,
    ) -> Result<NodeId, Defect> {
        limits::MOVES.check(self.entries.len())?;
        limits::PLIES.check(self.record.ply(parent) + 1)?;
        let start = self.spellings.len();
        self.spellings.push_str(&spelling[..spelling.floor_char_boundary(40)]);
        self.entries.push(Entry { written, spelling: start..self.spellings.len(), line });
        Ok(self.record.attach(parent, None))
    }
}

/// Records put all sorts of things after the side to move, and none of it changes the game.
fn lenient_fen(text: &str) -> Result<Setup, FenError> {
    text.parse().or_else(|error| match error {
        FenError::BadCounters => {
            text.split_whitespace().take(2).collect::<Vec<_>>().join(" ").parse()
        }
        FenError::UnknownSide => text.split_whitespace().next().unwrap_or_default().parse(),
        error => Err(error),
    })
}
