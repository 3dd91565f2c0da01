//! The formats that we write.

use chuhe_core::board::Setup;
use chuhe_core::notation::Notation;

use super::{Record, USUAL_START, dhtmlxq, json, pgn, tags, xqf};

/// A file format to write. [`Reader`](super::Reader) reads these and more.
///
/// ```
/// use chuhe::{Format, Record};
///
/// let record = Record::from_bytes(b"1. C2=5 H8+7 *")?;
/// let (bytes, losses) = record.to_bytes(Format::Xqf);
/// assert!(bytes.starts_with(b"XQ") && losses.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// PGN in UTF-8. Games may be joined into one file.
    Pgn(Notation),
    /// XQF version 10. A file holds one game.
    Xqf,
    /// DhtmlXQ in UTF-8. Games may be joined.
    DhtmlXq,
    /// One line of JSON. Games may be joined.
    Json,
}

impl Format {
    /// The format with this name or extension: `pgn`, `xqf`, `dhtmlxq` or `ubb`, or `json`.
    pub fn named(name: &str, notation: Notation) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "pgn" => Some(Self::Pgn(notation)),
            "xqf" => Some(Self::Xqf),
            "dhtmlxq" | "ubb" => Some(Self::DhtmlXq),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

/// What a format could not hold, as sentences for the user.
#[derive(Default)]
pub struct Losses(Vec<String>);

impl Losses {
    pub fn note(&mut self, loss: impl AsRef<str>) {
        if !self.0.iter().any(|known| known == loss.as_ref()) {
            self.0.push(loss.as_ref().to_owned());
        }
    }

    /// For a format that has no place for annotation glyphs.
    pub(super) fn note_glyphs(&mut self, record: &Record, format: &str) {
        if record.stored_nodes().any(|node| !record.glyphs(node).is_empty()) {
            self.note(format!("{format} cannot hold marks such as ! and ?"));
        }
    }
}

impl Record {
    /// The game as PGN, ending in a blank line so that games can be joined.
    pub fn to_pgn(&self, notation: Notation) -> String {
        pgn::write(self, notation, &mut Losses::default())
    }

    /// The game as a file, and a sentence for each thing that the format could not hold.
    pub fn to_bytes(&self, format: Format) -> (Vec<u8>, Vec<String>) {
        let mut losses = Losses::default();
        let bytes = match format {
            Format::Pgn(notation) => pgn::write(self, notation, &mut losses).into_bytes(),
            Format::Xqf => xqf::write(self, &mut losses),
            Format::DhtmlXq => dhtmlxq::write(self, &mut losses).into_bytes(),
            Format::Json => json::write(self),
        };
        (bytes, losses.0)
    }

    /// The tags that say something, but for a result that [`Self::result_index`] covers.
    pub(super) fn filled_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags().filter(|&(name, value)| {
            let is_result = name.eq_ignore_ascii_case("Result") && tags::result(value).is_some();
            !(is_result || value.trim().is_empty() || tags::is_structural(name, value))
        })
    }

    /// The result's place in [`tags::RESULTS`].
    pub(super) fn result_index(&self) -> usize {
        tags::RESULTS.iter().position(|&result| result == self.result()).unwrap_or_default()
    }

    pub(super) fn has_counters(&self) -> bool {
        (self.start().quiet_plies(), self.start().move_number()) != (0, 1)
    }

    pub(super) fn has_usual_start(&self) -> bool {
        !self.is_note() && *self.start() == *USUAL_START
    }

    /// The board that a file gets, which is empty for a note.
    pub(super) fn start_setup(&self) -> Setup {
        if self.is_note() { Setup::default() } else { Setup::from(self.start()) }
    }
}
