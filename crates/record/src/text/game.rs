//! One game being put together from its tokens.

use chuhe_core::board::Color;
use chuhe_core::notation::WrittenMove;

use super::labels::{self, Field};
use super::numbering::Numbering;
use crate::draft::Draft;
use crate::error::Defect;
use crate::{NodeId, ReadError, Record, limits, tags};

/// With this many tags before it, a tag completes PGN's roster of seven.
const FULL_HEADER: usize = 6;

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
    /// Whether a result or the like has come since its last move.
    pub has_end_mark: bool,
    /// Whether it opened as programs write, which always mark the end of the moves.
    pub is_by_program: bool,
    /// Whether a PGN tag gives a result, which should then end the moves too.
    pub promises_result: bool,
    pub numbering: Numbering,
    /// Whether commas part its moves.
    pub has_commas: bool,
    last: NodeId,
    branches: Vec<Branch>,
    /// Text between a variation's bracket and its first move.
    preface: String,
    fault: Option<ReadError>,
}

impl GameText {
    pub fn new() -> Self {
        Self {
            draft: Draft::new(),
            declared: false,
            ended: false,
            has_end_mark: false,
            is_by_program: false,
            promises_result: false,
            numbering: Numbering::default(),
            has_commas: false,
            last: NodeId::ROOT,
            branches: Vec::new(),
            preface: String::new(),
            fault: None,
        }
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

    /// Whether a tag with this name belongs to the next game.
    pub fn is_over_at_tag(&self, name: &str, after_blank: bool) -> bool {
        let repeats =
            self.draft.record.tag(name).is_some() || name == "FEN" && self.draft.setup.is_some();
        self.draft.has_moves() || self.ended || !self.declared || repeats && after_blank
    }

    /// Keeps the first defect. Reading goes on, to find where the game ends.
    pub fn check(&mut self, outcome: Result<(), Defect>, line: usize) {
        if let Err(defect) = outcome {
            self.fault.get_or_insert_with(|| ReadError::new(defect).at_line(line));
        }
    }

    /// The side to move, if the last two moves tell the sides apart by their numerals.
    pub fn side_by_numerals(&self) -> Option<Color> {
        let before = self.draft.customary_side(self.draft.record.parent(self.last)?)?;
        (self.draft.customary_side(self.last)? != before).then_some(before)
    }

    /// The later of two values for one tag counts, and the earlier becomes a comment.
    pub fn add_tag(&mut self, name: &str, value: &str, line: usize) {
        self.declared = true;
        self.is_by_program |= name == "Game" || self.draft.record.tags.len() >= FULL_HEADER;
        self.promises_result |= name == "Result" && tags::result(value).is_some_and(|it| it != "*");
        if let Some(earlier) = self.other_value(name, value) {
            self.add_comment(&format!("{name}: {earlier}"));
        }
        let outcome = self.draft.tag(name, value);
        self.check(outcome, line);
    }

    fn other_value(&self, name: &str, value: &str) -> Option<&str> {
        let value = tags::result(value).filter(|_| name == "Result").unwrap_or(value);
        self.draft.record.tag(name).filter(|&known| known != value && !known.trim().is_empty())
    }

    /// Takes the lines above the moves: headers, and around them an introduction.
    pub fn add_heading(&mut self, lines: &[String], line: usize) {
        for text in lines {
            let Some(fields) = labels::fields(text) else {
                self.add_comment(text);
                continue;
            };
            for Field { name, label, value } in fields.into_iter().filter(|it| !it.value.is_empty())
            {
                match name.filter(|name| self.other_value(name, value).is_none()) {
                    Some(name) => {
                        let outcome = self.draft.field(name, value);
                        self.check(outcome, line);
                    }
                    None => self.add_comment(&format!("{label}：{value}")),
                }
            }
        }
    }

    pub fn add_prose(&mut self, lines: &[String]) {
        lines.iter().for_each(|line| self.add_comment(line));
    }

    pub fn add_move(&mut self, written: Option<WrittenMove>, spelling: &str, line: usize) {
        self.has_end_mark = false;
        if !self.in_variation() {
            let played = self.draft.record.ply(self.last);
            self.numbering.note_move(played, self.draft.setup.is_some(), line);
        }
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
        self.has_end_mark = true;
        let record = &mut self.draft.record;
        match (record.result(), result) {
            (_, "*") => {}
            ("*", _) => {
                let words = record.tag("Result").filter(|it| it.contains(char::is_alphabetic));
                let words = words.unwrap_or_default().to_owned();
                record.add_comment(self.last, &words);
                record.set_tag("Result", result);
            }
            (tagged, _) if tagged != result => {
                record.warn(&format!("its moves end with {result}, but its tag says {tagged}"));
            }
            _ => {}
        }
    }

    pub fn finish(mut self) -> Result<Record, ReadError> {
        if let Some(line) = self.branches.first().map(|branch| branch.line) {
            self.check(Err(Defect::malformed("a variation's '(' is never closed")), line);
        }
        let outcome = self.fault.map_or_else(|| self.draft.finish(), Err);
        // Moves after a gap are usually illegal, and the gap says why.
        let is_first = |gap: &ReadError| {
            outcome
                .as_ref()
                .err()
                .is_none_or(|other| other.is_salvageable() || gap.line() <= other.line())
        };
        self.numbering.fault().filter(is_first).map_or(outcome, Err)
    }
}
