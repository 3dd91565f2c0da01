//! The words of move text. Spaces between them may be missing, so each is cut by its own shape.

use crate::notation::{WrittenMove, narrow, resembles_move};
use crate::record::tags::{RESULT_WORDS, RESULTS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Move(WrittenMove),
    /// A move number, and whether a full stop or the like marks it as one.
    Number(u32, bool),
    Glyph(u8),
    Result(&'static str),
    OpenVariation,
    CloseVariation,
    /// An opening brace, with the brace that will close it.
    OpenComment(char),
    LineComment,
    /// Punctuation that means nothing.
    Filler,
    Word,
}

pub fn skip_space(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{FEFF}' | '\u{200B}')
}

/// The first token of a text, its spelling, and what follows.
pub fn next(text: &str) -> Option<(Token, &str, &str)> {
    let text = skip_space(text);
    let first = text.chars().next()?;
    let (token, rest) = cut(text, first);
    Some((token, &text[..text.len() - rest.len()], rest))
}

fn cut(text: &str, first: char) -> (Token, &str) {
    let after_first = &text[first.len_utf8()..];
    if let Some((written, rest)) = WrittenMove::scan(text).filter(|(_, rest)| ends_move(text, rest))
    {
        return (Token::Move(written), rest);
    }
    if let Some(found) = result(text, first).or_else(|| number(text)).or_else(|| glyph(text)) {
        return found;
    }
    // PlayOK wraps its moves in these, and they are no comment.
    if let Some(rest) = ["START{", "}END"].iter().find_map(|mark| strip_word(text, mark)) {
        return (Token::Filler, rest);
    }
    let token = match (first, narrow(first)) {
        ('{', _) => Token::OpenComment('}'),
        ('｛', _) => Token::OpenComment('｝'),
        (';', _) => Token::LineComment,
        (_, '(') => Token::OpenVariation,
        (_, ')') => Token::CloseVariation,
        (_, '.' | ',' | ';' | ':' | '+' | '#' | '-' | '=' | '/' | '|' | '"' | '}') => Token::Filler,
        ('…' | '。' | '、' | '·' | '─', _) => Token::Filler,
        _ => {
            let ends = |c| is_space(c) || "(){};".contains(narrow(c));
            return (Token::Word, after_first.trim_start_matches(|c| !ends(c)));
        }
    };
    (token, after_first)
}

/// `h2e22` is a slip, but in `炮2平32.兵三进一` and `h2e2h9g7` the next word follows at once.
fn ends_move(text: &str, rest: &str) -> bool {
    let is_latin = text.starts_with(|c: char| c.is_ascii_alphabetic());
    !is_latin
        || !rest.starts_with(|c: char| c.is_ascii_alphanumeric())
        || WrittenMove::scan(rest).is_some()
        || matches!(number(rest), Some((Token::Number(_, true), _)))
}

/// Strips a word whatever its case and width.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut chars = text.chars();
    let mut same = |c: char| chars.next().is_some_and(|t| narrow(t).eq_ignore_ascii_case(&c));
    word.chars().all(&mut same).then_some(chars.as_str())
}

fn result(text: &str, first: char) -> Option<(Token, &str)> {
    if !"01*½红紅黑和".contains(narrow(first)) {
        return None;
    }
    RESULT_WORDS.iter().zip(RESULTS).find_map(|(words, result)| {
        let rest = words.iter().find_map(|word| strip_word(text, word))?;
        let goes_on = rest.starts_with(|c: char| c.is_alphanumeric() || "/-:*".contains(c));
        (!goes_on).then_some((Token::Result(result), rest))
    })
}

fn number(text: &str) -> Option<(Token, &str)> {
    let rest = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
    let digits = text[..text.len() - rest.len()].chars().filter_map(|c| narrow(c).to_digit(10));
    let number = digits.reduce(|sum, digit| sum.saturating_mul(10).saturating_add(digit))?;
    match rest.strip_prefix(|c| ".、:".contains(narrow(c))) {
        Some(rest) => Some((Token::Number(number, true), rest.trim_start_matches('.'))),
        None => (!rest.starts_with(char::is_alphabetic) || WrittenMove::scan(rest).is_some())
            .then_some((Token::Number(number, false), rest)),
    }
}

fn glyph(text: &str) -> Option<(Token, &str)> {
    if let Some(digits) = text.strip_prefix('$') {
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        return Some((Token::Glyph(digits[..digits.len() - rest.len()].parse().ok()?), rest));
    }
    let marks = [("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2)];
    marks.iter().find_map(|&(mark, glyph)| Some((Token::Glyph(glyph), strip_word(text, mark)?)))
}

/// What a line is, to judge by how it opens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    /// Moves, with the number of the first if it has one.
    Moves(Option<u32>),
    /// A word that is probably a damaged move.
    Damaged,
    /// A comment, a bracket, a result or only a number: move text if a game is under way.
    Marks,
    Prose,
}

pub fn opening(line: &str) -> Opening {
    let (mut rest, mut number, mut numbered) = (line, None, false);
    while let Some((token, spelling, after)) = next(rest) {
        match token {
            Token::Number(value, marked) => (number, numbered) = (Some(value), marked),
            Token::Filler => {}
            // As in 炮二平五是最常见的开局.
            Token::Move(_) if !numbered && is_glued_to_word(after) => return Opening::Prose,
            Token::Move(_) => return Opening::Moves(number),
            Token::Word => {
                let among_moves = spelling.is_ascii()
                    && (numbered || matches!(next(after), Some((Token::Move(_), ..))));
                let damaged = among_moves || resembles_move(spelling);
                return if damaged { Opening::Damaged } else { Opening::Prose };
            }
            // A bullet, not a result.
            Token::Result("*") if matches!(next(after), Some((Token::Word, ..))) => {
                return Opening::Prose;
            }
            _ => return Opening::Marks,
        }
        rest = after;
    }
    Opening::Marks
}

fn is_glued_to_word(rest: &str) -> bool {
    !rest.starts_with(is_space) && matches!(next(rest), Some((Token::Word, ..)))
}

/// Whether a move comes among the next few tokens.
pub fn has_move(text: &str) -> bool {
    let tokens = std::iter::successors(next(text), |(_, _, rest)| next(rest));
    tokens.take(12).any(|(token, ..)| matches!(token, Token::Move(_)))
}

/// After an opening bracket: the words inside and what follows, if they are not a variation.
pub fn remark(text: &str) -> Option<(&str, &str)> {
    let near = &text[..text.floor_char_boundary(600)];
    let (end, bracket) = near.char_indices().find(|&(_, c)| "(){".contains(narrow(c)))?;
    let inside = &text[..end];
    let is_remark = narrow(bracket) == ')'
        && (opening(inside) == Opening::Prose || crate::record::tags::result(inside).is_some());
    is_remark.then(|| (inside, &text[end + bracket.len_utf8()..]))
}
