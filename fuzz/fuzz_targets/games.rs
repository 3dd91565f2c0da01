//! Self-play data, also as the body of a sound frame so that the checks behind it are reached.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    chuhe::internal::decode_games(data);
    let Ok(length) = u16::try_from(data.len()) else { return };
    let mut frame = [&b"CHSP\x01"[..], &length.to_le_bytes(), data].concat();
    frame.extend(crc32fast::hash(&frame).to_le_bytes());
    chuhe::internal::decode_games(&frame);
});
