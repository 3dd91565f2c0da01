//! Changing a tree's shape.

use chuhe_core::board::{IllegalMove, Move};

use super::{Node, NodeId, Record};

impl Record {
    /// The child of `parent` that plays `mv`, added as the last one if it is new.
    ///
    /// # Errors
    /// An illegal move says why, and changes nothing.
    pub fn add(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, IllegalMove> {
        self.add_line(parent, [mv])
    }

    /// Adds moves one after another, and returns the node of the last.
    ///
    /// # Errors
    /// An illegal move says why, and changes nothing.
    pub fn add_line(
        &mut self,
        parent: NodeId,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<NodeId, IllegalMove> {
        let moves: Vec<_> = moves.into_iter().collect();
        let mut position = self.position(parent);
        moves.iter().try_for_each(|&mv| position.play(mv))?;
        self.is_note &= moves.is_empty();
        Ok(moves.into_iter().fold(parent, |parent, mv| {
            let known = self.children(parent).find(|&child| self.move_at(child) == Some(mv));
            known.unwrap_or_else(|| {
                let node = self.attach(parent, Some(mv));
                if self.children(parent).next() == Some(node) {
                    self.lead_with_legal_move(parent);
                }
                node
            })
        }))
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, mut node: NodeId) {
        while let Some(parent) = self.parent(node) {
            let mut children: Vec<_> = self.stored_children(parent).collect();
            children.sort_by_key(|&child| child != node);
            self.set_children(parent, &children);
            node = parent;
        }
    }

    /// Deletes a move and all that follows it; for the root, every move. Other ids stay valid.
    pub fn delete(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return self.set_children(node, &[]) };
        let kept: Vec<_> = self.stored_children(parent).filter(|&child| child != node).collect();
        self.set_children(parent, &kept);
        self.lead_with_legal_move(parent);
    }

    /// A line stops at an illegal move, so after an edit that becomes a variation if it can.
    fn lead_with_legal_move(&mut self, parent: NodeId) {
        let mut children: Vec<_> = self.stored_children(parent).collect();
        if let Some(legal) = children.iter().position(|&child| !self.is_illegal(child)) {
            children[..=legal].rotate_right(1);
            self.set_children(parent, &children);
        }
    }

    /// Adds a last child unchecked, even beside one with the same move, as files do.
    pub(crate) fn attach(&mut self, parent: NodeId, mv: Option<Move>) -> NodeId {
        let node = NodeId(self.nodes.len() as u32);
        let ply = self.nodes[parent.index()].ply + 1;
        self.nodes.push(Node { mv, parent: Some(parent), ply, ..Node::default() });
        self.link(parent, node);
        node
    }

    pub(crate) fn set_move(&mut self, node: NodeId, mv: Move, is_illegal: bool) {
        self.nodes[node.index()].mv = Some(mv);
        self.nodes[node.index()].is_illegal = is_illegal;
    }

    pub(crate) fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        self.nodes[parent.index()].first_child = None;
        self.nodes[parent.index()].last_child = None;
        children.iter().for_each(|&child| self.link(parent, child));
    }

    fn link(&mut self, parent: NodeId, child: NodeId) {
        self.nodes[child.index()].next_sibling = None;
        match self.nodes[parent.index()].last_child.replace(child) {
            Some(last) => self.nodes[last.index()].next_sibling = Some(child),
            None => self.nodes[parent.index()].first_child = Some(child),
        }
    }
}
