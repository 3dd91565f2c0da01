//! What `review` prints of a game.

use std::io::{self, Write, stdout};
use std::path::Path;

use chuhe_core::board::Color;
use chuhe_core::notation::Notation;
use chuhe_engine::review::{Mark, Review, Scorecard, Verdict};
use chuhe_record::Record;

use super::Arguments;
use crate::cli::common::{for_reader, padded};
use crate::cli::games::with_place;
use crate::terminal::printable;

/// Plies of a better line that the summary shows.
const SUMMARY_PLIES: usize = 4;

pub fn print(
    review: &Review,
    place: Option<(&Path, usize)>,
    arguments: &Arguments,
) -> io::Result<()> {
    let out = &mut stdout().lock();
    if arguments.json {
        return writeln!(out, "{}", with_place(review.to_json(), place));
    }
    if let Some((path, number)) = place {
        writeln!(out, "{}", printable(&said(&format!("{}, game {number}", path.display()))))?;
    }
    writeln!(out, "{}", printable(&heading(&review.record)))?;
    if review.verdicts.is_empty() {
        return writeln!(out, "{}\n", said("No moves to review."));
    }
    for verdict in &review.verdicts {
        if let Some(mark) = verdict.mark() {
            writeln!(out, "{}", marked_row(verdict, mark, arguments.notation))?;
        }
    }
    writeln!(out, "\n{}", said("       Accuracy  Inaccuracies  Mistakes  Blunders"))?;
    for side in [Color::Red, Color::Black] {
        writeln!(
            out,
            "{}{}",
            padded(&said(&side.to_string()), 7),
            figures(&review.scorecard(side))
        )?;
    }
    writeln!(out)
}

/// The columns from "Accuracy" to "Blunders".
pub fn figures(card: &Scorecard) -> String {
    let accuracy = card.accuracy().map_or("-".into(), |share| format!("{share:.1}%"));
    let [inaccuracies, mistakes, blunders] = Mark::ALL.map(|mark| card.count(mark));
    format!("{accuracy:>8}{inaccuracies:14}{mistakes:10}{blunders:10}")
}

pub fn said(english: &str) -> String {
    for_reader(english, &stdout())
}

fn heading(record: &Record) -> String {
    let tag = |name| record.tag(name).map(str::trim).filter(|value| !["", "?"].contains(value));
    let players = format!("{} - {}", tag("Red").unwrap_or("Red"), tag("Black").unwrap_or("Black"));
    let result = Some(record.result()).filter(|&result| result != "*");
    let parts = [Some(players.as_str()), result, tag("Event").or(tag("Title"))];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
}

fn marked_row(verdict: &Verdict, mark: Mark, notation: Notation) -> String {
    let Verdict { before, played, best_line, .. } = verdict;
    let number = before.move_number();
    let dots = if verdict.side() == Color::Red { "." } else { "..." };
    let text = padded(&(notation.write(before, *played) + mark.symbol()), 11);
    let [best, own] = verdict.chances();
    let line = notation.write_line(before, &best_line[..best_line.len().min(SUMMARY_PLIES)]);
    let (name, line) = (padded(&said(mark.name()), 11), line.join(" "));
    let fault = verdict
        .fault()
        .map(|fault| format!("  ({})", said(&fault.to_string())))
        .unwrap_or_default();
    format!(
        "{number:4}{dots:3} {text}{name}{}{fault}",
        said(&format!("{best:3.0}% to{own:4.0}%  better: {line}"))
    )
}
