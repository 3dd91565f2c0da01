//! Reads PGN and pasted text as a stream. They share one reader, since real PGN files hold loose
//! text and pasted games borrow PGN's marks.
//!
//! A line is tags, a FEN, move text or prose. Prose becomes a comment: on the move before it,
//! or above a game on its start.

mod aside;
mod cut;
mod game;
mod header;
mod labels;
mod lines;
mod numbering;
mod opening;
mod parts;
mod prose;
mod token;

use std::io::BufRead;
use std::mem::{replace, take};

use aside::Section;
use cut::{Finished, Sequel};
use encoding_rs::Encoding;
use game::GameText;
pub use header::{is_name_char, tag_start};
use lines::Lines;
use opening::{Opening, has_move};
use prose::Prose;

use super::error::Defect;
use super::{ReadError, Record};

pub struct TextReader<R> {
    lines: Lines<R>,
    /// The line being read, and how far.
    line: String,
    at: usize,
    after_blank: bool,
    after_number: bool,
    game: GameText,
    prose: Prose,
    section: Option<Section>,
    /// No comment that opens before this line can be closed.
    unclosed_until: usize,
    done: Finished,
    exhausted: bool,
}

impl<R: BufRead> Iterator for TextReader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.done.is_ready() && !self.exhausted {
            if let Err(defect) = self.advance() {
                self.done.fail(defect);
                self.exhausted = true;
            }
        }
        self.done.pop()
    }
}

impl<R: BufRead> TextReader<R> {
    pub fn new(input: R, named: Option<&'static Encoding>) -> Self {
        Self {
            lines: Lines::new(input, named),
            line: String::new(),
            at: 0,
            after_blank: false,
            after_number: false,
            game: GameText::new(),
            prose: Prose::default(),
            section: None,
            unclosed_until: 0,
            done: Finished::default(),
            exhausted: false,
        }
    }

    fn advance(&mut self) -> Result<(), Defect> {
        let mut line = take(&mut self.line);
        if self.at < line.len() {
            self.at = self.read_part(&mut line, self.at)?;
            self.line = line;
        } else if let Some(next) = self.lines.take()? {
            self.after_blank = token::skip_space(&line).is_empty();
            self.at = next.len() - self.open_line(&next)?.len();
            self.line = next;
        } else {
            self.finish_input();
        }
        Ok(())
    }

    fn finish_input(&mut self) {
        let sequel = match () {
            () if self.lines.ends_mid_line => Sequel::EndInMidLine,
            () if self.prose.is_empty() => Sequel::EndOfInput,
            () => Sequel::Prose,
        };
        self.place_prose();
        self.finish_game(sequel);
        self.exhausted = true;
    }

    fn next_game(&mut self, has_tags: bool) {
        if self.game.exists() {
            self.game.add_prose(&self.prose.take_trailing(has_tags));
        }
        self.finish_game(Sequel::AnotherGame);
    }

    /// Text that has come before any game stays, for the first.
    fn finish_game(&mut self, sequel: Sequel) {
        if self.game.exists() {
            self.done.push(replace(&mut self.game, GameText::new()), sequel, self.lines.number - 1);
        }
        (self.section, self.game.ended) = (None, false);
    }

    /// Decides which game a line belongs to, and returns the end of it that is tags or move text.
    fn open_line<'a>(&mut self, line: &'a str) -> Result<&'a str, Defect> {
        if token::skip_space(line).is_empty() {
            self.prose.note_blank();
            return Ok(line);
        }
        if tag_start(line).is_some() {
            return Ok(line);
        }
        let text = header::without_preamble(line);
        if let Some((fen, rest)) = header::bare_fen(text) {
            if self.game.draft.has_moves() || self.game.ended || self.game.draft.setup.is_some() {
                self.next_game(false);
            }
            self.place_prose();
            self.add_tag("FEN", fen);
            return Ok(rest);
        }
        // A label with nothing after it says only that moves follow.
        if text.is_empty() {
            return Ok(text);
        }
        if self.game.draft.has_moves() && aside::is_heading(text) && !self.game.in_variation() {
            self.section = (!self.prose.has_labels()).then(|| Section::under(text));
        } else if self.take_as_move_text(text)? {
            if !self.game.ended {
                self.place_prose();
            }
            return Ok(text);
        } else if self.section.is_some() && labels::fields(line).is_some() {
            self.section = None;
        } else if let Some(moves) = self.moves_after_prose(text)? {
            self.prose.push(&line[..line.len() - moves.len()]);
            self.place_prose();
            return Ok(moves);
        }
        self.prose.push(line);
        Ok("")
    }

    /// Whether a line is move text. If it starts another game, finishes the last one.
    fn take_as_move_text(&mut self, text: &str) -> Result<bool, Defect> {
        let (opening, under_way) = (Opening::of(text), self.game.exists() && !self.game.ended);
        let starts_game = match opening {
            Opening::Moves(_) | Opening::Damaged if self.is_aside(text)? => return Ok(false),
            // What looked like a result was a mark on a move.
            Opening::Moves(Some(2..)) => {
                self.game.ended = false;
                false
            }
            Opening::Moves(Some(1)) => self.game.ended || self.game.is_past_move_one(),
            Opening::Moves(_) => self.game.ended,
            Opening::Damaged if under_way || has_move(text) => self.game.ended,
            Opening::Start => self.game.ended || self.game.draft.has_moves(),
            Opening::Comment => false,
            Opening::Marks if under_way && text.contains(|c| !"=-_ ".contains(c)) => false,
            _ => return Ok(false),
        };
        if starts_game {
            self.next_game(false);
        }
        Ok(true)
    }

    fn take_prose(&mut self) -> Vec<String> {
        let lines = self.prose.take();
        lines.unwrap_or_else(|defect| {
            self.game.check(Err(defect), self.lines.number);
            Vec::new()
        })
    }

    fn place_prose(&mut self) {
        let prose = self.take_prose();
        if self.game.draft.has_moves() || self.game.ended {
            self.game.add_prose(&prose);
        } else {
            self.game.add_heading(&prose, self.lines.number);
        }
    }

    fn add_tag(&mut self, name: &str, value: &str) {
        self.game.add_tag(name, value, self.lines.number);
    }
}
