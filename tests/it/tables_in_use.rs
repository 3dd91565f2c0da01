//! Endgame tables in the engine, the solver, the review and self-play.

use std::path::Path;
use std::sync::Arc;

use assert_cmd::Command;
use chuhe::{
    Color, Control, Effort, Engine, Game, Level, Limits, Mark, Move, Position, Problem, Record,
    Review, Rules, TableResult, Tables,
};
use rand::prelude::*;

use crate::client::{Client, count};
use crate::tables::{HORSE_WINS, SAMPLES, built, damage, probe};

fn open(folder: impl AsRef<Path>) -> Option<Arc<Tables>> {
    Some(Tables::open(folder).unwrap().into())
}

fn engine(folder: impl AsRef<Path>) -> Engine {
    let mut engine = Engine::new();
    engine.set_tables(open(folder));
    engine
}

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap(), Rules::default())
}

fn play_out(engine: &mut Engine, mut game: Game) -> Option<Color> {
    while game.outcome().is_none() {
        game.play(engine.search(&game, &Limits::to_depth(4)).best_move().unwrap()).unwrap();
    }
    game.outcome().unwrap().winner
}

/// Positions along random quiet moves.
fn wander(fen: &str) -> impl Iterator<Item = Position> {
    let mut rng = StdRng::seed_from_u64(1);
    std::iter::successors(fen.parse().ok(), move |position: &Position| {
        let goes_on =
            |&mv: &Move| !position.is_capture(mv) && position.after(mv).legal_moves().len() > 1;
        let mv = position.legal_moves().iter().copied().filter(goes_on).choose(&mut rng)?;
        // Without the count of moves.
        position.after(mv).to_string().split(" -").next()?.parse().ok()
    })
}

#[test]
fn the_engine_reports_a_true_mate_with_its_whole_line() {
    let (mut client, _) = Client::greeted("uci");
    client.tell(&format!("setoption name TablesPath value {SAMPLES}"));
    let answer = client.think(format!("position fen {HORSE_WINS}\ngo depth 3"));
    answer.assert_legal(HORSE_WINS, "");
    assert_eq!((answer.number("mate"), answer.number("tbhits") > 0), (19, true));
    assert_eq!(answer.info[0].split(" pv ").nth(1).unwrap().split(' ').count(), 37);

    // One capture away from the tables.
    let outside = "9/9/4ka3/9/9/9/9/9/6p2/5K2N w";
    let answer = client.think(format!("position fen {outside}\ngo depth 5"));
    answer.assert_legal(outside, "");
    assert!(answer.best() == "i0g1" && answer.number("mate") > 5, "{answer:?}");

    for setting in ["useegtb false", "useegtb true\nsetoption name TablesPath value <empty>"] {
        let answer =
            client.think(format!("setoption {setting}\nposition fen {HORSE_WINS}\ngo depth 3"));
        assert_eq!(answer.number("tbhits"), 0);
    }
    let said = client.ask("setoption name TablesPath value nowhere\nisready", "readyok");
    assert_eq!(count(&said, "error: nowhere"), 1);
}

#[test]
fn a_damaged_table_is_named_once_and_changes_no_result() {
    let folder = built(&["KNKA"]);
    damage(&folder.path().join("KNKA.chtb"));
    let (mut client, _) = Client::greeted("ucci");
    let go = format!("position fen {HORSE_WINS}\ngo depth 4");
    let plain = client.think(&go);
    let with = client.think(format!("setoption tablespath {}\n{go}", folder.path().display()));
    assert_eq!(count(&with.info, "KNKA.chtb: the table is damaged"), 1);
    assert_eq!((with.field("score"), &with.last), (plain.field("score"), &plain.last));
    assert_eq!(count(&client.think(&go).info, "damaged"), 0);
}

#[test]
fn every_win_that_the_limit_allows_is_converted() {
    let mut engine = engine(SAMPLES);
    let needed = probe(SAMPLES, HORSE_WINS)["plies_to_capture"].as_u64().unwrap();
    for (counted, winner) in
        [(0, Some(Color::Red)), (120 - needed, Some(Color::Red)), (121 - needed, None)]
    {
        assert_eq!(play_out(&mut engine, game(&format!("{HORSE_WINS} - - {counted} 1"))), winner);
    }
}

#[test]
fn a_win_is_not_drawn_by_the_moves_that_came_before() {
    let (tables, mut engine) = (Tables::open(SAMPLES).unwrap(), engine(SAMPLES));
    let mut tried = 0;
    for start in wander(HORSE_WINS).step_by(2).take(60) {
        // The best move and its best answer have been played twice, and taken back.
        let line: Vec<_> = tables.mating_line(&start).take(2).collect();
        let back = line.iter().map(|mv| Move::new(mv.to(), mv.from()));
        let cycle: Vec<_> = line.iter().copied().chain(back).collect();
        let mut game = Game::new(start.after(cycle[0]), Rules::default());
        let replayed = cycle.iter().cycle().skip(1).take(7).all(|&mv| game.play(mv).is_ok());
        if replayed && game.position().key() == start.key() && game.outcome().is_none() {
            let best = engine.search(&game, &Limits::to_depth(2)).lines.swap_remove(0);
            let others = tables.moves(&start, 0, 0).unwrap();
            if others.iter().filter(|(_, it)| it.result() == TableResult::Win).count() > 1 {
                assert!(best.moves[0] != cycle[0] && best.score.mate_in() > Some(0), "{start}");
                tried += 1;
            }
        }
    }
    assert!(tried > 10, "{tried}");
}

#[test]
fn a_defence_that_holds_only_by_perpetuals_loses_and_a_draw_is_held() {
    let folder = built(&["KRKN"]);
    let (tables, mut engine) = (Tables::open(&folder).unwrap(), engine(&folder));
    let verdict = |position: &Position| tables.probe(position).map(|it| (it.result(), it.plies()));
    let positions = || wander("9/5k3/9/9/9/5n3/9/4K1R2/9/9 w").take(200_000);
    let by_rule = positions().filter(|it| verdict(it) == Some((TableResult::Win, None))).take(5);
    let drawn = positions().filter(|it| verdict(it) == Some((TableResult::Draw, None))).take(5);
    let games: Vec<_> =
        by_rule.map(|it| (Some(it.turn()), it)).chain(drawn.map(|it| (None, it))).collect();
    assert_eq!(games.len(), 10);
    for (winner, start) in games {
        assert_eq!(
            play_out(&mut engine, Game::new(start.clone(), Rules::default())),
            winner,
            "{start}"
        );
    }
}

#[test]
fn the_smallest_tables_agree_with_the_solver() {
    let (tables, mut mates) = (open(SAMPLES), 0);
    for position in
        wander(HORSE_WINS).take(600).chain(wander("3k5/9/9/9/9/9/9/N8/9/4K4 w").take(200))
    {
        let mut problem = Problem::new(position);
        (problem.max_moves, problem.time) = (6, None);
        let mut searched = problem.solve();
        problem.tables = tables.clone();
        let mut looked_up = problem.solve();
        for solution in [&mut searched, &mut looked_up] {
            solution.alternatives.extend(solution.line.first());
            solution.alternatives.sort();
        }
        let facts = |it: &chuhe::Solution| (it.mate_in(), it.none_up_to, it.alternatives.clone());
        assert_eq!(
            (facts(&looked_up), looked_up.nodes),
            (facts(&searched), 0),
            "{}",
            problem.position
        );
        mates += usize::from(searched.mate_in().is_some());
    }
    assert!(mates > 50, "{mates}");
}

#[test]
fn a_review_marks_a_win_thrown_away_and_a_level_ignores_the_tables() {
    let tables = Tables::open(SAMPLES).unwrap();
    let throws_away = |position: Position| {
        let moves = tables.moves(&position, 0, 0)?;
        let (mv, _) = moves.iter().find(|(_, it)| it.result() == TableResult::Draw)?;
        (moves[0].1.plies() > Some(20) && moves[0].1.result() == TableResult::Win)
            .then_some((position, *mv))
    };
    let (position, mv) = wander(HORSE_WINS).find_map(throws_away).unwrap();
    let mut played = Game::new(position, Rules::default());
    played.play(mv).unwrap();
    let (record, control) = (Record::from(&played), Control::new());
    let review =
        Review::with(record, Rules::default(), Effort::Depth(2), open(SAMPLES), &control, || ())
            .unwrap();
    assert_eq!(review.verdicts[0].mark(), Some(Mark::Blunder));
    assert!(review.verdicts[0].best_score.mate_in() > Some(10));

    let choose =
        |level| engine(SAMPLES).choose(&game(HORSE_WINS), level, &Limits::to_depth(2), &control, 0);
    assert_eq!(
        [Level::HARD, Level::FULL].map(|it| choose(it).unwrap().score.mate_in()),
        [None, Some(19)]
    );
}

#[test]
fn self_play_takes_its_labels_from_the_tables() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("games.data");
    let flags = [
        "train",
        "generate",
        "--positions",
        "3000",
        "--nodes",
        "20",
        "--seed",
        "1",
        "--threads",
        "1",
    ];
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command.args(flags).args(["--tables", SAMPLES, "-o"]).arg(&data).assert().success();
    let (tables, mut labels) = (Tables::open(SAMPLES).unwrap(), 0);
    chuhe_train::data::read_games(&data, |game| {
        for (position, ply) in game.positions() {
            let Some(truth) = tables.probe(&position) else { continue };
            let (points, halves) = (game.end.points(position.turn()), truth.result() as i16);
            assert_eq!(ply.score.signum(), halves - 1, "{position}");
            assert!(points.is_none_or(|points| 2.0 * points == f32::from(halves)), "{position}");
            labels += 1;
        }
    })
    .unwrap();
    assert!(labels > 50, "{labels}");
}
