//! XQF.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    chuhe_fuzz::check_file(b"XQ", data);
});
