//! `chuhe convert`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::common::{notation_parser, usage};
use super::games::{Reading, is_among, read_games, report};
use crate::files;
use crate::notation::Notation;
use crate::record::{Format, Record};

/// Different warnings shown before the rest are taken as read.
const MOST_WARNINGS: usize = 100;

/// Convert games from PGN, pasted text, XQF, DhtmlXQ, CBR, CBL or CBF
#[derive(clap::Args)]
#[command(after_help = "The format and the encoding of each file are told from its content.

Examples:
  chuhe convert game.xqf --to pgn
  chuhe convert *.cbr library.cbl --notation wxf -o all.pgn
  chuhe convert games.pgn --to xqf -o games/
  echo '炮二平五 马8进7' | chuhe convert - --to json")]
pub struct Arguments {
    /// Files of games; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The format to write [default: by the extension of OUT]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present = "output")]
    to: Option<Target>,
    /// How PGN spells its moves
    #[arg(long, default_value_t, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// A file, or a folder for a file a game [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    Pgn,
    Xqf,
    Dhtmlxq,
    Json,
}

impl Target {
    fn extension(self) -> &'static str {
        ["pgn", "xqf", "ubb", "json"][self as usize]
    }

    fn by_extension(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let mut all = <Self as clap::ValueEnum>::value_variants().iter().copied();
        all.find(|target| extension.eq_ignore_ascii_case(target.extension()))
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    let target = arguments.to.or_else(|| Target::by_extension(output?));
    let target = target.ok_or_else(|| usage("say which format to write with --to"))?;
    let format = match target {
        Target::Pgn => Format::Pgn(arguments.notation),
        Target::Xqf => Format::Xqf,
        Target::Dhtmlxq => Format::DhtmlXq,
        Target::Json => Format::Json,
    };
    let mut converter = Converter { inputs: &arguments.files, format, warned: HashSet::new() };
    match output {
        None if format == Format::Xqf && io::stdout().is_terminal() => {
            Err(usage("XQF is binary; name a file with -o"))
        }
        None => converter.write_stream(io::stdout().lock())?.verdict(),
        Some(path) if is_folder(path) => {
            converter.write_folder(path, target.extension())?.verdict()
        }
        Some(path) => converter.write_file(path)?.verdict(),
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

struct Converter<'a> {
    inputs: &'a [PathBuf],
    format: Format,
    warned: HashSet<String>,
}

impl Converter<'_> {
    fn encode(&mut self, path: &Path, number: usize, record: &Record) -> Vec<u8> {
        let (bytes, losses) = record.to_bytes(self.format);
        for loss in losses {
            if self.warned.len() < MOST_WARNINGS && self.warned.insert(loss.clone()) {
                report("warning", path, format_args!("game {number}: {loss}"));
            }
        }
        bytes
    }

    fn write_stream(&mut self, output: impl Write) -> Result<Reading> {
        let mut output = BufWriter::with_capacity(1 << 16, output);
        let mut only_game = None;
        let reading = read_games(self.inputs, |path, number, record| {
            let bytes = self.encode(path, number, &record);
            if self.format != Format::Xqf {
                output.write_all(&bytes)?;
            } else if only_game.replace(bytes).is_some() {
                bail!(
                    "an XQF file holds one game and there are more; name a folder, as in -o games/"
                );
            }
            Ok(())
        })?;
        output.write_all(&only_game.unwrap_or_default())?;
        output.flush()?;
        Ok(reading)
    }

    fn write_file(&mut self, path: &Path) -> Result<Reading> {
        let written = files::replace(path, |file, _| {
            let reading = self.write_stream(file)?;
            ensure!(reading.games > 0, "no game could be read");
            let loses_games = reading.faults > 0 && is_among(path, self.inputs);
            ensure!(!loses_games, "it is also an input, and its faulty games would be lost");
            Ok(reading)
        });
        written.with_context(|| format!("{} was not written", path.display()))
    }

    fn write_folder(&mut self, folder: &Path, extension: &str) -> Result<Reading> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let mut written: HashMap<String, usize> = HashMap::new();
        read_games(self.inputs, |input, number, record| {
            let stem = input.file_stem().filter(|&stem| stem != "-").unwrap_or("game".as_ref());
            let stem = stem.to_string_lossy();
            // Inputs may share a name, and some file systems ignore case.
            let last = written.entry(stem.to_lowercase()).or_default();
            *last = number.max(*last + 1);
            let path = folder.join(format!("{stem}-{last:04}.{extension}"));
            ensure!(!is_among(&path, self.inputs), "{} is also an input", path.display());
            let bytes = self.encode(input, number, &record);
            files::replace(&path, |file, _| file.write_all(&bytes))
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }
}
