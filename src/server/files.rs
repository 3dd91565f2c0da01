//! Games that come from the page and go to it, always as bytes and never by a path.

use chuhe_core::board::FenError;
use chuhe_core::notation::Notation;
use chuhe_engine::review::Review;
use chuhe_play::{Language, Session, Words};
use chuhe_record::{Format, ReadError, Reader, Record};
use serde::Deserialize;

use super::messages::News;
use crate::pages;

const MOST_GAMES: usize = 5000;
/// The page holds every move of a game.
const MOST_MOVES: usize = 100_000;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Export {
    Pgn,
    Xqf,
    Dhtmlxq,
    Json,
    ReviewPage,
    ReviewPgn,
}

/// At least one game, and a sentence on those that were left out.
pub fn import(bytes: &[u8], language: Language) -> Result<(Vec<Record>, Option<String>), String> {
    match as_fen(bytes).map(str::parse) {
        Some(Ok(position)) => Ok((vec![Record::new(position)], None)),
        // Moves may follow it on the line.
        Some(Err(FenError::UnknownSide | FenError::BadCounters)) | None => read(bytes, language),
        Some(Err(error)) => Err(error.words(language)),
    }
}

fn read(bytes: &[u8], language: Language) -> Result<(Vec<Record>, Option<String>), String> {
    let (mut games, mut faults) = (Vec::new(), Vec::new());
    let mut reader = Reader::new(bytes);
    for (number, game) in (1..).zip(reader.by_ref().take(MOST_GAMES)) {
        let game = game.inspect_err(|error| faults.push(error.to_string()));
        match game.map_or_else(ReadError::salvage, Some) {
            Some(record) if record.nodes().skip(1).nth(MOST_MOVES).is_some() => {
                faults.push(format!("game {number}: over the page's limit of {MOST_MOVES} moves"));
            }
            record => games.extend(record),
        }
    }
    if reader.next().is_some() {
        faults.insert(0, format!("only the first {MOST_GAMES} games were read"));
    }
    let faults = faults.first().map(|first| {
        let lead = language.pick("Not read: ", "未能读取：");
        let more = (faults.len() > 1).then(|| format!(" (+{})", faults.len() - 1));
        format!("{lead}{first}{}", more.unwrap_or_default())
    });
    if games.is_empty() { Err(faults.unwrap_or_default()) } else { Ok((games, faults)) }
}

/// A line that starts with something like ranks is meant as a FEN, even if it is a faulty one.
fn as_fen(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}').trim();
    let first_word = text.split_whitespace().next()?;
    let has_ranks = first_word.matches('/').count() >= 3
        && first_word.chars().all(|c| c.is_ascii_alphanumeric() || c == '/');
    let is_alone = text.lines().count() == 1;
    (has_ranks && is_alone).then_some(text)
}

pub fn title(record: &Record) -> String {
    let tag = |name| record.tag(name).filter(|value| !["", "?", "*"].contains(&value.trim()));
    let players = tag("Red").zip(tag("Black")).map(|(red, black)| format!("{red} – {black}"));
    let parts = [players.as_deref(), tag("Result"), tag("Title").or(tag("Event")), tag("Date")];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// `None` for a review that has not been made.
pub fn export(
    session: &Session,
    review: Option<&Review>,
    export: Export,
    notation: Notation,
) -> Option<News> {
    let game = |format| session.to_record().to_bytes(format);
    let (name, (bytes, losses)) = match export {
        Export::Pgn => ("game.pgn", game(Format::Pgn(notation))),
        Export::Xqf => ("game.xqf", game(Format::Xqf)),
        Export::Dhtmlxq => ("game.ubb", game(Format::DhtmlXq)),
        Export::Json => ("game.json", game(Format::Json)),
        Export::ReviewPgn => {
            ("review.pgn", review?.annotated(notation).to_bytes(Format::Pgn(notation)))
        }
        Export::ReviewPage => {
            ("review.html", (pages::html(&[review?.into()]).into_bytes(), Vec::new()))
        }
    };
    Some(News::Download { name, bytes, losses })
}
