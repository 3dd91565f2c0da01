//! A game in the forms that the file holds. Making them needs no connection, so threads can share it.

use chuhe_record::{Format, NodeId, Record};
use indexmap::IndexMap;
use twox_hash::XxHash3_128;

use crate::catalogue::Card;
use crate::file::{LibraryError, Result};
use crate::positions::{self, Visit};

pub type Digest = [u8; 16];

pub struct Prepared {
    pub(crate) digest: Digest,
    pub(crate) record: Vec<u8>,
    pub(crate) tags: String,
    pub(crate) plies: usize,
    pub(crate) card: Card,
    pub(crate) visits: Vec<Visit>,
}

impl Prepared {
    pub fn new(record: &Record) -> Self {
        let tags: IndexMap<_, _> = record.tags().collect();
        Self {
            digest: digest(&essence(record)),
            record: pack(&record.to_bytes(Format::Json).0),
            tags: serde_json::to_string(&tags).expect("the keys are strings"),
            plies: record.main_line().count(),
            card: Card::of(record),
            visits: positions::visits(record),
        }
    }
}

/// What makes two games the same: all but the order of their tags, and tags that say nothing.
fn essence(record: &Record) -> Vec<u8> {
    let mut tags: Vec<_> = record
        .tags()
        .filter(|(_, value)| !value.trim_matches(['?', '*', '.', ' ']).is_empty())
        .collect();
    tags.sort_unstable();
    let mut bytes = serde_json::to_vec(&(tags, record.start().to_string(), record.is_note()))
        .expect("it has no map");
    let mut waiting = vec![NodeId::ROOT];
    while let Some(node) = waiting.pop() {
        let before = waiting.len();
        waiting.extend(record.stored_children(node));
        let (mv, comment) =
            (record.move_at(node).map_or(0, |mv| mv.to_bits()), record.comment(node));
        let facts = (mv, waiting.len() - before, comment, record.glyphs(node));
        serde_json::to_writer(&mut bytes, &facts).expect("it has no map");
    }
    bytes
}

pub fn digest(bytes: &[u8]) -> Digest {
    XxHash3_128::oneshot(bytes).to_le_bytes()
}

pub fn pack(json: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(json, 3)
}

pub fn unpack(packed: &[u8]) -> Result<String> {
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(packed).ok();
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(LibraryError::Damaged)
}

pub fn unpack_record(packed: &[u8]) -> Result<Record> {
    Record::from_bytes(unpack(packed)?.as_bytes()).map_err(|_| LibraryError::Damaged)
}
