//! XQF, the format of XQStudio. We read versions up to 18 and write 10, which has no obfuscation.

use std::ops::Range;

use chuhe_core::board::{Color, Square};
use encoding_rs::{BIG5, Encoding, GB18030, UTF_8};

use super::binary::{Bytes, StoredNode, between, read_tree};
use super::draft::Draft;
use super::error::Defect;
use super::tags::RESULTS;
use super::{Losses, NodeId, Record, encoding, slots};

const HEADER: usize = 1024;
const VERSION: usize = 2;
const PIECES: Range<usize> = 16..48;
const BLACK_STARTS: usize = 50;
const RESULT: usize = 51;
const TYPE: usize = 64;
/// Each begins with its length.
const STRINGS: [(&str, Range<usize>); 11] = [
    ("Title", 80..144),
    ("Event", 208..272),
    ("Date", 272..288),
    ("Site", 288..304),
    ("Red", 304..320),
    ("Black", 320..336),
    ("TimeRule", 336..400),
    ("RedTime", 400..416),
    ("BlackTime", 416..432),
    ("Annotator", 464..480),
    ("Author", 480..496),
];
const ORIGIN_BIAS: u8 = 24;
const TARGET_BIAS: u8 = 32;
const PLAIN_VERSION: u8 = 10;
const NEWEST_VERSION: u8 = 18;

/// Version 10 is a line feed, so the signature alone could open a text.
pub fn is_xqf(head: &[u8]) -> bool {
    head.starts_with(b"XQ")
        && head.get(VERSION).is_some_and(|&version| version != 0)
        && head.iter().take(HEADER).any(|&byte| byte == 0)
}

#[derive(Default)]
struct Keys {
    piece: u8,
    origin: u8,
    target: u8,
    length: u32,
    stream: [u8; 32],
}

impl Keys {
    fn new(header: &[u8]) -> Self {
        if header[VERSION] <= PLAIN_VERSION {
            return Self::default();
        }
        let (mask, ors, seeds) = (header[3], &header[8..12], &header[12..16]);
        let stir =
            |x: u8, by: u8| x.wrapping_mul(x).wrapping_mul(54).wrapping_add(221).wrapping_mul(by);
        let piece = stir(seeds[1], seeds[1]);
        let origin = stir(seeds[2], piece);
        let phrase = b"[(C) Copyright Mr. Dong Shiwei.]";
        Self {
            piece,
            origin,
            target: stir(seeds[3], origin),
            length: u32::from(u16::from_be_bytes([seeds[0], seeds[1]])) % 32000 + 767,
            stream: std::array::from_fn(|i| (seeds[i % 4] & mask | ors[i % 4]) & phrase[i]),
        }
    }
}

fn point(byte: u8) -> Option<Square> {
    Square::new(byte / 10, byte % 10)
}

fn code(point: Square) -> u8 {
    point.file() * 10 + point.rank()
}

pub fn read(file: &[u8], named: Option<&'static Encoding>) -> Result<Draft, Defect> {
    let (header, body) = file.split_at_checked(HEADER).ok_or(Defect::Truncated("the header"))?;
    let version = header[VERSION];
    if version > NEWEST_VERSION {
        return Err(Defect::malformed(format!("XQF version {version} is unknown")));
    }
    let (keys, mut draft) = (Keys::new(header), Draft::new());
    let mut pieces = header[PIECES].to_vec();
    if version >= 12 {
        pieces.rotate_right((usize::from(keys.piece) + 1) % 32);
    }
    let mut setup =
        slots::to_setup(pieces.iter().map(|byte| point(byte.wrapping_sub(keys.piece))))?;
    setup.turn = if header[BLACK_STARTS] == 1 { Color::Black } else { Color::Red };
    draft.setup = Some(setup);

    let stream = keys.stream.iter().cycle();
    let body: Vec<u8> =
        body.iter().zip(stream).map(|(byte, key)| byte.wrapping_sub(*key)).collect();
    let comments = read_tree(&mut draft, Bytes(&body), |bytes| read_node(bytes, version, &keys))?;

    let strings = STRINGS.map(|(name, field)| (name, string(&header[field])));
    let texts =
        strings.iter().map(|string| string.1).chain(comments.iter().map(|comment| comment.1));
    let encoding = encoding_of(&texts.collect::<Vec<_>>().join(&b'\n'), named);
    let decode = |text| encoding.decode_without_bom_handling(text).0;
    for (name, text) in strings {
        // Editors cut long names in the middle of a character.
        draft.field(name, decode(text).trim_end_matches(char::REPLACEMENT_CHARACTER))?;
    }
    draft.field("Result", RESULTS.get(usize::from(header[RESULT])).unwrap_or(&"*"))?;
    comments.iter().for_each(|&(node, text)| draft.record.set_comment(node, &decode(text)));
    Ok(draft)
}

/// GBK by rule, but editors store whatever their system uses. A few words can pass for anything, so
/// another encoding must show itself: Big5's commonest characters are no Chinese in GBK.
fn encoding_of(text: &[u8], named: Option<&'static Encoding>) -> &'static Encoding {
    let found = encoding::of(text, named);
    let is_foreign = |c: &char| matches!(c, 'Α'..='ё' | 'ぁ'..='ㄩ' | '\u{E000}'..='\u{F8FF}');
    let as_gbk = GB18030.decode(text).0;
    let wide = || as_gbk.chars().filter(|c| !c.is_ascii());
    let shows = match found {
        _ if found == UTF_8 => found.decode(text).0.contains(|c| matches!(c, '一'..='龥')),
        _ if named.is_some() => true,
        _ => found == BIG5 && 6 * wide().filter(is_foreign).count() > wide().count(),
    };
    if shows { found } else { named.unwrap_or(GB18030) }
}

fn string(field: &[u8]) -> &[u8] {
    let text = &field[1..field.len().min(usize::from(field[0]) + 1)];
    text.split(|&byte| byte == 0).next().unwrap_or_default()
}

fn read_node<'a>(
    bytes: &mut Bytes<'a>,
    version: u8,
    keys: &Keys,
) -> Result<StoredNode<'a>, Defect> {
    let [origin, target, flags, _] = bytes.word("the moves")?;
    let (continuation, alternative, has_comment) = match version {
        ..=PLAIN_VERSION => (0xF0, 0x0F, true),
        _ => (0x80, 0x40, flags & 0x20 != 0),
    };
    let mut length = 0;
    if has_comment {
        length = u32::from_le_bytes(bytes.word("the moves")?).wrapping_sub(keys.length);
    }
    Ok(StoredNode {
        mv: between(
            point(origin.wrapping_sub(ORIGIN_BIAS).wrapping_sub(keys.origin)),
            point(target.wrapping_sub(TARGET_BIAS).wrapping_sub(keys.target)),
        ),
        has_continuation: flags & continuation != 0,
        has_alternative: flags & alternative != 0,
        comment: bytes.take(length as usize, "a comment")?,
    })
}

pub fn write(record: &Record, losses: &mut Losses) -> Vec<u8> {
    let mut file = vec![0; HEADER];
    file[..3].copy_from_slice(&[b'X', b'Q', PLAIN_VERSION]);
    for (byte, slot) in file[PIECES].iter_mut().zip(slots::from_setup(&record.start_setup())) {
        *byte = slot.map_or(0xFF, code);
    }
    file[BLACK_STARTS] = u8::from(record.start().turn() == Color::Black);
    file[RESULT] = record.result_index() as u8;
    // Some readers look at the board only if the type is not "whole game".
    file[TYPE] = if record.has_usual_start() { 0 } else { 2 };
    for (name, value) in record.filled_tags() {
        match STRINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, field)) => write_string(name, value, &mut file[field.clone()], losses),
            None => losses.note(format!("XQF cannot hold the tag {name}")),
        }
    }
    losses.note_glyphs(record, "XQF");
    if record.has_counters() {
        losses.note("XQF cannot hold the move counters of the starting position");
    }
    record.stored_nodes().for_each(|node| write_node(record, node, &mut file));
    file
}

fn write_string(name: &str, mut value: &str, field: &mut [u8], losses: &mut Losses) {
    let room = field.len() - 1;
    while GB18030.encode(value).0.len() > room {
        losses.note(format!("XQF holds {room} bytes of the tag {name}; the rest was cut"));
        value = &value[..value.floor_char_boundary((value.len() - 1).min(2 * room))];
    }
    let text = GB18030.encode(value).0;
    field[0] = text.len() as u8;
    field[1..=text.len()].copy_from_slice(&text);
}

fn write_node(record: &Record, node: NodeId, file: &mut Vec<u8>) {
    let (origin, target) =
        record.move_at(node).map_or((0, 0), |mv| (code(mv.from()), code(mv.to())));
    let flags = record.continuation(node).map_or(0, |_| 0xF0)
        | record.alternative(node).map_or(0, |_| 0x0F);
    let comment = record.comment(node).replace('\n', "\r\n");
    let comment = GB18030.encode(&comment).0;
    file.extend([origin + ORIGIN_BIAS, target + TARGET_BIAS, flags, 0]);
    file.extend((comment.len() as u32).to_le_bytes());
    file.extend_from_slice(&comment);
}
