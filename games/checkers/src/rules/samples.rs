//! Positions that several modules test with.

use super::Position;

pub const MIDGAME: &str = "1,2,6,14,18,31,69,70,104,105/16,28,40,52,92,106,111,115,118,119 1";
/// The first player is shut in by two rows of other pieces.
pub const STUCK: &str =
    "0,1,2,3,4,5,6,7,8,9/14,15,16,17,18,26,27,28,29,30/31,60,61,62,63,64,65,66,67,68 1";

pub fn position(text: &str) -> Position {
    text.parse().unwrap()
}
