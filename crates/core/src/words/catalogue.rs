//! Messages in both languages, looked up by their English.
//!
//! Errors reach a player as English text, put together in many layers. Each line of
//! `catalogue.tsv` has a pattern of it, its Chinese, and any plainer English for players. `{0}`
//! stands for text that stays as it is, `{#0}` for a number, and `{+0}` for a message of its own. The
//! first match counts. The last section is for the pages, which look up whole patterns.

use std::sync::LazyLock;

use super::Language;

pub const CATALOGUE: &str = include_str!("catalogue.tsv");

const SOURCE: usize = 0;
const CHINESE: usize = 1;
const PLAIN: usize = 2;
/// No message has more layers, though a user's text might seem to.
const DEEPEST: usize = 12;

static ROWS: LazyLock<Vec<[&str; 3]>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut cells = line.split('\t');
        let source = cells.next()?;
        Some([source, cells.next()?, cells.next().unwrap_or(source)])
    };
    CATALOGUE.lines().take_while(|line| !line.starts_with("# The pages")).filter_map(row).collect()
});

impl Language {
    /// Each line of an English message as a player should see it. What is not known stays as it is.
    pub fn translate(self, message: &str) -> String {
        let lines =
            message.lines().map(|line| convert(line, SOURCE, self.pick(PLAIN, CHINESE), DEEPEST));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The English that a line of Chinese was made from.
    pub fn source_of(chinese: &str) -> String {
        convert(chinese, CHINESE, SOURCE, DEEPEST)
    }
}

fn convert(text: &str, from: usize, to: usize, depth: usize) -> String {
    let mut values = [""; 10];
    let Some(row) = ROWS.iter().find(|row| depth > 0 && matches(row[from], text, &mut values))
    else {
        return text.to_owned();
    };
    let (mut converted, mut rest) = (String::new(), row[to]);
    while let Some((before, kind, number, after)) = next_gap(rest) {
        let value = values[number];
        converted += before;
        converted +=
            &if kind == "+" { convert(value, from, to, depth - 1) } else { value.to_owned() };
        rest = after;
    }
    converted + rest
}

/// The text before a pattern's first gap, its kind, its number, and the rest.
fn next_gap(pattern: &str) -> Option<(&str, &str, usize, &str)> {
    pattern.match_indices('{').find_map(|(at, _)| {
        let (inside, after) = pattern[at + 1..].split_once('}')?;
        let (kind, number) = inside.split_at_checked(inside.len().checked_sub(1)?)?;
        Some((&pattern[..at], kind, number.parse().ok()?, after))
    })
}

/// A gap takes all before the first place where the pattern goes on, so that no text is slow to match.
fn matches<'a>(pattern: &str, text: &'a str, values: &mut [&'a str; 10]) -> bool {
    let Some((before, kind, number, after)) = next_gap(pattern) else { return pattern == text };
    let Some(rest) = text.strip_prefix(before) else { return false };
    let end = match next_gap(after) {
        Some((between, ..)) => rest.find(between),
        None => rest.strip_suffix(after).map(str::len),
    };
    end.is_some_and(|end| {
        values[number] = &rest[..end];
        (kind != "#" || rest[..end].parse::<u64>().is_ok()) && matches(after, &rest[end..], values)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_are_translated_and_a_users_text_is_not() {
        let message = "game 2, line 7: move 3 (Red, ply 5) \"Red\": illegal move b0d1: the horse's leg is blocked";
        assert_eq!(
            Language::Chinese.translate(message),
            "第 2 局，第 7 行：第 3 回合红方 \"Red\"：蹩马腿"
        );
        assert_eq!(
            Language::English.translate(message),
            "game 2, line 7: move 3 (Red) \"Red\": the horse's leg is blocked"
        );
        assert_eq!(Language::Chinese.translate("a.pgn: no such words"), "a.pgn：no such words");
    }

    #[test]
    fn every_line_is_reached_and_fills_only_gaps_that_it_has() {
        fn gaps(mut pattern: &str) -> Vec<usize> {
            std::iter::from_fn(|| next_gap(pattern).inspect(|gap| pattern = gap.3).map(|gap| gap.2))
                .collect()
        }
        for row in ROWS.iter() {
            let first = ROWS.iter().find(|other| {
                matches(
                    other[SOURCE],
                    &row[SOURCE].replace("{#0}", "7").replace("{#1}", "8"),
                    &mut [""; 10],
                )
            });
            assert_eq!(first, Some(row));
            assert!(
                row.iter().flat_map(|cell| gaps(cell)).all(|gap| gaps(row[SOURCE]).contains(&gap)),
                "{row:?}"
            );
        }
    }
}
