//! A text's encoding, which no xiangqi format declares.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use chuhe_core::notation::holds_chinese_move;
use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, WINDOWS_1252};

/// The encoding with this name, or with Windows' number for it.
pub fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let label = name.to_ascii_lowercase().replace("cp936", "gbk").replace("cp950", "big5");
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// UTF-8's byte-order mark.
pub const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// The encoding of some text. `named` is the user's word, which may have been meant for the output:
/// it yields to UTF-8, and to an encoding in which the text has moves.
pub fn of(bytes: &[u8], named: Option<&'static Encoding>) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    let guess = detector.guess(None, Utf8Detection::Allow);
    // A few words of GBK pass for Korean or Russian, and one cut character for Western text, which
    // never has four accents in a row.
    let is_western = guess == WINDOWS_1252 && bytes.split(u8::is_ascii).all(|run| run.len() < 4);
    let guess = if is_western || [BIG5, UTF_8].contains(&guess) { guess } else { GB18030 };
    let has_moves = |it: &'static Encoding| holds_chinese_move(&it.decode(bytes).0);
    named.filter(|&named| has_moves(named) || !has_moves(guess)).unwrap_or(guess)
}

pub fn decode<'a>(bytes: &'a [u8], named: Option<&'static Encoding>) -> Cow<'a, str> {
    of(bytes, named).decode_without_bom_handling(bytes).0
}

/// Keeps line feeds and tabs. Other controls would make a written file look binary.
pub fn without_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "")
}
