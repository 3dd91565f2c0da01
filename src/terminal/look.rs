//! How things are shown.

use std::time::Duration;

use chuhe_core::notation::Notation;
use chuhe_play::Language;
use ratatui_core::style::Style;
use ratatui_core::text::Span;

#[derive(Clone, Copy)]
pub struct Look {
    pub language: Language,
    pub notation: Notation,
    /// Letters for the pieces.
    pub latin: bool,
    pub color: bool,
}

impl Look {
    pub(super) fn paint(&self, text: impl Into<String>, style: Style) -> Span<'static> {
        Span::styled(text.into(), if self.color { style } else { Style::new() })
    }
}

/// Text from outside, without anything that a terminal would take as a command.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let tame = |c: char| match c {
        _ if c.is_control() && c.is_whitespace() => ' ',
        _ if c.is_control() || reorders(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(tame).collect()
}

/// Rounded up, so that it shows zero only once the flag has fallen.
pub fn clock_face(left: Duration) -> String {
    let tenths = left.as_nanos().div_ceil(100_000_000);
    match tenths.div_ceil(10) {
        _ if tenths < 100 => format!("0:0{}.{}", tenths / 10, tenths % 10),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_zero_only_when_it_is_out() {
        let faces = [0, 1, 9_900, 9_901, 59_500, 600_000, 3_599_001].map(Duration::from_millis);
        let expected = ["0:00.0", "0:00.1", "0:09.9", "0:10", "1:00", "10:00", "1:00:00"];
        assert_eq!(faces.map(clock_face), expected);
    }
}
