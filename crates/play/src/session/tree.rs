//! Moving about in the tree, and changing its shape.

use std::iter::successors;

use chuhe_core::{Game, Move};
use chuhe_record::NodeId;

use super::Session;
use crate::{Mode, Refusal, Seat};

impl Session {
    /// A small number for a node, which stays its own until another game is opened. The root is 0.
    pub fn number_of(&self, node: NodeId) -> Option<usize> {
        self.numbered.get_index_of(&node)
    }

    /// The node with this number, unless it has been deleted.
    pub fn node_numbered(&self, number: usize) -> Option<NodeId> {
        self.existing(*self.numbered.get_index(number)?).ok()
    }

    pub fn can_undo(&self) -> bool {
        self.undo_target().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.redo_target().is_some()
    }

    pub(super) fn existing(&self, node: NodeId) -> Result<NodeId, Refusal> {
        let exists = self.numbered.contains(&node) && self.record.contains(node);
        exists.then_some(node).ok_or(Refusal::NoSuchNode)
    }

    /// A node and those before it, back to the root.
    pub(super) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.record.parent(node))
    }

    pub(super) fn main_end(&self) -> NodeId {
        self.record.line_after(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    pub(super) fn game_at(&self, node: NodeId) -> Game {
        let mut game = Game::new(self.record.start().clone(), self.settings.rules);
        self.record.moves_to(node).into_iter().for_each(|mv| game.history.push(mv));
        game
    }

    pub(super) fn show(&mut self, node: NodeId) {
        if !self.lineage(self.furthest).any(|earlier| earlier == node) {
            self.furthest = node;
        }
        (self.node, self.game, self.browsing) = (node, self.game_at(node), false);
        self.outcome = self.game.outcome();
        self.forget_position();
    }

    pub(super) fn browse(&mut self, node: NodeId) {
        if node != self.node {
            self.show(node);
            self.browsing = self.mode == Mode::Play;
        }
    }

    pub(super) fn follow(&mut self, node: NodeId, moves: Vec<Move>) -> Result<(), Refusal> {
        let end = self.record.add_line(node, moves)?;
        let line: Vec<_> = self.lineage(end).collect();
        self.numbered.extend(line.into_iter().rev());
        self.browse(end);
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        let target = self.undo_target().ok_or(Refusal::NothingToUndo)?;
        self.step_to(target);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        let target = self.redo_target().ok_or(Refusal::NothingToRedo)?;
        self.step_to(target);
        Ok(())
    }

    fn step_to(&mut self, node: NodeId) {
        self.show(node);
        if self.mode == Mode::Play {
            self.verdict = None;
            self.rewind_clocks();
            // Two engines would at once play on.
            self.paused |= !self.settings.seats.contains(&Seat::Person);
        }
    }

    fn undo_target(&self) -> Option<NodeId> {
        let has_verdict = self.verdict.is_some_and(|(node, _)| node == self.node);
        let withdraws = self.mode == Mode::Play && has_verdict;
        let mut earlier = self.lineage(self.node).enumerate().skip((!withdraws).into());
        let found = earlier.find(|&(plies, _)| self.is_stop(plies)).map(|(_, node)| node);
        found.or(withdraws.then_some(self.node))
    }

    fn redo_target(&self) -> Option<NodeId> {
        let next = self.next_after(self.node)?;
        Some(if self.is_stop(1) { next } else { self.next_after(next).unwrap_or(next) })
    }

    fn next_after(&self, node: NodeId) -> Option<NodeId> {
        let mut visited = self.lineage(self.furthest);
        let next = visited.find(|&later| self.record.parent(later) == Some(node));
        next.or_else(|| self.record.children(node).next())
    }

    /// Whether undo and redo may stop this many plies from here.
    fn is_stop(&self, plies: usize) -> bool {
        let person = self.lone_person().filter(|_| self.mode == Mode::Play);
        person.is_none_or(|side| (side == self.position().turn()) == plies.is_multiple_of(2))
    }

    pub(super) fn delete(&mut self, node: NodeId) {
        let survivor = self.record.parent(node).unwrap_or(node);
        self.record.delete(node);
        if self.existing(self.furthest).is_err() {
            self.furthest = survivor;
        }
        if self.existing(self.node).is_err() {
            self.browse(survivor);
        }
        if self.verdict.is_some_and(|(node, _)| self.existing(node).is_err()) {
            self.reopen();
        }
    }
}
