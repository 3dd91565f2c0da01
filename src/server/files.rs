//! Games that come from the page and go to it, always as bytes and never by a path.

use chuhe_core::board::FenError;
use chuhe_core::notation::Notation;
use chuhe_engine::review::Review;
use chuhe_library::Prepared;
use chuhe_play::Language;
use chuhe_record::{Format, ReadError, Reader, Record};
use serde::Deserialize;

use super::messages::News;
use crate::keeper::{tags_of, title};
use crate::pages;

/// The page holds every move of a game.
pub const MOST_MOVES: usize = 100_000;
/// Leaves room within any file system's limit of 255 bytes.
const NAME_LETTERS: usize = 60;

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

/// At least one game, and sentences on what was left out or let pass.
pub fn import(bytes: &[u8]) -> Result<(Vec<Prepared>, Vec<String>), String> {
    match as_fen(bytes).map(str::parse) {
        Some(Ok(position)) => Ok((vec![Prepared::new(&Record::new(position))], Vec::new())),
        // Moves may follow it on the line.
        Some(Err(FenError::UnknownSide | FenError::BadCounters)) | None => read(bytes),
        Some(Err(error)) => Err(format!("bad FEN: {error}")),
    }
}

fn read(bytes: &[u8]) -> Result<(Vec<Prepared>, Vec<String>), String> {
    let (mut games, mut faults, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for (number, game) in (1..).zip(Reader::new(bytes)) {
        let game = game.inspect_err(|error| faults.push(format!("Not read: {error}")));
        let Some(record) = game.map_or_else(ReadError::salvage, Some) else { continue };
        warnings.extend(record.warnings.iter().map(|warning| format!("game {number}: {warning}")));
        games.push(Prepared::new(&record));
    }
    let first = |all: Vec<String>| {
        let more = (all.len() > 1).then(|| format!("and {} more", all.len() - 1));
        all.into_iter().take(1).chain(more)
    };
    let remarks: Vec<_> = first(faults).chain(first(warnings)).collect();
    if games.is_empty() { Err(remarks.join("\n")) } else { Ok((games, remarks)) }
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

pub fn export(review: &Review, export: Export, notation: Notation, language: Language) -> News {
    let game = |format| review.record.to_bytes(format);
    let (ending, (bytes, losses)) = match export {
        Export::Pgn => (".pgn", game(Format::Pgn(notation))),
        Export::Xqf => (".xqf", game(Format::Xqf)),
        Export::Dhtmlxq => (".ubb", game(Format::DhtmlXq)),
        Export::Json => (".json", game(Format::Json)),
        Export::ReviewPgn => {
            let annotated = review.annotated_in(notation, language);
            (".pgn", annotated.to_bytes(Format::Pgn(notation)))
        }
        Export::ReviewPage => (".html", (pages::html(&[review.into()]).into_bytes(), Vec::new())),
    };
    let losses = losses.iter().map(|loss| language.translate(loss)).collect();
    let mut name = file_stem(&review.record, language);
    if matches!(export, Export::ReviewPgn | Export::ReviewPage) {
        name += &format!(" {}", language.translate("review"));
    }
    News::Download { name: name + ending, bytes, losses }
}

/// The browser replaces what its file system cannot hold.
fn file_stem(record: &Record, language: Language) -> String {
    let mut tags = tags_of(record);
    tags.shift_remove("Result");
    let stem: String = title(&tags).replace(" · ", " ").chars().take(NAME_LETTERS).collect();
    if stem.is_empty() { language.translate("game") } else { stem }
}
