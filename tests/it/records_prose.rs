//! Users' text stays, as comments, and never passes for moves.

use chuhe::{Notation, Reader, Record};

use crate::convert::Desk;
use crate::records::{main_line, read};

const ASIDE: &str = "卒7进1，车一平二，也是常见的走法。";

fn comments(record: &Record) -> Vec<&str> {
    record.nodes().map(|node| record.comment(node)).collect()
}

#[test]
fn prose_around_and_among_the_moves_is_kept() {
    let record = read(
        "某某棋谱\n红方：甲\n结果：和棋\n开场白\n1. 炮二平五（当头炮） 马８进７\n\
         马八进七也是常见的走法。\n2. 马二进三 ; develops\n车９平８ 1/2-1/2 at last {Agreed.}\n\
         ======\n2020.1.2\n\n{P.S.}",
    );
    let last = "at last\nAgreed.\n2020.1.2\nP.S.";
    assert_eq!(
        comments(&record),
        ["某某棋谱\n开场白", "当头炮", "马八进七也是常见的走法。", "develops", last]
    );
    assert_eq!(record.tags().collect::<Vec<_>>(), [("Red", "甲"), ("Result", "1/2-1/2")]);
}

#[test]
fn prose_between_games_goes_to_the_one_that_it_touches() {
    for text in [
        "One\n[Red \"a\"]\n1. h2e2 1-0\nEnd\n\nTwo\n[Red \"b\"]\n1. c3c4 *",
        "{One}\n[Red \"a\"]\n1. h2e2\nEnd\n[Red \"b\"]\nTwo\n1. c3c4",
        "One\n1. h2e2 1-0\nEnd\n\n{Two} c3c4",
    ] {
        let games: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(
            games.iter().map(comments).collect::<Vec<_>>(),
            [["One", "End"], ["Two", ""]],
            "{text}"
        );
    }
}

#[test]
fn converting_in_place_keeps_every_word() {
    let text = "My notes\n[Red \"a\"]\n[Red \"b\"]\n1. h2e2 1-0\nA fine game.\n";
    let desk = Desk::with(&[("n.pgn", text)]);
    assert_eq!(desk.run("convert n.pgn -o n.pgn").code, 0);
    assert_eq!(comments(&read(desk.file("n.pgn"))), ["My notes\nRed: a", "A fine game."]);
}

#[test]
fn a_sentence_that_opens_with_a_move_is_a_comment_wherever_it_stands() {
    let numbered = ["1. 炮二平五", "马８进７", "2. 马二进三", "车９平８", "1-0"];
    let bare = ["炮二平五", "马８进７", "马二进三", "车９平８"];
    for (lines, first) in [(&numbered[..], 0), (&bare, 1)] {
        for at in first..=lines.len() {
            let text = [&lines[..at], &[ASIDE], &lines[at..]].concat().join("\n");
            let record = read(&text);
            assert_eq!(main_line(&record), "h2e2 h9g7 h0g2 i9h9", "{text}");
            assert_eq!(comments(&record).concat(), ASIDE);
        }
    }
}

#[test]
fn a_move_with_a_remark_is_still_played() {
    for text in [
        "1. 炮二平五\n马８进７，屏风马。\n2. 马二进三\n车９平８，正着。",
        "炮二平五，当头炮。\n马８进７，屏风马。\n马二进三 车９平８ 正常",
        "炮二平五，马８进７，\n马二进三，车９平８，双方正常。",
        "1. 炮二平五 马８进７\n马二进三，正着。\n车９平８",
    ] {
        assert_eq!(main_line(&read(text)), "h2e2 h9g7 h0g2 i9h9", "{text}");
    }
}

#[test]
fn a_section_of_variations_is_a_comment() {
    let (opening, third) = ("1. 炮二平五 马８进７\n2. 马二进三 车９平８", "3. 车一平二");
    for text in [
        format!("{opening}\n{third}\n变着：\n1. 兵七进一 卒７进１\n2. 马八进七\n"),
        format!(
            "{opening}\n{third} 红胜\n\n变着1：\n2. 兵七进一 卒７进１\n\n变着2：\n1... 炮８平５"
        ),
        format!("{opening}\n变着：2. 兵七进一 卒７进１\n{third}"),
        format!("{opening} 变着：2. 兵七进一 卒７进１\n{third}"),
        format!("{opening}\n【变着】\n2. 兵七进一 卒７进１\n\n{third}"),
        format!("{opening}\n{third}\n变着：\n兵七进一 卒７进１"),
    ] {
        let record = read(&text);
        assert_eq!(main_line(&record), "h2e2 h9g7 h0g2 i9h9 i0h0", "{text}");
        assert!(record.to_pgn(Notation::Iccs).contains("兵七进一 卒７进１"), "{text}");
    }
}

#[test]
fn analysis_under_any_heading_stays_out_of_the_main_line() {
    let opening = "1. 炮二平五 马８进７\n2. 马二进三 车９平８";
    for text in [
        format!("{opening}\n3. 车一平二\n另一种走法：\n2. 兵七进一 卒７进１\n3. 马八进七"),
        format!("{opening}\n（甲）\n3. 车一平二 1-0\n（乙）走法\n2. 兵七进一 卒７进１"),
        format!("{opening}\n红方可走\n兵七进一 卒７进１\n马八进七 象３进５\n3. 车一平二"),
    ] {
        let record = read(&text);
        assert_eq!(main_line(&record), "h2e2 h9g7 h0g2 i9h9 i0h0", "{text}");
        assert!(comments(&record).concat().contains("兵七进一 卒７进１"), "{text}");
    }
}

#[test]
fn the_move_that_is_due_is_played_after_a_sentence() {
    for text in [
        "1.炮二平五 马8进7\n红架中炮。 2.马二进三\n好棋！车9平8",
        "1.炮二平五 马8进7 形成屏风马。2.马二进三 车9平8",
        "1.炮二平五 马8进7\n另有一法。2.兵七进一 卒7进1\n2.马二进三 车9平8",
        "> 第1回合：红：炮二平五 黑：马8进7\n[b]2.马二进三[/b] [color=red]车9平8[/color]",
    ] {
        assert_eq!(main_line(&read(text)), "h2e2 h9g7 h0g2 i9h9", "{text}");
    }
    crate::records::assert_refused("1.炮二平五 马8迸7，黑方满意。", "expected a move");
}
