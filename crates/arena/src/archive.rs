//! The PGN file of a match, which is all the state that resuming needs.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use chuhe_core::notation::Notation;
use chuhe_record::{Reader, Record};

use super::Destination;
use super::pgn::{MATCH_TAG, NUMBER_TAG};

/// How each game that we write begins.
const OPENER: &[u8] = b"[Game \"Chinese Chess\"]\n";
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// Games are only ever added, each under a lock, so several runs may share a file.
pub struct Archive {
    file: File,
    /// A pipe or device is only written.
    is_regular: bool,
    /// The bytes that have been read, and the games in them.
    length: u64,
    stored: HashSet<(String, String)>,
}

impl Archive {
    /// Opens or creates the file, and shows `earlier` each readable game in it. A last game that a
    /// crash cut short is removed if it can be one of ours, with `event` for its event.
    pub fn open(
        &Destination { ref output, afresh }: &Destination,
        event: &str,
        mut earlier: impl FnMut(Record),
    ) -> io::Result<Self> {
        let is_regular = std::fs::metadata(output.path()).map_or(true, |found| found.is_file());
        let mut options = File::options();
        // Not for appending, since Windows would then refuse to shorten it.
        let file = options
            .read(is_regular)
            .write(true)
            .create(true)
            .truncate(afresh)
            .open(output.path())?;
        let (mut bytes, mut stored) = (Vec::new(), HashSet::new());
        if is_regular {
            locked(&file, |mut file| {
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
        }
        for record in Reader::new(&bytes[..]).flatten() {
            stored.extend(name(&record));
            earlier(record);
        }
        Ok(Self { file, is_regular, length: bytes.len() as u64, stored })
    }

    /// Returns once the game is on the disk: false if another run of the match has put it there.
    pub fn add(&mut self, record: &Record) -> io::Result<bool> {
        let text = record.to_pgn(Notation::Iccs);
        if !self.is_regular {
            return self.file.write_all(text.as_bytes()).map(|()| true);
        }
        let is_new = locked(&self.file, |mut file| {
            file.seek(SeekFrom::Start(self.length))?;
            self.stored.extend(Reader::new(file).flatten().filter_map(|other| name(&other)));
            self.length = file.seek(SeekFrom::End(0))?;
            let is_new = name(record).is_none_or(|name| self.stored.insert(name));
            if is_new {
                file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(self.length)))?;
                self.length += text.len() as u64;
            }
            Ok(is_new)
        })?;
        self.file.sync_data().map(|()| is_new)
    }
}

/// What tells a game of a match from all others.
fn name(record: &Record) -> Option<(String, String)> {
    Some((record.tag(MATCH_TAG)?.into(), record.tag(NUMBER_TAG)?.into()))
}

fn locked<T>(file: &File, work: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
    // Some network file systems have no locks; a file with one writer needs none.
    let _ = file.lock();
    let result = work(file);
    let _ = file.unlock();
    result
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
    let is_ours = tail.contains(&format!("\n[{MATCH_TAG} "))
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
