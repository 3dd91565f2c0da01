//! What XQF and CBR share: bytes that may run out, and the order of a tree's nodes.

use chuhe_core::board::{Move, Square};

use super::NodeId;
use super::draft::Draft;
use super::error::Defect;

/// The unread part of a file. A length from the file only ever slices it.
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, length: usize, what: &'static str) -> Result<&'a [u8], Defect> {
        self.0.split_off(..length).ok_or(Defect::Truncated(what))
    }

    pub fn word(&mut self, what: &'static str) -> Result<[u8; 4], Defect> {
        Ok(self.take(4, what)?.try_into().expect("four bytes were taken"))
    }
}

pub struct StoredNode<'a> {
    /// None if a point is off the board.
    pub mv: Option<Move>,
    pub has_continuation: bool,
    pub has_alternative: bool,
    pub comment: &'a [u8],
}

pub fn between(from: Option<Square>, to: Option<Square>) -> Option<Move> {
    Some(Move::new(from?, to?))
}

/// A point by its column from Red's left and its row from Black's back rank.
pub fn from_top(column: u8, row: u8) -> Option<Square> {
    Square::new(column, 9u8.checked_sub(row)?)
}

/// Reads a dummy for the start, then each node before its subtree and that before its alternative.
/// Returns the comments, still encoded.
pub fn read_tree<'a>(
    draft: &mut Draft,
    mut bytes: Bytes<'a>,
    read_node: impl Fn(&mut Bytes<'a>) -> Result<StoredNode<'a>, Defect>,
) -> Result<Vec<(NodeId, &'a [u8])>, Defect> {
    let root = read_node(&mut bytes)?;
    let mut comments = vec![(NodeId::ROOT, root.comment)];
    // Some editors promise a first move and then write none.
    let has_moves = root.has_continuation && !bytes.0.is_empty();
    let mut awaiting_child = Vec::from_iter(has_moves.then_some(NodeId::ROOT));
    while let Some(parent) = awaiting_child.pop() {
        let stored = read_node(&mut bytes)?;
        let node = draft.add_move(parent, stored.mv)?;
        comments.extend((!stored.comment.is_empty()).then_some((node, stored.comment)));
        awaiting_child.extend(stored.has_alternative.then_some(parent));
        awaiting_child.extend(stored.has_continuation.then_some(node));
    }
    Ok(comments)
}
