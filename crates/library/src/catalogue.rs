//! The tags that games are searched by, in forms that compare.

use std::str::FromStr;

use chuhe_record::Record;
use rusqlite::{Connection, OptionalExtension, params};

use crate::GameId;
use crate::file::Result;

pub const RESULTS: [&str; 4] = ["1-0", "1/2-1/2", "0-1", "*"];

pub struct Card {
    players: [String; 2],
    event: String,
    date: Option<u32>,
    result: usize,
}

impl Card {
    pub fn of(record: &Record) -> Self {
        let folded = |name| fold(record.tag(name).unwrap_or_default());
        Self {
            players: [folded("Red"), folded("Black")],
            event: format!("{}\n{}", folded("Event"), folded("Title")),
            date: record
                .tag("Date")
                .and_then(|date| date.parse::<Period>().ok())
                .map(|period| period.first),
            result: result_number(record.result()),
        }
    }

    pub fn write(&self, connection: &Connection, game: GameId) -> Result<()> {
        let player = |name: &String| -> Result<i64> {
            let mut find = connection.prepare_cached("SELECT id FROM players WHERE name = ?")?;
            let add = || {
                connection.prepare_cached("INSERT INTO players (name) VALUES (?)")?.insert([name])
            };
            Ok(find.query_row([name], |row| row.get(0)).optional()?.map_or_else(add, Ok)?)
        };
        let values = params![
            game,
            player(&self.players[0])?,
            player(&self.players[1])?,
            self.result,
            self.date,
            self.event
        ];
        connection
            .prepare_cached("REPLACE INTO catalogue VALUES (?, ?, ?, ?, ?, ?)")?
            .execute(values)?;
        Ok(())
    }
}

pub fn result_number(result: &str) -> usize {
    RESULTS.iter().position(|&known| known == result).unwrap_or(RESULTS.len() - 1)
}

/// In simplified characters and small half-width letters, without spaces. Each character is
/// converted alone, so that a part of a name folds as it does in the whole.
pub fn fold(text: &str) -> String {
    let mut folded = String::new();
    for letter in text
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .map(narrow)
        .flat_map(char::to_lowercase)
    {
        folded += &fast2s::convert(letter.encode_utf8(&mut [0; 4]));
    }
    folded
}

fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - 0xfee0) as u8),
        _ => letter,
    }
}

/// A year, a month or a day. Its ends are numbers such as 20021005, with 00 and 99 for what it leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub(crate) first: u32,
    pub(crate) last: u32,
}

impl FromStr for Period {
    type Err = &'static str;

    /// The year comes first, as in `2002-10-05`, `2002.??.??`, `2002年10月` or `20021005`.
    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a date such as 2002, 2002-10 or 2002-10-05";
        let text: String = text.chars().map(narrow).collect();
        let mut parts: Vec<_> = text
            .split(|c: char| !c.is_ascii_digit() && c != '?')
            .filter(|it| !it.is_empty())
            .collect();
        if let Some(joined) = parts.first().filter(|first| first.len() == 8) {
            parts = vec![&joined[..4], &joined[4..6], &joined[6..]];
        }
        let year: u32 = parts
            .first()
            .filter(|year| year.len() == 4)
            .and_then(|year| year.parse().ok())
            .ok_or(EXPECTED)?;
        let known = |n: usize| parts.get(n)?.parse::<u32>().ok().filter(|&number| number > 0);
        let (month, day) = (known(1), known(1).and(known(2)));
        let end = |open| year * 10_000 + month.unwrap_or(open) * 100 + day.unwrap_or(open);
        (month <= Some(12) && day <= Some(31))
            .then(|| Self { first: end(0), last: end(99) })
            .ok_or(EXPECTED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_read_as_people_write_them() {
        for (text, first, last) in [
            ("2002.10.05", 20021005, 20021005),
            ("20021005", 20021005, 20021005),
            ("２００２年１０月", 20021000, 20021099),
            ("2002.??.07", 20020000, 20029999),
            ("2002-00-00", 20020000, 20029999),
            ("2002/1/5 14:30", 20020105, 20020105),
        ] {
            assert_eq!(text.parse(), Ok(Period { first, last }), "{text}");
        }
        assert!(
            ["", "????.??.??", "5/1/2002", "2002-13"]
                .iter()
                .all(|text| text.parse::<Period>().is_err())
        );
    }

    #[test]
    fn a_name_folds_alike_in_either_script() {
        assert_eq!(fold("廣東 許銀川"), fold("广东许银川"));
        assert_eq!(fold("ＨＵ RongHua"), "huronghua");
    }
}
