//! A line of UCI or UCCI.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    chuhe::internal::parse_command(data);
});
