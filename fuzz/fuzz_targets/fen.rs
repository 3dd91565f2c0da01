//! FEN: an accepted position is written back alike, and its moves lead to legal ones.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(position) = String::from_utf8_lossy(data).parse::<chuhe::Position>() else { return };
    assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
    for &mv in &position.legal_moves() {
        let mut next = position.clone();
        next.play(mv).unwrap();
        assert_eq!(next.to_string().parse(), Ok(next));
    }
});
