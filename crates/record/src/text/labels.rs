//! Header lines of pasted text: `红方：胡荣华`, perhaps several to a line, and PlayOK's `RED name`.

use super::token::skip_space;
use crate::tags;

/// Bytes that a label may take, the spaces that align it included.
const LONGEST_LABEL: usize = 40;
const COLONS: [char; 2] = [':', '：'];
/// Beside a player's name these are that player's time.
const TIME_USED: [&str; 4] = ["耗时", "耗時", "用时", "用時"];

pub struct Field<'a> {
    /// Our name for it, if we know it.
    pub name: Option<&'static str>,
    pub label: &'a str,
    pub value: &'a str,
}

/// The fields of a line that starts with a known label.
pub fn fields(line: &str) -> Option<Vec<Field<'_>>> {
    let line = skip_space(line);
    let first = line.split_once(COLONS).and_then(|(label, rest)| Some((label, name(label)?, rest)));
    let Some((label, subject, mut rest)) = first else { return in_capitals(line) };
    let (mut fields, mut field) = (Vec::new(), Field { name: Some(subject), label, value: "" });
    while let Some((value, label, after)) = next_label(rest) {
        fields.push(Field { value: value.trim(), ..field });
        let name = match subject {
            "Red" if TIME_USED.contains(&label) => Some("RedTime"),
            "Black" if TIME_USED.contains(&label) => Some("BlackTime"),
            _ => name(label),
        };
        (field, rest) = (Field { name, label, value: "" }, after);
    }
    fields.push(Field { value: rest.trim(), ..field });
    Some(fields)
}

fn name(label: &str) -> Option<&'static str> {
    let is_padding = |c: char| c.is_whitespace() || "【】".contains(c);
    (label.len() <= LONGEST_LABEL).then(|| tags::known_name(&label.replace(is_padding, "")))?
}

/// The text before the next label, that label, and what follows its colon. A value may hold a
/// colon too, so a label is a Chinese word that we know or that stands well apart.
fn next_label(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices(COLONS).find_map(|(colon, mark)| {
        let mut starts = (colon.saturating_sub(LONGEST_LABEL)..colon).filter(|&start| {
            text.is_char_boundary(start)
                && (start == 0 || text[..start].ends_with(char::is_whitespace))
                && text[start..].starts_with(|c: char| c.is_alphabetic() && !c.is_ascii())
        });
        let is_known = |label| name(label).is_some() || TIME_USED.contains(&label);
        let is_apart =
            |before: &str| before.ends_with(['\t', '\u{3000}']) || before.ends_with("  ");
        let known = starts.clone().find(|&start| is_known(&text[start..colon]));
        let start = known.or_else(|| starts.rfind(|&start| is_apart(&text[..start])))?;
        Some((&text[..start], &text[start..colon], &text[colon + mark.len()..]))
    })
}

/// Such as `RED name ; 1500 ;;`.
fn in_capitals(line: &str) -> Option<Vec<Field<'_>>> {
    let (label, value) = line.split_once([' ', '\t'])?;
    let name = tags::known_name(label).filter(|_| !label.contains(char::is_lowercase))?;
    let field = |name, value| Field { name: Some(name), label, value };
    let value = value.trim().trim_end_matches([';', ' ']);
    let rated = value.split_once(';').filter(|(_, rating)| rating.trim().parse::<u16>().is_ok());
    Some(match (name, rated) {
        ("Red", Some((player, rating))) => vec![field(name, player), field("RedRating", rating)],
        ("Black", Some((player, rating))) => {
            vec![field(name, player), field("BlackRating", rating)]
        }
        _ => vec![field(name, value)],
    })
}
