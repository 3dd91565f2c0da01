//! What comes before the moves: PGN tags and bare FENs.

use chuhe_core::notation::narrow;

use super::token::{skip_space, strip_word};
use crate::tags;

/// The name of the tag that a text opens, and what follows its opening quote or, without one,
/// its name.
pub fn tag_start(text: &str) -> Option<(&str, &str, bool)> {
    let inside = skip_space(text).strip_prefix('[')?.trim_start();
    let rest = inside.trim_start_matches(is_name_char);
    let name = &inside[..inside.len() - rest.len()];
    match rest.trim_start().strip_prefix(['"', '“', '”']) {
        Some(value) => (!name.is_empty()).then_some((name, value, true)),
        None => {
            let is_tag = rest.starts_with(' ') && rest.bytes().take(500).any(|byte| byte == b']');
            (is_tag && tags::known_name(name).is_some()).then_some((name, rest, false))
        }
    }
}

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || "_-.+#=:".contains(c)
}

/// A quoted value up to its `"]`, and what follows. Many writers escape nothing, so a quote alone
/// does not end it, and a backslash is an escape only where it could be one.
pub fn quoted_value(text: &str) -> Option<(String, &str)> {
    let (mut value, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        match (c, rest.strip_prefix(['"', '\\'])) {
            ('\\', Some(after)) if rest.starts_with('\\') || after.trim_end() != "]" => {
                value.extend(chars.next());
            }
            ('"' | '”', _) => match rest.trim_start().strip_prefix(']') {
                Some(rest) if c == '"' || rest.trim().is_empty() => return Some((value, rest)),
                _ => value.push(c),
            },
            _ => value.push(c),
        }
    }
    None
}

/// The line without the labels that only say that a position or moves follow.
pub fn without_preamble(line: &str) -> &str {
    let labels = [
        "position",
        "startpos",
        "fen",
        "初始局面",
        "局面",
        "moves",
        "着法如下",
        "着法",
        "著法",
        "棋谱",
        "棋譜",
    ];
    labels.iter().fold(skip_space(line), |line, label| {
        let rest = strip_word(line, label).filter(|rest| rest.starts_with([' ', '\t', ':', '：']));
        rest.map_or(line, |rest| rest.trim_start_matches(|c| " \t:".contains(narrow(c))))
    })
}

/// The FEN that a line starts with, sound or not, and what follows it.
pub fn bare_fen(line: &str) -> Option<(&str, &str)> {
    let mut rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '/');
    if line[..line.len() - rest.len()].matches('/').count() < 7 {
        return None;
    }
    for index in 0..5 {
        let spaced = rest.trim_start();
        let field = spaced.split([' ', '\t', ',']).next().unwrap_or_default();
        let fits = match index {
            0 => ["w", "r", "b"].iter().any(|side| side.eq_ignore_ascii_case(field)),
            _ => field == "-" || field.parse::<u16>().is_ok(),
        };
        if !fits {
            break;
        }
        rest = &spaced[field.len()..];
    }
    Some((&line[..line.len() - rest.len()], without_preamble(rest)))
}
