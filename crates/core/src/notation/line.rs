//! A line of moves, as it is typed after a flag.

use super::{NotationError, WrittenMove, narrow};
use crate::board::{Move, Position};

/// Why a line cannot be played. Plies count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    #[error("ply {0}: cannot read {1:?}; expected a move such as h2e2, C2=5 or 炮二平五")]
    Unreadable(usize, String),
    #[error("ply {0}: {1}")]
    Refused(usize, NotationError),
}

impl Position {
    /// Moves in any notation, with or without numbers, commas and a result.
    #[doc(hidden)]
    pub fn parse_line(&self, text: &str) -> Result<Vec<Move>, LineError> {
        let (mut position, mut moves, mut rest) = (self.clone(), Vec::new(), skip_filler(text));
        while !["", "*", "1-0", "0-1", "1/2-1/2"].contains(&rest.trim_end()) {
            let word =
                || rest.split_whitespace().next().unwrap_or_default().chars().take(20).collect();
            let unreadable = || LineError::Unreadable(moves.len() + 1, word());
            let (_, after) = WrittenMove::scan(rest).ok_or_else(unreadable)?;
            let mv = position.parse_move(&rest[..rest.len() - after.len()]);
            let mv = mv.map_err(|error| match error {
                NotationError::Unreadable => unreadable(),
                error => LineError::Refused(moves.len() + 1, error),
            })?;
            position.play_unchecked(mv);
            moves.push(mv);
            rest = skip_filler(after.trim_start_matches(|c| "+#!?".contains(narrow(c))));
        }
        Ok(moves)
    }
}

/// Passes over separators and move numbers.
fn skip_filler(mut text: &str) -> &str {
    let is_stop = |c: char| ".、。…".contains(narrow(c));
    loop {
        text = text.trim_start_matches(|c: char| {
            c.is_whitespace() || is_stop(c) || ",;".contains(narrow(c))
        });
        let after_number = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
        // In WXF, `12.3` may be a soldier's move.
        if !after_number.starts_with(is_stop) || WrittenMove::scan(text).is_some() {
            return text;
        }
        text = after_number;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_reads_alike_however_it_is_typed() {
        let expected = ["h2e2", "h9g7", "h0g2"].map(|text| text.parse().unwrap());
        for text in [
            "h2e2,H9-G7\r\nh0g2",
            "1. 炮二平五 马８进７ 2. 马二进三 *",
            "１．炮二平五，馬8進7；2、马二进三。",
            "炮二平五马8进7马二进三",
            "1.C2.5 1... H8+7!? 2.H2+3 1-0 ",
        ] {
            assert_eq!(Position::default().parse_line(text).unwrap(), expected, "{text}");
        }
    }
}
