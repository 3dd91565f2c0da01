//! The rule books' cycles.

use chuhe::RuleSet;

use crate::corpus;
use crate::repetition::View;

/// The firm rows of one rule set: how many there are, and those that get another verdict.
fn misjudged(set: RuleSet) -> (usize, Vec<String>) {
    let mut rows = corpus::rows("repetition.tsv");
    rows.retain(|row| row["status"] == "firm" && row["rules"] == set.to_string());
    assert!(!rows.is_empty());
    let wrong = rows.iter().filter(|row| {
        let results =
            View::all().map(|view| view.result(&view.game(set, &row["fen"], &row["moves"])));
        assert_eq!(results, [results[0]; 4], "{} depends on the view", row["id"]);
        results[0] != row["result"]
    });
    (rows.len(), wrong.map(|row| row["id"].clone()).collect())
}

#[test]
#[ignore = "needs CHUHE_CORPUS"]
fn every_wxf_and_computer_cycle_gets_its_verdict() {
    for set in [RuleSet::Wxf, RuleSet::Computer] {
        assert_eq!(misjudged(set).1, [""; 0]);
    }
}

#[test]
#[ignore = "needs CHUHE_CORPUS"]
fn most_chinese_cycles_get_their_verdicts() {
    let (rows, wrong) = misjudged(RuleSet::Chinese);
    println!("{} of {rows} right; wrong: {wrong:?}", rows - wrong.len());
    assert!(wrong.len() * 100 <= rows * 15, "{wrong:?}");
}
