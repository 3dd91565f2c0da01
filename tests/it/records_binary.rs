//! XQF, CBR and CBL, whole and damaged.

use chuhe::{Format, NodeId, Record};

use crate::records::{ANNOTATED, assert_refused, outcomes, read};

/// Red's chariot goes from a0 to a9 with a comment, or else to a8.
fn cbr(version: u8) -> Vec<u8> {
    let (title, side) = if version == 1 { (52, 1856) } else { (180, 2112) };
    let point =
        |column: u8, row: u8| if version == 1 { 16 * column + row } else { 9 * row + column };
    let mut file = vec![0; side + 102];
    file[..15].copy_from_slice(b"CCBridge Record");
    file[19] = version;
    file[title..title + 6].copy_from_slice(b"T\0\0\0x\0");
    for (index, piece) in [(3, 0x25), (81, 0x11), (85, 0x15)] {
        file[side + 8 + index] = piece;
    }
    file.extend([0, 0, 0, 0, 7, 0, point(0, 9), point(0, 0), 2, 0, 0, 0, 0x7D, 0x59]);
    file.extend([1, 0, point(0, 9), point(0, 1)]);
    file
}

#[test]
fn both_versions_of_cbr_are_read() {
    let expected = read("[Title \"T\"][FEN \"3k5/9/9/9/9/9/9/9/9/R3K4 w\"] a0a9 {好} (a0a8)");
    assert_eq!((read(cbr(1)), read(cbr(2))), (expected.clone(), expected));
    assert_refused(cbr(3), "version 3");
}

#[test]
fn a_library_outlives_a_damaged_record() {
    let library = [&b"CCBridgeLibrary\0"[..], &cbr(2), &cbr(2)[..2000], &cbr(2)].concat();
    let cut = "game 2: the file ends in the middle of the header";
    assert_eq!(outcomes(library), ["a0a9", cut, "a0a9"]);
    assert_refused(b"CCBridgeLibrary\0", "empty");
}

#[test]
fn a_library_cut_between_records_is_noticed() {
    let mut library = b"CCBridgeLibrary\0".to_vec();
    library.resize(66624 + 2 * 276, 0);
    (library[66624], library[66624 + 276], library[66624 + 280]) = (7, 7, 1);
    library.extend(cbr(2));
    assert!(outcomes(library)[1].contains("index lists more games"));
}

#[test]
fn every_truncation_is_an_error() {
    let xqf = read("h2e2 {Good.} (c3c4) h9g7").to_bytes(Format::Xqf).0;
    // Only an end right after the dummy node is taken for a game without moves.
    for (file, after_dummy) in [(xqf, 1032), (cbr(2), 2218)] {
        for length in 0..file.len() {
            assert_eq!(
                Record::from_bytes(&file[..length]).is_ok(),
                length == after_dummy,
                "{length}"
            );
        }
    }
}

#[test]
fn a_huge_length_is_only_a_truncation() {
    let mut xqf = read(ANNOTATED).to_bytes(Format::Xqf).0;
    xqf[1028..1032].fill(0xFF);
    assert_refused(xqf, "ends in the middle of a comment");
}

#[test]
fn xqf_says_what_it_drops() {
    let mut record = read(ANNOTATED);
    record.set_tag("Red", "一二三四五六七八");
    record.set_tag("Round", "3");
    let (file, losses) = record.to_bytes(Format::Xqf);
    let expected = [
        "XQF holds 15 bytes of the tag Red; the rest was cut",
        "XQF cannot hold the tag Round",
        "XQF cannot hold marks such as ! and ?",
    ];
    assert_eq!(losses, expected);
    let back = read(file);
    assert_eq!(
        (back.tag("Red"), back.comment(NodeId::ROOT)),
        (Some("一二三四五六七"), "中炮对屏风马")
    );
}

#[test]
fn an_old_library_is_named() {
    assert_refused(b"CCBridge\x14\0\0\0\x02\0\0\0x\x01", "old, compressed CBL");
}

#[test]
fn a_first_move_while_the_other_side_is_in_check_blames_the_board() {
    let record = read("[FEN \"4k4/9/9/9/9/9/9/9/R8/3K5 w\"] a1a2 e9e8");
    let mut xqf = record.to_bytes(Format::Xqf).0;
    // The chariot now stands on e1, before the general, and moves from there.
    (xqf[16], xqf[1032], xqf[1033]) = (41, 41 + 24, 42 + 32);
    for black_starts in [0, 1] {
        xqf[50] = black_starts;
        assert_refused(&xqf, "Red moves first, but Black is in check");
    }
}
