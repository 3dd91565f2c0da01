//! `chuhe diagram`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chuhe_core::picture::{Labels, Picture};
use chuhe_core::{Move, Position, Rules, Square};
use chuhe_files::{FileKind, FileSet, Output};

use super::common::usage;
use super::place::PlaceFlags;

const DIAGRAM: FileKind = FileKind {
    name: "a diagram of chuhe's",
    recognises: |head| head.starts_with(Picture::OPENING.as_bytes()),
};

/// Draw a position as SVG, which needs no font
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe diagram --moves '炮二平五 马8进7' --arrow 马二进三 -o opening.svg
  chuhe diagram game.xqf --at 23b --mark e8,d9 --print -o trap.svg")]
pub struct Arguments {
    #[command(flatten)]
    place: PlaceFlags,
    /// The .svg file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Arrows: legal moves in any notation, or any two points as in h2e2
    #[arg(
        long,
        value_name = "MOVES",
        value_delimiter = ',',
        allow_hyphen_values = true,
        alias = "arrows"
    )]
    arrow: Vec<String>,
    /// Points to mark, as in e8,d9
    #[arg(long, value_name = "POINTS", value_delimiter = ',', alias = "marks")]
    mark: Vec<String>,
    /// In black and white
    #[arg(long)]
    print: bool,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Which notation's names the files get
    #[arg(long, default_value = "chinese", ignore_case = true, value_parser = ["chinese", "wxf", "iccs", "none"])]
    labels: String,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    if output.is_some_and(|path| path.extension().is_some_and(|it| !it.eq_ignore_ascii_case("svg")))
    {
        return Err(usage("a diagram is SVG, so its name should end in .svg"));
    }
    let game = arguments.place.game(Rules::default())?;
    let point = |text: &str| {
        text.to_lowercase().parse::<Square>().with_context(|| format!("bad mark {text:?}"))
    };
    let picture = Picture {
        flipped: arguments.flip,
        for_print: arguments.print,
        labels: match arguments.labels.to_lowercase().as_str() {
            "chinese" => Labels::Chinese,
            "wxf" => Labels::Wxf,
            "iccs" => Labels::Iccs,
            _ => Labels::None,
        },
        arrows: words(&arguments.arrow)
            .map(|text| arrow(game.position(), text))
            .collect::<Result<_>>()?,
        marks: words(&arguments.mark).map(point).collect::<Result<_>>()?,
    };
    let svg = picture.of(game.position()) + "\n";
    let Some(path) = output else { return Ok(stdout().write_all(svg.as_bytes())?) };
    let claimed = Output::claim(path, DIAGRAM, &FileSet::of(arguments.place.file()));
    let written =
        claimed.and_then(|output| output.replace(|file, _| file.write_all(svg.as_bytes())));
    written.with_context(|| format!("{} was not written", path.display()))
}

fn words(values: &[String]) -> impl Iterator<Item = &str> {
    values.iter().flat_map(|value| value.split_whitespace())
}

fn arrow(position: &Position, text: &str) -> Result<Move> {
    let by_points = text.parse::<Move>().ok().filter(|mv| mv.from() != mv.to());
    by_points
        .map_or_else(|| position.parse_move(text), Ok)
        .with_context(|| format!("bad arrow {text:?}"))
}
