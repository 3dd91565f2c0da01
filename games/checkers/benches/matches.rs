//! Plays the engine against two baselines and against itself, through its line protocol.
//!
//! `cargo bench -p chuhe-checkers -- --help` lists the options.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

/// Random moves that each player makes to vary the opening.
const OPENING_ROUNDS: usize = 3;
/// A game that lasts this many turns is unfinished, which is no win.
const TURN_LIMIT: usize = 1_000;
const ROW_LENGTHS: [i32; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];

#[derive(Parser)]
struct Options {
    /// Whom the engine plays
    #[arg(value_enum, default_values = ["greedy", "minimax"])]
    opponents: Vec<Player>,
    /// Games against each opponent; the engine plays each opening from every seat
    #[arg(long, default_value_t = 100)]
    games: usize,
    /// Players in a game; the baselines need two
    #[arg(long, default_value_t = 2)]
    players: usize,
    /// The engine's limits
    #[arg(long, default_value = "movetime 100")]
    go: String,
    /// Passed by `cargo bench`, and not by `cargo test --benches`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Player {
    /// Advances the most rows
    Greedy,
    /// Two plies of minimax on the difference of summed distances to the goals' tips
    Minimax,
    /// The engine itself
    Engine,
}

struct Engine {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Engine {
    fn start() -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe-checkers"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let input = process.stdin.take().context("no stdin")?;
        let output = BufReader::new(process.stdout.take().context("no stdout")?);
        Ok(Self { process, input, output })
    }

    /// The first reply to `command` in `position` that is not an `info` line.
    fn ask(&mut self, position: &str, command: &str) -> Result<String> {
        self.input.write_all(format!("{position}\n{command}\n").as_bytes())?;
        loop {
            let mut line = String::new();
            ensure!(self.output.read_line(&mut line)? > 0, "the engine has exited");
            ensure!(!line.starts_with("error"), "{line}");
            if !line.starts_with("info") {
                return Ok(line);
            }
        }
    }

    /// The words of the reply after the first.
    fn list(&mut self, position: &str, command: &str) -> Result<Vec<String>> {
        Ok(self.ask(position, command)?.split_whitespace().skip(1).map(Into::into).collect())
    }

    fn winner(&mut self, position: &str) -> Result<Option<usize>> {
        let status = self.ask(position, "status")?;
        let winner = status.trim().strip_prefix("winner ").map(str::parse::<usize>);
        Ok(winner.transpose()?.map(|number| number - 1))
    }
}

/// Rows, and steps, from a hole to the tip of the goal of `seat`.
fn distances(mut hole: i32, seat: usize) -> (i32, i32) {
    let mut row = 0;
    while hole >= ROW_LENGTHS[row] {
        hole -= ROW_LENGTHS[row];
        row += 1;
    }
    let half_holes_aside = (2 * hole + 1 - ROW_LENGTHS[row]).abs();
    let rows = if seat == 0 { 16 - row as i32 } else { row as i32 };
    (rows, rows + (half_holes_aside - rows).max(0) / 2)
}

/// The rows, and steps, that a move gains.
fn gains(mv: &str, seat: usize) -> (i32, i32) {
    let end = |hole: &str| distances(hole.parse().expect("a hole"), seat);
    let Some((from, to)) = mv.split_once('-') else { return (0, 0) };
    (end(from).0 - end(to).0, end(from).1 - end(to).1)
}

/// A baseline's opinion of a move. Both take a win when they see one.
fn judge(player: Player, engine: &mut Engine, game: &str, mv: &str, seat: usize) -> Result<i32> {
    let after = format!("{game} {mv}");
    let replies = engine.list(&after, "moves")?;
    let Some(reply) = replies.iter().map(|reply| gains(reply, 1 - seat).1).max() else {
        return Ok(if engine.winner(&after)? == Some(seat) { i32::MAX } else { i32::MIN });
    };
    let (rows, steps) = gains(mv, seat);
    Ok(if player == Player::Greedy { rows } else { steps - reply })
}

/// The moves that `player` likes best.
fn choices(player: Player, engine: &mut Engine, game: &str, seat: usize) -> Result<Vec<String>> {
    let mut judged = Vec::new();
    for mv in engine.list(game, "moves")? {
        judged.push((judge(player, engine, game, &mv, seat)?, mv));
    }
    let best = judged.iter().map(|&(score, _)| score).max();
    Ok(judged.into_iter().filter(|&(score, _)| Some(score) == best).map(|(_, mv)| mv).collect())
}

/// The winning seat and the number of turns, if the game ends.
fn play(engine: &mut Engine, seats: &[Player], go: &str, seed: u64) -> Result<Option<[usize; 2]>> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut game = format!("position startpos players {} moves", seats.len());
    for turn in 0..TURN_LIMIT {
        let seat = turn % seats.len();
        let moves = match seats[seat] {
            _ if turn < OPENING_ROUNDS * seats.len() => engine.list(&game, "moves")?,
            Player::Engine => engine.list(&game, &format!("go {go}"))?,
            baseline => choices(baseline, engine, &game, seat)?,
        };
        game = format!("{game} {}", moves.choose(&mut rng).context("no move")?);
        if let Some(winner) = engine.winner(&game)? {
            return Ok(Some([winner, turn + 1]));
        }
    }
    eprintln!("unfinished: {game}");
    Ok(None)
}

fn run_match(engine: &mut Engine, opponent: Player, options: &Options) -> Result<()> {
    let Options { games, players, ref go, .. } = *options;
    ensure!(players == 2 || opponent == Player::Engine, "the baselines play two-player games");
    let (mut wins, mut lengths) = (0, Vec::new());
    for game in 0..games {
        let mut seats = vec![opponent; players];
        seats[game % players] = Player::Engine;
        let opening = if opponent == Player::Engine { game } else { game / players };
        if let Some([winner, turns]) = play(engine, &seats, go, opening as u64)? {
            wins += usize::from(seats[winner] == Player::Engine);
            lengths.push(turns.div_ceil(players));
        }
    }
    println!(
        "{opponent:?}, {players} players, {go}: the engine won {wins} of {games}, {} unfinished; \
         rounds: mean {:.1}, most {}",
        games - lengths.len(),
        lengths.iter().sum::<usize>() as f64 / lengths.len() as f64,
        lengths.iter().max().unwrap_or(&0),
    );
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    if !options.bench {
        return Ok(());
    }
    let mut engine = Engine::start()?;
    for &opponent in &options.opponents {
        run_match(&mut engine, opponent, &options)?;
    }
    drop(engine.input);
    ensure!(engine.process.wait()?.success(), "the engine failed");
    Ok(())
}
