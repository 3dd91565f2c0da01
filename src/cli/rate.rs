//! `chuhe rate`.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io::{Write, stderr, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use chuhe_arena::{ENGINE_TAGS, MATCH_TAG, NUMBER_TAG, Standings, report};
use chuhe_record::{NodeId, Reader, Record};
use indexmap::IndexSet;

use super::common;

/// Merge game files into ratings and a cross-table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe rate games.pgn
  chuhe rate shard-*.pgn")]
pub struct Arguments {
    /// Games in any format that `convert` reads; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut standings, mut builds) = (Standings::default(), Builds::default());
    let (mut skipped, mut unreadable) = (BTreeMap::<String, usize>::new(), 0);
    let (mut seen, hasher) = (HashSet::new(), RandomState::new());
    for (file, path) in arguments.files.iter().enumerate() {
        let bytes = common::read_input(path)?;
        // A shard that has not finished a game yet is no error.
        for game in (!bytes.is_empty()).then(|| Reader::new(&bytes[..])).into_iter().flatten() {
            let problem = match game {
                Ok(record) if is_copy(&record, file, &hasher, &mut seen) => {
                    Some("seen before".to_owned())
                }
                Ok(record) => {
                    standings.add(&builds.named_apart(record)).err().map(|why| why.to_string())
                }
                Err(error) => {
                    unreadable += 1;
                    let _ = writeln!(stderr(), "error: {}: {error}", path.display());
                    None
                }
            };
            problem.into_iter().for_each(|why| *skipped.entry(why).or_default() += 1);
        }
    }
    for (name, count) in builds.0.iter().map(|(name, ids)| (name, ids.len())).filter(|it| it.1 > 1)
    {
        let _ = writeln!(
            stderr(),
            "note: {count} different engines are named {name}; the later ones are numbered"
        );
    }
    for (why, count) in skipped {
        let _ = writeln!(stderr(), "warning: left out {} {why}", common::counted(count, "game"));
    }
    ensure!(standings.game_count() > 0, "no game has two players and a result");
    print(&standings)?;
    ensure!(unreadable == 0, "the ratings leave out what could not be read");
    Ok(())
}

/// The engines that have played under each name.
#[derive(Default)]
struct Builds(BTreeMap<String, IndexSet<String>>);

impl Builds {
    fn named_apart(&mut self, mut record: Record) -> Record {
        for (side, tag) in ["Red", "Black"].into_iter().zip(ENGINE_TAGS) {
            let Some((name, id)) = record.tag(side).zip(record.tag(tag)) else { continue };
            if let (earlier @ 1.., _) =
                self.0.entry(name.into()).or_default().insert_full(id.into())
            {
                record.set_tag(side, format!("{name} #{}", earlier + 1));
            }
        }
        record
    }
}

/// Whether the same game of a match has come up before: under its number in the same file, or
/// whole in any, as when shards are given beside their concatenation. Other games lack the times
/// that would tell a copy from a like game.
fn is_copy(record: &Record, file: usize, hasher: &RandomState, seen: &mut HashSet<u64>) -> bool {
    let moves = record.line_after(NodeId::ROOT).map(|it| (record.move_at(it), record.comment(it)));
    let whole = record
        .tag("GameStartTime")
        .map(|_| hasher.hash_one((Vec::from_iter(record.tags()), Vec::from_iter(moves))));
    let number =
        record.tag(MATCH_TAG).zip(record.tag(NUMBER_TAG)).map(|it| hasher.hash_one((file, it)));
    [whole, number].into_iter().flatten().filter(|&name| !seen.insert(name)).count() > 0
}

fn print(standings: &Standings) -> Result<()> {
    let mut lines = vec![report::ratings(standings)];
    if let [first, second] = standings.entrants() {
        let tally = standings.between(0, 1);
        // An interrupted match leaves a few games unpaired; other collections pair only by chance.
        let paired = 4 * tally.pair_count() > tally.game_count();
        lines.push(format!("\nResults of {} vs {}:", first.name, second.name));
        lines.extend(report::head_to_head(&tally, paired));
    }
    lines.extend(report::forfeits(standings));
    Ok(writeln!(stdout(), "{}", lines.join("\n"))?)
}
