//! PGN and pasted text, as people really save them.

use chuhe::{NodeId, Notation, Reader};
use encoding_rs::GBK;

use crate::records::{ANNOTATED, assert_refused, main_line, outcomes, read};

const OPENING: &str = "h2e2 h9g7 h0g2 i9h9";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn an_untidy_file_reads_like_a_clean_one() {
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
        format!("======\n{ANNOTATED}------\n"),
    ];
    let marked = format!("\u{FEFF}{ANNOTATED}");
    let encoded = [
        GBK.encode(ANNOTATED).0.into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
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
        "1. Che3 Hg8 2. Hg3 Rh10",
        "1. 炮二平五 2. 马８进７ 3. 马二进三 4. 车９平８",
        "1. h2e2 0:05 h9g7 12:30 2. h0g2 i9h9",
        "1. h3e3 h10g8 2. h1g3 i10h10",
    ] {
        assert_eq!(main_line(&read(text)), OPENING, "{text}");
    }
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

#[test]
fn spellings_of_other_programs_are_read() {
    let soldiers = "[FEN \"3k5/9/2P3P2/2P3P2/2P6/9/9/9/9/4K4 w\"]\n";
    for (text, moves) in [
        (format!("{soldiers}1. 27=6 K4+1 2. 13.4 *"), "c6d6 d9d8 g7f7"),
        (format!("{soldiers}1.3P=8 K4+1"), "c7b7 d9d8"),
        ("1.g4 g5 2.xg5 Hc7".into(), "g3g4 g6g5 g4g5 b9c7"),
        ("1. Cbe3 Hc8 2. Hc3 Pc6".into(), "b2e2 b9c7 b0c2 c6c5"),
        ("1. b3e3 c7c6".into(), "b2e2 c6c5"),
        ("FORMAT\tWXF\nFEN \t\t3k5/9/9/9/9/9/9/9/8R/4K4 b\n\nSTART{\n}END".into(), ""),
    ] {
        assert_eq!(main_line(&read(&text)), moves, "{text}");
    }
}

#[test]
fn a_header_line_may_be_aligned_and_hold_several_fields() {
    let record = read(
        "比赛时间：2021年5月  比赛地点：某城 一号：大厅\n红  方：张三  用时： 5分\n黑  方：李四  段位：初段\n\
         比赛结果：   裁判员：王五\n1. 相三进五",
    );
    let tags: Vec<_> = record.tags().map(|(name, value)| format!("{name}={value}")).collect();
    let expected =
        "Date=2021年5月|Site=某城 一号：大厅|Red=张三|RedTime=5分|Black=李四|Referee=王五";
    assert_eq!((tags.join("|").as_str(), record.comment(NodeId::ROOT)), (expected, "段位：初段"));

    let record = read("RED  Bo ; 1350 ;;\nEVENT  Cup ; 5m\nSTART{\n 1. C8.5 h2+3 }END\n");
    let values: Vec<_> = record.tags().map(|(_, value)| value).collect();
    assert_eq!((values, record.comment(NodeId::ROOT)), (vec!["Bo", "1350", "Cup ; 5m"], ""));
}

#[test]
fn nothing_that_looks_like_a_move_is_skipped() {
    for word in ["75=6", "75-1", "7747", "x=4"] {
        assert_refused(format!("1. C2=5 H8+7\n2. {word} H2+3"), "expected a move");
    }
}

#[test]
fn missing_moves_show_in_the_numbers() {
    for (text, cause) in [
        ("1. h2e2 h9g7\n3. c3c4 c6c5", "line 2: the move numbers jump from 1 to 3"),
        ("1. h2e2 h9g7 2. c3c4 c6c5 3. g3g4 g6g5\n2. a3a4 a6a5", "jump from 3 to 2"),
        ("1. h2e2 h9g7 2. c3c4 c6c5\n2. g3g4 g6g5", "jump from 2 to 2"),
        ("5. h2e2 h9g7", "jump from 1 to 5"),
        ("1. C2=5 H8+7 2. P7+1 3. H2+3 H2+3", "move 2 has an odd number of plies"),
    ] {
        assert_refused(text, cause);
    }
    let black_first =
        format!("{} b\n17. h9g7\n18. h2e2 {{x}} 18... i9h9 19. h0g2", crate::client::START);
    assert_eq!(main_line(&read(black_first)), "h9g7 h2e2 i9h9 h0g2");
}

#[test]
fn a_game_cut_at_any_byte_is_reported() {
    let whole = ANNOTATED.trim_end().as_bytes();
    for length in ANNOTATED.find("[Result").unwrap() + 1..whole.len() {
        let games: Vec<_> = Reader::new(&whole[..length]).collect();
        assert!(games.iter().any(Result::is_err), "{}", String::from_utf8_lossy(&whole[..length]));
    }
    let cut = ANNOTATED.replace("\n1-0", "");
    for (file, faults) in [
        ([&cut, ANNOTATED], [true, false]),
        ([ANNOTATED, &cut], [false, true]),
        ([&cut, &cut], [false; 2]),
    ] {
        assert_eq!(
            Reader::new(file.concat().as_bytes()).map(|it| it.is_err()).collect::<Vec<_>>(),
            faults
        );
    }
    let mate = "[Result \"1-0\"][FEN \"3k5/R8/9/9/9/9/9/9/9/1R2K4 w\"] b0b9";
    assert_eq!(main_line(&read(mate)), "b0b9");
    assert_eq!(main_line(&read("[Result \"1-0\"]\n1. h2e2\n")), "h2e2");
}
