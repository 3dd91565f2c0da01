//! The built-in net. It is a crate so that a package can hold it.

/// The net file.
pub static BYTES: &[u8] = include_bytes!(env!("CHUHE_NET_FILE"));
