//! The game tree. Nodes live in one vector and name each other by index, so that no walk, clone or
//! drop recurses.

mod edit;

use std::iter::successors;

use chuhe_core::board::{Move, Position};
use chuhe_core::rules::Game;

use super::encoding::without_controls;
use super::tags;

const MOST_WARNINGS: usize = 3;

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
    /// This move or an earlier one leaves a general in check.
    is_illegal: bool,
    comment: String,
    glyphs: Vec<u8>,
}

/// A recorded game: tags, a starting position, and a tree of legal moves with comments.
///
/// A node's first child continues its line and the others are variations. Methods that take a
/// [`NodeId`] may panic on one from another record.
///
/// Editors let a move leave a general in check. Such a move and those after it are written
/// back to files, but no method here leads to them.
///
/// ```
/// use chuhe::{NodeId, Notation, Record};
///
/// let mut record = Record::from_bytes("1. 炮二平五 马８进７ *".as_bytes())?;
/// let variation = record.add(NodeId::ROOT, "c3c4".parse()?)?;
/// record.set_comment(variation, "Quieter.");
/// assert!(record.to_pgn(Notation::Wxf).contains("1. C2.5 (1. P7+1 {Quieter.})"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    pub(super) start: Position,
    pub(super) is_note: bool,
    /// What the reader let pass.
    #[doc(hidden)]
    pub warnings: Vec<String>,
    /// Whether its file has text that it lacks.
    #[doc(hidden)]
    pub is_partial: bool,
    nodes: Vec<Node>,
}

impl Record {
    /// A record with no tags or moves.
    pub fn new(start: Position) -> Self {
        Self {
            tags: Vec::new(),
            start,
            is_note: false,
            warnings: Vec::new(),
            is_partial: false,
            nodes: vec![Node::default()],
        }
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

    /// Whether a node is still in the tree, and not under a deleted move.
    pub fn contains(&self, node: NodeId) -> bool {
        let is_attached = |node| {
            self.parent(node).is_none_or(|parent| self.children(parent).any(|child| child == node))
        };
        node.index() < self.nodes.len()
            && successors(Some(node), |&node| self.parent(node)).all(is_attached)
    }

    /// The node's continuation, then the alternatives to it.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.stored_children(node).filter(|&child| !self.is_illegal(child))
    }

    /// The nodes that follow `node` by first children, to the end of its line.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.stored_line_after(node).take_while(|&next| !self.is_illegal(next))
    }

    /// The moves of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        self.line_after(NodeId::ROOT).filter_map(|node| self.move_at(node))
    }

    /// Every node from the root on: each is followed by its whole subtree, then by its alternatives.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.stored_nodes().filter(|&node| !self.is_illegal(node))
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

    /// Replaces a comment. Line ends become `\n`; other control characters but tabs, and blank
    /// space round the text, are dropped.
    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        self.nodes[node.index()].comment.clear();
        self.add_comment(node, text);
    }

    /// Adds a line to a comment.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        let text = without_controls(&text.replace("\r\n", "\n").replace('\r', "\n"));
        let text = text.trim_ascii();
        let comment = &mut self.nodes[node.index()].comment;
        if !comment.is_empty() && !text.is_empty() {
            comment.push('\n');
        }
        comment.push_str(text);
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

    #[doc(hidden)]
    pub fn remove_glyph(&mut self, node: NodeId, glyph: u8) {
        self.nodes[node.index()].glyphs.retain(|&other| other != glyph);
    }

    /// Whether some bytes of its file were no text in the encoding that it was read in.
    pub(super) fn has_damaged_text(&self) -> bool {
        let comments = self.nodes.iter().map(|node| &node.comment);
        let mut texts = self.tags.iter().map(|(_, value)| value).chain(comments);
        texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    }

    pub(super) fn note_loss(&mut self, warning: &str) {
        self.is_partial = true;
        self.warn(warning);
    }

    pub(super) fn warn(&mut self, warning: &str) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning.to_owned());
        }
    }

    pub(super) fn is_illegal(&self, node: NodeId) -> bool {
        self.nodes[node.index()].is_illegal
    }

    /// The stored walks include illegal moves.
    pub(super) fn stored_nodes(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&node| {
            let mut ancestors = successors(Some(node), |&node| self.parent(node));
            self.continuation(node).or_else(|| ancestors.find_map(|node| self.alternative(node)))
        })
    }

    #[doc(hidden)]
    pub fn stored_children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.continuation(node), |&child| self.alternative(child))
    }

    pub(super) fn stored_line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.continuation(node), |&next| self.continuation(next))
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
            of.stored_nodes()
                .map(|node| (of.ply(node), of.move_at(node), of.comment(node), of.glyphs(node)))
        }
        (&self.tags, &self.start, self.is_note) == (&other.tags, &other.start, other.is_note)
            && content(self).eq(content(other))
    }
}

impl Eq for Record {}
