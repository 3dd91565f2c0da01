//! The one check that makes a record of a draft, whatever its format.

use chuhe_core::board::{Color, Move, Position};
use chuhe_core::notation::NotationError;

use super::draft::{Draft, Entry};
use super::error::{Defect, MoveLabel};
use super::{NodeId, ReadError, Record};

impl Draft {
    /// Resolves and checks every move.
    pub fn finish(mut self) -> Result<Record, ReadError> {
        if self.record.has_damaged_text() {
            self.record.note_loss("some of its text is damaged, or in another encoding");
        }
        let setup = self.setup.take();
        if !self.has_moves() && setup.as_ref().is_some_and(|setup| setup.pieces().count() == 0) {
            self.record.is_note = true;
            return Ok(self.record);
        }
        self.record.start = self.settle_start(setup.as_ref()).map_err(ReadError::new)?;
        self.resolve()
    }

    pub(super) fn customary_side(&self, node: NodeId) -> Option<Color> {
        self.entries[node.index()].written?.customary_side()
    }

    fn legal_readings(&self, node: NodeId, position: &Position) -> impl Iterator<Item = Move> {
        let written = self.entries[node.index()].written.into_iter();
        written.flat_map(|written| written.candidates(position)).filter(|&mv| position.is_legal(mv))
    }

    /// Plies that the game may spend on trying the readings of its ambiguous moves.
    pub(super) fn lookahead_budget(&self) -> usize {
        (100 * self.entries.len()).min(2_000_000)
    }

    /// How many moves of the line from `first` can be played, under their best readings.
    pub(super) fn reach(
        &self,
        position: &Position,
        first: Option<NodeId>,
        budget: &mut usize,
    ) -> usize {
        let (mut open, mut best) = (vec![(position.clone(), first, 0)], 0);
        while let Some((position, node, played)) = open.pop() {
            best = best.max(played);
            let Some(node) = node.filter(|_| *budget > 0) else { break };
            *budget -= 1;
            let next = self.record.continuation(node);
            let readings = self.legal_readings(node, &position);
            open.extend(readings.map(|mv| (position.after(mv), next, played + 1)));
        }
        best
    }

    /// Walks the tree, main line first, and cuts each variation at its first fault.
    fn resolve(mut self) -> Result<Record, ReadError> {
        let first = self.record.continuation(NodeId::ROOT);
        let mut open = Vec::from_iter(first.map(|node| (node, self.record.start.clone())));
        let (mut budget, mut in_variation, mut first_fault) =
            (self.lookahead_budget(), false, None);
        while let Some((first, mut position)) = open.pop() {
            let mut next = Some(first);
            while let Some(node) = next {
                open.extend(self.record.alternative(node).map(|other| (other, position.clone())));
                let Some(mv) = self.settle(node, &position, in_variation, &mut budget) else {
                    if !in_variation {
                        return Err(self.fault(node, &position, false));
                    }
                    first_fault.get_or_insert_with(|| self.fault(node, &position, true));
                    break;
                };
                position.play_unchecked(mv);
                next = self.record.continuation(node);
            }
            in_variation = true;
        }
        match first_fault {
            None => Ok(self.record),
            Some(fault) => Err(fault.with_salvaged(without_unresolved(self.record))),
        }
    }

    /// Gives a node its move, which may be one that ignores check, as editors allow.
    fn settle(
        &mut self,
        node: NodeId,
        position: &Position,
        in_variation: bool,
        budget: &mut usize,
    ) -> Option<Move> {
        let after_illegal = self.record.is_illegal(self.record.parent(node)?);
        if !after_illegal && let Some(mv) = self.read_move(node, position, budget) {
            self.record.set_move(node, mv, false);
            return Some(mv);
        }
        let written = self.entries[node.index()].written?;
        let mv = written.candidates(position).find(|&mv| is_possible(position, mv))?;
        if self.follows_gap(node, position) {
            return None;
        }
        if !after_illegal {
            let fault = self.fault(node, position, in_variation);
            let rest = if in_variation { "" } else { ", but play stops before it" };
            self.record.warn(&format!("{fault}; kept as written{rest}"));
        }
        self.record.set_move(node, mv, true);
        Some(mv)
    }

    /// Of several legal readings, the one under which the line goes on longest.
    fn read_move(&self, node: NodeId, position: &Position, budget: &mut usize) -> Option<Move> {
        if self.follows_gap(node, position) {
            return None;
        }
        let mut readings = self.legal_readings(node, position);
        let first = readings.next()?;
        let Some(second) = readings.next() else { return Some(first) };
        let next = self.record.continuation(node);
        let all = [first, second].into_iter().chain(readings);
        all.max_by_key(|&mv| self.reach(&position.after(mv), next, budget))
    }

    /// Chinese moves name no side, so after a lost move the rest could pass for the other side's.
    fn follows_gap(&self, node: NodeId, position: &Position) -> bool {
        let side = |node: Option<NodeId>| self.customary_side(node?);
        let (mover, waiter) = (Some(position.turn()), Some(!position.turn()));
        side(Some(node)) == waiter
            && side(self.record.parent(node)) == waiter
            && side(self.record.continuation(node)) == mover
            && side(self.record.parent(node).and_then(|parent| self.record.parent(parent)))
                != waiter
    }

    fn fault(&self, node: NodeId, position: &Position, in_variation: bool) -> ReadError {
        let Entry { written, spelling, line } = &self.entries[node.index()];
        let mut text = self.spellings[spelling.clone()].to_owned();
        if text.is_empty() {
            let mv = written.and_then(|written| written.candidates(position).next());
            text = mv.map_or("off the board".into(), |mv| mv.to_string());
        }
        let (number, side, ply) = (position.move_number(), position.turn(), self.record.ply(node));
        let label = MoveLabel { number, side, ply, text, in_variation };
        let after_illegal = self.record.parent(node).is_some_and(|n| self.record.is_illegal(n));
        let defect = match written {
            // The rules have nothing to say of a position that cannot arise.
            _ if after_illegal => Defect::malformed(format!("{label}: no piece can do that")),
            Some(_) if self.follows_gap(node, position) => Defect::MissingMove(label),
            Some(written) => Defect::Move(label, written.objection(position)),
            None => Defect::Move(label, NotationError::Unreadable),
        };
        ReadError::new(defect).at_line(*line)
    }
}

/// Whether a piece of the side to move can go there, whatever becomes of its general.
fn is_possible(position: &Position, mv: Move) -> bool {
    let own = position.of_color(position.turn());
    own.contains(mv.from())
        && position.reach(position.mover(mv), mv.from()).without(own).contains(mv.to())
}

fn without_unresolved(mut record: Record) -> Record {
    for parent in record.stored_nodes().collect::<Vec<_>>() {
        let resolved = |&child: &NodeId| record.move_at(child).is_some();
        record.set_children(
            parent,
            &record.stored_children(parent).filter(resolved).collect::<Vec<_>>(),
        );
    }
    record
}
