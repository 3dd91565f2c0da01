//! Reads PGN and pasted text as a stream. They share one reader, since real PGN files hold loose
//! text and pasted games borrow PGN's marks.
//!
//! A line is tags, a FEN, move text or prose. Prose between moves is a comment; above a game it is
//! a title and below it advertising, and both of those are dropped.

mod game;
mod header;
mod lines;
mod token;

use std::collections::VecDeque;
use std::io::BufRead;
use std::mem::{replace, take};

use super::error::Defect;
use super::{ReadError, Record, limits, tags};
use crate::notation::resembles_move;
use game::GameText;
pub use header::is_name_char;
use lines::Lines;
use token::{Opening, Token};

/// Lines that a tag's value may run over.
const TAG_LINES: usize = 8;

pub struct TextReader<R> {
    lines: Lines<R>,
    game: GameText,
    /// Lines whose part is not yet known, and their bytes.
    prose: Vec<String>,
    prose_bytes: usize,
    after_blank: bool,
    /// No comment that opens before this line can be closed.
    unclosed_until: usize,
    done: VecDeque<Result<Record, ReadError>>,
    exhausted: bool,
}

impl<R: BufRead> Iterator for TextReader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.done.is_empty() && !self.exhausted {
            match self.read_line() {
                Ok(true) => continue,
                Ok(false) => self.finish_game(),
                Err(defect) => self.done.push_back(Err(ReadError::new(defect))),
            }
            self.exhausted = true;
        }
        self.done.pop_front()
    }
}

impl<R: BufRead> TextReader<R> {
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            game: GameText::new(),
            prose: Vec::new(),
            prose_bytes: 0,
            after_blank: false,
            unclosed_until: 0,
            done: VecDeque::new(),
            exhausted: false,
        }
    }

    fn finish_game(&mut self) {
        let game = replace(&mut self.game, GameText::new());
        if game.exists() {
            self.done.push_back(game.finish());
        }
    }

    /// False at the end of the input.
    fn read_line(&mut self) -> Result<bool, Defect> {
        let Some(mut line) = self.lines.take()? else { return Ok(false) };
        let is_blank = token::skip_space(&line).is_empty();
        let mut at = if is_blank { line.len() } else { self.open_line(&line) };
        while at < line.len() {
            at = self.read_part(&mut line, at)?;
        }
        self.after_blank = is_blank;
        Ok(true)
    }

    /// Decides which game a line belongs to, and returns where its tags or move text begin.
    fn open_line(&mut self, line: &str) -> usize {
        if header::tag_start(line).is_some() {
            return 0;
        }
        let text = header::without_preamble(line);
        let labelled_fen = || header::labelled(line).filter(|(name, _)| *name == "FEN");
        let fen = header::bare_fen(text).or_else(|| header::bare_fen(labelled_fen()?.1));
        if let Some((fen, rest)) = fen {
            if self.game.draft.has_moves() || self.game.ended || self.game.draft.setup.is_some() {
                self.finish_game();
            }
            self.place_prose();
            self.add_tag("FEN", fen);
            return line.rfind(rest).unwrap_or(line.len());
        }
        let under_way = self.game.exists() && !self.game.ended;
        match token::opening(text) {
            Opening::Moves(number) => {
                if self.game.ended || number == Some(1) && self.game.is_past_move_one() {
                    self.finish_game();
                }
            }
            Opening::Damaged if under_way => {}
            Opening::Damaged if token::has_move(text) && !self.game.ended => {}
            Opening::Marks if under_way && text.contains(char::is_alphanumeric) => {}
            Opening::Marks if under_way && text.contains(['(', ')', '（', '）', '*']) => {}
            Opening::Marks if text.contains(['{', '｛']) && !self.game.ended => {}
            Opening::Marks if !text.contains(char::is_alphanumeric) => return line.len(),
            _ => {
                if self.prose_bytes < limits::COMMENT.most && !line.starts_with('%') {
                    self.prose_bytes += line.len();
                    self.prose.push(line.trim().to_owned());
                }
                return line.len();
            }
        }
        // A result or a bracketed credit below advertising does not make that a comment.
        if token::has_move(text) || !self.game.draft.has_moves() {
            self.place_prose();
        }
        line.len() - text.len()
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

    /// Reads a tag or a token at `at`, and returns where it ends. One that runs over several lines
    /// leaves the last of them in `line`.
    fn read_part(&mut self, line: &mut String, at: usize) -> Result<usize, Defect> {
        if header::tag_start(&line[at..]).is_some() {
            return self.read_tag(line, at);
        }
        let Some((token, spelling, mut rest)) = token::next(&line[at..]) else {
            return Ok(line.len());
        };
        let number = self.lines.number;
        match token {
            Token::OpenComment(close) => {
                let from = line.len() - rest.len();
                return self.read_comment(line, from, close);
            }
            Token::Number(1, true) if self.game.ended && token::has_move(rest) => {
                self.finish_game()
            }
            _ if self.game.ended => {}
            Token::Move(written) => self.game.add_move(Some(written), spelling, number),
            Token::Glyph(glyph) => self.game.add_glyph(glyph),
            Token::OpenVariation => match token::remark(rest) {
                Some((remark, after)) => {
                    self.read_remark(remark);
                    rest = after;
                }
                None => self.game.open_variation(number),
            },
            Token::CloseVariation => self.game.close_variation(number),
            Token::Result(_) if self.game.in_variation() => {}
            Token::Result(result) => {
                self.game.set_result(result);
                self.game.ended = self.game.draft.has_moves() || spelling.is_ascii();
            }
            // Where there are no tags it may only part the moves.
            Token::LineComment
                if !self.game.declared && matches!(token::opening(rest), Opening::Moves(_)) => {}
            Token::LineComment => self.game.add_comment(take(&mut rest)),
            Token::Word if is_bad_move(spelling) => self.game.add_move(None, spelling, number),
            Token::Word => self.game.add_comment(spelling),
            Token::Number(..) | Token::Filler => {}
        }
        Ok(line.len() - rest.len())
    }

    fn read_remark(&mut self, remark: &str) {
        match tags::result(remark).filter(|_| !self.game.in_variation()) {
            Some(result) => self.game.set_result(result),
            None if self.prose.is_empty() => self.game.add_comment(remark),
            None => {}
        }
    }

    fn read_tag(&mut self, line: &mut String, at: usize) -> Result<usize, Defect> {
        let Some((name, text, quoted)) = header::tag_start(&line[at..]) else { return Ok(at) };
        let name = tags::pgn_name(name).to_owned();
        let repeats = self.game.draft.record.tag(&name).is_some()
            || name == "FEN" && self.game.draft.setup.is_some();
        let is_next_game = self.game.draft.has_moves() || repeats && self.after_blank;
        if is_next_game || self.game.ended || !self.game.declared {
            self.finish_game();
        }
        self.take_prose();
        let whole = match quoted {
            true => header::quoted_value(text),
            false => text.split_once(']').map(|(value, rest)| (value.trim().to_owned(), rest)),
        };
        if let Some((value, rest)) = whole {
            self.add_tag(&name, &value);
            return Ok(line.len() - rest.len());
        }
        let mut joined = text.to_owned();
        for ahead in 0..TAG_LINES {
            let more = self.lines.peek(ahead)?.filter(|more| header::tag_start(more).is_none());
            let Some(more) = more else { break };
            joined.extend(["\n", more]);
            if let Some((value, rest)) = header::quoted_value(&joined) {
                self.add_tag(&name, &value);
                (0..=ahead).try_for_each(|_| self.lines.take().map(drop))?;
                *line = rest.to_owned();
                return Ok(0);
            }
        }
        self.add_tag(&name, text.trim_end().trim_end_matches([']', '"']));
        Ok(line.len())
    }

    fn add_tag(&mut self, name: &str, value: &str) {
        self.game.declared = true;
        let outcome = self.game.draft.tag(name, value);
        self.game.check(outcome, self.lines.number);
    }

    fn read_comment(
        &mut self,
        line: &mut String,
        from: usize,
        close: char,
    ) -> Result<usize, Defect> {
        if let Some((text, rest)) = line[from..].split_once(close) {
            self.game.add_comment(text);
            return Ok(line.len() - rest.len());
        }
        let Some(more_lines) = self.find_closing(close)? else {
            let unclosed = Defect::malformed("a comment's '{' is never closed");
            if !self.game.ended {
                self.game.check(Err(unclosed), self.lines.number);
            }
            self.game.ended = true;
            self.skip_to_tags()?;
            return Ok(line.len());
        };
        let mut text = line.split_off(from);
        for _ in 0..more_lines {
            text.extend(["\n", &self.lines.take()?.unwrap_or_default()]);
        }
        let (comment, rest) = text.split_once(close).unwrap_or((&text, ""));
        self.game.add_comment(comment);
        *line = rest.to_owned();
        Ok(0)
    }

    /// How many more lines a comment takes. It may quote tags, but if another comment opens after
    /// them they were the next game's, and this one was never closed.
    fn find_closing(&mut self, close: char) -> Result<Option<usize>, Defect> {
        let (mut ahead, mut bytes, mut past_tags) = (0, 0, false);
        if self.lines.number < self.unclosed_until {
            return Ok(None);
        }
        while let Some(line) = self.lines.peek(ahead)?.filter(|_| bytes <= limits::COMMENT.most) {
            past_tags |= header::tag_start(line).is_some();
            match line.chars().find(|&c| c == close || past_tags && c == '{') {
                Some('{') => return Ok(None),
                Some(_) => return Ok(Some(ahead + 1)),
                None => (ahead, bytes) = (ahead + 1, bytes + line.len() + 1),
            }
        }
        self.unclosed_until = self.lines.number + ahead / 2;
        Ok(None)
    }

    fn skip_to_tags(&mut self) -> Result<(), Defect> {
        while self.lines.peek(0)?.is_some_and(|line| header::tag_start(line).is_none()) {
            self.lines.take()?;
        }
        Ok(())
    }
}

/// Among moves, Chinese prose and web addresses are remarks; any other word is a damaged move.
fn is_bad_move(word: &str) -> bool {
    let is_address = word.contains("://") || word.starts_with("www.");
    let is_latin = word.is_ascii() && word.contains(char::is_alphanumeric);
    resembles_move(word) || is_latin && !is_address || word.contains(char::REPLACEMENT_CHARACTER)
}
