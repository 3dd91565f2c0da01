//! A position as an SVG picture, which needs no font.

mod strokes;

use strokes::strokes;

use crate::board::{Color, Move, Position, Square};
use crate::words::piece_character;

/// The distance between points, and from the outer ones to the edge.
const STEP: i32 = 40;
const MARGIN: i32 = 40;
/// How far from the outer points the labels stand.
const LABELS: i32 = 30;

/// What names the files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Labels {
    /// Letters, and numbers for the ranks.
    #[default]
    Iccs,
    /// Each side's numbers from its right, Red's in Chinese.
    Chinese,
    /// The same, with digits for Red too.
    Wxf,
    None,
}

#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// Black is at the bottom.
    pub flipped: bool,
    /// In black and white, with Black's pieces filled as books have them.
    pub for_print: bool,
    pub labels: Labels,
    pub arrows: Vec<Move>,
    pub marks: Vec<Square>,
}

struct Palette {
    ground: &'static str,
    lines: &'static str,
    /// For each side: a piece's face, its edge, and its character.
    pieces: [[&'static str; 3]; 2],
    mark: &'static str,
    arrow: &'static str,
}

const COLOUR: Palette = Palette {
    ground: "#ecd3a0",
    lines: "#6b4a22",
    pieces: [["#fbf3df", "#b3261e", "#b3261e"], ["#fbf3df", "#1c1c1c", "#1c1c1c"]],
    mark: "#1f6fb2",
    arrow: "#147a44",
};
const PRINT: Palette = Palette {
    ground: "#fff",
    lines: "#000",
    pieces: [["#fff", "#000", "#000"], ["#000", "#000", "#fff"]],
    mark: "#000",
    arrow: "#666",
};

impl Position {
    /// With marks on the points of `last_move`.
    #[doc(hidden)]
    pub fn picture(&self, last_move: Option<Move>, flipped: bool) -> String {
        let marks = last_move.into_iter().flat_map(|mv| [mv.from(), mv.to()]).collect();
        Picture { flipped, marks, ..Picture::default() }.of(self)
    }
}

impl Picture {
    /// How each picture begins.
    pub const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="chuhe""#;

    pub fn of(&self, position: &Position) -> String {
        let palette = if self.for_print { PRINT } else { COLOUR };
        let Palette { ground, lines, mark, .. } = palette;
        let (width, height) = (8 * STEP + 2 * MARGIN, 9 * STEP + 2 * MARGIN);
        let mut svg = format!(
            r#"{} width="{width}" height="{height}" viewBox="-{MARGIN} -{MARGIN} {width} {height}" fill="none" stroke-linecap="round" stroke-linejoin="round"><title>{position}</title><rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" fill="{ground}"/><path d="{}" stroke="{lines}"/><rect x="-4" y="-4" width="{}" height="{}" stroke="{lines}" stroke-width="2"/>"#,
            Self::OPENING,
            grid(),
            8 * STEP + 8,
            9 * STEP + 8
        );
        svg.extend(self.labels().into_iter().map(|(at, label)| character(label, at, 14, lines)));
        for (square, piece) in Square::all().filter_map(|it| Some((it, position.piece_at(it)?))) {
            let ((x, y), [face, edge, ink]) =
                (self.place(square), palette.pieces[piece.color().index()]);
            svg += &format!(
                r#"<circle cx="{x}" cy="{y}" r="18" fill="{face}" stroke="{edge}" stroke-width="1.4"/>"#
            );
            svg += &character(piece_character(piece), (x, y), 23, ink);
        }
        for (x, y) in self.marks.iter().map(|&square| self.place(square)) {
            let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(right, down)| {
                format!("M{} {}v{}h{}", x + 19 * right, y + 11 * down, 8 * down, -8 * right)
            });
            svg +=
                &format!(r#"<path d="{}" stroke="{mark}" stroke-width="2.5"/>"#, corners.concat());
        }
        svg.extend(self.arrows.iter().map(|&mv| self.arrow(mv, &palette)));
        svg + "</svg>"
    }

    fn place(&self, square: Square) -> (i32, i32) {
        let square = if self.flipped { square.mirrored() } else { square.flipped() };
        (STEP * i32::from(square.file()), STEP * i32::from(square.rank()))
    }

    fn labels(&self) -> Vec<((i32, i32), char)> {
        let label = |square: Square| {
            let ((x, y), file, rank) = (self.place(square), square.file(), square.rank());
            let outside = (x, if y == 0 { -LABELS } else { y + LABELS });
            let number = if square.half() == Color::Red { 9 - file } else { file + 1 };
            let numeral = "一二三四五六七八九".chars().nth(usize::from(number - 1));
            let file_label = match (self.labels, rank) {
                (Labels::Iccs, _) if y == 9 * STEP => Some(char::from(b'a' + file)),
                (Labels::Chinese, 0) => numeral,
                (Labels::Chinese | Labels::Wxf, 0 | 9) => Some(char::from(b'0' + number)),
                _ => None,
            };
            let has_rank = self.labels == Labels::Iccs && x == 0;
            [
                file_label.map(|it| (outside, it)),
                has_rank.then(|| ((-LABELS, y), char::from(b'0' + rank))),
            ]
        };
        Square::all().flat_map(label).flatten().collect()
    }

    fn arrow(&self, mv: Move, Palette { ground, arrow, .. }: &Palette) -> String {
        let ((x, y), (to_x, to_y)) = (self.place(mv.from()), self.place(mv.to()));
        let (right, down) = (f64::from(to_x - x), f64::from(to_y - y));
        let (tip, angle) = (right.hypot(down).round(), down.atan2(right).to_degrees());
        let neck = tip - 15.0;
        format!(
            r#"<path transform="translate({x} {y}) rotate({angle:.1})" d="M14-3H{neck}V-8L{tip} 0L{neck} 8V3H14Z" fill="{arrow}" stroke="{ground}" opacity=".85"/>"#
        )
    }
}

fn character(character: char, (x, y): (i32, i32), size: i32, ink: &str) -> String {
    format!(
        r#"<path transform="translate({x} {y}) scale(.{size}) translate(-50 -50)" d="{}" stroke="{ink}" stroke-width="7.5"/>"#,
        strokes(character)
    )
}

/// The ranks, the files with their gap at the river, and the palaces' diagonals.
fn grid() -> String {
    let ranks = (0..10).map(|rank| [0, rank, 8, rank]);
    let files = (0..9).flat_map(|file| [[file, 0, file, 4], [file, 5, file, 9]]);
    let rest = [[0, 4, 0, 5], [8, 4, 8, 5], [3, 0, 5, 2], [5, 0, 3, 2], [3, 7, 5, 9], [5, 7, 3, 9]];
    let lines = ranks.chain(files).chain(rest).map(|line| line.map(|steps| steps * STEP));
    lines.map(|[x, y, to_x, to_y]| format!("M{x} {y}L{to_x} {to_y}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_stands_on_its_point_from_either_side() {
        let position: Position = "3k5/9/9/9/9/9/9/9/9/R3K4 w".parse().unwrap();
        let chariot = |at| character('俥', at, 23, "#b3261e");
        assert!(position.picture(None, false).contains(&chariot((0, 360))));
        assert!(position.picture(None, true).contains(&chariot((320, 0))));
    }

    #[test]
    fn every_character_has_strokes_and_none_is_text() {
        for (labels, count) in
            [(Labels::Iccs, 19), (Labels::Chinese, 18), (Labels::Wxf, 18), (Labels::None, 0)]
        {
            let svg = Picture { labels, ..Picture::default() }.of(&Position::default());
            assert_eq!(svg.matches("translate(-50 -50)\" d=\"M").count(), 32 + count);
            assert!(!svg.contains("<text"));
        }
        let red_right = Picture { labels: Labels::Chinese, ..Picture::default() }.labels();
        assert!(red_right.contains(&((320, 390), '一')) && red_right.contains(&((0, -30), '1')));
    }
}
