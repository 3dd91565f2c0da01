//! `save` and `load`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chuhe_files::{FileSet, Output};
use chuhe_play::Intent;
use chuhe_record::{Format, ReadError, Reader, Record};

use super::desk::Tone;
use super::{Desk, Surface};

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it has no game {0}")]
    NoSuchGame(usize),
}

/// Game `number` of a file, counted from 1, or else its first that is more than a note. Also
/// says whether more games follow.
pub fn read_game(path: &Path, number: Option<usize>) -> Result<(Record, bool), LoadError> {
    let mut games = Reader::new(File::open(path)?);
    let game = match number {
        Some(number) => number.checked_sub(1).and_then(|skipped| games.nth(skipped)),
        None => games.find(|game| !game.as_ref().is_ok_and(Record::is_note)),
    };
    let record = game.ok_or(LoadError::NoSuchGame(number.unwrap_or(1)))??;
    Ok((record, games.next().is_some()))
}

impl Desk {
    pub(super) fn save(&mut self, name: &str) {
        let path = if name.is_empty() { unused_name() } else { typed_path(name) };
        let shown = path.display();
        let extension = path.extension().map(|extension| extension.to_ascii_lowercase());
        let format = match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some(other @ ("cbr" | "cbl" | "cbf")) => {
                return self.object(format!(
                    "{other} can be read but not written; use pgn, xqf, ubb or json"
                ));
            }
            other => {
                let notation = self.look.notation;
                other
                    .and_then(|name| Format::named(name, notation))
                    .unwrap_or(Format::Pgn(notation))
            }
        };
        let (bytes, losses) = self.session.to_record().to_bytes(format);
        let mut is_unconfirmed = false;
        let written = self.claim(&path, format).and_then(|output| {
            let is_cleared = self.cleared_file.replace(path.clone()).is_some_and(|it| it == path);
            is_unconfirmed = output.holds_data() && !is_cleared && self.surface != Surface::Pipe;
            if is_unconfirmed { Ok(()) } else { output.replace(|file, _| file.write_all(&bytes)) }
        });
        match written {
            Ok(()) if is_unconfirmed => {
                self.object(format!("{shown} exists; enter the command again to replace it"))
            }
            Ok(()) => {
                self.say(format!("Saved to {shown}"));
                self.object(losses.join("\n"));
            }
            Err(error) => self.object(format!("cannot write {shown}: {error}")),
        }
    }

    /// One game replaces no collection. In a pipe, where nobody can be asked, it does not replace
    /// the file of another game that was loaded either.
    fn claim(&self, path: &Path, format: Format) -> io::Result<Output> {
        let is_its_own = FileSet::of(&self.origin).contains(path);
        let is_guarded = self.surface == Surface::Pipe && !is_its_own;
        let inputs = FileSet::of(self.loaded.iter().filter(|_| is_guarded));
        let output = Output::claim(path, format.replaces(is_its_own).into(), &inputs)?;
        if output.holds_data() && Reader::new(File::open(path)?).nth(1).is_some() {
            return Err(io::Error::other("it holds several games; name another file"));
        }
        Ok(output)
    }

    pub(super) fn load(&mut self, text: &str) {
        if text.is_empty() {
            return self.object("load needs the name of a file");
        }
        let numbered = text.rsplit_once(' ').filter(|_| !typed_path(text).exists());
        let numbered = numbered.and_then(|(name, number)| Some((name, Some(number.parse().ok()?))));
        let (name, number) = numbered.unwrap_or((text, None));
        let path = typed_path(name.trim_end());
        match read_game(&path, number) {
            Ok((record, has_more)) => self.take_up(&path, record, has_more && number.is_none()),
            Err(error) => self.object(format!("cannot load {}: {error}", path.display())),
        }
    }

    /// Plays on from the end of a game that was read from a file.
    pub fn take_up(&mut self, path: &Path, record: Record, has_more: bool) {
        let heading = ["Title", "Event", "Red", "Black", "Result"].map(|name| {
            let value = record.tag(name).filter(|value| !matches!(value.trim(), "" | "?" | "*"))?;
            Some(format!("{name}: {}", value.replace('\n', " ")))
        });
        self.note(Tone::Remark, &heading.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        self.object(record.warnings.join("\n"));
        if has_more {
            self.say("The file has more games: load FILE 2 takes the second.");
        }
        self.replace_game(Intent::Load(Box::new(record)));
        self.origin = Some(path.into());
        self.loaded.push(path.into());
        self.announce_comment();
    }
}

/// A path as a shell would take it: terminals quote a dropped file, and people type `~/`.
fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\''].iter().find_map(|&mark| text.strip_prefix(mark)?.strip_suffix(mark));
    let text = unquoted.unwrap_or(text);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| text.into())
}

fn unused_name() -> PathBuf {
    let mut names = (1..).map(|number: u64| PathBuf::from(format!("chuhe-{number}.pgn")));
    names.find(|path| !path.exists()).expect("the names never run out")
}
