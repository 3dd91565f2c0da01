//! Rooms' names, seats' tokens and the host's key.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};

/// 128 bits take this many letters, or more.
const LEAST_LETTERS: usize = 22;

pub fn fresh() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 16]>())
}

/// Secrets are compared by these, which takes a time that tells nothing. A short one has none.
pub fn digest(secret: &str) -> Option<String> {
    (secret.len() >= LEAST_LETTERS).then(|| BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(secret)))
}
