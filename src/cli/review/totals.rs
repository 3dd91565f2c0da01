//! Each player's figures over many games.

use std::io::{self, Write, stdout};

use chuhe_core::Color;
use chuhe_engine::review::{Phase, Review, Scorecard};
use indexmap::IndexMap;

use super::summary::{figures, said};
use crate::cli::common::{counted, padded};
use crate::terminal::printable;

#[derive(Default)]
pub struct Totals(IndexMap<String, Player>);

#[derive(Default)]
struct Player {
    games: usize,
    phases: [Scorecard; 3],
    all: Scorecard,
}

impl Totals {
    /// A side without a name counts under its colour.
    pub fn add(&mut self, review: &Review) {
        for side in Color::ALL {
            let name = review
                .record
                .tag(&side.to_string())
                .map(str::trim)
                .filter(|name| !["", "?"].contains(name));
            let player =
                self.0.entry(name.map_or_else(|| said(&side.to_string()), printable)).or_default();
            player.games += 1;
            for verdict in review.verdicts.iter().filter(|verdict| verdict.side() == side) {
                player.phases[Phase::of(&verdict.before) as usize].add(verdict);
                player.all.add(verdict);
            }
        }
    }

    /// Those with the most games come first.
    pub fn print(mut self) -> io::Result<()> {
        let out = &mut stdout().lock();
        self.0.sort_by(|_, one, _, other| other.games.cmp(&one.games));
        writeln!(
            out,
            "{}",
            said("Totals          Moves  Accuracy  Inaccuracies  Mistakes  Blunders")
        )?;
        for (name, Player { games, phases, all }) in &self.0 {
            writeln!(out, "{name}  ({})", said(&counted(*games, "game")))?;
            let rows = Phase::ALL
                .map(Phase::name)
                .into_iter()
                .zip(phases)
                .filter(|(_, card)| card.moves > 0);
            for (label, card) in rows.chain([("all", all)]) {
                writeln!(out, "  {}{:7}  {}", padded(&said(label), 12), card.moves, figures(card))?;
            }
        }
        Ok(())
    }
}
