//! Reads PGN and pasted text as a stream. They share one reader, since real PGN files hold loose
//! text and pasted games borrow PGN's marks.
//!
//! A line is tags, a FEN, move text or prose. Prose between moves is a comment; above a game it is
//! a title and below it advertising, and both of those are dropped.

mod game;
mod header;
mod lines;
mod opening;
mod parts;
mod token;

use std::collections::VecDeque;
use std::io::BufRead;
use std::mem::{replace, take};

use super::error::Defect;
use super::{ReadError, Record, limits};
use game::GameText;
pub use header::{is_name_char, tag_start};
use lines::Lines;
use opening::{Opening, has_move};

pub struct TextReader<R> {
    lines: Lines<R>,
    /// The line being read, and how far.
    line: String,
    at: usize,
    after_blank: bool,
    after_number: bool,
    game: GameText,
    /// Lines whose part is not yet known, and their bytes.
    prose: Vec<String>,
    prose_bytes: usize,
    /// No comment that opens before this line can be closed.
    unclosed_until: usize,
    done: VecDeque<Result<Record, ReadError>>,
    exhausted: bool,
}

impl<R: BufRead> Iterator for TextReader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.done.is_empty() && !self.exhausted {
            if let Err(defect) = self.advance() {
                self.done.push_back(Err(ReadError::new(defect)));
                self.exhausted = true;
            }
        }
        self.done.pop_front()
    }
}

impl<R: BufRead> TextReader<R> {
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            line: String::new(),
            at: 0,
            after_blank: false,
            after_number: false,
            game: GameText::new(),
            prose: Vec::new(),
            prose_bytes: 0,
            unclosed_until: 0,
            done: VecDeque::new(),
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
            self.at = next.len() - self.open_line(&next).len();
            self.line = next;
        } else {
            self.finish_game();
            self.exhausted = true;
        }
        Ok(())
    }

    fn finish_game(&mut self) {
        let game = replace(&mut self.game, GameText::new());
        if game.exists() {
            self.done.push_back(game.finish());
        }
    }

    /// Decides which game a line belongs to, and returns the end of it that is tags or move text.
    fn open_line<'a>(&mut self, line: &'a str) -> &'a str {
        if token::skip_space(line).is_empty() || tag_start(line).is_some() {
            return line;
        }
        let text = header::without_preamble(line);
        if let Some((fen, rest)) = header::bare_fen(text) {
            if self.game.draft.has_moves() || self.game.ended || self.game.draft.setup.is_some() {
                self.finish_game();
            }
            self.place_prose();
            self.add_tag("FEN", fen);
            return rest;
        }
        if !self.take_as_move_text(text) {
            self.keep_prose(line);
            return "";
        }
        // A result or a bracketed credit below advertising does not make that a comment.
        if has_move(text) || !self.game.draft.has_moves() {
            self.place_prose();
        }
        text
    }

    /// Whether a line is move text. If it starts another game, finishes the last one.
    fn take_as_move_text(&mut self, text: &str) -> bool {
        let under_way = self.game.exists() && !self.game.ended;
        let starts_game = match Opening::of(text) {
            // What looked like a result was a mark on a move.
            Opening::Moves(Some(2..)) => {
                self.game.ended = false;
                false
            }
            Opening::Moves(Some(1)) => self.game.ended || self.game.is_past_move_one(),
            Opening::Moves(_) => self.game.ended,
            Opening::Damaged if under_way || has_move(text) => self.game.ended,
            Opening::Comment => self.game.ended && (self.after_blank || !self.prose.is_empty()),
            Opening::Marks if under_way => false,
            _ => return false,
        };
        if starts_game {
            self.finish_game();
        }
        true
    }

    fn keep_prose(&mut self, line: &str) {
        let is_text = line.contains(char::is_alphabetic) && !line.starts_with('%');
        if is_text && self.prose_bytes < limits::COMMENT.most {
            self.prose_bytes += line.len();
            self.prose.push(line.trim().to_owned());
        }
    }

    fn take_prose(&mut self) -> Vec<String> {
        self.prose_bytes = 0;
        take(&mut self.prose)
    }

    fn place_prose(&mut self) {
        let prose = self.take_prose();
        if self.game.draft.has_moves() {
            prose.iter().for_each(|line| self.game.add_comment(line));
        } else {
            self.game.add_heading(&prose, self.lines.number);
        }
    }

    fn add_tag(&mut self, name: &str, value: &str) {
        self.game.declared = true;
        let outcome = self.game.draft.tag(name, value);
        self.game.check(outcome, self.lines.number);
    }
}
