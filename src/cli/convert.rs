//! `chuhe convert`.

mod folder;

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use chuhe_core::notation::Notation;
use chuhe_files::FileSet;
use chuhe_record::{Format, Record};
use folder::Folder;

use super::common::{notation_parser, usage};
use super::encoding::{EncodingFlag, Encodings};
use super::games::{Numbers, Reading, Target, read_numbered, report, with_folders_opened};

/// Different warnings shown before the rest are taken as read.
const MOST_WARNINGS: usize = 100;

/// Convert games from PGN, pasted text, XQF, DhtmlXQ, CBR, CBL or CBF
#[derive(clap::Args)]
#[command(after_help = "The format and the encoding of each file are told from its content.

Examples:
  chuhe convert game.xqf --to pgn
  chuhe convert *.cbr library.cbl --notation wxf -o all.pgn
  chuhe convert games.pgn --to xqf -o games/
  chuhe convert games.pgn --game 3,7-9 -o chosen.pgn
  chuhe convert game.xqf --encoding gbk -o game.pgn
  echo '炮二平五 马8进7' | chuhe convert - --to json")]
pub struct Arguments {
    /// Files of games, or folders of them; - is standard input
    #[arg(value_name = "PATH", required = true)]
    files: Vec<PathBuf>,
    /// Only these games of each file, as in 3 or 1,4-6,10-
    #[arg(long, value_name = "NUMBERS", alias = "games")]
    game: Option<Numbers>,
    #[command(flatten)]
    writing: Writing,
}

/// Where games go, and in what form.
#[derive(clap::Args)]
#[group(skip)]
pub struct Writing {
    /// The format to write [default: by the extension of OUT]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present = "output")]
    to: Option<Kind>,
    /// How PGN spells its moves
    #[arg(long, default_value_t, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// A file, or a folder for a file a game [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Pgn,
    Xqf,
    Dhtmlxq,
    Json,
}

impl Kind {
    fn extension(self) -> &'static str {
        ["pgn", "xqf", "ubb", "json"][self as usize]
    }

    fn by_extension(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let mut all = <Self as clap::ValueEnum>::value_variants().iter().copied();
        all.find(|kind| extension.eq_ignore_ascii_case(kind.extension()))
    }
}

/// Gives each game, with the file that it is from and its number there, until that answers false.
pub type Games<'a> =
    &'a dyn Fn(&mut dyn FnMut(&Path, usize, Record) -> Result<bool>) -> Result<Reading>;

pub fn run(Arguments { files, game, writing }: &Arguments) -> Result<()> {
    let (named, files) = (FileSet::of(files), with_folders_opened(files)?);
    // It may hold an earlier run's games, which would double, or games that are nowhere else.
    if let Some(output) = writing
        .output
        .as_deref()
        .filter(|it| FileSet::of(&files).contains(it) && !named.contains(it))
    {
        bail!(
            "{} was not written: it is in a folder that is read; delete it, or write elsewhere",
            output.display()
        );
    }
    let games: Games = &|each| {
        // An input would lose the games that are left out.
        Ok(read_numbered(&files, writing.encoding.get(), game.as_ref(), each)?
            .with_losses(game.is_some()))
    };
    write(games, &FileSet::of(&files), writing)
}

pub fn write(games: Games, inputs: &FileSet, arguments: &Writing) -> Result<()> {
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    let kind = arguments.to.or_else(|| Kind::by_extension(output?));
    let kind = kind.ok_or_else(|| usage("say which format to write with --to"))?;
    let encodings = arguments.encoding.get();
    let format = match kind {
        Kind::Pgn => Format::Pgn(encodings.notation(arguments.notation)?),
        Kind::Xqf => Format::Xqf,
        Kind::Dhtmlxq => Format::DhtmlXq,
        Kind::Json => Format::Json,
    };
    let mut converter = Converter { games, format, encodings, warned: HashSet::new() };
    match output {
        None if format == Format::Xqf && io::stdout().is_terminal() => {
            Err(usage("XQF is binary; name a file with -o"))
        }
        None if inputs.contains_stdout() => bail!("standard output is also an input"),
        None => converter.write_stream(io::stdout().lock())?.verdict(),
        Some(path) if is_folder(path) => converter.write_folder(path, kind.extension())?.verdict(),
        Some(path) => {
            let written = converter.write_file(path, inputs);
            written.with_context(|| format!("{} was not written", path.display()))?.verdict()
        }
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

struct Converter<'a> {
    games: Games<'a>,
    format: Format,
    encodings: Encodings,
    warned: HashSet<String>,
}

impl Converter<'_> {
    fn encode(&mut self, path: &Path, number: usize, record: &Record) -> Vec<u8> {
        let (bytes, losses) = self.encodings.encode(self.format, record.to_bytes(self.format));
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
        let reading = (self.games)(&mut |path, number, record| {
            let bytes = self.encode(path, number, &record);
            if self.format != Format::Xqf {
                output.write_all(&bytes)?;
            } else if only_game.replace(bytes).is_some() {
                bail!(
                    "an XQF file holds one game and there are more; name a folder, as in -o games/"
                );
            }
            Ok(true)
        })?;
        output.write_all(&only_game.unwrap_or_default())?;
        output.flush()?;
        Ok(reading.with_losses(!self.warned.is_empty()))
    }

    fn write_file(&mut self, path: &Path, inputs: &FileSet) -> Result<Reading> {
        let is_whole = matches!(self.format, Format::Pgn(_) | Format::Json);
        let target = Target::claim(
            path,
            self.format.replaces(inputs.contains(path)).into(),
            inputs,
            is_whole,
        )?;
        target.output.replace(|file, _| {
            let reading = self.write_stream(file)?;
            target.accept(&reading).map(|()| reading)
        })
    }

    fn write_folder(&mut self, path: &Path, extension: &str) -> Result<Reading> {
        let mut folder = Folder::open(path, extension)?;
        (self.games)(&mut |input, number, record| {
            if let Some(path) = folder.add(input, number, &self.encode(input, number, &record))? {
                let path = path.display();
                report(
                    "note",
                    input,
                    format_args!("game {number}: its name is taken, so it is {path}"),
                );
            }
            Ok(true)
        })
    }
}
