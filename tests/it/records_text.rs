//! PGN and pasted text, as people really save them.

use chuhe::{NodeId, Notation, Reader};
use encoding_rs::{BIG5, GBK, WINDOWS_1252};

use crate::records::{ANNOTATED, assert_refused, main_line, outcomes, read};

const OPENING: &str = "h2e2 h9g7 h0g2 i9h9";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn an_untidy_file_reads_like_a_clean_one() {
    let advert = "======\n欢迎访问某网站\n(c) 2020 Somebody\nhttps://example.com/a/b\n";
    let texts = [
        ANNOTATED.replace('\n', "\r\n"),
        ANNOTATED.replace('\n', "\r"),
        ANNOTATED.replace('\n', "\r\r\n"),
        ANNOTATED.replace('\n', " \t\n\n"),
        ANNOTATED.replace('\n', " "),
        ANNOTATED.replace(' ', "\u{A0}").replace("Chinese\u{A0}", "Chinese "),
        ANNOTATED.replace("[Event", "[EVENT").replace("[Red", "[white"),
        ANNOTATED.replace("\"1-0\"", "\"红胜\""),
        format!("\u{FEFF}{ANNOTATED}\x1A\0\0"),
        format!("第1局 中炮进三兵\n1. My best games\n日期：昨天\n\n{ANNOTATED}"),
        format!("{ANNOTATED}{advert}"),
        format!("{}{advert}", ANNOTATED.replace("\n1-0", "")),
    ];
    let marked = format!("\u{FEFF}{ANNOTATED}");
    let encoded = [
        GBK.encode(ANNOTATED).0.into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(ANNOTATED, u16::to_le_bytes),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(
            read(&file).to_pgn(Notation::Chinese),
            ANNOTATED,
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn pasted_moves_are_found_however_they_are_laid_out() {
    for text in [
        "1.炮二平五马8进72.马二进三车9平8",
        "炮二平五，马８进７；马二进三、车９平８。",
        "１．炮二平五　馬８進７\n２．馬二進三　車９平８\n紅勝",
        "1 炮二平五\n2 马八进七\n3 马二进三\n4 车九平八",
        "着法：1、红炮二平五 黑马8进7 2、红方 马二进三 黑方 车9平8",
        "1. 炮二平五* 马８进７*\n2. 马二进三 车９平８",
        "FORMAT WXF\nRED a ; 1500 ;;\nSTART{\n 1. C2.5 h8+7 2. H2+3 r9.8 }END",
        "position startpos moves h2e2 h9g7 h0g2 i9h9",
        "h2e2h9g7h0g2i9h9",
        "h2e2;h9g7;h0g2;i9h9",
        "1. H2-E2 H9-G7 2. H0-G2 I9-H9 Black resigns",
        "1. Che2 Hg7 2. Hg2 Rh9",
        "1. h3e3 h10g8 2. h1g3 i10h10",
    ] {
        assert_eq!(main_line(&read(text)), OPENING, "{text}");
    }
}

#[test]
fn prose_among_the_moves_is_kept_as_comments() {
    let record = read(
        "某某棋谱\n红方：甲\n结果：和棋\n开场白\n1. 炮二平五（当头炮） 马８进７\n\
         马八进七也是常见的走法。\n2. 马二进三 ; develops\n车９平８ 1/2-1/2 {Agreed.}\n广告",
    );
    let comments: Vec<_> = record.nodes().map(|node| record.comment(node)).collect();
    assert_eq!(comments, ["开场白", "当头炮", "马八进七也是常见的走法。", "develops", "Agreed."]);
    assert_eq!(record.tags().collect::<Vec<_>>(), [("Red", "甲"), ("Result", "1/2-1/2")]);
}

#[test]
fn each_game_of_a_collection_has_its_own_encoding() {
    // In Big5 the second byte of 許 and 功 is a backslash.
    let game = |name: &str, moves: &str| format!("[Red \"{name}\"]\n{moves}\n\n");
    let file = [
        BIG5.encode(&game("許成功", "1. 炮二平五 馬８進７")).0,
        GBK.encode(&game("许银川", "1. h2e2")).0,
        game("吕钦", "1. 炮二平五").into_bytes().into(),
        BIG5.encode(&game("臺北市象棋隊", "1. h2e2")).0,
        GBK.encode(&game("廣東楊官璘", "1. 炮二平五 馬８進７")).0,
        WINDOWS_1252.encode(&game("Jürgen Müller", "1. h2e2")).0,
    ]
    .concat();
    let names: Vec<_> =
        Reader::new(&file[..]).map(|game| game.unwrap().tag("Red").unwrap().to_owned()).collect();
    assert_eq!(names, ["許成功", "许银川", "吕钦", "臺北市象棋隊", "廣東楊官璘", "Jürgen Müller"]);
}

#[test]
fn games_are_told_apart() {
    for (file, games) in [
        ("[Red \"a\"]\n1. h2e2\n[Red \"b\"]\n1. c3c4", &["h2e2", "c3c4"][..]),
        ("[Red \"a\"]\n1. h2e2 1-0[Red \"b\"]\n1. c3c4", &["h2e2", "c3c4"]),
        ("[Red \"a\"]\n\n[Red \"b\"]\n1. c3c4", &["", "c3c4"]),
        ("h2e2 1-0\nc3c4 0-1", &["h2e2", "c3c4"]),
        ("1. h2e2 h9g7\n\n第二局\n1. c3c4", &["h2e2 h9g7", "c3c4"]),
        ("h2e2\n3k5/9/9/9/9/9/9/9/9/R3K4 w, a0a9", &["h2e2", "a0a9"]),
        ("[Red \"a\"]\n1. h2e2 {\n[Red \"quoted\"]\n} h9g7", &["h2e2 h9g7"]),
    ] {
        assert_eq!(outcomes(file), games, "{file}");
    }
}

#[test]
fn odd_tags_are_read() {
    let record =
        read("[Event \"The \"big\" one\"]\n[Site \"C:\\games\\\"]\n[Note \"a\nb\"]\n[Red Wang]\n*");
    let values: Vec<_> = record.tags().map(|(_, value)| value).collect();
    assert_eq!(values, ["The \"big\" one", "C:\\games\\", "a\nb", "Wang"]);
}

#[test]
fn the_rest_of_the_game_settles_an_ambiguous_move() {
    let game = |last| format!("[FEN \"3k5/9/9/7R1/9/9/7R1/9/9/4K4 w\"] 车二平四 将4进1 {last}");
    assert_eq!(main_line(&read(game("车四进六"))), "h3f3 d9d8 f3f9");
    assert_eq!(main_line(&read(game("车四退六"))), "h6f6 d9d8 f6f0");
}

#[test]
fn the_moves_show_who_starts() {
    let board = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
    assert_eq!(main_line(&read(format!("{board}\n马８进７ 炮二平五"))), "h9g7 h2e2");
    assert_eq!(main_line(&read(format!("{board} w\nh9g7 h2e2"))), "h9g7 h2e2");
    assert_refused(format!("{board} w\nh9g7"), "it is Red's turn");
}

#[test]
fn a_defect_is_named_and_the_next_game_is_still_read() {
    for (moves, cause) in [
        (
            "1. h2e2 h9g7\n2. h0f1",
            "line 3: move 2 (Red, ply 3) \"h0f1\": illegal move h0f1: the horse's leg",
        ),
        ("1. 炮二平五 马８进十", "move 1 (Black, ply 2) \"马８进十\": expected a move"),
        ("1. h2e2 oops", "\"oops\": expected a move"),
        ("1. h2e2 h9g7\n2. 某某某某 i9h9", "\"某某某某\": expected a move"),
        ("1. h2e2 h9g7\n2. h0g", "\"h0g\": expected a move"),
        ("1. 炮二平五\n2. 马二进三 马８进７", "a move is missing"),
        ("1. h2e2 (1. c3c4", "'(' is never closed"),
        ("1. h2e2 ) h9g7", "')' closes no variation"),
        ("1. h2e2 {cut", "'{' is never closed"),
        ("[FEN \"9/9/9/9/9/9/9/9/9/4K4 w\"] *", "Black has no general"),
        ("[FEN \"9/9 w\"] *", "10 ranks"),
    ] {
        let games = outcomes(format!("[Red \"a\"]\n{moves}\n\n[Red \"b\"]\n1. c3c4 {{fine}} *"));
        assert!(games[0].starts_with("game 1") && games[0].contains(cause), "{games:?}");
        assert_eq!(games[1..], ["c3c4"], "{moves}");
    }
}

#[test]
fn a_faulty_variation_costs_only_its_own_moves() {
    let file = b"1. h2e2 (1. c3c4 a0a1 2. b0c2) (1. g3g4) h9g7";
    let error = Reader::new(&file[..]).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("in a variation"), "{error}");
    assert_eq!(error.salvage().unwrap(), read("1. h2e2 (1. c3c4) (1. g3g4) h9g7"));
}

#[test]
fn an_empty_board_is_a_note() {
    let note = read("[FEN \"9/9/9/9/9/9/9/9/9/9 w\"] {前言} *");
    assert!(note.is_note());
    assert_eq!(note.comment(NodeId::ROOT), "前言");
}

#[test]
fn what_is_no_game_is_refused() {
    let noise: Vec<u8> =
        (0..4096u32).map(|i| (i.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    for file in [&b""[..], b" \n", b"Dear reader,\nthis is a letter.", &noise] {
        assert_refused(file, "no game found");
    }
    assert_refused(format!("h2e2 {}", "(c3c4 ".repeat(30_000)), "20000 nested variations");
    assert_refused("b0c2 b9c7 c2b0 c7b9 ".repeat(5_001), "20000 plies");
}
