//! A line of FEN, then a move a line: an accepted move is legal and survives each notation.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    use chuhe::{Notation, Position};

    let text = String::from_utf8_lossy(data);
    let mut position: Position =
        text.lines().next().and_then(|fen| fen.parse().ok()).unwrap_or_default();
    for line in text.lines() {
        let Ok(mv) = position.parse_move(line) else { continue };
        for notation in [Notation::Chinese, Notation::Traditional, Notation::Wxf, Notation::Iccs] {
            assert_eq!(position.parse_move(&notation.write(&position, mv)), Ok(mv));
        }
        position.play(mv).unwrap();
    }
});
