//! Real files of every format, against their known readings.

use chuhe::{Format, Notation, Reader, Record};

use crate::corpus;
use crate::records::read;

fn board_and_side(fen: &str) -> String {
    fen.split(' ').take(2).collect::<Vec<_>>().join(" ")
}

fn tree(record: &Record) -> Vec<(usize, String, &str)> {
    let node = |node| {
        (record.children(node).count(), format!("{:?}", record.move_at(node)), record.comment(node))
    };
    record.nodes().map(node).collect()
}

#[test]
#[ignore = "needs CHUHE_CORPUS"]
fn every_file_gives_its_expected_reading() {
    for row in corpus::rows("records/expected.tsv") {
        let name = &row["file"];
        let file = std::fs::read(corpus::path("records").join(name)).unwrap();
        let games: Result<Vec<_>, _> = Reader::new(&file[..]).collect();
        if row["start_fen"].matches(['k', 'K']).count() == 1 {
            assert!(games.unwrap_err().to_string().contains("has no general"), "{name}");
            continue;
        }
        let games = games.unwrap_or_else(|error| panic!("{name}: {error}"));
        let json: serde_json::Value =
            serde_json::from_slice(&games[0].to_bytes(Format::Json).0).unwrap();
        assert_eq!(games.len().to_string(), row["games"], "{name}");
        assert_eq!(games[0].main_line().count().to_string(), row["plies"], "{name}");
        for fen in ["start_fen", "final_fen"] {
            assert_eq!(board_and_side(json[fen].as_str().unwrap()), row[fen], "{name}");
        }
        let moves = json["tree"].as_array().unwrap().len().to_string();
        assert!(["-", &moves].contains(&row["tree_moves"].as_str()), "{name}: {moves} moves");
        for game in &games {
            assert!(!game.to_pgn(Notation::Iccs).contains(char::REPLACEMENT_CHARACTER), "{name}");
            for format in
                [Format::Pgn(Notation::Chinese), Format::Xqf, Format::DhtmlXq, Format::Json]
            {
                let back = read(game.to_bytes(format).0);
                assert!(
                    tree(&back) == tree(game) && back.is_note() == game.is_note(),
                    "{name} as {format:?}"
                );
            }
        }
    }
}
