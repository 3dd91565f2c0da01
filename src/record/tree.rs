//! The game tree. Nodes live in one vector and name each other by index, so that no walk, clone or
//! drop recurses.

use std::iter::successors;

use super::tags;
use crate::board::{IllegalMove, Move, Position};
use crate::rules::Game;

/// A place in one [`Record`]: its start, or the position after one of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start of every record. Its comment introduces the game.
    pub const ROOT: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
struct Node {
    mv: Option<Move>,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    ply: u32,
    comment: String,
    glyphs: Vec<u8>,
}

/// A recorded game: tags, a starting position, and a tree of legal moves with comments.
///
/// A node's first child continues its line and the others are variations. Methods that take a
/// [`NodeId`] may panic on one from another record.
///
/// ```
/// use chuhe::{NodeId, Notation, Record};
///
/// let mut record = Record::from_bytes("1. 炮二平五 马８进７ *".as_bytes())?;
/// let variation = record.add(NodeId::ROOT, "c3c4".parse()?)?;
/// record.set_comment(variation, "Quieter.");
/// assert!(record.to_pgn(Notation::Wxf).contains("1. C2=5 (1. P7+1 {Quieter.})"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    pub(super) start: Position,
    pub(super) is_note: bool,
    nodes: Vec<Node>,
}

impl Record {
    /// A record with no tags or moves.
    pub fn new(start: Position) -> Self {
        Self { tags: Vec::new(), start, is_note: false, nodes: vec![Node::default()] }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether this is only text on an empty board, as libraries use for prefaces. A note has no
    /// moves, and [`start`](Self::start) gives the usual position in place of its board.
    pub fn is_note(&self) -> bool {
        self.is_note
    }

    /// The tags in order, by their PGN names. `FEN` and `Format` are not among them.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// A tag's value, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds a tag or changes its value.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    /// Removes a tag, if it is there.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// What the `Result` tag says: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &'static str {
        self.tag("Result").and_then(tags::result).unwrap_or("*")
    }

    /// The move that leads to a node; none for the root.
    pub fn move_at(&self, node: NodeId) -> Option<Move> {
        self.nodes[node.index()].mv
    }

    /// The node before; none for the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].parent
    }

    /// The node's continuation, then the alternatives to it.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.continuation(node), |&child| self.alternative(child))
    }

    /// The nodes that follow `node` by first children, to the end of its line.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.continuation(node), |&next| self.continuation(next))
    }

    /// The moves of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        self.line_after(NodeId::ROOT).filter_map(|node| self.move_at(node))
    }

    /// Every node from the root on: each is followed by its whole subtree, then by its alternatives.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&node| {
            let mut ancestors = successors(Some(node), |&node| self.parent(node));
            self.continuation(node).or_else(|| ancestors.find_map(|node| self.alternative(node)))
        })
    }

    /// The moves from the start to a node.
    pub fn moves_to(&self, node: NodeId) -> Vec<Move> {
        let ancestors = successors(Some(node), |&node| self.parent(node));
        let mut moves: Vec<_> = ancestors.filter_map(|node| self.move_at(node)).collect();
        moves.reverse();
        moves
    }

    /// The position at a node, found by replaying its line.
    pub fn position(&self, node: NodeId) -> Position {
        let mut position = self.start.clone();
        self.moves_to(node).into_iter().for_each(|mv| position.play_unchecked(mv));
        position
    }

    /// The text after a node's move; empty if there is none.
    pub fn comment(&self, node: NodeId) -> &str {
        &self.nodes[node.index()].comment
    }

    /// Replaces a comment. Line ends become `\n`, and blank space round the text is dropped.
    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        self.nodes[node.index()].comment.clear();
        self.add_comment(node, text);
    }

    /// Adds a line to a comment.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        let text = text.trim_matches(|c: char| c.is_ascii_whitespace() || c == '\0');
        let comment = &mut self.nodes[node.index()].comment;
        if !comment.is_empty() && !text.is_empty() {
            comment.push('\n');
        }
        comment.push_str(&text.replace("\r\n", "\n").replace('\r', "\n"));
    }

    /// A move's PGN annotation glyphs: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    pub fn glyphs(&self, node: NodeId) -> &[u8] {
        &self.nodes[node.index()].glyphs
    }

    /// Gives a move a glyph, unless it has it already.
    pub fn add_glyph(&mut self, node: NodeId, glyph: u8) {
        if node != NodeId::ROOT && !self.glyphs(node).contains(&glyph) {
            self.nodes[node.index()].glyphs.push(glyph);
        }
    }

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
            known.unwrap_or_else(|| self.attach(parent, Some(mv)))
        }))
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, mut node: NodeId) {
        while let Some(parent) = self.parent(node) {
            let mut children: Vec<_> = self.children(parent).collect();
            children.sort_by_key(|&child| child != node);
            self.set_children(parent, &children);
            node = parent;
        }
    }

    /// Deletes a move and all that follows it; for the root, every move. Other ids stay valid.
    pub fn delete(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return self.set_children(node, &[]) };
        let kept: Vec<_> = self.children(parent).filter(|&child| child != node).collect();
        self.set_children(parent, &kept);
    }

    pub(super) fn continuation(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].first_child
    }

    pub(super) fn alternative(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    /// Moves from the start to the node.
    pub(super) fn ply(&self, node: NodeId) -> usize {
        self.nodes[node.index()].ply as usize
    }

    /// Adds a last child unchecked, even beside one with the same move, as files do.
    pub(super) fn attach(&mut self, parent: NodeId, mv: Option<Move>) -> NodeId {
        let node = NodeId(self.nodes.len() as u32);
        let ply = self.nodes[parent.index()].ply + 1;
        self.nodes.push(Node { mv, parent: Some(parent), ply, ..Node::default() });
        self.link(parent, node);
        node
    }

    pub(super) fn set_move(&mut self, node: NodeId, mv: Move) {
        self.nodes[node.index()].mv = Some(mv);
    }

    pub(super) fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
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

impl Default for Record {
    /// No moves from the starting position.
    fn default() -> Self {
        Self::new(super::USUAL_START.clone())
    }
}

impl From<&Game> for Record {
    /// The game's moves, and its result if it is over.
    fn from(game: &Game) -> Self {
        let mut record = Self::new(game.start().clone());
        game.moves().fold(NodeId::ROOT, |node, mv| record.attach(node, Some(mv)));
        if let Some(outcome) = game.outcome() {
            record.set_tag("Result", outcome.result());
        }
        record
    }
}

impl PartialEq for Record {
    /// The same tags, start and tree, in whatever order the nodes were added.
    fn eq(&self, other: &Self) -> bool {
        fn content(of: &Record) -> impl Iterator<Item = (usize, Option<Move>, &str, &[u8])> {
            of.nodes()
                .map(|node| (of.ply(node), of.move_at(node), of.comment(node), of.glyphs(node)))
        }
        (&self.tags, &self.start, self.is_note) == (&other.tags, &other.start, other.is_note)
            && content(self).eq(content(other))
    }
}

impl Eq for Record {}
