//! Lists of positions: a FEN on each line, with any of EPD's operations after it.

use chuhe_core::board::{FenError, Position};
use chuhe_core::notation;
use encoding_rs::Encoding;

use super::encoding;

/// Operations that end the FEN even on a line with no semicolon. Their operands are moves.
const WITH_MOVES: [&str; 4] = ["moves", "bm", "am", "pv"];

#[derive(Clone, Debug)]
pub struct Line {
    /// In the file, from 1.
    pub number: usize,
    pub position: Position,
    /// Each opcode, and its operands without their quotes.
    pub operations: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
#[error("line {number}: bad FEN: {cause}")]
pub struct LineError {
    number: usize,
    cause: FenError,
}

/// A file's text.
pub struct List(String);

impl List {
    pub fn new(bytes: &[u8]) -> Self {
        let encoding =
            Encoding::for_bom(bytes).map_or_else(|| encoding::of(bytes, None), |it| it.0);
        Self(encoding.decode(bytes).0.replace("\r\n", "\n"))
    }

    /// Whether it is meant as a list, though some lines may be faulty, and not as games.
    pub fn is_meant(&self) -> bool {
        let resembles_fen = |line: &str| {
            line.split_whitespace().next().is_some_and(|board| {
                board.matches('/').count() >= 3 && !board.contains([':', '<', '"'])
            })
        };
        let has_tags = self.texts().any(|(_, line)| line.starts_with('['));
        self.texts().next().is_none()
            || !has_tags && self.texts().any(|(_, line)| resembles_fen(line))
    }

    pub fn lines(&self) -> impl Iterator<Item = Result<Line, LineError>> {
        self.texts().map(|(number, text)| Line::read(number, text))
    }

    fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        let numbered = (1..).zip(self.0.split(['\n', '\r']).map(str::trim));
        numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }
}

impl Line {
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        let found = self.operations.iter().find(|(known, _)| known.eq_ignore_ascii_case(opcode));
        found.map(|(_, operand)| operand.as_str())
    }

    /// The position after any `moves`.
    pub fn reached(&self) -> Result<Position, notation::LineError> {
        let moves = self.position.parse_line(self.operand("moves").unwrap_or_default())?;
        Ok(self.position.after_all(&moves))
    }

    fn read(number: usize, text: &str) -> Result<Self, LineError> {
        let fields = fields(text);
        let words: Vec<_> = fields[0].split_whitespace().collect();
        let is_opcode = |word: &str| word.len() > 1 && word.starts_with(char::is_alphabetic);
        let is_title =
            |word: &str| word.chars().count() > 1 && word.contains(|c| ('一'..='鿿').contains(&c));
        let ends_fen = |word: &&str| {
            WITH_MOVES.contains(word) || is_title(word) || fields.len() > 1 && is_opcode(word)
        };
        let length = words.iter().skip(1).position(ends_fen).map_or(words.len(), |index| index + 1);
        let position =
            words[..length].join(" ").parse().map_err(|cause| LineError { number, cause })?;
        let opcode = if words.get(length).is_some_and(|word| is_title(word)) { "id " } else { "" };
        let first = opcode.to_owned() + &words[length..].join(" ");
        let operations = [&first].into_iter().chain(&fields[1..]).map(|field| field.trim());
        let operations = operations.filter(|field| !field.is_empty()).map(|field| {
            let (opcode, operands) = field.split_once(char::is_whitespace).unwrap_or((field, ""));
            (opcode.to_owned(), operands.trim().to_owned())
        });
        Ok(Self { number, position, operations: operations.collect() })
    }
}

/// The parts between semicolons, up to a comment. A `#` that ends a move is its mark of mate.
fn fields(text: &str) -> Vec<String> {
    let (mut fields, mut field, mut is_quoted) = (Vec::new(), String::new(), false);
    for character in text.chars() {
        let is_in_move = |field: &str| {
            !field.ends_with(char::is_whitespace)
                && field.split_whitespace().any(|word| WITH_MOVES[1..].contains(&word))
        };
        match character {
            '"' | '“' | '”' => is_quoted = !is_quoted,
            ';' | '；' if !is_quoted => fields.push(std::mem::take(&mut field)),
            '#' if !is_quoted && !is_in_move(&field) => break,
            _ => field.push(character),
        }
    }
    fields.push(field);
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operations_follow_any_form_of_the_fen() {
        let text = "\u{feff}# A suite.\r\n3k5/9/9/9/9/9/9/9/9/R3K4 w - - bm Ra9# 车九平六; id \"a; #1\"; # Easy.\r\
                    3k5/9/9/9/9/9/9/9/9/R3K4 w - - 3 9 ;D1 12#Counted.\n3k5/9/9/9/9/9/9/9/9/R3K4 w am a0a1\n3k5/9/9/9 w";
        let lines: Vec<_> = List::new(text.as_bytes()).lines().collect();
        let operand = |line: usize, opcode| lines[line].as_ref().unwrap().operand(opcode);
        assert_eq!((operand(0, "bm"), operand(0, "id")), (Some("Ra9# 车九平六"), Some("a; #1")));
        assert_eq!((operand(1, "d1"), operand(2, "am")), (Some("12"), Some("a0a1")));
        assert!(lines[3].as_ref().unwrap_err().to_string().starts_with("line 5: bad FEN"));
    }

    #[test]
    fn a_title_or_moves_may_follow_the_fen() {
        let line =
            |rest: &str| Line::read(1, &format!("4k4/9/9/9/9/9/9/9/9/R2K5 w {rest}")).unwrap();
        assert_eq!(line("- - 0 1 第1题 二步杀").operand("id"), Some("第1题 二步杀"));
        assert!(line("moves 车九进八").reached().unwrap().to_string().starts_with("4k4/R8/"));
    }
}
