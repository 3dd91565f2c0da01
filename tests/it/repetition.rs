//! Rulings on repetitions.

use chuhe::{Game, Rules};

use crate::corpus;

#[test]
#[ignore = "needs CHUHE_CORPUS"]
fn firm_rule_book_cycles_get_their_verdicts() {
    let mut wrong = Vec::new();
    for row in corpus::rows("repetition.tsv").iter().filter(|row| row["status"] == "firm") {
        let mut rules = Rules::default();
        let Ok(set) = row["rules"].parse() else { continue };
        rules.set = set;
        let mut game = Game::new(row["fen"].parse().unwrap(), rules);
        for mv in row["moves"].split(' ') {
            game.play(mv.parse().unwrap()).unwrap();
        }
        if game.outcome().map(|outcome| outcome.result()) != Some(&row["result"]) {
            wrong.push((row["id"].clone(), game.outcome()));
        }
    }
    assert_eq!(wrong, []);
}
