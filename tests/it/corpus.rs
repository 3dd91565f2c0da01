//! Reading the corpus of public data in `CHUHE_CORPUS`. Tests that need it are ignored by default.

use std::collections::HashMap;
use std::path::PathBuf;

pub fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CHUHE_CORPUS").expect("CHUHE_CORPUS names the corpus"))
        .join(name)
}

/// The rows of a tab-separated file, by column name.
pub fn rows(name: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(path(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().unwrap();
    let rows: Vec<_> = lines.map(|fields| header.clone().zip(fields).collect()).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}
