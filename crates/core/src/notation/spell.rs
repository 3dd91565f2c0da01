//! The characters of a Chinese or WXF move.

use super::relative::{Place, Relative};
use crate::board::Color;

const RED_NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const BLACK_NUMERALS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// WXF as files have it, since some readers know no `=`, nor a move that starts with a full stop.
pub fn wxf_in_files(mv: Relative) -> [char; 4] {
    match wxf(mv).map(|c| if c == '=' { '.' } else { c }) {
        ['.', piece, direction, amount] => [piece, '.', direction, amount],
        spelled => spelled,
    }
}

pub fn chinese(mv: Relative, side: Color, traditional: bool) -> [char; 4] {
    let pieces = match (side, traditional) {
        (Color::Red, false) => ['兵', '仕', '相', '马', '炮', '车', '帅'],
        (Color::Red, true) => ['兵', '仕', '相', '馬', '炮', '車', '帥'],
        (Color::Black, false) => ['卒', '士', '象', '马', '炮', '车', '将'],
        (Color::Black, true) => ['卒', '士', '象', '馬', '炮', '車', '將'],
    };
    let (forward, rear) = if traditional { ('進', '後') } else { ('进', '后') };
    let numeral = |n: u8| [RED_NUMERALS, BLACK_NUMERALS][side.index()][usize::from(n) - 1];
    let place = |place| match place {
        Place::Front => '前',
        Place::Middle => '中',
        Place::Rear => rear,
        Place::Numbered(n) => RED_NUMERALS[usize::from(n) - 1],
    };
    arrange(mv, pieces, [forward, '退', '平'], numeral, place)
}

pub fn wxf(mv: Relative) -> [char; 4] {
    let numeral = |n: u8| char::from(b'0' + n);
    let place = |place| match place {
        Place::Front => '+',
        Place::Middle => '.',
        Place::Rear => '-',
        Place::Numbered(n) => numeral(n),
    };
    arrange(mv, ['P', 'A', 'E', 'H', 'C', 'R', 'K'], ['+', '-', '='], numeral, place)
}

fn arrange(
    mv: Relative,
    pieces: [char; 7],
    directions: [char; 3],
    numeral: impl Fn(u8) -> char,
    place: impl Fn(Place) -> char,
) -> [char; 4] {
    let piece = pieces[mv.kind.index()];
    let (first, second) = match mv.place {
        Some(at) => (place(at), piece),
        None => (piece, numeral(mv.file.expect("a described move has a place or a file"))),
    };
    [first, second, directions[mv.direction as usize], numeral(mv.amount)]
}
