//! The running score, kept in a file between runs.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;
/// Far more than a score file needs, in case the path names something else.
const MOST_BYTES: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub deals: u64,
    /// Deals won by the person's side.
    pub wins: u64,
    /// The person's, then the right and the left seat's.
    pub points: [i64; 3],
}

impl Scores {
    pub fn of_deal(points: [i64; 3]) -> Self {
        Self { deals: 1, wins: u64::from(points[0] > 0), points }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            deals: self.deals.saturating_add(other.deals),
            wins: self.wins.saturating_add(other.wins),
            points: [0, 1, 2].map(|seat| self.points[seat].saturating_add(other.points[seat])),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    scores: Scores,
}

/// Read first, since another version may have any other fields.
#[derive(Deserialize)]
struct Header {
    version: u64,
}

/// The scores and their file. A file that cannot be read is never written.
pub struct Ledger {
    path: Option<PathBuf>,
    saved: Scores,
    unsaved: Scores,
    trouble: Option<anyhow::Error>,
}

impl Ledger {
    /// Opens `path`, or else the file in the user's data folder.
    pub fn open(path: Option<PathBuf>) -> Self {
        let path = path.or_else(|| Some(dirs::data_dir()?.join("chuhe/doudizhu-scores.json")));
        let (saved, unsaved) = Default::default();
        let mut ledger = Self { path, saved, unsaved, trouble: None };
        ledger.trouble = ledger.sync().err();
        ledger
    }

    /// The file beside it that keeps an unfinished deal.
    pub fn deal_path(&self) -> Option<PathBuf> {
        self.path.as_ref().map(|path| path.with_added_extension("deal"))
    }

    pub fn total(&self) -> Scores {
        self.saved.plus(self.unsaved)
    }

    /// Why the scores are not being saved.
    pub fn trouble(&self) -> Option<&anyhow::Error> {
        self.trouble.as_ref()
    }

    pub fn record(&mut self, deal: Scores) {
        self.unsaved = self.unsaved.plus(deal);
        self.trouble = self.sync().err();
    }

    /// Reads before every write, as another game may have saved meanwhile.
    fn sync(&mut self) -> Result<()> {
        let path = self.path.as_deref().context("there is no data folder; give --scores FILE")?;
        self.saved =
            read(path).with_context(|| format!("cannot read the score file {}", path.display()))?;
        if self.unsaved != Scores::default() {
            write(path, self.total())
                .with_context(|| format!("cannot write the score file {}", path.display()))?;
            (self.saved, self.unsaved) = (self.total(), Scores::default());
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<Scores> {
    let mut text = String::new();
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Scores::default()),
        file => file?.take(MOST_BYTES).read_to_string(&mut text)?,
    };
    let text = text.trim_start_matches('\u{feff}');
    let Header { version } = serde_json::from_str(text).context("it is damaged")?;
    ensure!(version == VERSION, "it has version {version}, and this program reads {VERSION}");
    let Stored { scores, .. } = serde_json::from_str(text).context("it is damaged")?;
    ensure!(scores.wins <= scores.deals, "it is damaged: more wins than deals");
    let sum: i128 = scores.points.into_iter().map(i128::from).sum();
    ensure!(sum == 0, "it is damaged: the points do not add up to zero");
    Ok(scores)
}

fn write(path: &Path, scores: Scores) -> Result<()> {
    fs::create_dir_all(std::path::absolute(path)?.parent().context("it is not in a folder")?)?;
    let text = serde_json::to_string(&Stored { version: VERSION, scores })?;
    Ok(chuhe_files::replace(path, |file, _| writeln!(file, "{text}"))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../tests/scores-v1.json");
    const IN_SAMPLE: Scores = Scores { deals: 12, wins: 7, points: [18, -3, -15] };

    fn file_with(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    #[test]
    fn version_1_is_read_as_any_editor_saves_it() {
        for text in [SAMPLE.to_owned(), format!("\u{feff}{}", SAMPLE.replace(',', ",\r\n"))] {
            let (_folder, path) = file_with(&text);
            assert_eq!(read(&path).unwrap(), IN_SAMPLE);
        }
    }

    #[test]
    fn two_games_add_to_one_new_file() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Ledger::open(Some(folder.path().join("new/scores.json")));
        let (mut first, mut second) = (open(), open());
        first.record(Scores::of_deal([4, -2, -2]));
        second.record(Scores::of_deal([-3, 6, -3]));
        assert_eq!(open().total(), Scores { deals: 2, wins: 1, points: [1, 4, -5] });
    }

    #[test]
    fn a_damaged_file_is_reported_and_kept() {
        for (text, reason) in [
            (String::new(), "damaged"),
            (SAMPLE[..30].to_owned(), "damaged"),
            (SAMPLE.replace("18", "19"), "add up"),
            (SAMPLE.replace(":7", ":13"), "more wins"),
            (SAMPLE.replace("\"wins\"", "\"note\":0,\"wins\""), "unknown field"),
            (r#"{"version":2,"players":[]}"#.to_owned(), "version 2"),
        ] {
            let (_folder, path) = file_with(&text);
            let mut ledger = Ledger::open(Some(path.clone()));
            ledger.record(Scores::of_deal([2, -1, -1]));
            assert!(format!("{:#}", ledger.trouble().unwrap()).contains(reason), "{text}");
            assert_eq!(ledger.total().points, [2, -1, -1]);
            assert_eq!(fs::read_to_string(path).unwrap(), text);
        }
    }

    #[test]
    fn deals_played_meanwhile_are_saved_once_the_file_is_mended() {
        let (_folder, path) = file_with("{");
        let mut ledger = Ledger::open(Some(path.clone()));
        ledger.record(Scores::of_deal([2, -1, -1]));
        fs::write(&path, SAMPLE).unwrap();
        ledger.record(Scores::of_deal([2, -1, -1]));
        assert!(ledger.trouble().is_none());
        assert_eq!(read(&path).unwrap(), Scores { deals: 14, wins: 9, points: [22, -5, -17] });
    }
}
