//! Bounds that no real file nears, so that a hostile one costs little.

use super::error::Defect;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    of: &'static str,
}

pub const MOVES: Limit = Limit { most: 1_000_000, of: "moves in a game" };
pub const PLIES: Limit = Limit { most: 20_000, of: "plies in a line" };
pub const NESTING: Limit = Limit { most: 20_000, of: "nested variations" };
pub const TAGS: Limit = Limit { most: 1_000, of: "tags in a game" };
pub const COMMENT: Limit = Limit { most: 4 << 20, of: "bytes in a comment" };
pub const LINE: Limit = Limit { most: 64 << 20, of: "bytes in a line" };
pub const FILE: Limit = Limit { most: 256 << 20, of: "bytes in a file of this format" };

impl Limit {
    pub fn check(self, count: usize) -> Result<(), Defect> {
        if count <= self.most { Ok(()) } else { Err(Defect::Limit(self.most, self.of)) }
    }
}
