//! Reading the parts of a line: tags, comments, and the words of move text.
//!
//! Each function returns where its part ends. A part that runs over several lines leaves what is
//! left of the last one in `line`.

use std::io::BufRead;
use std::mem::{replace, take};

use chuhe_core::notation::resembles_move;

use super::TextReader;
use super::aside::{Section, is_comma, is_heading};
use super::header::{quoted_value, tag_start};
use super::opening::{Opening, has_move, remark};
use super::token::{self, Token};
use crate::error::Defect;
use crate::{limits, tags};

/// Lines that a tag's value may run over.
const TAG_LINES: usize = 8;

/// Whether a token after a game's result begins the next game.
fn starts_game(token: Token, rest: &str) -> bool {
    matches!(token, Token::Move(_) | Token::Start)
        || token == Token::Number(1, true) && has_move(rest)
}

impl<R: BufRead> TextReader<R> {
    pub(super) fn read_part(&mut self, line: &mut String, at: usize) -> Result<usize, Defect> {
        if let Some((name, text, quoted)) = tag_start(&line[at..]) {
            let (name, from) = (tags::pgn_name(name).to_owned(), line.len() - text.len());
            return self.read_tag(&name, line, from, quoted);
        }
        match token::next(&line[at..]) {
            None => Ok(line.len()),
            Some((Token::OpenComment(close), _, rest)) => {
                let from = line.len() - rest.len();
                self.read_comment(line, from, close)
            }
            Some((token, _, rest)) if self.game.ended && !starts_game(token, rest) => {
                Ok(line.len() - self.read_afterword(&line[at..]).len())
            }
            Some((token, spelling, rest)) => {
                if self.game.ended {
                    self.next_game(false);
                    self.place_prose();
                }
                Ok(line.len() - self.read_token(token, spelling, rest).len())
            }
        }
    }

    /// Keeps the words after a result, up to a comment or the next game, and returns the rest.
    fn read_afterword<'a>(&mut self, text: &'a str) -> &'a str {
        let (mut rest, mut has_words) = (text, false);
        while let Some((token, _, after)) = token::next(rest) {
            let is_quoted = has_words && matches!(token, Token::Move(_));
            let is_comment = matches!(token, Token::OpenComment(_));
            if tag_start(rest).is_some() || is_comment || !is_quoted && starts_game(token, after) {
                break;
            }
            has_words |= matches!(token, Token::Word | Token::Number(..));
            rest = after;
        }
        if has_words {
            self.add_comment(text[..text.len() - rest.len()].trim_start().trim_start_matches(';'));
        }
        rest
    }

    /// Away from the end of a game, a comment may introduce the next.
    fn add_comment(&mut self, text: &str) {
        if self.game.ended && self.prose.has_begun() {
            self.prose.push(text);
        } else {
            self.game.add_comment(text);
        }
    }

    /// Returns what is left of `rest`.
    fn read_token<'a>(&mut self, token: Token, spelling: &str, mut rest: &'a str) -> &'a str {
        let line = self.lines.number;
        let after_number = replace(&mut self.after_number, matches!(token, Token::Number(_, true)));
        match token {
            Token::Start => (self.game.declared, self.game.is_by_program) = (true, true),
            Token::End => (self.game.ended, self.game.has_end_mark) = (true, true),
            // No move has such a number, but some notations are four digits.
            Token::Number(1000.., false) if after_number => {
                self.game.add_move(None, spelling, line)
            }
            Token::Number(1000.., false) => self.game.add_comment(spelling),
            Token::Number(..) if self.game.in_variation() => {}
            Token::Number(number, marked) => self.game.numbering.pending = marked.then_some(number),
            Token::Filler => self.game.has_commas |= is_comma(spelling) && has_move(rest),
            Token::Move(written) => self.game.add_move(Some(written), spelling, line),
            Token::Glyph(glyph) => self.game.add_glyph(glyph),
            Token::OpenVariation => match remark(rest) {
                Some((remark, after)) => {
                    self.read_remark(remark);
                    rest = after;
                }
                None => self.game.open_variation(line),
            },
            Token::CloseVariation => self.game.close_variation(line),
            Token::Result(_) if self.game.in_variation() => {}
            // A mark on a move, since the game goes on.
            Token::Result(_) if matches!(Opening::of(rest), Opening::Moves(None | Some(2..))) => {}
            Token::Result(result) => {
                self.game.set_result(result);
                self.game.ended = self.game.draft.has_moves() || spelling.is_ascii();
            }
            // Where there are no tags it may only part the moves.
            Token::LineComment
                if !self.game.declared && matches!(Opening::of(rest), Opening::Moves(_)) => {}
            Token::LineComment => self.game.add_comment(take(&mut rest)),
            Token::Word
                if is_heading(spelling)
                    && self.game.draft.has_moves()
                    && !self.game.in_variation() =>
            {
                let text = [spelling, take(&mut rest)].concat();
                self.game.add_comment(&text);
                self.section = Some(Section::under(&text));
            }
            Token::Word => rest = self.read_words(spelling, rest, after_number),
            Token::OpenComment(_) => {}
        }
        rest
    }

    /// Words among the moves are a remark, unless the first is more likely a damaged move.
    fn read_words<'a>(&mut self, first: &str, mut rest: &'a str, after_number: bool) -> &'a str {
        let following = token::next(rest).map(|(token, ..)| token);
        let is_latin = first.is_ascii() && first.contains(char::is_alphanumeric);
        let is_prose = following == Some(Token::Word) && !after_number
            || ["http", "www.", "resign"]
                .iter()
                .any(|word| token::strip_word(first, word).is_some());
        let fills_slot = after_number && matches!(following, Some(Token::Move(_)));
        // As in 卒7迸1，黑方满意.
        let clause = first.split(['，', '。']).next().unwrap_or_default();
        let is_mistyped = clause.chars().count() == 4
            && clause.ends_with(|c: char| c.is_numeric() || "一二三四五六七八九".contains(c))
            && resembles_move(clause);
        if resembles_move(first) || is_mistyped || fills_slot || is_latin && !is_prose {
            self.game.add_move(None, first, self.lines.number);
            return rest;
        }
        let mut words = first.to_owned();
        while let Some((Token::Word, word, after)) = token::next(rest)
            && tag_start(rest).is_none()
        {
            words.extend([" ", word]);
            rest = after;
        }
        self.game.add_comment(&words);
        rest
    }

    fn read_remark(&mut self, remark: &str) {
        match tags::result(remark).filter(|_| !self.game.in_variation()) {
            Some(result) => self.game.set_result(result),
            None => self.game.add_comment(remark),
        }
    }

    fn read_tag(
        &mut self,
        name: &str,
        line: &mut String,
        from: usize,
        quoted: bool,
    ) -> Result<usize, Defect> {
        if self.game.is_over_at_tag(name, self.after_blank) {
            self.next_game(true);
        }
        let prose = self.take_prose();
        self.game.add_prose(&prose);
        let text = &line[from..];
        let unquoted = || text.split_once(']').map(|(value, rest)| (value.trim().to_owned(), rest));
        if let Some((value, rest)) = if quoted { quoted_value(text) } else { unquoted() } {
            self.add_tag(name, &value);
            return Ok(line.len() - rest.len());
        }
        let mut joined = text.to_owned();
        for ahead in 0..TAG_LINES {
            let more = self.lines.peek(ahead)?.filter(|more| tag_start(more).is_none());
            let Some(more) = more else { break };
            joined.extend(["\n", more]);
            if let Some((value, rest)) = quoted_value(&joined) {
                self.add_tag(name, value.trim());
                (0..=ahead).try_for_each(|_| self.lines.take().map(drop))?;
                *line = rest.to_owned();
                return Ok(0);
            }
        }
        if !text.contains([']', '"']) && self.lines.peek(0)?.is_none() {
            self.game.check(Err(Defect::Truncated("a tag")), self.lines.number);
        }
        self.add_tag(name, text.trim_end().trim_end_matches([']', '"']));
        Ok(line.len())
    }

    fn read_comment(
        &mut self,
        line: &mut String,
        from: usize,
        close: char,
    ) -> Result<usize, Defect> {
        if let Some((text, rest)) = line[from..].split_once(close) {
            self.add_comment(text);
            return Ok(line.len() - rest.len());
        }
        let Some(more_lines) = self.find_closing(close)? else {
            if self.game.ended {
                self.add_comment(&line[from..]);
            } else {
                self.abandon_game()?;
            }
            return Ok(line.len());
        };
        let mut text = line.split_off(from);
        for _ in 0..more_lines {
            text.extend(["\n", &self.lines.take()?.unwrap_or_default()]);
        }
        let (comment, rest) = text.split_once(close).unwrap_or((&text, ""));
        self.add_comment(comment);
        *line = rest.to_owned();
        Ok(0)
    }

    /// How many more lines a comment takes. It may quote tags, but if another comment opens after
    /// them they were the next game's, and this one was never closed.
    fn find_closing(&mut self, close: char) -> Result<Option<usize>, Defect> {
        if self.lines.number < self.unclosed_until {
            return Ok(None);
        }
        let (mut ahead, mut bytes, mut past_tags) = (0, 0, false);
        while let Some(line) = self.lines.peek(ahead)?.filter(|_| bytes <= limits::COMMENT.most) {
            past_tags |= tag_start(line).is_some();
            match line.chars().find(|&c| c == close || past_tags && c == '{') {
                Some('{') => return Ok(None),
                Some(_) => return Ok(Some(ahead + 1)),
                None => (ahead, bytes) = (ahead + 1, bytes + line.len() + 1),
            }
        }
        self.unclosed_until = self.lines.number + ahead / 2;
        Ok(None)
    }

    /// After a comment that is never closed, only tags can show where the next game starts.
    fn abandon_game(&mut self) -> Result<(), Defect> {
        (self.game.declared, self.game.ended) = (true, true);
        let unclosed = Defect::malformed("a comment's '{' is never closed");
        self.game.check(Err(unclosed), self.lines.number);
        while self.lines.peek(0)?.is_some_and(|line| tag_start(line).is_none()) {
            self.lines.take()?;
        }
        Ok(())
    }
}
