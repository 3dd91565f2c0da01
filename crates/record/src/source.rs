//! Telling a file's format from its first bytes.

use encoding_rs::UTF_8;
use memchr::memmem;

use super::encoding::BOM;
use super::text::tag_start;
use super::{Format, Reader, cbf, cbr, dhtmlxq, json, xqf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Xqf,
    Cbr,
    Cbl,
    OldCbl,
    Json,
    Cbf,
    DhtmlXq,
    /// PGN, pasted moves, or any other text.
    Text,
    Binary,
}

impl Source {
    /// Whichever text format's mark comes first decides, since a comment may quote another's.
    pub fn of(head: &[u8]) -> Self {
        let text = text_start(head);
        let fields = memmem::find(&text.to_ascii_lowercase(), dhtmlxq::MARK.as_bytes());
        let before_fields = &text[..fields.unwrap_or(text.len())];
        let is_tag = |line: &[u8]| tag_start(&String::from_utf8_lossy(line)).is_some();
        let has_tags = || before_fields.split(|byte| b"\r\n".contains(byte)).any(is_tag);
        let has_root = || memmem::find(before_fields, cbf::ROOT.as_bytes()).is_some();
        match () {
            () if xqf::is_xqf(head) => Self::Xqf,
            () if head.starts_with(cbr::RECORD) => Self::Cbr,
            () if head.starts_with(cbr::LIBRARY) => Self::Cbl,
            () if cbr::is_old_library(head) => Self::OldCbl,
            () if is_binary(text) => Self::Binary,
            () if json::is_json(text) => Self::Json,
            () if text.starts_with(b"<") && has_root() => Self::Cbf,
            () if fields.is_some() && !has_tags() => Self::DhtmlXq,
            () => Self::Text,
        }
    }
}

fn text_start(head: &[u8]) -> &[u8] {
    head.strip_prefix(BOM).unwrap_or(head).trim_ascii_start()
}

/// Text may hold a stray control character or be padded with zeros, but not more.
fn is_binary(head: &[u8]) -> bool {
    let end = head.iter().rposition(|&byte| byte != 0).unwrap_or_default();
    let sample = &head[..end.min(4096)];
    let controls =
        sample.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    controls.count() > 8 + sample.len() / 25
}

/// Whether a file begins as lines of FEN or EPD.
pub fn is_fen_list(head: &[u8]) -> bool {
    let text = UTF_8.decode(head).0;
    let words = text.lines().filter_map(|line| line.split_whitespace().next());
    let mut boards = words.filter(|word| !word.starts_with('#')).take(100).peekable();
    boards.peek().is_some() && boards.all(|board| board.matches('/').count() == 9)
}

/// Whether a file begins as PGN: its games have tags, or no prose comes before them.
pub fn is_pgn(head: &[u8]) -> bool {
    let text = UTF_8.decode(head).0;
    let first_line =
        head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    is_game_text(head)
        && (text.lines().any(|line| tag_start(line).is_some()) || is_game_text(first_line))
}

/// Whether a file begins as PGN, or as any text with moves.
fn is_game_text(head: &[u8]) -> bool {
    Source::of(UTF_8.decode(head).0.as_bytes()) == Source::Text
        && !is_fen_list(head)
        && Reader::new(head).next().is_some_and(|game| game.err().is_none_or(|it| it.is_of_game()))
}

impl Format {
    /// The files that writing this format may replace: their name, and a test of their first bytes.
    /// PGN keeps all the prose of its own input.
    #[doc(hidden)]
    pub fn replaces(self, is_input: bool) -> (&'static str, fn(&[u8]) -> bool) {
        match self {
            Self::Pgn(_) => ("games in PGN", if is_input { is_game_text } else { is_pgn }),
            Self::Xqf => ("a game in XQF", xqf::is_xqf),
            // A web page holds more than its games.
            Self::DhtmlXq => ("games in DhtmlXQ", |head| {
                Source::of(head) == Source::DhtmlXq && text_start(head).starts_with(b"[")
            }),
            Self::Json => ("games in JSON", |head| {
                Source::of(head) == Source::Json && memmem::find(head, b"\"final_fen\"").is_some()
            }),
        }
    }
}
