//! Positions in which a side can hold only by perpetual check or chase, and so loses.

use std::collections::HashMap;

use chuhe_core::board::Bitboard;
use chuhe_core::rules::chased_by;
use chuhe_core::{Color, Kind, Position, Square};
use rayon::prelude::*;

use super::frame::Frame;
use super::retrograde::Retrograde;
use super::survey::Facts;
use crate::layout::{Cell, Layout};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offence {
    Check,
    Chase,
}

/// The open positions, with `offender` to move, from which the other side can leave it nothing
/// but to repeat the offence or to lose, if there are any.
pub fn forced_to_offend(
    known: &Retrograde,
    facts: &[Vec<Facts>; 2],
    offender: Color,
    offence: Offence,
) -> Option<Vec<Cell>> {
    let suspects = suspects(known, &facts[(!offender).index()], offender, offence);
    let graph = Graph::explore(known, offender, offence, &suspects);
    let nodes = graph.nodes.iter().zip(graph.trap());
    let lost = nodes
        .filter(|(node, is_trapped)| *is_trapped && node.offender_moves)
        .map(|(node, _)| node.cell);
    Some(lost.collect::<Vec<_>>()).filter(|lost| !lost.is_empty())
}

/// A quick superset, with the offender to move and with the other side. Here any move is a chase
/// after which there is something to take, and the other side's own offences do not count.
fn suspects(
    known: &Retrograde,
    others: &[Facts],
    offender: Color,
    offence: Offence,
) -> [Vec<Bitboard>; 2] {
    let [own, other] = [offender, !offender].map(|side| &known.sides[side.index()]);
    let signs =
        |facts: &Facts| if offence == Offence::Check { facts.checked } else { facts.attacked };
    let mut bound: Vec<_> = own.progress.iter().map(|it| it.open.without(it.held)).collect();
    let mut pressed: Vec<_> =
        other.progress.iter().zip(others).map(|(it, facts)| it.open & signs(facts)).collect();
    let narrow = |sets: &mut [Bitboard], kept: &(dyn Fn(&Frame) -> Bitboard + Sync)| {
        let changes =
            sets.par_iter_mut().enumerate().filter(|(_, set)| set.any()).map(|(index, set)| {
                let before = *set;
                *set &= kept(&Frame::new(known.layout, index).expect("it has legal positions"));
                before != *set
            });
        changes.reduce(|| false, |a, b| a | b)
    };
    loop {
        narrow(&mut bound, &|frame| {
            !frame.reaching(offender, |next| other.unwon[next].without(pressed[next]))
        });
        if !narrow(&mut pressed, &|frame| frame.reaching(!offender, |next| bound[next])) {
            return [bound, pressed];
        }
    }
}

/// A position in the course of one offence.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    cell: Cell,
    offender_moves: bool,
    /// The piece that is chased; none for a perpetual check.
    victim: Option<Square>,
}

struct Graph {
    nodes: Vec<Node>,
    /// Each node's moves that keep the offence going, and whether each is free of any offence that
    /// is as grave. `None` where the offender has another way out.
    moves: Vec<Option<Vec<(usize, bool)>>>,
}

impl Graph {
    fn explore(
        known: &Retrograde,
        offender: Color,
        offence: Offence,
        suspects: &[Vec<Bitboard>; 2],
    ) -> Self {
        let mut nodes = Vec::new();
        for (frame, points) in suspects[0].iter().enumerate() {
            for cell in points.into_iter().map(|rover| Cell { frame, rover }) {
                let node = |victim| Node { cell, offender_moves: true, victim };
                if offence == Offence::Check {
                    nodes.push(node(None));
                } else {
                    let position = position_of(known.layout, cell, offender);
                    let victims =
                        position.of_color(!offender).without(position.of_kind(Kind::General));
                    nodes.extend(victims.into_iter().map(Some).map(node));
                }
            }
        }
        let mut numbers: HashMap<_, _> = nodes.iter().copied().zip(0..).collect();
        let mut moves = Vec::new();
        while moves.len() < nodes.len() {
            let fresh = nodes[moves.len()..].par_iter();
            let fresh: Vec<_> =
                fresh.map(|&node| sequels(known, offender, suspects, node)).collect();
            for sequels in fresh {
                let number = |(next, is_clean)| {
                    let add = || {
                        nodes.push(next);
                        nodes.len() - 1
                    };
                    (*numbers.entry(next).or_insert_with(add), is_clean)
                };
                moves.push(sequels.map(|sequels| sequels.into_iter().map(number).collect()));
            }
        }
        Self { nodes, moves }
    }

    /// The nodes from which the offence goes on for ever, while the other side makes a clean move
    /// again and again: the greatest set from all of which it can force such a move into the set.
    fn trap(&self) -> Vec<bool> {
        let mut trap = vec![true; self.nodes.len()];
        loop {
            let mut forces = vec![false; trap.len()];
            let mut waiting: Vec<_> = (0..trap.len()).rev().filter(|&n| trap[n]).collect();
            let mut count = usize::MAX;
            while waiting.len() < std::mem::replace(&mut count, waiting.len()) {
                waiting.retain(|&n| {
                    forces[n] = self.moves[n].as_ref().is_some_and(|moves| {
                        match self.nodes[n].offender_moves {
                            true => moves.iter().all(|&(next, _)| forces[next]),
                            false => moves
                                .iter()
                                .any(|&(next, is_clean)| forces[next] || is_clean && trap[next]),
                        }
                    });
                    !forces[n]
                });
            }
            if waiting.is_empty() {
                return trap;
            }
            trap = forces;
        }
    }
}

fn position_of(layout: &Layout, cell: Cell, turn: Color) -> Position {
    let frame = Frame::new(layout, cell.frame).expect("it has legal positions");
    frame.without_rover(turn).with(layout.rover, cell.rover)
}

fn sequels(
    known: &Retrograde,
    offender: Color,
    suspects: &[Vec<Bitboard>; 2],
    node: Node,
) -> Option<Vec<(Node, bool)>> {
    let position = position_of(
        known.layout,
        node.cell,
        if node.offender_moves { offender } else { !offender },
    );
    let mut sequels = Vec::new();
    for &mv in position.legal_moves().iter().filter(|&&mv| !position.is_capture(mv)) {
        let after = position.after(mv);
        let (cell, is_mirrored) = known.layout.locate(&after, false);
        let is_suspect =
            suspects[usize::from(node.offender_moves)][cell.frame].contains(cell.rover);
        let is_clean = if node.offender_moves {
            if !known.sides[after.turn().index()].unwon[cell.frame].contains(cell.rover) {
                continue;
            }
            let chases = |victim| !after.in_check() && chased_by(&position, mv).contains(victim);
            if !is_suspect || !node.victim.map_or_else(|| after.in_check(), chases) {
                return None;
            }
            false
        } else if is_suspect {
            !after.in_check() && (node.victim.is_none() || chased_by(&position, mv).is_empty())
        } else {
            continue;
        };
        let victim = node.victim.map(|point| if point == mv.from() { mv.to() } else { point });
        let victim = victim.map(|point| if is_mirrored { point.mirrored() } else { point });
        sequels.push((Node { cell, offender_moves: !node.offender_moves, victim }, is_clean));
    }
    Some(sequels)
}
