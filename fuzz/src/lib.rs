//! What the targets for game files share.

use chuhe::{Format, Move, NodeId, Notation, ReadError, Reader, Record};

const FORMATS: [Format; 7] = [
    Format::Pgn(Notation::Chinese),
    Format::Pgn(Notation::Traditional),
    Format::Pgn(Notation::Wxf),
    Format::Pgn(Notation::Iccs),
    Format::Xqf,
    Format::DhtmlXq,
    Format::Json,
];

/// Reads the data as a file that starts with `signature`. Whatever is accepted must be legal, and
/// must come back from a written format with the same moves.
pub fn check_file(signature: &[u8], data: &[u8]) {
    let file = [signature, data.strip_prefix(signature).unwrap_or(data)].concat();
    let format = FORMATS[data.len() % FORMATS.len()];
    for game in Reader::new(&file[..]) {
        let game = game.inspect_err(|error| assert!(!error.to_string().is_empty()));
        let Some(record) = game.map_or_else(ReadError::salvage, Some) else { continue };
        let mut position = record.start().clone();
        record.main_line().for_each(|mv| position.play(mv).unwrap());

        let written = record.to_bytes(format).0;
        let back: Vec<_> = Reader::new(&written[..]).map(Result::unwrap).collect();
        assert_eq!(back.len(), 1, "{format:?}");
        assert_eq!(shape(&back[0]), shape(&record), "{format:?}");
    }
}

fn shape(record: &Record) -> Vec<(Option<Move>, usize)> {
    let describe = |node: NodeId| (record.move_at(node), record.children(node).count());
    record.nodes().map(describe).collect()
}
