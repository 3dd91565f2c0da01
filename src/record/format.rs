//! The formats that we write.

use super::{Record, pgn};
use crate::board::Setup;
use crate::notation::Notation;

/// A file format to write. [`Reader`](super::Reader) reads these and more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// PGN in UTF-8. Games may be joined into one file.
    Pgn(Notation),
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
        };
        (bytes, losses.0)
    }

    /// The board that a file gets, which is empty for a note.
    pub(super) fn start_setup(&self) -> Setup {
        if self.is_note() { Setup::default() } else { Setup::from(self.start()) }
    }
}
