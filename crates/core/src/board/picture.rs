//! A position as an SVG picture.

use super::{Move, Position, Square};
use crate::words::piece_character;

/// The distance between points, and from the outer ones to the edge.
const STEP: u16 = 40;
const MARGIN: u16 = 36;

impl Position {
    /// With rings on the points of `last_move`, and Red at the bottom unless `flipped`.
    #[doc(hidden)]
    pub fn picture(&self, last_move: Option<Move>, flipped: bool) -> String {
        let place = |square: Square| {
            let square = if flipped { square.mirrored() } else { square.flipped() };
            (STEP * u16::from(square.file()), STEP * u16::from(square.rank()))
        };
        let (width, height) = (8 * STEP + 2 * MARGIN, 9 * STEP + 2 * MARGIN);
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{MARGIN} -{MARGIN} {width} {height}" text-anchor="middle" font-family="KaiTi, 'Noto Serif CJK SC', serif"><rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" fill="#ecd3a0"/><path d="{}" fill="none" stroke="#6b4a22"/>"##,
            grid()
        );
        let label = |x: i32, y: i32, text: char| {
            format!(r##"<text x="{x}" y="{y}" font-size="12" fill="#6b4a22">{text}</text>"##)
        };
        for square in Square::all() {
            let (x, y) = place(square);
            if square.rank() == 0 {
                svg += &label(x.into(), (9 * STEP + 32).into(), char::from(b'a' + square.file()));
            }
            if square.file() == 0 {
                svg += &label(-28, (y + 4).into(), char::from(b'0' + square.rank()));
            }
            if let Some(piece) = self.piece_at(square) {
                let (ink, face) =
                    (["#b3261e", "#1c1c1c"][piece.color().index()], piece_character(piece));
                svg += &format!(
                    r##"<circle cx="{x}" cy="{y}" r="17" fill="#fbf3df" stroke="{ink}"/><text x="{x}" y="{}" font-size="22" fill="{ink}">{face}</text>"##,
                    y + 8
                );
            }
            if last_move.is_some_and(|mv| [mv.from(), mv.to()].contains(&square)) {
                svg += &format!(
                    r##"<circle cx="{x}" cy="{y}" r="19" fill="none" stroke="#1f6fb2" stroke-width="2"/>"##
                );
            }
        }
        svg + "</svg>"
    }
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
        let chariot = |x, y| format!(r##"x="{x}" y="{y}" font-size="22" fill="#b3261e">俥<"##);
        assert!(position.picture(None, false).contains(&chariot(0, 368)));
        assert!(position.picture(None, true).contains(&chariot(320, 8)));
        assert_eq!(position.picture("a1a0".parse().ok(), false).matches("<circle").count(), 5);
    }
}
