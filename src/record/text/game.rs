//! One game being put together from its tokens.

use super::header;
use crate::notation::WrittenMove;
use crate::record::draft::Draft;
use crate::record::error::Defect;
use crate::record::{NodeId, ReadError, Record, limits};

/// A variation that is open.
struct Branch {
    /// The move that it is an alternative to, where its closing bracket returns.
    replaces: NodeId,
    has_moves: bool,
    line: usize,
}

pub struct GameText {
    pub draft: Draft,
    /// Whether a tag or a FEN has shown that this is a game, even if no move follows.
    pub declared: bool,
    /// Whether its result has been read.
    pub ended: bool,
    last: NodeId,
    branches: Vec<Branch>,
    /// Text between a variation's bracket and its first move.
    preface: String,
    fault: Option<ReadError>,
}

impl GameText {
    pub fn new() -> Self {
        let (declared, ended, branches, preface, fault) = Default::default();
        Self { draft: Draft::new(), declared, ended, last: NodeId::ROOT, branches, preface, fault }
    }

    pub fn exists(&self) -> bool {
        self.declared || self.draft.has_moves()
    }

    pub fn in_variation(&self) -> bool {
        !self.branches.is_empty()
    }

    /// Whether a move numbered 1 could no longer be this game's.
    pub fn is_past_move_one(&self) -> bool {
        !self.in_variation() && self.draft.record.ply(self.last) > 1
    }

    /// Keeps the first defect. Reading goes on, to find where the game ends.
    pub fn check(&mut self, outcome: Result<(), Defect>, line: usize) {
        if let Err(defect) = outcome {
            self.fault.get_or_insert_with(|| ReadError::new(defect).at_line(line));
        }
    }

    /// Takes the lines above untagged moves: headers, and after them an introduction.
    pub fn add_heading(&mut self, lines: &[String], line: usize) {
        let mut past_title = self.declared;
        for text in lines {
            if let Some((name, value)) = header::labelled(text) {
                let outcome = self.draft.field(name, value);
                self.check(outcome, line);
                past_title = true;
            } else if past_title {
                self.add_comment(text);
            }
        }
    }

    pub fn add_move(&mut self, written: Option<WrittenMove>, spelling: &str, line: usize) {
        let parent = match self.branches.last_mut().filter(|branch| !branch.has_moves) {
            Some(branch) => {
                branch.has_moves = true;
                self.draft.record.parent(branch.replaces).unwrap_or(NodeId::ROOT)
            }
            None => self.last,
        };
        let added =
            self.draft.add_text(parent, written, spelling, line).map(|node| self.last = node);
        self.check(added, line);
        self.place_preface();
    }

    pub fn add_comment(&mut self, text: &str) {
        if self.branches.last().is_some_and(|branch| !branch.has_moves) {
            self.preface.extend([text, "\n"]);
        } else {
            self.draft.record.add_comment(self.last, text);
        }
    }

    fn place_preface(&mut self) {
        if !self.preface.is_empty() {
            self.draft.record.add_comment(self.last, &std::mem::take(&mut self.preface));
        }
    }

    pub fn add_glyph(&mut self, glyph: u8) {
        self.draft.record.add_glyph(self.last, glyph);
    }

    pub fn open_variation(&mut self, line: usize) {
        let room = limits::NESTING.check(self.branches.len() + 1);
        if room.is_ok() {
            self.branches.push(Branch { replaces: self.last, has_moves: false, line });
        }
        self.check(room, line);
    }

    pub fn close_variation(&mut self, line: usize) {
        match self.branches.pop() {
            Some(branch) => self.last = branch.replaces,
            None => self.check(Err(Defect::malformed("a ')' closes no variation")), line),
        }
        self.place_preface();
    }

    /// A tag's word outweighs this one, unless the tag does not know.
    pub fn set_result(&mut self, result: &str) {
        if result != "*" && self.draft.record.result() == "*" {
            self.draft.record.set_tag("Result", result);
        }
    }

    pub fn finish(mut self) -> Result<Record, ReadError> {
        if let Some(line) = self.branches.first().map(|branch| branch.line) {
            self.check(Err(Defect::malformed("a variation's '(' is never closed")), line);
        }
        self.fault.map_or_else(|| self.draft.finish(), Err)
    }
}
