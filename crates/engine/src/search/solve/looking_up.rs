//! Answering a problem from the endgame tables.

use chuhe_tables::TableResult;

use super::{Problem, Solution};

/// `None` where it takes a search: the tables know no mate by checks alone, and no length for a win
/// by the repetition rules.
pub fn solve(problem: &Problem) -> Option<Solution> {
    let (tables, position) = (problem.tables.as_ref()?, &problem.position);
    let own = tables.probe(position)?;
    let none = Solution { none_up_to: problem.max_moves, ..Solution::default() };
    if own.result() != TableResult::Win {
        return Some(none);
    }
    let plies = own.plies()?;
    let Some(length) = u8::try_from(plies.div_ceil(2)).ok().filter(|&it| it <= problem.max_moves)
    else {
        return Some(none);
    };
    let line: Vec<_> = tables.mating_line(position).collect();
    if problem.checks_only || line.len() != usize::from(plies) {
        return None;
    }
    let as_fast = tables
        .moves(position, 0, 0)?
        .into_iter()
        .take_while(|(_, it)| it.result() == own.result() && it.plies() == own.plies());
    let alternatives = as_fast.map(|(mv, _)| mv).filter(|&mv| mv != line[0]).collect();
    Some(Solution { line, forced: true, none_up_to: length - 1, alternatives, ..none })
}
