use std::fs;
use std::path::Path;

use chuhe_core::Position;

use crate::value::Value;
use crate::{Census, Material, TableResult, Tables, build, verify};

fn ending(name: &str) -> Material {
    name.parse().unwrap()
}

/// Builds an ending with its smaller ones, and returns its census.
fn build_all(folder: &Path, name: &str) -> Census {
    let each = Material::with_smaller(&[ending(name)]).into_iter().map(|ending| {
        let (bytes, census) = build(ending, &Tables::open(folder).unwrap(), |_| ()).unwrap();
        fs::write(Tables::path(folder, ending), bytes).unwrap();
        census
    });
    each.collect::<Vec<_>>().pop().unwrap()
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[test]
fn every_kind_of_piece_and_of_frame_agrees_with_the_move_generator() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["KPPK", "KCAKB", "KNKP", "KRKC", "KNKN"] {
        build_all(folder.path(), name);
    }
    let tables = Tables::open(folder.path()).unwrap();
    for ending in tables.endings() {
        assert_eq!(verify(ending, &tables, |_| ()).unwrap(), None, "{ending}");
    }
}

#[test]
fn a_horse_against_an_advisor_has_its_known_counts() {
    let census = build_all(tempfile::tempdir().unwrap().path(), "KNKA");
    assert_eq!((census.wins[0], census.draws[0], census.longest_mate), (21_366, 60, 38));
}

#[test]
fn any_planted_error_fails_verification() {
    let folder = tempfile::tempdir().unwrap();
    build_all(folder.path(), "KNKA");
    let (ending, layout) = (ending("KNKA"), crate::layout::Layout::new(ending("KNKA")));
    let cell = layout.locate(&position("3k5/4a4/9/9/9/9/9/N8/9/4K4 w"), false).0;
    let sound = Tables::open(folder.path()).unwrap();
    let planted =
        [(0, Value::DRAW), (0, Value::win(99)), (1, Value::win(1)), (1, Value::loss(Value::SLOW))]
            .map(|(metric, wrong)| {
                let mut values = sound.load_whole(ending).unwrap();
                values.0[metric][0][cell.frame][cell.rover.index()] = wrong.0;
                values.encode(ending, &layout)
            });
    for bytes in planted {
        fs::write(Tables::path(folder.path(), ending), bytes).unwrap();
        assert!(verify(ending, &Tables::open(folder.path()).unwrap(), |_| ()).unwrap().is_some());
    }
}

#[test]
fn mirrored_and_swapped_positions_have_one_value() {
    let folder = tempfile::tempdir().unwrap();
    build_all(folder.path(), "KNKA");
    let tables = Tables::open(folder.path()).unwrap();
    let fens = [
        "3k5/4a4/9/9/9/9/9/N8/9/4K4 w",
        "5k3/4a4/9/9/9/9/9/8N/9/4K4 w",
        "4k4/9/n8/9/9/9/9/9/4A4/3K5 b",
    ];
    let probes = fens.map(|fen| tables.probe(&position(fen)).unwrap());
    assert_eq!((probes[0].result(), probes), (TableResult::Win, [probes[0]; 3]));
    assert_eq!(tables.probe(&position("3k5/9/9/9/9/9/9/R8/9/4K4 w")), None);
}

#[test]
fn damage_to_any_byte_leaves_the_table_out_or_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    build_all(folder.path(), "KNK");
    let (path, start) =
        (Tables::path(folder.path(), ending("KNK")), position("3k5/9/9/9/9/9/9/N8/9/4K4 w"));
    let (bytes, truth) =
        (fs::read(&path).unwrap(), Tables::open(folder.path()).unwrap().probe(&start));
    for at in (0..bytes.len()).step_by(7) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 4;
        for content in [&damaged[..], &bytes[..at]] {
            fs::write(&path, content).unwrap();
            let tables = Tables::open(folder.path()).unwrap();
            assert!(
                [None, truth].contains(&tables.probe(&start)) && !tables.is_sound(ending("KNK"))
            );
            assert!(
                matches!(&tables.take_problems()[..], [problem] if problem.contains("KNK.chtb"))
            );
        }
    }
}
