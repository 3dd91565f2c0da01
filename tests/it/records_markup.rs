//! DhtmlXQ, CBF and JSON.

use chuhe::{Format, NodeId, Record};

use crate::records::{assert_refused, outcomes, read};

const CBF: &str = include_str!("../samples/records/short.cbf");

fn dhtmlxq(fields: &[(&str, &str)]) -> String {
    let field = |(name, value): &(&str, &str)| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_x]<br>\n");
    format!("[DhtmlXQ]{}[/DhtmlXQ]", fields.iter().map(field).collect::<String>())
}

#[test]
fn dhtmlxq_lines_join_in_any_order() {
    let game = dhtmlxq(&[
        ("move_7_3_2", "8988"),
        ("comment7_2", "顺炮||A &amp; B"),
        ("move_0_2_7", "72427967"),
        ("movelist", "7747<br>\n7062"),
        ("comment0", "序"),
        ("result", "红胜"),
    ]);
    let expected = read("{序} h2e2 h9g7 (h7e7 {顺炮\nA & B} h0g2 (i0i1)) 1-0");
    assert_eq!(read(format!("<html><p>1. e4</p>{game}</html>")), expected);
    assert_eq!(read(game.replace("DhtmlXQ", "DHTMLXQ")), expected);
}

#[test]
fn a_page_may_hold_several_games_and_faulty_ones() {
    let games = [
        dhtmlxq(&[("movelist", "7062")]),
        dhtmlxq(&[("movelist", "774770")]),
        dhtmlxq(&[("movelist", "7747"), ("move_5_1_6", "2625")]),
        dhtmlxq(&[("movelist", "7747"), ("move_0_9_1", "2625")]),
        dhtmlxq(&[("binit", "0919")]),
        dhtmlxq(&[("movelist", "7747")]),
        "[DhtmlXQ][DhtmlXQ_movelist]7747".into(),
    ];
    let expected = ["h9g7", "ply 2", "missing", "lacks", "64 digits", "h2e2", "ends in the middle"];
    let found = outcomes(games.concat());
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn text_cannot_become_markup() {
    let mut record = Record::default();
    let text = "<script>[/DhtmlXQ_red][DhtmlXQ_movelist]7747 a||b &lt;";
    record.set_tag("Red", text);
    record.set_tag("movelist", "7747");
    record.set_comment(NodeId::ROOT, text);
    let (file, losses) = record.to_bytes(Format::DhtmlXq);
    assert!(!file.contains(&b'<'));
    assert_eq!(losses, ["DhtmlXQ cannot hold the tag movelist"]);
    record.remove_tag("movelist");
    assert_eq!(read(file), record);

    record.set_comment(NodeId::ROOT, "} 1. h2e2 {");
    let (file, losses) = record.to_bytes(Format::Pgn(Default::default()));
    assert_eq!((read(file).comment(NodeId::ROOT), losses.len()), ("｝ 1. h2e2 ｛", 1));
}

#[test]
fn cbf_is_read() {
    let pgn = "[Title \"Cannons & horses\"][Red \"红方\"] {<开局>} h2e2 h9g7 {Level.} 1/2-1/2";
    assert_eq!(read(CBF), read(pgn));
    assert_refused(&CBF[..CBF.find("</MoveList>").unwrap()], "ends in the middle");
    assert_refused(CBF.replace("77-47", "77-4"), "\"77-4\"");
    assert_refused(CBF.replace("</Head>", ""), "bad XML");
}

#[test]
fn a_bad_line_of_json_spares_the_others() {
    let lines = [
        r#"{"start_fen":"","moves":["h2e2"]}"#,
        r#"{"start_fen":"","tree":[{"move":"h2e2","parent":0}]}"#,
        r#"{"version":2}"#,
        "{",
    ];
    let found = outcomes(lines.join("\n\n"));
    assert_eq!(
        found[..3],
        ["h2e2", "game 2: a move comes before its parent", "game 3: JSON version 2 is unknown"]
    );
    assert!(found[3].contains("bad JSON") && found.len() == 4);
}

#[test]
fn indented_json_is_not_taken_for_pasted_moves() {
    let line = include_str!("../samples/records/annotated-v1.json");
    let indented = format!("{:#}\n", line.parse::<serde_json::Value>().unwrap());
    assert_eq!(outcomes(indented.repeat(2)), ["h2e2 h9g7 h0g2 i9h9"; 2]);
    assert_eq!(read(&indented).nodes().count(), 9);
    for array in [
        format!("[{line},{line}]"),
        format!("[\n{indented},\n{indented}]\n"),
        format!("\u{FEFF}\n[{line}]\n[{line}]").replace(",", ",\r\n\t"),
    ] {
        assert_eq!(outcomes(&array), ["h2e2 h9g7 h0g2 i9h9"; 2], "{array}");
    }
}

/// Found by fuzzing: the written file was taken for a binary one.
#[test]
fn control_characters_do_not_outlive_reading() {
    let record = read(dhtmlxq(&[("movelist", "7747"), ("comment0", "a\0\u{1}b")]));
    assert_eq!(record.comment(NodeId::ROOT), "ab");
    let mut record = Record::default();
    record.set_comment(NodeId::ROOT, &format!("a{}b", "\0\u{1B}".repeat(500)));
    assert_eq!(read(record.to_pgn(Default::default())).comment(NodeId::ROOT), "ab");
}

#[test]
fn moves_in_a_page_s_script_join_their_game() {
    let block = dhtmlxq(&[("red", "丙"), ("binit", ""), ("movelist", "")]);
    for (script, moves) in [
        ("[0_1_0]17471022[/0_1_0][0_2_1]1242[/0_2_1]", "b2e2 b9c7 (b7e7)"),
        ("[DhtmlXQ_movelist]17471022[/DhtmlXQ_movelist]", "b2e2 b9c7"),
        ("[DhtmlXQ_movelist][0_1_0]1747[/0_1_0][/DhtmlXQ_movelist]", "b2e2"),
    ] {
        let script = format!("<script>var DhtmlXQ_movelist = '{script}';</script>");
        let expected = read(format!("[Red \"丙\"] {moves}"));
        for page in [format!("<p>{block}{script}"), format!("<p>{script}{block}")] {
            assert_eq!(read(&page), expected, "{page}");
            assert_eq!(outcomes(page.repeat(2)).len(), 2);
        }
    }
}

#[test]
fn dhtmlxq_holds_a_draw_and_black_s_turn() {
    let record = read("[Result \"1/2-1/2\"][FEN \"3k5/9/9/9/9/9/9/9/9/R3K4 b\"] 1/2-1/2");
    let (file, losses) = record.to_bytes(Format::DhtmlXq);
    assert!(String::from_utf8_lossy(&file).contains("]和棋[") && losses.is_empty());
    assert_eq!(read(file), record);
}

#[test]
fn cbf_has_variations() {
    let file = |moves: &str| {
        let moves: String = moves.split(',').map(|it| format!("<Move value={it}/>")).collect();
        format!("<ChineseChessRecord><MoveList>{moves}</MoveList></ChineseChessRecord>")
    };
    let moves = "'00-00','17-47' branch='1','10-22' branch='1' end='1','12-42','19-27' end='1'";
    assert_eq!(
        read(file(&format!("{moves},'26-25' end='1'"))),
        read("b2e2 (c3c4) b9c7 (b7e7 b0c2)")
    );
    assert_refused(file(moves), "a variation is announced");
}

#[test]
fn a_page_cut_between_fields_and_json_at_odds_with_itself_are_errors() {
    let page = dhtmlxq(&[("red", "丙"), ("movelist", "7747")]);
    assert_refused(&page[..page.find("[DhtmlXQ_movelist").unwrap()], "before [/DhtmlXQ]");
    assert_refused(r#"{"start_fen":"","moves":["c3c4"],"tree":[{"move":"h2e2"}]}"#, "disagree");
    assert_eq!(read(r#"{"start_fen":"","tags":{"Round":3}}"#).tag("Round"), Some("3"));
}
