//! The flags whose values have parts.

use std::path::PathBuf;

use chuhe_arena::stats::{Model, Sprt};
use chuhe_arena::{DrawRule, ResignRule, Shard, Tournament};

use super::words::{Flag, Usage, Value};

/// The widest hypothesis of an SPRT.
const MAX_ELO: f64 = 200.0;

#[derive(Default)]
pub struct BookRequest {
    pub file: Option<PathBuf>,
    pub shuffle: bool,
    pub plies: Option<usize>,
    pub skip: usize,
}

/// The value of a flag that has just one key.
pub fn only<'a>(flag: &Flag<'a>, key: &str) -> Usage<Value<'a>> {
    match flag.pairs().find(|value| value.key != key) {
        Some(other) => Err(other.unknown()),
        None => flag.pairs().last().ok_or_else(|| flag.missing(key)),
    }
}

pub fn tournament(value: Value) -> Usage<Tournament> {
    let gauntlet = ("gauntlet", Tournament::Gauntlet { seeds: 1 });
    let all = Tournament::RoundRobin;
    value.one_of(&[("roundrobin", all), ("round-robin", all), gauntlet])
}

pub fn shard(value: Value) -> Usage<Shard> {
    match value.text.split_once('/').map(|(part, count)| (part.parse::<u32>(), count.parse())) {
        Some((Ok(part), Ok(count))) if (1..=count).contains(&part) => {
            Ok(Shard { index: (part - 1).into(), count: count.into() })
        }
        _ => Err(value.expected("I/N with I from 1 to N")),
    }
}

pub fn book(flag: &Flag) -> Usage<BookRequest> {
    let mut book = BookRequest::default();
    for value in flag.pairs() {
        match value.key {
            "file" => book.file = Some(value.nonempty()?.into()),
            "format" => value.one_of(&[("epd", ()), ("fen", ()), ("pgn", ())])?,
            "order" => book.shuffle = value.one_of(&[("sequential", false), ("random", true)])?,
            "plies" => book.plies = Some(value.whole()?),
            "start" => book.skip = value.positive::<usize>()? - 1,
            "policy" => value.one_of(&[("round", ()), ("default", ())])?,
            _ => return Err(value.unknown()),
        }
    }
    let needs_file = book.plies.is_none() || book.skip > 0;
    if book.file.is_none() && needs_file { Err(flag.missing("file")) } else { Ok(book) }
}

pub fn draw(flag: &Flag) -> Usage<DrawRule> {
    let mut rule = DrawRule { after: 0, moves: 1, score: 0 };
    for value in flag.pairs() {
        match value.key {
            "movenumber" => rule.after = value.whole()?,
            "movecount" => rule.moves = value.positive()?,
            "score" => rule.score = value.whole()?,
            _ => return Err(value.unknown()),
        }
    }
    Ok(rule)
}

pub fn resign(flag: &Flag) -> Usage<ResignRule> {
    let (mut moves, mut score, mut two_sided) = (1, 0, false);
    for value in flag.pairs() {
        match value.key {
            "movecount" => moves = value.positive()?,
            "score" => score = value.whole()?,
            "twosided" => two_sided = value.switch()?,
            _ => return Err(value.unknown()),
        }
    }
    Ok(ResignRule { moves, score, two_sided })
}

pub fn sprt(flag: &Flag) -> Usage<Sprt> {
    let models = [
        ("normalized", Model::Normalized),
        ("logistic", Model::Logistic),
        ("bayesian", Model::Bayesian),
    ];
    let mut test = Sprt { elo0: 0.0, elo1: 0.0, alpha: 0.05, beta: 0.05, model: Model::Normalized };
    for value in flag.pairs() {
        match value.key {
            "elo0" => test.elo0 = value.parse()?,
            "elo1" => test.elo1 = value.parse()?,
            "alpha" => test.alpha = value.parse()?,
            "beta" => test.beta = value.parse()?,
            "model" => test.model = value.one_of(&models)?,
            _ => return Err(value.unknown()),
        }
    }
    if !(-MAX_ELO <= test.elo0 && test.elo0 < test.elo1 && test.elo1 <= MAX_ELO) {
        Err(format!("-sprt needs elo0 below elo1, both from -{MAX_ELO} to {MAX_ELO}"))
    } else if !(test.alpha > 0.0 && test.beta > 0.0 && test.alpha + test.beta < 1.0) {
        Err("-sprt needs alpha and beta above 0, and their sum below 1".into())
    } else {
        Ok(test)
    }
}
