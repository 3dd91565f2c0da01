//! Reading and writing single moves.

use chuhe::{Move, Notation, Position};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
const BLACK: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b";
const TANDEM: &str = "3k5/9/9/7R1/9/9/7R1/3A5/9/3AK4 w";
const THREE: &str = "3k5/9/2P6/2P6/2P6/9/9/9/9/4K4 w";
const FOUR: &str = "3k5/2P6/2P6/2P6/2P6/9/9/9/9/4K4 w";
const TWO_FILES: &str = "3k5/9/2P3P2/2P1P1P2/9/9/9/9/9/4K4 w";
const BLACK_FILES: &str = "3k5/9/9/9/9/9/2p3p2/2p3p2/9/4K4 b";

fn parse(fen: &str, text: &str) -> Result<String, String> {
    let parsed = fen.parse::<Position>().unwrap().parse_move(text);
    parsed.map(|mv| mv.to_string()).map_err(|error| error.to_string())
}

#[test]
fn each_move_has_its_standard_spelling() {
    for (fen, iccs, spellings) in [
        (START, "h2e2", ["炮二平五", "炮二平五", "C2=5"]),
        (START, "c0e2", ["相七进五", "相七進五", "E7+5"]),
        (BLACK, "h9g7", ["马８进７", "馬８進７", "H8+7"]),
        (BLACK, "b7b0", ["炮２进７", "炮２進７", "C2+7"]),
        (BLACK, "e9e8", ["将５进１", "將５進１", "K5+1"]),
        (TANDEM, "h6f6", ["前车平四", "前車平四", "+R=4"]),
        (TANDEM, "h3h1", ["后车退二", "後車退二", "-R-2"]),
        (TANDEM, "d2e1", ["仕六退五", "仕六退五", "A6-5"]),
        (THREE, "c6d6", ["中兵平六", "中兵平六", ".P=6"]),
        (FOUR, "c6b6", ["三兵平八", "三兵平八", "3P=8"]),
        (TWO_FILES, "g6h6", ["二兵平二", "二兵平二", "2P=2"]),
        (TWO_FILES, "c7c8", ["三兵进一", "三兵進一", "3P+1"]),
        (TWO_FILES, "e6e7", ["兵五进一", "兵五進一", "P5+1"]),
        (BLACK_FILES, "c2b2", ["一卒平２", "一卒平２", "1P=2"]),
    ] {
        let (position, mv): (Position, Move) = (fen.parse().unwrap(), iccs.parse().unwrap());
        let notations = [Notation::Chinese, Notation::Traditional, Notation::Wxf];
        assert_eq!(notations.map(|notation| notation.write(&position, mv)), spellings);
        for text in spellings {
            assert_eq!(position.parse_move(text), Ok(mv), "{text}");
        }
    }
}

#[test]
fn other_spellings_are_read() {
    for (fen, iccs, spellings) in [
        (START, "h2e2", "砲贰平伍|包2平5| 炮 2 平 5 |c2.5|Ｃ２＝５|H2-E2|H2E2|Che2|Ch2-e2!?"),
        (START, "h0g2", "傌二進三|N2+3|h2+3|H0g2|Hg2|Ng2|H0G2"),
        (START, "g3g4", "卒三进一|g4|Pg4"),
        (START, "h2h9", "Cxh9|h2xh9"),
        (TANDEM, "h6f6", "R+=4|车前平四|前车二平四|R6f6"),
        (TANDEM, "h6h9", "车二进三|Rh9+"),
        (TANDEM, "d0e1", "后仕进五|士六进五"),
        (THREE, "c6d6", "P.=6|Pb=6|二兵平六|cd6"),
        (TWO_FILES, "c7d7", "前七平六|前兵平六|前兵七平六|Pc=6|+7=6"),
    ] {
        for text in spellings.split('|') {
            assert_eq!(parse(fen, text), Ok(iccs.into()), "{text}");
        }
    }
}

#[test]
fn a_refusal_gives_its_cause() {
    for (fen, text, cause) in [
        (START, "", "expected a move"),
        (START, "炮二平十", "expected a move"),
        (START, "h2e2 h9g7", "expected a move"),
        (START, "炮三平五", "no Red cannon stands there"),
        (START, "前车进一", "no Red chariot stands there"),
        (START, "马二平三", "no Red horse can move that way"),
        (START, "车一退一", "no Red chariot can move that way"),
        (START, "马二进四", "leg is blocked"),
        (START, "h9g7", "it is Red's turn"),
        (TANDEM, "车二平四", "both h3f3 and h6f6 fit"),
    ] {
        let error = parse(fen, text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_line_falls_back_to_iccs_from_an_illegal_move_on() {
    let moves = ["h2e2", "h9g7", "a0a9", "i9h9"].map(|mv| mv.parse().unwrap());
    let line = Notation::Wxf.write_line(&Position::default(), &moves);
    assert_eq!(line, ["C2=5", "H8+7", "a0a9", "i9h9"]);
}
