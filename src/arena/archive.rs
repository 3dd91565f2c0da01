//! The PGN file of a match, which is all the state that resuming needs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::notation::Notation;
use crate::record::{Reader, Record};

/// How each game that we write begins.
const OPENER: &[u8] = b"[Game \"Chinese Chess\"]\n";
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// Games are only ever added, each under a lock, so shards may share a file.
pub struct Archive {
    file: File,
    /// A pipe or device is only written.
    is_regular: bool,
}

impl Archive {
    /// Opens or creates the file, and shows `earlier` each readable game in it. A last game that a
    /// crash cut short is removed if it can be one of ours, with `event` for its event.
    pub fn open(path: &Path, event: &str, earlier: impl FnMut(Record)) -> io::Result<Self> {
        let is_regular = std::fs::metadata(path).map_or(true, |found| found.is_file());
        let mut options = File::options();
        let file = options.read(is_regular).write(true).create(true).truncate(false).open(path)?;
        let archive = Self { file, is_regular };
        if is_regular {
            let mut bytes = Vec::new();
            archive.locked(|mut file| {
                file.read_to_end(&mut bytes)?;
                if let Some(start) = torn_game(&bytes, event) {
                    bytes.truncate(start);
                    file.set_len(start as u64)
                } else if bytes.is_empty() || bytes.ends_with(b"\n\n") {
                    Ok(())
                } else {
                    file.write_all(b"\n\n")
                }
            })?;
            Reader::new(&bytes[..]).flatten().for_each(earlier);
        }
        Ok(archive)
    }

    /// Returns once the game is on the disk.
    pub fn add(&self, record: &Record) -> io::Result<()> {
        let text = record.to_pgn(Notation::Iccs);
        if !self.is_regular {
            return (&self.file).write_all(text.as_bytes());
        }
        self.locked(|mut file| {
            let end = file.seek(SeekFrom::End(0))?;
            file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(end)))
        })?;
        self.file.sync_data()
    }

    fn locked(&self, work: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        // Some network file systems have no locks; a file with one writer needs none.
        let _ = self.file.lock();
        let result = work(&self.file);
        let _ = self.file.unlock();
        result
    }
}

/// Where the last game starts, if it is ours and lacks its result.
fn torn_game(bytes: &[u8], event: &str) -> Option<usize> {
    let starts_game = |&start: &usize| {
        (start == 0 || bytes[..start].ends_with(b"\n\n"))
            && OPENER.iter().zip(&bytes[start..]).all(|(ours, found)| ours == found)
    };
    let start = (0..bytes.len()).rev().find(starts_game)?;
    let tail = String::from_utf8_lossy(&bytes[start..]);
    let mut move_text = tail.lines().filter(|line| !line.starts_with('['));
    let is_whole = move_text.any(|line| RESULTS.iter().any(|result| line.ends_with(result)));
    let header = format!("{}[Event \"{event}\"]\n", String::from_utf8_lossy(OPENER));
    let only_tags = tail.lines().all(|line| line.starts_with('['));
    let is_ours = tail.contains(&format!("\n[{} ", super::pgn::MATCH_TAG))
        || header.starts_with(&*tail)
        || only_tags && tail.starts_with(&header);
    (is_ours && !is_whole).then_some(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_game_is_torn_at_every_length_short_of_its_result() {
        let mut record = Record::from_bytes(b"1. h2e2 {a} h9g7 {b}").unwrap();
        for (name, value) in [("Event", "e"), ("Result", "1/2-1/2"), ("MatchId", "1-0000")] {
            record.set_tag(name, value);
        }
        let game = record.to_pgn(Notation::Iccs);
        for length in 1..=game.len() {
            let file = format!("{game}{}", &game[..length]);
            let is_torn = length < game.trim_end().len();
            assert_eq!(torn_game(file.as_bytes(), "e"), is_torn.then_some(game.len()), "{file}");
        }
    }

    #[test]
    fn other_peoples_unfinished_games_are_left_alone() {
        for text in ["[Game \"Chinese Chess\"]\n[Event \"e\"]\n\n1. h2e2", "[Red \"A\"]", "notes"] {
            assert_eq!(torn_game(text.as_bytes(), "e"), None, "{text}");
        }
    }
}
