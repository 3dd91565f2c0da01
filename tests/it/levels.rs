//! `Skill Level`, through both protocols.

use std::collections::HashSet;

use crate::client::*;

fn engine(protocol: &str, level: &str) -> Client {
    let (mut engine, _) = Client::greeted(protocol);
    let option = if protocol == "uci" { "name Skill Level value" } else { "skilllevel" };
    engine.tell(&format!("setoption {option} {level}"));
    engine
}

fn choices(engine: &mut Client, commands: &str, tries: usize) -> HashSet<String> {
    let choice = |_| engine.think(commands).last.split(' ').nth(1).unwrap().to_owned();
    (0..tries).map(choice).collect()
}

#[test]
fn the_option_is_advertised_and_checked() {
    let (mut uci, handshake) = Client::greeted("uci");
    assert!(
        handshake.contains(&"option name Skill Level type spin default 20 min 0 max 20".into())
    );
    let handshake = Client::greeted("ucci").1;
    assert!(handshake.contains(&"option skilllevel type spin min 0 max 20 default 20".into()));
    for bad in ["21", "-1", "expert"] {
        uci.ask(format!("setoption name Skill Level value {bad}"), "from 0 to 20");
    }
}

#[test]
fn level_zero_captures_when_it_can_and_is_otherwise_random() {
    for protocol in ["uci", "ucci"] {
        let mut engine = engine(protocol, "0");
        let captures = choices(&mut engine, "position startpos\ngo depth 9", 40);
        assert_eq!(captures, HashSet::from(["b2b9".to_owned(), "h2h9".to_owned()]));
        let quiet = choices(&mut engine, "position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\ngo depth 9", 60);
        assert!(quiet.len() > 8, "{quiet:?}");
    }
    let banned = "position startpos\nbanmoves b2b9\ngo depth 1";
    assert_eq!(choices(&mut engine("ucci", "0"), banned, 10), HashSet::from(["h2h9".to_owned()]));
}

#[test]
fn low_levels_vary_but_save_a_chariot_and_take_a_mate() {
    // The horse attacks the chariot on b4.
    let threatened = "position fen r2akab2/9/4b4/2n6/9/1R7/9/4B4/4A4/2BAK4 w\ngo depth 20";
    for level in ["1", "easy", "5", "normal"] {
        let mut engine = engine("uci", level);
        assert!(choices(&mut engine, "position startpos\ngo depth 20", 30).len() > 1, "{level}");
        for choice in choices(&mut engine, threatened, 20) {
            assert!(
                choice.starts_with("b4") && !["b4a4", "b4d4", "b4b8", "b4b9"].contains(&&*choice),
                "{level}: {choice}"
            );
        }
        let mate = engine.think(format!("position fen {MATE_IN_ONE}\ngo depth 20"));
        assert_eq!(mate.field("mate"), "1", "{level}");
    }
}

#[test]
fn a_level_reports_the_line_that_it_plays_and_leaves_analysis_alone() {
    let mut engine = engine("uci", "4");
    for _ in 0..20 {
        let answer = engine.think("position startpos\ngo depth 20");
        assert_eq!(answer.last.split(' ').nth(1), Some(answer.field("pv")));
        assert!(answer.info.iter().all(|line| !line.contains("multipv 2")));
    }
    engine.ask("go infinite", "info depth 6");
    engine.think("stop");
}
