//! `chuhe rate`.

use crate::mock::{Folder, assert_has};

fn game(round: u32, red: &str, black: &str, result: &str) -> String {
    let tags = format!("[Round \"{round}\"]\n[Red \"{red}\"]\n[Black \"{black}\"]");
    format!("{tags}\n[Result \"{result}\"]\n\n1. h2e2 {result}\n\n")
}

#[test]
fn files_merge_into_one_table_with_their_pairs() {
    let folder = Folder::new();
    folder.write("a", &(game(1, "B", "象棋", "0-1") + &game(2, "B", "象棋", "1-0")));
    folder.write("b", &(game(2, "象棋", "B", "1-0") + &game(1, "象棋", "B", "1/2-1/2")));
    folder.write("empty", "");
    let run = folder.run("rate a b empty");
    assert_eq!((run.code, &*run.err), (Some(0), ""));
    assert_has(
        &run.out,
        "Rank  Name      1      2\n   1  象棋      .  2.5/4\n   2  B     1.5/4      .\n",
    );
    assert_has(&run.out, "Results of B vs 象棋:\nElo: -88.74");
    assert_has(&run.out, "Ptnml(0-2): [0, 1, 1, 0, 0]");
}

#[test]
fn what_is_left_out_is_said() {
    let folder = Folder::new();
    folder.play("", "", "-maxmoves 1");
    let illegal = game(1, "A", "B", "1-0").replace("h2e2", "h2h8");
    folder.write("odd", &(game(1, "A", "B", "*") + &illegal + &game(1, "A", "?", "1-0")));
    let run = folder.run("rate games.pgn odd games.pgn");
    assert_eq!(run.code, Some(1));
    assert_has(&run.out, "Games: 4,");
    for part in ["odd: game 2", "4 games seen before", "1 game without a result", "different names"]
    {
        assert_has(&run.err, part);
    }
    assert_has(&folder.run("rate odd").err, "no game has two players and a result");
}
