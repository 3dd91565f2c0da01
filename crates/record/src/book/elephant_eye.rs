//! Reading ElephantEye's `BOOK.DAT`: eight bytes a move, in the order of their positions' keys.

use chuhe_core::board::{Color, Position, Square};
use once_cell::sync::Lazy;

use super::{Entry, key};

/// The format's constants are the RC4 stream of an all-zero key: the last four of each twelve
/// bytes. The first is for Black's turn, and the rest are for the pieces on their cells.
static CONSTANTS: Lazy<Vec<u32>> = Lazy::new(|| {
    let (mut state, mut j): ([u8; 256], u8) = (std::array::from_fn(|i| i as u8), 0);
    let stir = |state: &mut [u8; 256], i: usize, j: &mut u8| {
        *j = j.wrapping_add(state[i]);
        state.swap(i, usize::from(*j));
        state[usize::from(state[i].wrapping_add(state[usize::from(*j)]))]
    };
    (0..256).for_each(|i| _ = stir(&mut state, i, &mut j));
    let (mut j, bytes) = (0, 12 * (1 + key::PLACEMENTS));
    let stream: Vec<_> = (1..=bytes).map(|i| stir(&mut state, i % 256, &mut j)).collect();
    stream.as_chunks().0.iter().skip(2).step_by(3).map(|&word| u32::from_le_bytes(word)).collect()
});

struct Row {
    key: u32,
    /// The origin is in the low byte.
    code: u16,
    weight: u16,
}

pub struct ElephantEye(Vec<Row>);

impl ElephantEye {
    /// The file has no signature, so it must be in order and hold only moves.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (rows @ [_, ..], []) = bytes.as_chunks() else { return None };
        let read = |&[a, b, c, d, from, to, low, high]: &[u8; 8]| {
            let (key, code) = (u32::from_le_bytes([a, b, c, d]), u16::from_le_bytes([from, to]));
            key::decode_move(code.into(), |point| point)?;
            Some(Row { key, code, weight: u16::from_le_bytes([low, high]) })
        };
        let rows: Vec<_> = rows.iter().map(read).collect::<Option<_>>()?;
        rows.is_sorted_by_key(|row| row.key).then_some(Self(rows))
    }

    /// The legal moves of the position as seen through `view`.
    pub fn look_up(&self, position: &Position, view: fn(Square) -> Square) -> Vec<Entry> {
        let side = if position.turn() == Color::Black { CONSTANTS[0] } else { 0 };
        let wanted = key::placements(position, view).fold(side, |key, n| key ^ CONSTANTS[1 + n]);
        let from = self.0.partition_point(|row| row.key < wanted);
        let entry = |row: &Row| {
            let mv = key::decode_move(row.code.swap_bytes().into(), view)?;
            let (score, note) = (row.weight.into(), String::new());
            position.is_legal(mv).then_some(Entry { mv, score, wins: 0, draws: 0, losses: 0, note })
        };
        self.0[from..].iter().take_while(|row| row.key == wanted).filter_map(entry).collect()
    }
}
