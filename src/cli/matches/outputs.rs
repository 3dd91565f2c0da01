//! The files that a match writes, and what may be there already.

use std::path::{self, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use chuhe_arena::Destination;
use chuhe_files::{FileKind, FileSet, Output};
use chuhe_record::{Source, is_fen_list, is_pgn};

use super::words::{Flag, Usage, Value};

/// For each file: what it may replace, and what it may be added to. Ours is no UTF-16, and a log may
/// follow the user's notes.
pub const PGN: [FileKind; 2] =
    kinds("games in PGN", is_pgn, |head| !head.contains(&0) && is_pgn(head));
pub const EPD: [FileKind; 2] = kinds("positions", is_fen_list, is_fen_list);
pub const LOG: [FileKind; 2] = kinds("a log", is_log, |head| is_log(head) || is_notes(head));

const fn kinds(
    name: &'static str,
    replaces: fn(&[u8]) -> bool,
    adds_to: fn(&[u8]) -> bool,
) -> [FileKind; 2] {
    [FileKind { name, recognises: replaces }, FileKind { name, recognises: adds_to }]
}

/// Its first line gives the time of day.
fn is_log(head: &[u8]) -> bool {
    let is_time = |text: &[u8]| {
        text.iter().zip(b"0:00:0").all(|(a, b)| a == b || *b == b'0' && a.is_ascii_digit())
    };
    let mut start = head[..head.len().min(40)].windows(6);
    Source::of(head) == Source::Text && !head.contains(&0) && start.any(is_time) && !is_pgn(head)
}

fn is_notes(head: &[u8]) -> bool {
    Source::of(head) == Source::Text && !is_pgn(head) && !is_fen_list(head) && !is_log(head)
}

pub struct FileRequest {
    path: PathBuf,
    afresh: bool,
    /// Whether the user named it.
    is_named: bool,
}

impl FileRequest {
    /// The flag's file, which may come first without `file=`, and its other keys but `append`. With
    /// an `extension` there may be none, and it is then named by the time.
    pub fn parse<'a>(flag: &Flag<'a>, extension: Option<&str>) -> Usage<(Self, Vec<Value<'a>>)> {
        let (mut path, mut append, mut others) = (None, true, Vec::new());
        for (index, value) in flag.pairs().enumerate() {
            match value.key {
                "file" => path = Some(value.nonempty()?),
                "append" => append = value.switch()?,
                bare if index == 0 && !flag.words[0].contains('=') => path = Some(bare),
                _ => others.push(value),
            }
        }
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let dated =
            |it| format!("chuhe_{}.{it}", now.replace(['-', ':', 'Z'], "").replace('T', "_"));
        let is_named = path.is_some();
        let path =
            path.map(String::from).or(extension.map(dated)).ok_or_else(|| flag.missing("file"))?;
        Ok((Self { path: path.into(), afresh: !append, is_named }, others))
    }

    /// What to tell someone who has interrupted a match with this PGN file.
    pub fn how_to_resume(&self) -> String {
        let path = self.path.display();
        match self {
            Self { is_named: false, .. } => {
                format!("to resume the match, add file={path} to -pgnout")
            }
            Self { afresh: true, .. } => {
                format!("to resume the match, leave out append=false, which would empty {path}")
            }
            _ => "the same command resumes the match".into(),
        }
    }
}

/// The files of a match that an output must not be.
pub struct Claims {
    pub inputs: FileSet,
    pub outputs: Vec<PathBuf>,
}

impl Claims {
    pub fn claim(
        &mut self,
        request: &FileRequest,
        [to_replace, to_add_to]: [FileKind; 2],
    ) -> Result<Destination> {
        let &FileRequest { ref path, afresh, .. } = request;
        let mut claim = || {
            let absolute = path::absolute(path)?;
            let is_device = path.exists() && !path.is_file();
            ensure!(is_device || !self.outputs.contains(&absolute), "two flags name it");
            self.outputs.push(absolute);
            Ok(Output::claim(path, if afresh { to_replace } else { to_add_to }, &self.inputs)?)
        };
        let output = claim().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Destination { output, afresh })
    }
}
