//! Cutting one move off the front of a text, in every spelling that files use.

use super::coordinates::Coordinates;
use super::relative::{Direction, Place, Relative};
use crate::board::{Color, Kind, Piece};

/// The ASCII form of a full-width character or a typographic dash.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        '\u{3000}' | '\u{A0}' => ' ',
        '‐'..='—' | '−' => '-',
        _ => c,
    }
}

#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    /// Takes the next character if `read` makes something of it.
    fn take<T>(&mut self, read: impl Fn(char) -> Option<T>) -> Option<T> {
        let mut chars = self.0.chars();
        let value = read(narrow(chars.next()?))?;
        self.0 = chars.as_str();
        Some(value)
    }

    /// The same after an optional space, as typesetters put round digits.
    fn take_spaced<T>(&mut self, read: impl Fn(char) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        ahead.skip(" ");
        let value = ahead.take(read)?;
        *self = ahead;
        Some(value)
    }

    fn skip(&mut self, any_of: &str) -> bool {
        self.take(|c| any_of.contains(c).then_some(())).is_some()
    }

    fn rank(&mut self) -> Option<u8> {
        let digit = self.take(|c| c.to_digit(10))? as u8;
        Some(if digit == 1 && self.skip("0") { 10 } else { digit })
    }
}

fn chinese_kind(c: char) -> Option<Kind> {
    Some(match c {
        '兵' | '卒' => Kind::Soldier,
        '仕' | '士' => Kind::Advisor,
        '相' | '象' => Kind::Elephant,
        '马' | '馬' | '傌' | '㐷' => Kind::Horse,
        '炮' | '砲' | '包' => Kind::Cannon,
        '车' | '車' | '俥' | '硨' | '伡' | '\u{F902}' => Kind::Chariot,
        '帅' | '帥' | '将' | '將' => Kind::General,
        _ => return None,
    })
}

fn chinese_direction(c: char) -> Option<Direction> {
    match c {
        '进' | '進' => Some(Direction::Forward),
        '退' => Some(Direction::Back),
        '平' => Some(Direction::Sideways),
        _ => None,
    }
}

fn chinese_place(c: char) -> Option<Place> {
    match c {
        '前' => Some(Place::Front),
        '中' => Some(Place::Middle),
        '后' | '後' => Some(Place::Rear),
        _ => None,
    }
}

fn digit(c: char) -> Option<u8> {
    matches!(c, '1'..='9').then(|| c as u8 - b'0')
}

/// A number, and the side that writes it so.
fn numeral(c: char) -> Option<(u8, Color)> {
    let number = match c {
        '一' | '壹' => 1,
        '二' | '贰' | '貳' => 2,
        '三' | '叁' | '參' => 3,
        '四' | '肆' => 4,
        '五' | '伍' => 5,
        '六' | '陆' | '陸' => 6,
        '七' | '柒' => 7,
        '八' | '捌' => 8,
        '九' | '玖' => 9,
        _ => return Some((digit(c)?, Color::Black)),
    };
    Some((number, Color::Red))
}

pub fn chinese(text: &str) -> Option<(Relative, &str)> {
    let mut cursor = Cursor(text);
    let number = |c| numeral(c).map(|(number, _)| number);
    let (kind, file, place) = if let Some(kind) = cursor.take(chinese_kind) {
        match cursor.take(chinese_place) {
            None => (kind, Some(cursor.take_spaced(number)?), None),
            place => (kind, None, place),
        }
    } else if let Some(place) = cursor.take(chinese_place) {
        // 前炮, 前兵七, or 前七 for a soldier.
        let (kind, file) = (cursor.take(chinese_kind), cursor.take_spaced(number));
        (kind.or(file.and(Some(Kind::Soldier)))?, file, Some(place))
    } else {
        let place = Place::Numbered(cursor.take(number).filter(|&number| number <= 5)?);
        (cursor.take(chinese_kind).filter(|&kind| kind == Kind::Soldier)?, None, Some(place))
    };
    // 中炮进三兵 is the name of an opening.
    if place == Some(Place::Middle) && kind != Kind::Soldier {
        return None;
    }
    let direction = cursor.take_spaced(chinese_direction)?;
    let (amount, side) = cursor.take_spaced(numeral)?;
    Some((Relative { kind, file, place, direction, amount, numerals: Some(side) }, cursor.0))
}

fn latin_kind(c: char) -> Option<Kind> {
    Piece::from_letter(c).map(Piece::kind)
}

fn wxf_place(c: char) -> Option<Place> {
    match c {
        '+' => Some(Place::Front),
        '.' | '=' => Some(Place::Middle),
        '-' => Some(Place::Rear),
        _ => None,
    }
}

pub fn wxf(text: &str) -> Option<(Relative, &str)> {
    let mut cursor = Cursor(text);
    let (first, second) = (cursor.take(Some)?, cursor.take(Some)?);
    let (kind, file, place) = match (latin_kind(first), second.to_ascii_lowercase()) {
        (Some(Kind::Soldier), letter @ 'a'..='e') => {
            (Kind::Soldier, None, Some(Place::Numbered(letter as u8 - b'a' + 1)))
        }
        (Some(kind), '1'..='9') => (kind, digit(second), None),
        (Some(kind), _) => (kind, None, Some(wxf_place(second)?)),
        (None, 'p') if matches!(first, '1'..='5') => {
            (Kind::Soldier, None, digit(first).map(Place::Numbered))
        }
        (None, '1'..='9') if matches!(first, '+' | '-') => {
            (Kind::Soldier, digit(second), wxf_place(first))
        }
        // pyffish counts the soldiers of a file from the front.
        (None, '1'..='9') if matches!(first, '1'..='5') => {
            (Kind::Soldier, digit(second), digit(first).map(Place::Numbered))
        }
        (None, _) => (latin_kind(second)?, None, Some(wxf_place(first)?)),
    };
    let direction = cursor.take(|c| match c {
        '+' => Some(Direction::Forward),
        '-' => Some(Direction::Back),
        '=' | '.' => Some(Direction::Sideways),
        _ => None,
    })?;
    let amount = cursor.take(digit)?;
    // In `12.3P+1`, or a date, the digits are no move.
    let goes_on = cursor.0.starts_with(|c: char| c.is_alphanumeric() || "./-:=".contains(c));
    if goes_on && [first, second].iter().all(char::is_ascii_digit) {
        return None;
    }
    Some((Relative { kind, file, place, direction, amount, numerals: None }, cursor.0))
}

fn file_from(a: u8) -> impl Fn(char) -> Option<u8> + Copy {
    move |c| u8::try_from(c).ok()?.checked_sub(a).filter(|&file| file < 9)
}

/// ICCS keeps to one case, so `H0G2` starts from h0 while `H0g2` moves a horse from rank 0.
pub fn coordinates(text: &str) -> Option<(Coordinates, &str)> {
    iccs(text, b'a').or_else(|| iccs(text, b'A')).or_else(|| algebraic(text))
}

fn iccs(text: &str, a: u8) -> Option<(Coordinates, &str)> {
    let mut cursor = Cursor(text);
    let (from_file, from_rank) = (Some(cursor.take(file_from(a))?), Some(cursor.rank()?));
    cursor.skip("-xX:");
    let (to_file, to_rank) = (cursor.take(file_from(a))?, cursor.rank()?);
    Some((Coordinates { kind: None, from_file, from_rank, to_file, to_rank }, cursor.0))
}

fn algebraic(text: &str) -> Option<(Coordinates, &str)> {
    let (mut cursor, file) = (Cursor(text), file_from(b'a'));
    let letter = cursor.take(|c| latin_kind(c).filter(|_| c.is_ascii_uppercase()));
    let kind = Some(letter.unwrap_or(Kind::Soldier));
    let (from_file, from_rank) = (cursor.take(file), cursor.rank());
    let before_target = cursor;
    let is_bare_capture = from_rank.is_none() && cursor.0.starts_with('x');
    cursor.skip("-x:");
    if let (Some(to_file), Some(to_rank)) = (cursor.take(file), cursor.rank()) {
        let written = Coordinates { kind, from_file, from_rank, to_file, to_rank };
        return (letter.is_some() || from_file.is_some() || is_bare_capture)
            .then_some((written, cursor.0));
    }
    let (to_file, to_rank) = (from_file?, from_rank?);
    // A soldier that leaves its file names it.
    let from_file = letter.is_none().then_some(to_file);
    let ends = !before_target.0.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let written = Coordinates { kind, from_file, from_rank: None, to_file, to_rank };
    ends.then_some((written, before_target.0))
}

/// Whether a word that is no move is more likely a mistyped or cut one than prose.
pub fn resembles_move(word: &str) -> bool {
    let chars = || word.chars().map(narrow);
    let count = |test: fn(char) -> bool| chars().filter(|&c| test(c)).count();
    let length = chars().take(8).count();
    if chars().all(|c| c.is_ascii()) {
        let letters_or_signs = count(|c| c.is_ascii_alphabetic() || "+=".contains(c));
        return length < 8
            && count(|c| c.is_ascii_digit()) > 0
            && letters_or_signs > 0
            && count(|c| c.is_ascii_alphabetic()) <= 3;
    }
    let fields = count(|c| {
        chinese_kind(c).is_some()
            || chinese_direction(c).is_some()
            || chinese_place(c).is_some()
            || numeral(c).is_some()
            || c == char::REPLACEMENT_CHARACTER
    });
    let has_verb_or_piece = count(|c| chinese_kind(c).is_some() || chinese_direction(c).is_some());
    length <= 5 && has_verb_or_piece > 0 && fields + usize::from(length > 3) >= length
}

/// Whether a Chinese move occurs anywhere in a text.
pub fn holds_chinese_move(text: &str) -> bool {
    text.char_indices().any(|(at, c)| !c.is_ascii() && chinese(&text[at..]).is_some())
}
