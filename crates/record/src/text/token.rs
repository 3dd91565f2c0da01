//! The words of move text. Spaces between them may be missing, so each is cut by its own shape.

use chuhe_core::notation::{WrittenMove, narrow};

use crate::tags::{RESULT_WORDS, RESULTS};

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
    /// PlayOK wraps its moves in `START{` and `}END`, which are no comment.
    Start,
    End,
    /// Punctuation that means nothing.
    Filler,
    Word,
}

pub const FULL_STOPS: [char; 3] = ['。', '！', '？'];

pub fn skip_space(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

pub fn is_space(c: char) -> bool {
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
    let wrappers = [(Token::Start, "START{"), (Token::End, "}END")];
    if let Some(found) = wrappers.iter().find_map(|&(it, mark)| Some((it, strip_word(text, mark)?)))
    {
        return found;
    }
    // The side's name before its move says nothing new.
    let sides = ["红方", "紅方", "黑方", "红", "紅", "黑"];
    let named = sides.iter().find_map(|side| text.strip_prefix(side));
    let named = named.map(|rest| rest.trim_start_matches([':', '：']));
    if let Some(rest) = named.filter(|rest| WrittenMove::scan(skip_space(rest)).is_some()) {
        return (Token::Filler, rest);
    }
    if let Some(rest) = without_forum_mark(text) {
        return (Token::Filler, rest);
    }
    let token = match (first, narrow(first)) {
        ('{', _) => Token::OpenComment('}'),
        ('｛', _) => Token::OpenComment('｝'),
        (';', _) => Token::LineComment,
        (_, '(') => Token::OpenVariation,
        (_, ')') => Token::CloseVariation,
        (_, '.' | ',' | ';' | ':' | '+' | '#' | '-' | '=' | '/' | '|' | '"' | '}' | '>') => {
            Token::Filler
        }
        ('…' | '。' | '、' | '·' | '─', _) => Token::Filler,
        _ => {
            let ends = |c| is_space(c) || "(){};".contains(narrow(c));
            let length = text.len() - after_first.trim_start_matches(|c| !ends(c)).len();
            // The next move's number may follow a sentence at once.
            let mut stops =
                text[..length].match_indices(FULL_STOPS).map(|(at, stop)| at + stop.len());
            let numbered =
                stops.find(|&at| matches!(number(&text[at..]), Some((Token::Number(_, true), _))));
            return (Token::Word, &text[numbered.unwrap_or(length)..]);
        }
    };
    (token, after_first)
}

/// Strips a forum's `[b]`, `[/color]` or the like.
fn without_forum_mark(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('[')?.trim_start_matches('/');
    let names = ["b", "i", "u", "color", "size", "font"];
    let rest = names
        .iter()
        .find_map(|name| strip_word(inside, name).filter(|it| it.starts_with([']', '='])))?;
    rest[..rest.floor_char_boundary(40)].find(']').map(|end| &rest[end + 1..])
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
    if let Some(rest) = text.strip_prefix('第') {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        return Some((
            Token::Number(rest[..rest.len() - after.len()].parse().ok()?, true),
            after.strip_prefix("回合")?,
        ));
    }
    let rest = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
    let digits = text[..text.len() - rest.len()].chars().filter_map(|c| narrow(c).to_digit(10));
    let number = digits.reduce(|sum, digit| sum.saturating_mul(10).saturating_add(digit))?;
    match rest.strip_prefix(|c| ".、:".contains(narrow(c))) {
        Some(rest) => Some((Token::Number(number, true), rest.trim_start_matches('.'))),
        // As in a mistyped `65=6`. One digit and a dash are more likely a score.
        None if rest
            .strip_prefix(|c| "+=".contains(narrow(c)) || c == '-' && (10..100).contains(&number))
            .is_some_and(|rest| rest.starts_with(|c| narrow(c).is_ascii_digit())) =>
        {
            None
        }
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
