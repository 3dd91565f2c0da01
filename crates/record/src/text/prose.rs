//! Lines of prose that wait to learn which game, and which move, they belong to.

use std::mem::take;

use super::labels;
use crate::error::Defect;
use crate::limits;

#[derive(Default)]
pub struct Prose {
    lines: Vec<String>,
    bytes: usize,
    /// How many lines came before the first blank one, once there has been one.
    before_blank: Option<usize>,
}

impl Prose {
    pub fn push(&mut self, text: &str) {
        let text = text.trim();
        let is_rule = text.chars().next().is_none_or(|first| {
            !first.is_alphanumeric() && text.chars().all(|c| c == first || c.is_whitespace())
        });
        if !is_rule {
            self.bytes += text.len();
            self.lines.extend((self.bytes <= limits::COMMENT.most).then(|| text.to_owned()));
        }
    }

    pub fn note_blank(&mut self) {
        self.before_blank.get_or_insert(self.lines.len());
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether prose or a blank line has come since the last move text.
    pub fn has_begun(&self) -> bool {
        !self.is_empty() || self.before_blank.is_some()
    }

    /// Whether the next game's header has begun.
    pub fn has_labels(&self) -> bool {
        self.lines.iter().rev().take(40).any(|line| labels::fields(line).is_some())
    }

    pub fn take(&mut self) -> Result<Vec<String>, Defect> {
        let Self { lines, bytes, .. } = take(self);
        limits::COMMENT.check(bytes).map(|()| lines)
    }

    /// Between two games, the lines that belong to the first: those that touch it, unless they
    /// head the second.
    pub fn take_trailing(&mut self, before_tags: bool) -> Vec<String> {
        let touching = self.before_blank.replace(0);
        let touching = touching.unwrap_or(if before_tags { self.lines.len() } else { 0 });
        let is_labelled = |line: &String| labels::fields(line).is_some();
        let (near, far) = self.lines.split_at(touching);
        let has_own_header = before_tags || far.iter().any(is_labelled);
        let header = near.iter().position(is_labelled).filter(|_| !has_own_header);
        self.lines.drain(..header.unwrap_or(touching)).collect()
    }
}
