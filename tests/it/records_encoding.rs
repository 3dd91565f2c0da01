//! Encodings: told from the text, or named.

use chuhe::Reader;
use encoding_rs::{BIG5, GBK, WINDOWS_1252};

use crate::convert::Desk;
use crate::records::{ANNOTATED, assert_refused, main_line, read};

fn game(name: &str, moves: &str) -> String {
    format!("[Red \"{name}\"]\n{moves}\n\n")
}

#[test]
fn each_game_of_a_collection_has_its_own_encoding() {
    // In Big5 the second byte of 許 and 功 is a backslash.
    let file = [
        BIG5.encode(&game("許成功", "1. 炮二平五 馬８進７")).0,
        GBK.encode(&game("许银川", "1. h2e2")).0,
        game("吕钦", "1. 炮二平五").into_bytes().into(),
        BIG5.encode(&game("臺北市象棋隊", "1. h2e2")).0,
        GBK.encode(&game("胡荣华", "1. h2e2")).0,
        WINDOWS_1252.encode(&game("Jürgen Müller", "1. h2e2")).0,
    ]
    .concat();
    let names: Vec<_> =
        Reader::new(&file[..]).map(|game| game.unwrap().tag("Red").unwrap().to_owned()).collect();
    assert_eq!(names, ["許成功", "许银川", "吕钦", "臺北市象棋隊", "胡荣华", "Jürgen Müller"]);
    for encoding in [GBK, BIG5] {
        assert_eq!(main_line(&read(encoding.encode("炮二平五").0)), "h2e2");
    }
}

#[test]
fn a_named_encoding_is_read() {
    let desk = Desk::with(&[]);
    let unmarked: Vec<_> = game("紅方", "h2e2").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_refused(&unmarked, "UTF-16");
    for (name, bytes) in
        [("gbk", GBK.encode(&game("紅方", "h2e2")).0.into()), ("utf-16le", unmarked)]
    {
        desk.write("a", bytes);
        let run = desk.run(&format!("convert a --to json --encoding {name}"));
        assert_eq!(read(run.stdout).tag("Red"), Some("紅方"));
    }
    assert_eq!(desk.run("convert a --to json --encoding klingon").code, 2);
}

#[test]
fn a_named_encoding_is_written_whatever_was_read() {
    let desk = Desk::with(&[("a.pgn", ANNOTATED), ("smile.pgn", "h2e2 {😀}")]);
    assert_eq!(desk.run("convert a.pgn --encoding gbk -o b.pgn").code, 0);
    assert_eq!(desk.file("b.pgn"), &*GBK.encode(ANNOTATED).0);

    desk.write("big5", BIG5.encode(&game("許成功", "1. 炮二平五 馬８進７")).0);
    for (name, encoding, text) in [("gbk", GBK, "马８进７"), ("big5", BIG5, "馬８進７")] {
        desk.run(&format!("convert big5 --encoding {name} -o c.pgn"));
        let written = encoding.decode(&desk.file("c.pgn")).0.into_owned();
        assert!(written.contains("許成功") && written.contains(text), "{written}");
    }
    assert!(desk.run("convert smile.pgn --encoding gbk -o d.pgn").stderr.contains("GBK lacks"));
    assert_eq!(desk.run("convert smile.pgn --encoding gbk -o smile.pgn").code, 1);
}

#[test]
fn one_cut_character_spoils_no_other_text() {
    let whole = GBK.encode(&game("许银川吕", "1. 炮二平五")).0.into_owned();
    let cut = [&whole[..13], &whole[14..]].concat();
    assert_eq!(read(cut).tag("Red"), Some("许银川\u{FFFD}"));

    let mut xqf = read(game("许银川", "h2e2")).to_bytes(chuhe::Format::Xqf).0;
    xqf[304] -= 1;
    assert_eq!(read(&xqf).tag("Red"), Some("许银"));
    xqf[304..311].copy_from_slice(&[&[6][..], &BIG5.encode("許成功").0].concat());
    assert_eq!(read(&xqf).tag("Red"), Some("許成功"));
    // In GBK this word is sound UTF-8 too.
    let xqf = read(game("实战", "h2e2")).to_bytes(chuhe::Format::Xqf).0;
    assert_eq!(read(xqf).tag("Red"), Some("实战"));
}
