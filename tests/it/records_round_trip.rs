//! Random game trees through each written format and back.

use chuhe::{Format, NodeId, Notation, Position, Reader, Record};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::prelude::{IndexedRandom, StdRng};
use rand::{RngExt, SeedableRng};

use crate::records::read;

const NOTATIONS: [Notation; 4] =
    [Notation::Chinese, Notation::Traditional, Notation::Wxf, Notation::Iccs];
/// The usual start, and boards where like pieces crowd the files.
const STARTS: [&str; 4] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "2bak4/9/2Pa1P3/2P2P3/2b2P3/2p3B2/2p3p2/2pA2p2/9/3A1KB2 b",
    "4k4/1P2a4/1P7/1P7/1P7/7p1/7p1/7p1/7p1/3K3p1 w",
    "r2k3n1/r6n1/1c7/1c7/9/9/6C2/6C2/2N5R/2N1K3R b",
];
/// Pieces of text that mean something in one format or another.
const WORDS: [&str; 20] = [
    "红方",
    "許功",
    "炮二平五",
    "h2e2",
    "1-0",
    "(",
    ")",
    "\"",
    "\\",
    "\"]",
    "[Red \"x\"]",
    ";",
    "<b>",
    "&amp;",
    "||",
    "[/DhtmlXQ]",
    "[DhtmlXQ_red]",
    "'",
    "é♞😀",
    "a b",
];

fn text(rng: &mut StdRng, words: usize, glue: &str) -> String {
    (0..words).map(|_| *WORDS.choose(rng).unwrap()).collect::<Vec<_>>().join(glue)
}

fn random_record(seed: u64) -> Record {
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut record = Record::new(STARTS.choose(rng).unwrap().parse().unwrap());
    record.set_tag("Title", text(rng, 3, ""));
    record.set_tag("Red", text(rng, 1, ""));
    record.set_tag("Result", *["1-0", "0-1", "1/2-1/2"].choose(rng).unwrap());
    let mut nodes = vec![NodeId::ROOT];
    for _ in 0..rng.random_range(1..150) {
        let parent = *if rng.random_bool(0.85) { nodes.last() } else { nodes.choose(rng) }.unwrap();
        if let Some(&mv) = record.position(parent).legal_moves().choose(rng) {
            nodes.push(record.add(parent, mv).unwrap());
        }
        if rng.random_bool(0.1) {
            let glue = *["", "\n"].choose(rng).unwrap();
            record.set_comment(*nodes.choose(rng).unwrap(), &text(rng, 4, glue));
        }
    }
    record.promote(*nodes.choose(rng).unwrap());
    record
}

fn positions(record: &Record) -> impl Iterator<Item = Position> {
    record.nodes().map(|node| record.position(node))
}

proptest! {
    #![proptest_config(Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_tree_survives_every_format(record in any::<u64>().prop_map(random_record)) {
        let others = [Format::Xqf, Format::DhtmlXq, Format::Json];
        for format in NOTATIONS.map(Format::Pgn).into_iter().chain(others) {
            let (file, losses) = record.to_bytes(format);
            prop_assert!(losses.is_empty(), "{:?}", losses);
            let expected = record.to_pgn(Notation::Iccs);
            prop_assert_eq!(read(&file).to_pgn(Notation::Iccs), expected, "{:?}", format);
            if format != Format::Xqf {
                let twice: Vec<_> = Reader::new(&file.repeat(2)[..]).map(Result::unwrap).collect();
                prop_assert!(twice == [record.clone(), record.clone()], "{:?}", format);
            }
        }
    }

    #[test]
    fn each_legal_move_has_a_name_of_its_own(record in any::<u64>().prop_map(random_record)) {
        for position in positions(&record).step_by(5) {
            for &mv in &position.legal_moves() {
                for text in NOTATIONS.map(|notation| notation.write(&position, mv)) {
                    prop_assert_eq!(position.parse_move(&text), Ok(mv), "{} in {}", text, position);
                }
            }
        }
    }
}
