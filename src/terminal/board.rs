//! The board as text. Each point takes four columns, of which a Chinese piece takes the middle two.

use chuhe_core::board::{Color, Move, Piece, Square};
use chuhe_core::notation::Notation;
use chuhe_play::{Session, piece_character};
use ratatui_core::style::{self, Style};
use ratatui_core::text::{Line, Span};

use super::Look;

const WOOD: u8 = 180;
const INK: u8 = 94;
const IVORY: u8 = 230;
const PIECE_INKS: [u8; 2] = [160, 16];
#[cfg(any(feature = "terminal", test))]
const CELL: usize = 4;
/// The columns before the first point, for the rank's number.
const MARGIN: usize = 2;

#[derive(Clone, Copy)]
pub struct Layout {
    pub bottom: Color,
    /// Without the lines between ranks, for a low window.
    pub compact: bool,
    /// Box-drawing characters, which some terminals draw twice as wide. Otherwise ASCII.
    pub boxes: bool,
}

/// What stands out. Each has its brackets, so that it shows without colour too.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    LastMove,
    Check,
    Hint,
    Selected,
    Target,
}

impl Mark {
    fn brackets(self) -> [char; 2] {
        [['[', ']'], ['!', '!'], ['{', '}'], ['<', '>'], ['(', ')']][self as usize]
    }

    fn background(self) -> u8 {
        [222, 217, 153, 114, 151][self as usize]
    }
}

pub struct Board<'a> {
    pub session: &'a Session,
    pub look: &'a Look,
    pub layout: Layout,
    pub selected: Option<Square>,
}

impl Layout {
    /// The point in a row and column of the grid, counted from the top left.
    fn square(self, row: u8, column: u8) -> Option<Square> {
        let (row, column) = (9u8.checked_sub(row)?, Some(column).filter(|&column| column < 9)?);
        match self.bottom {
            Color::Red => Square::new(column, row),
            Color::Black => Square::new(8 - column, 9 - row),
        }
    }

    /// The point drawn at this place in the board's lines.
    #[cfg(any(feature = "terminal", test))]
    pub fn square_at(self, line: usize, column: usize) -> Option<Square> {
        let row = match (self.compact, line.checked_sub(1)?) {
            (true, row) if row != 5 => row - usize::from(row > 5),
            (false, row) if row.is_multiple_of(2) => row / 2,
            _ => return None,
        };
        self.square(row.try_into().ok()?, (column.checked_sub(MARGIN)? / CELL).try_into().ok()?)
    }
}

fn colored(ink: u8, ground: u8) -> Style {
    Style::new().fg(style::Color::Indexed(ink)).bg(style::Color::Indexed(ground))
}

impl Board<'_> {
    /// Lines of equal width.
    pub fn draw(&self) -> Vec<Line<'static>> {
        let mut lines = vec![self.file_numbers(!self.layout.bottom)];
        for row in 0..10 {
            lines.push(self.rank(row));
            if row == 4 {
                lines.push(self.river());
            } else if row < 9 && !self.layout.compact {
                lines.push(self.between_ranks(row));
            }
        }
        lines.push(self.file_numbers(self.layout.bottom));
        let letter = |square: Square| format!(" {}  ", char::from(b'a' + square.file()));
        lines.push(self.labels(self.row(0).map(letter)));
        lines
    }

    fn row(&self, row: u8) -> impl Iterator<Item = Square> {
        (0..9).filter_map(move |column| self.layout.square(row, column))
    }

    /// Each side counts files from its own right.
    fn file_numbers(&self, side: Color) -> Line<'static> {
        let is_chinese = matches!(self.look.notation, Notation::Chinese | Notation::Traditional);
        self.labels(self.row(0).map(|square| {
            let index =
                usize::from(if side == Color::Red { 8 - square.file() } else { square.file() });
            match "一二三四五六七八九".chars().nth(index) {
                Some(numeral) if is_chinese && side == Color::Red => format!(" {numeral} "),
                _ => format!(" {}  ", index + 1),
            }
        }))
    }

    fn labels(&self, cells: impl Iterator<Item = String>) -> Line<'static> {
        self.wood(&(" ".repeat(MARGIN) + &cells.collect::<String>())).into()
    }

    fn wood(&self, text: &str) -> Span<'static> {
        self.look.paint(text, colored(INK, WOOD))
    }

    fn rank(&self, row: u8) -> Line<'static> {
        let number = self.row(row).next().map_or(0, Square::rank);
        let cells =
            (0..).zip(self.row(row)).flat_map(|(column, square)| self.cell(square, row, column));
        [self.wood(&format!("{number:>MARGIN$}"))].into_iter().chain(cells).collect()
    }

    fn cell(&self, square: Square, row: u8, column: u8) -> Vec<Span<'static>> {
        let dash = if self.layout.boxes { '─' } else { '-' };
        let (left, right) =
            (if column == 0 { ' ' } else { dash }, if column == 8 { ' ' } else { dash });
        let (piece, mark) = (self.session.position().piece_at(square), self.mark(square));
        let (face, ink) = match piece {
            Some(piece) => (self.face(piece), PIECE_INKS[piece.color().index()]),
            None if mark.is_some() => (self.crossing(row, column).to_string(), INK),
            None => {
                return vec![
                    self.wood(&format!("{left}{}{right}{right}", self.crossing(row, column))),
                ];
            }
        };
        let style = colored(ink, mark.map_or(IVORY, Mark::background));
        let is_narrow = piece.is_none() || self.look.latin;
        let rest = if is_narrow { self.wood(&right.to_string()) } else { Span::default() };
        match mark.map(Mark::brackets).or(is_narrow.then_some([' '; 2])) {
            Some([open, close]) => {
                vec![self.look.paint(format!("{open}{face}{close}"), style), rest]
            }
            None => {
                let [left, right] = [left, right].map(|line| self.wood(&line.to_string()));
                vec![left, self.look.paint(face, style.bold()), right]
            }
        }
    }

    /// Latin pieces have WXF's letters, Red's in upper case.
    fn face(&self, piece: Piece) -> String {
        let letter =
            char::from([b"PAEHCRK", b"paehcrk"][piece.color().index()][piece.kind().index()]);
        if self.look.latin { letter } else { piece_character(piece) }.to_string()
    }

    fn crossing(&self, row: u8, column: u8) -> char {
        let across = usize::from(column > 0) + usize::from(column == 8);
        let down = match row {
            0 => 0,
            9 => 2,
            5 if across == 1 => 0,
            4 if across == 1 => 2,
            _ => 1,
        };
        let boxes = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
        if self.layout.boxes { boxes[down][across] } else { '+' }
    }

    fn between_ranks(&self, above: u8) -> Line<'static> {
        let [upright, rising, falling] =
            if self.layout.boxes { ['│', '╱', '╲'] } else { ['|', '/', '\\'] };
        self.labels((0..9).map(|column| match (above, column) {
            (0 | 7, 3) | (1 | 8, 4) => format!(" {upright} {falling}"),
            (0 | 7, 4) | (1 | 8, 3) => format!(" {upright} {rising}"),
            _ => format!(" {upright}  "),
        }))
    }

    fn river(&self) -> Line<'static> {
        let bank = if self.layout.boxes { '│' } else { '|' };
        let water = if self.look.latin {
            " ".repeat(31)
        } else {
            format!("{0}楚 河{1}漢 界{0}", " ".repeat(5), " ".repeat(11))
        };
        self.wood(&format!("{} {bank}{water}{bank}  ", " ".repeat(MARGIN))).into()
    }

    fn mark(&self, square: Square) -> Option<Mark> {
        let touches =
            |mv: Option<Move>| mv.is_some_and(|mv| mv.from() == square || mv.to() == square);
        let reaches = |from| self.session.position().is_legal(Move::new(from, square));
        let marks = [
            (self.selected == Some(square), Mark::Selected),
            (self.selected.is_some_and(reaches), Mark::Target),
            (touches(self.session.hint()), Mark::Hint),
            (self.session.check() == Some(square), Mark::Check),
            (touches(self.session.last_move()), Mark::LastMove),
        ];
        marks.into_iter().find_map(|(applies, mark)| applies.then_some(mark))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use chuhe_play::{Intent, Language, Settings};
    use unicode_width::UnicodeWidthChar;

    use super::*;

    fn character_at(line: &str, column: usize) -> Option<char> {
        line.chars().flat_map(|c| vec![c; c.width().unwrap_or(0)]).nth(column)
    }

    #[test]
    fn every_layout_lines_up_and_a_click_finds_the_piece_drawn_there() {
        let mut session = Session::new(Settings::default(), 0, Instant::now());
        session.apply(Intent::Move("h2e2".parse().unwrap()), Instant::now()).unwrap();
        for bits in 0..32 {
            let [latin, color, compact, boxes, flipped] =
                [1, 2, 4, 8, 16].map(|bit| bits & bit > 0);
            let look =
                Look { language: Language::Chinese, notation: Notation::Chinese, latin, color };
            let layout = Layout { bottom: Color::ALL[usize::from(flipped)], compact, boxes };
            let board =
                Board { session: &session, look: &look, layout, selected: Some(Square::B7) };
            let mut points = 0;
            for (number, line) in board.draw().iter().enumerate() {
                assert_eq!(line.width(), MARGIN + 9 * CELL, "{line}");
                for column in (MARGIN + 1..60).step_by(CELL) {
                    let Some(square) = layout.square_at(number, column) else { continue };
                    let drawn = character_at(&line.to_string(), column).unwrap();
                    let face = session.position().piece_at(square).map(|piece| board.face(piece));
                    assert_eq!(drawn.is_alphabetic().then(|| drawn.to_string()), face);
                    points += 1;
                }
            }
            assert_eq!(points, Square::COUNT);
        }
    }
}
