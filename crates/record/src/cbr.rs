//! CBR and CBL, the record and the library of CCBridge.

use chuhe_core::board::{Color, Piece, Setup};
use encoding_rs::UTF_16LE;
use memchr::memmem;

use super::binary::{Bytes, StoredNode, between, from_top, read_tree};
use super::draft::Draft;
use super::error::Defect;
use super::tags::RESULTS;

pub const RECORD: &[u8] = b"CCBridge Record\0";
pub const LIBRARY: &[u8] = b"CCBridgeLibrary\0";
const VERSION: usize = 19;

/// Offsets and lengths of version 2's strings. Each ends at a zero, with rubbish after it.
const STRINGS: [(&str, usize, usize); 25] = [
    ("Title", 180, 128),
    ("Category", 308, 256),
    ("Source", 564, 64),
    ("EventType", 628, 64),
    ("Event", 692, 64),
    ("Round", 756, 64),
    ("Group", 820, 32),
    ("Table", 852, 32),
    ("Date", 884, 64),
    ("Site", 948, 64),
    ("TimeRule", 1012, 64),
    ("Red", 1076, 64),
    ("RedTeam", 1140, 64),
    ("RedTime", 1204, 64),
    ("RedRating", 1268, 32),
    ("Black", 1300, 64),
    ("BlackTeam", 1364, 64),
    ("BlackTime", 1428, 64),
    ("BlackRating", 1492, 32),
    ("Referee", 1524, 64),
    ("Recorder", 1588, 64),
    ("Annotator", 1652, 64),
    ("Author", 1780, 64),
    ("DateCreated", 1908, 64),
    ("DateModified", 1972, 64),
];
const ECCO: usize = 2036;
const RESULT: usize = 2076;
const SIDE: usize = 2112;
const BOARD: usize = SIDE + 8;
const MOVES: usize = SIDE + 102;

/// A library's index, whose entries give the first block of each record and its blocks.
const INDEX: usize = 66624;
const INDEX_ENTRY: usize = 276;
const ENTRY_IN_USE: usize = 7;
const BLOCK: usize = 4096;

/// The first libraries have a number after the name, and a compressed body.
pub fn is_old_library(head: &[u8]) -> bool {
    matches!(head.strip_prefix(b"CCBridge"), Some([_, _, 0, 0, ..]))
}

pub fn read(file: &[u8]) -> Result<Draft, Defect> {
    let mut bytes = Bytes(file);
    let version = *file.get(VERSION).ok_or(Defect::Truncated("the header"))?;
    let header = match version {
        1 => widen(bytes.take(MOVES - 256, "the header")?),
        2 => bytes.take(MOVES, "the header")?.to_vec(),
        _ => return Err(Defect::malformed(format!("CBR version {version} is unknown"))),
    };
    let mut draft = Draft::new();
    for (name, offset, length) in STRINGS {
        draft.field(name, &text(&header[offset..offset + length]))?;
    }
    if let [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9'] = header[ECCO..ECCO + 3] {
        draft.field("ECCO", &String::from_utf8_lossy(&header[ECCO..ECCO + 3]))?;
    }
    draft.field("Result", RESULTS.get(usize::from(header[RESULT])).unwrap_or(&"*"))?;
    draft.setup = Some(read_board(&header)?);
    for (node, comment) in read_tree(&mut draft, bytes, |bytes| read_node(bytes, version))? {
        draft.record.set_comment(node, &text(comment));
    }
    Ok(draft)
}

/// Version 1 lacks the 128 bytes before the title, and the two dates.
fn widen(header: &[u8]) -> Vec<u8> {
    [&header[..52], &[0; 128], &header[52..1780], &[0; 128], &header[1780..]].concat()
}

fn text(field: &[u8]) -> String {
    let units = field.chunks_exact(2).take_while(|unit| *unit != [0, 0]).count();
    UTF_16LE.decode_without_bom_handling(&field[..2 * units]).0.into_owned()
}

fn read_board(header: &[u8]) -> Result<Setup, Defect> {
    let mut setup = Setup::default();
    setup.turn = if header[SIDE] == 2 { Color::Black } else { Color::Red };
    for (index, &code) in (0..90).zip(&header[BOARD..]) {
        let letter = match code {
            0 => continue,
            0x11..=0x17 => b"RNBAKCP"[usize::from(code - 0x11)],
            0x21..=0x27 => b"rnbakcp"[usize::from(code - 0x21)],
            _ => return Err(Defect::malformed(format!("{code:#04x} on the board is no piece"))),
        };
        let point = from_top(index % 9, index / 9).expect("there are 90 points");
        setup.put(point, Piece::from_letter(letter.into()));
    }
    Ok(setup)
}

fn read_node<'a>(bytes: &mut Bytes<'a>, version: u8) -> Result<StoredNode<'a>, Defect> {
    let [flags, _, origin, target] = bytes.word("the moves")?;
    let point = |code: u8| match version {
        1 => from_top(code / 16, code % 16),
        _ => from_top(code % 9, code / 9),
    };
    let length = if flags & 4 != 0 { u32::from_le_bytes(bytes.word("the moves")?) } else { 0 };
    Ok(StoredNode {
        mv: between(point(origin), point(target)),
        has_continuation: flags & 1 == 0,
        has_alternative: flags & 2 != 0,
        comment: bytes.take(length as usize, "a comment")?,
    })
}

/// The records are found by their signatures, so a damaged index loses none of them.
pub fn read_library(file: Vec<u8>) -> impl Iterator<Item = Result<Draft, Defect>> {
    let mut bounds: Vec<usize> = memmem::find_iter(&file, RECORD).collect();
    let shortfall = match (bounds.first(), bounds.last()) {
        (Some(&first), Some(&last)) => lists_more(&file, first, last)
            .then_some(Defect::Truncated("the library, whose index lists more games")),
        _ => Some(Defect::malformed("the library is empty or cut short")),
    };
    bounds.push(file.len());
    let records = (1..bounds.len()).map(move |next| read(&file[bounds[next - 1]..bounds[next]]));
    records.chain(shortfall.map(Err))
}

/// Whether the index places a record beyond the last one and beyond the end of the file.
fn lists_more(file: &[u8], first: usize, last: usize) -> bool {
    let index = file.get(INDEX..first).unwrap_or_default();
    index.chunks_exact(INDEX_ENTRY).any(|entry| {
        let number =
            |at: usize| u32::from_le_bytes(std::array::from_fn(|i| entry[at + i])) as usize;
        let start = number(4).saturating_mul(BLOCK).saturating_add(first);
        number(0) == ENTRY_IN_USE && start > last && start.saturating_add(RECORD.len()) > file.len()
    })
}
