//! Net files, also with the checksum put right so that the checks behind it are reached.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    chuhe::internal::decode_net(data);
    let body = &data[..data.len().saturating_sub(4)];
    chuhe::internal::decode_net(&[body, &crc32fast::hash(body).to_le_bytes()].concat());
});
