//! True labels: a game that reaches an endgame table ends with a short walk through it.

use chuhe_core::{Move, Position};
use chuhe_engine::{Probe, TableResult, Tables};
use rand::prelude::{IndexedRandom, StdRng};

use super::data::{End, Ply};

/// The positions of one walk are much alike.
const WALK_PLIES: usize = 12;
/// Random moves tried, for one that keeps the result.
const TRIES: usize = 4;
/// A win scores this much, less so many points for each ply to the mate, which shows the net the way.
const WIN: i16 = 1500;
const POINTS_PER_PLY: i16 = 6;
/// No win counts as longer, and one by the repetition rules counts as this long.
const LONGEST: u16 = 110;

pub type Walk = (Vec<Ply>, End);

/// `None` unless the tables have the position.
pub fn walk(tables: &Tables, start: &Position, rng: &mut StdRng) -> Option<Walk> {
    let (mut position, mut probe, mut plies) = (start.clone(), tables.probe(start)?, Vec::new());
    let end = match probe.result() {
        TableResult::Win => End::Won(start.turn()),
        TableResult::Draw => End::Drawn,
        TableResult::Loss => End::Won(!start.turn()),
    };
    while plies.len() < WALK_PLIES {
        let keeps_result = |&mv: &Move| {
            let after = tables.probe(&position.after(mv))?;
            (after.result() == -probe.result()).then_some((mv, after))
        };
        // A position in which something can be taken may owe its result to that, which a net is not asked.
        let moves = position.legal_moves();
        let mut captures = moves.iter().filter(|&&mv| position.is_capture(mv));
        let found = captures
            .find_map(keeps_result)
            .or_else(|| moves.sample(rng, TRIES).find_map(keeps_result));
        let Some((mv, after)) = found else { break };
        plies.push(Ply { mv, score: points(probe), is_detour: true });
        (position, probe) = (position.after(mv), after);
    }
    Some((plies, end))
}

fn points(probe: Probe) -> i16 {
    let win = WIN - POINTS_PER_PLY * probe.plies().unwrap_or(LONGEST).min(LONGEST) as i16;
    match probe.result() {
        TableResult::Win => win,
        TableResult::Draw => 0,
        TableResult::Loss => -win,
    }
}
