//! Checking the lines that an engine shows.

use chuhe_core::board::{Move, Position};
use chuhe_protocol::client::Variation;

/// What is wrong with the first faulty line of a search that chose `best`.
pub fn fault(
    position: &Position,
    variations: &[Variation],
    best: Move,
    of_mates: bool,
) -> Option<String> {
    let in_line = variations.iter().find_map(|it| Some((line_fault(position, it, of_mates)?, it)));
    let last = variations.iter().rfind(|it| it.is_best);
    let other =
        last.filter(|it| it.score.is_some() && it.moves.first().is_some_and(|&mv| mv != best));
    let (fault, variation) =
        in_line.or(other.map(|it| ("does not start with its best move", it)))?;
    Some(format!("PV {fault}: {:?} in {position}", variation.line))
}

fn line_fault(position: &Position, variation: &Variation, of_mates: bool) -> Option<&'static str> {
    let mut end = position.clone();
    if variation.moves.iter().any(|&mv| end.play(mv).is_err()) {
        return Some("has an illegal move");
    }
    let plies = variation.score?.plies_to_mate().filter(|_| of_mates)?;
    match variation.moves.len() as u64 {
        shown if shown < plies => Some("stops short of its mate"),
        shown if shown > plies => Some("is longer than its mate"),
        _ => (!end.legal_moves().is_empty()).then_some("does not end in mate"),
    }
}
