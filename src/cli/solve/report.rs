//! A solution in words, or as JSON.

use std::io::{self, Write};

use chuhe_core::{Color, Move, Notation};
use chuhe_engine::{Problem, Solution};
use serde_json::{Value, json};

pub struct Report {
    pub problem: Problem,
    pub solution: Solution,
    pub notation: Notation,
}

impl Report {
    /// Whether only one first move mates as fast, if that is known.
    fn is_unique(&self) -> Option<bool> {
        let Solution { line, alternatives, out_of_time, .. } = &self.solution;
        let known = !alternatives.is_empty() || !line.is_empty() && !out_of_time;
        known.then_some(alternatives.is_empty())
    }

    fn written_line(&self) -> Vec<String> {
        self.notation.write_line(&self.problem.position, &self.solution.line)
    }

    pub fn to_json(&self) -> Value {
        let solution = &self.solution;
        let iccs = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Vec<_>>();
        json!({
            "fen": self.problem.position.to_string(),
            "status": match solution.mate_in() {
                Some(_) => "mate",
                None if solution.out_of_time => "out of time",
                None => "none",
            },
            "mate_in": solution.mate_in(),
            "shortest": solution.is_shortest(),
            "forced": solution.forced,
            "none_up_to": solution.none_up_to,
            "line": iccs(&solution.line),
            "written_line": self.written_line(),
            "unique": self.is_unique(),
            "alternatives": iccs(&solution.alternatives),
            "nodes": solution.nodes,
        })
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Solution { none_up_to, out_of_time, .. } = self.solution;
        let side = self.problem.position.turn();
        let how = if self.problem.checks_only { " by checks" } else { "" };
        let Some(length) = self.solution.mate_in() else {
            return if self.problem.position.count_moves() == 0 {
                writeln!(out, "No mate: {side} is to move, and has no legal move.")
            } else if out_of_time {
                writeln!(
                    out,
                    "Out of time. {side} has no mate{how} up to {none_up_to}; a longer one may exist."
                )
            } else {
                writeln!(out, "{side} has no mate{how} up to {none_up_to}.")
            };
        };
        if !self.solution.is_shortest() {
            let source =
                if self.solution.forced { "" } else { " by the engine's selective search" };
            writeln!(out, "{side} mates{how} in {length}{source}, not proved shortest.")?;
            self.print_line(out)?;
            return writeln!(out, "Out of time. There is no mate{how} up to {none_up_to}.");
        }
        writeln!(out, "{side} mates{how} in {length}, proved shortest.")?;
        self.print_line(out)?;
        self.print_alternatives(out)
    }

    fn print_line(&self, out: &mut impl Write) -> io::Result<()> {
        let mut words = self.written_line();
        if self.problem.position.turn() == Color::Black {
            words.insert(0, "...".into());
        }
        let mut rows = (1..).zip(words.chunks(2));
        rows.try_for_each(|(number, pair)| writeln!(out, "{number:3}. {}", pair.join("  ")))
    }

    fn print_alternatives(&self, out: &mut impl Write) -> io::Result<()> {
        let write = |&mv: &Move| self.notation.write(&self.problem.position, mv);
        let others: Vec<_> = self.solution.alternatives.iter().map(write).collect();
        if !others.is_empty() {
            writeln!(out, "Other first moves that mate as fast: {}", others.join(" "))?;
        }
        if self.solution.out_of_time {
            writeln!(out, "Out of time before every other first move was tested.")?;
        } else if others.is_empty() {
            writeln!(out, "No other first move mates as fast.")?;
        }
        Ok(())
    }
}
