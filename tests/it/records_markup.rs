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
    assert_refused(format!("[\n{indented}]"), "bad JSON");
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
