//! The usual names of the common openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use chuhe_core::words::Language;
use chuhe_core::{Game, Position};

use crate::position_key as key;

/// Each line has moves, and the English and Chinese names of the position after them.
static NAMES: LazyLock<HashMap<u64, (&str, &str)>> = LazyLock::new(|| {
    let read = |line: &'static str| {
        let (moves, names) = line.split_once('\t')?;
        let play = |position: Position, text| Some(position.after(position.parse_move(text).ok()?));
        Some((key(&moves.split(' ').try_fold(Position::default(), play)?), names.split_once('\t')?))
    };
    include_str!("openings.tsv")
        .lines()
        .map(|line| read(line).expect("the list is sound"))
        .collect()
});

/// That of the game's last position with a name, in whatever order or mirror image it came about.
pub fn opening_name(game: &Game, language: Language) -> Option<&'static str> {
    let &(english, chinese) =
        game.history.steps().iter().rev().find_map(|step| NAMES.get(&key(&step.position)))?;
    Some(language.pick(english, chinese))
}
