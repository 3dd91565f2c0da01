//! Openings for games that are played elsewhere.

use std::sync::Arc;

use chuhe_core::board::Position;
use chuhe_engine::eval::Net;
use chuhe_engine::search::QuickSearch;
use rand::seq::IndexedRandom;

use super::{seeded, starts};

const MAX_LEAD: i32 = 250;
/// Random plies after a book's position.
const AFTER_BOOK: std::ops::RangeInclusive<u32> = 2..=5;

/// An endless series that depends on the net and the seed alone. No position of `book` may be over.
pub fn openings(net: Arc<Net>, seed: u64, book: &[Position]) -> impl Iterator<Item = Position> {
    let (mut search, mut rng) = (QuickSearch::new(net), seeded([seed, 0, u64::MAX]));
    std::iter::repeat_with(move || match book.choose(&mut rng) {
        Some(start) => starts::wandered(&mut search, start, AFTER_BOOK, &mut rng, MAX_LEAD)
            .unwrap_or(start.clone()),
        None => starts::opening(&mut search, &mut rng, MAX_LEAD),
    })
}
