//! Telling move text from prose by how it opens.

use chuhe_core::notation::{narrow, resembles_move};

use super::token::{Token, is_space, next};
use crate::tags;

/// Tokens and bytes that a guess looks ahead, so that a long line is not read again and again.
const NEAR_TOKENS: usize = 12;
const NEAR_BYTES: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    /// Moves, with the number of the first if it has one.
    Moves(Option<u32>),
    /// A word that is probably a damaged move.
    Damaged,
    Comment,
    /// PlayOK's mark.
    Start,
    /// A bracket, a result or only a number: move text if a game is under way.
    Marks,
    Prose,
}

impl Opening {
    pub fn of(text: &str) -> Self {
        let (mut rest, mut number, mut numbered) = (text, None, false);
        while let Some((token, spelling, after)) = next(rest) {
            match token {
                // A year, or the second figure of a date or a time.
                Token::Number(value, _)
                    if (value >= 1000 || number.is_some())
                        && !has_move(after)
                        && !(numbered && value >= 1000) =>
                {
                    return Self::Prose;
                }
                Token::Number(value, marked) => (number, numbered) = (Some(value), marked),
                Token::Filler => {}
                // As in 炮二平五是最常见的开局.
                Token::Move(_) if !numbered && !after.starts_with(is_space) && is_word(after) => {
                    return Self::Prose;
                }
                Token::Move(_) => return Self::Moves(number),
                Token::Word if is_damaged(spelling, after, numbered) => return Self::Damaged,
                Token::Word => return Self::Prose,
                // A bullet, a row of stars, or the (c) of a credit.
                Token::Result("*") if is_word(after) => return Self::Prose,
                Token::OpenVariation
                    if remark(after).is_some_and(|(_, rest)| {
                        next(rest).is_some() && !has_move(rest) && !rest.contains([')', '*', '-'])
                    }) =>
                {
                    return Self::Prose;
                }
                Token::OpenComment(_) => return Self::Comment,
                Token::Start => return Self::Start,
                _ => return Self::Marks,
            }
            rest = after;
        }
        Self::Marks
    }
}

pub fn is_word(text: &str) -> bool {
    matches!(next(text), Some((Token::Word, ..)))
}

fn is_damaged(word: &str, after: &str, numbered: bool) -> bool {
    let before_move = matches!(next(after), Some((Token::Move(_), ..)));
    // One character alone is more likely part of a diagram.
    resembles_move(word) && (numbered || word.chars().nth(1).is_some())
        || numbered && before_move
        || word.is_ascii() && (before_move || numbered && !is_word(after))
}

fn near(text: &str) -> &str {
    &text[..text.floor_char_boundary(NEAR_BYTES)]
}

/// Whether a move comes soon.
pub fn has_move(text: &str) -> bool {
    let tokens = std::iter::successors(next(near(text)), |(_, _, rest)| next(rest));
    tokens.take(NEAR_TOKENS).any(|(token, ..)| matches!(token, Token::Move(_)))
}

/// After an opening bracket: the words inside and what follows, if they are not a variation.
pub fn remark(text: &str) -> Option<(&str, &str)> {
    let (end, bracket) = near(text).char_indices().find(|&(_, c)| "(){".contains(narrow(c)))?;
    let inside = &text[..end];
    let is_remark = narrow(bracket) == ')'
        && (Opening::of(inside) == Opening::Prose || tags::result(inside).is_some());
    is_remark.then(|| (inside, &text[end + bracket.len_utf8()..]))
}
