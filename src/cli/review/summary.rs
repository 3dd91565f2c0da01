//! What `review` prints of a game.

use std::io::{self, Write, stdout};

use chuhe_core::board::Color;
use chuhe_core::notation::Notation;
use chuhe_engine::review::{Mark, Review, Verdict};
use chuhe_record::Record;
use unicode_width::UnicodeWidthStr;

use super::Arguments;
use crate::cli::common::for_reader;
use crate::terminal::printable;

/// Plies of a better line that the summary shows.
const SUMMARY_PLIES: usize = 4;

pub fn print(review: &Review, arguments: &Arguments) -> io::Result<()> {
    let out = &mut stdout().lock();
    if arguments.json {
        return writeln!(out, "{}", review.to_json());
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
        let accuracy = review.accuracy(side).map_or("-".into(), |share| format!("{share:.1}%"));
        let [inaccuracies, mistakes, blunders] = Mark::ALL.map(|mark| review.count(side, mark));
        let side = padded(&said(&side.to_string()), 7);
        writeln!(out, "{side}{accuracy:>8}{inaccuracies:14}{mistakes:10}{blunders:10}")?;
    }
    writeln!(out)
}

fn said(english: &str) -> String {
    for_reader(english, &stdout())
}

fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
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
    format!(
        "{number:4}{dots:3} {text}{name}{}",
        said(&format!("{best:3.0}% to{own:3.0}%  better: {line}"))
    )
}
