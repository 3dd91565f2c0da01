//! The arbiter's explanation of a repetition.

use super::{Language, Words};
use crate::board::Color;
use crate::notation::Notation;
use crate::rules::{Chase, CycleMove, Game};

/// A line for each different move of the cycle, then one for what each side's moves amount to.
/// Empty unless the game's position stands for the third time.
pub fn explain_ruling(game: &Game, language: Language, notation: Notation) -> Vec<String> {
    let Some(ruling) = game.ruling() else { return Vec::new() };
    let mut lines = Vec::new();
    for (step, played) in game.history.cycle(ruling.cycle.len()).iter().zip(&ruling.cycle) {
        let written = notation.write(&step.position, played.mv);
        let (side, effect) = (played.side.words(language), effect(played, language));
        let line = format!("{side} {written}{}{effect}", language.pick(": ", "："));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.push(format!("Red: {}. Black: {}", ruling.red, ruling.black).words(language));
    lines
}

fn effect(played: &CycleMove, language: Language) -> String {
    let chases: Vec<_> =
        played.chases.iter().map(|chase| describe(chase).words(language)).collect();
    if chases.is_empty() {
        played.label.words(language)
    } else {
        chases.join(language.pick("; ", "；"))
    }
}

/// Each side counts files from its own right, as boards label them.
fn describe(chase: &Chase) -> String {
    let [attacker, victim] =
        [(chase.attacker, chase.from), (chase.victim, chase.target)].map(|(piece, point)| {
            let file =
                if piece.color() == Color::Red { 9 - point.file() } else { 1 + point.file() };
            format!("the {} on file {file}", piece.kind())
        });
    format!(
        "{attacker} {} {victim} ({})",
        if chase.joint { "jointly chases" } else { "chases" },
        chase.grounds
    )
}
