//! A scripted engine that plays legal moves at once, the same ones in the same position.
//!
//! Its arguments are `key` or `key=value`:
//!
//! | Key | Effect |
//! |-|-|
//! | `ucci` | Speaks UCCI, and exits unless that is the first line; with `=patient`, ignores it |
//! | `ranks=1` | Numbers the ranks 1 to 10 |
//! | `variant` | Advertises `UCI_Variant`, and has no move until it is set |
//! | `score=N` | Reports this score |
//! | `mate=N` | Reports a mate in N moves instead |
//! | `fault=KIND` | Misbehaves from the eighth ply; with `game=N`, only in the process's Nth game |
//! | `drawn=N` | Says `nobestmove` when sent N moves or more |
//! | `script=A,B` | Plays the first of these moves that is legal |
//! | `blind=MOVE` | Leaves this move out of perft |
//! | `allows=WORD` | Lets perft count the moves that chuhe refuses with this word |
//! | `pids=FILE` | Starts a child that never ends, and adds both process ids to the file |

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Write, stdin, stdout};
use std::process::{Command, Stdio, exit};
use std::time::Duration;

use chuhe::{Move, Position, Square};

#[derive(Default)]
struct Mock {
    keys: HashMap<String, String>,
    position: Position,
    plies: usize,
    games: usize,
    has_variant: bool,
    /// The answer that waits for the end of pondering.
    held: Option<String>,
}

/// Serves standard input until it ends.
pub fn main() {
    let pair = |arg: String| {
        let (key, value) = arg.split_once('=').unwrap_or((&arg, ""));
        (key.to_owned(), value.to_owned())
    };
    let mut mock = Mock { keys: std::env::args().skip(1).map(pair).collect(), ..Mock::default() };
    if mock.key("child").is_some() {
        hang();
    }
    mock.key("pids").inspect(|path| start_child(path));
    for (index, line) in stdin().lines().map_while(Result::ok).enumerate() {
        if index == 0 && mock.key("ucci") == Some("") && line != "ucci" {
            return;
        }
        mock.execute(&line.split(' ').collect::<Vec<_>>());
    }
}

fn hang() -> ! {
    std::thread::sleep(Duration::from_secs(300));
    exit(1)
}

fn say(text: impl AsRef<[u8]>) {
    if stdout().write_all(&[text.as_ref(), b"\r\n"].concat()).is_err() {
        exit(1);
    }
}

#[expect(clippy::zombie_processes, reason = "the runner is to clean up")]
fn start_child(path: &str) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let child = command.arg("child").stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
    let mut file = std::fs::File::options().append(true).create(true).open(path).unwrap();
    file.write_all(format!("{} {}\n", std::process::id(), child.id()).as_bytes()).unwrap();
}

impl Mock {
    fn key(&self, key: &str) -> Option<&str> {
        self.keys.get(key).map(String::as_str)
    }

    fn number(&self, key: &str) -> Option<usize> {
        self.key(key).map(|value| value.parse().unwrap())
    }

    fn execute(&mut self, words: &[&str]) {
        match (words, self.key("ucci").is_some()) {
            (["uci"], false) => {
                if self.key("variant").is_some() {
                    say("option name UCI_Variant type combo default chess var chess var xiangqi");
                }
                say(b"id name \xcf\xf3\xc6\xe5\noption name Hash type spin default 1\nuciok");
            }
            (["ucci"], true) => say("option usemillisec type check default true\n\
                 option hashsize type spin default 1\noption newgame type button\nucciok"),
            (["isready"], _) => say("readyok"),
            (["ucinewgame"] | ["setoption", "newgame"], _) => self.games += 1,
            (["setoption", "name", "UCI_Variant", "value", "xiangqi"], _) => {
                self.has_variant = true
            }
            (["position", "fen", rest @ ..], _) => {
                self.position = rest[..6].join(" ").parse().unwrap();
                let moves = rest.get(7..).unwrap_or_default();
                moves.iter().for_each(|text| self.position.play(self.read(text)).unwrap());
                self.plies = moves.len();
            }
            (["go", "perft", depth], false) => self.divide(depth.parse().unwrap()),
            (["go", "ponder", ..], _) => self.held = Some(self.answer()),
            (["go", ..], _) => say(self.answer()),
            (["ponderhit" | "stop"], _) => self.held.take().into_iter().for_each(say),
            (["quit"], _) => exit(0),
            _ => {}
        }
    }

    fn first_rank(&self) -> u8 {
        u8::from(self.key("ranks") == Some("1"))
    }

    fn read(&self, text: &str) -> Move {
        let (from, to) = text.split_at(text.rfind(char::is_alphabetic).unwrap());
        let [from, to] = [from, to].map(|text| {
            let rank = text[1..].parse::<u8>().unwrap() - self.first_rank();
            Square::new(text.as_bytes()[0] - b'a', rank).unwrap()
        });
        Move::new(from, to)
    }

    fn write(&self, mv: Move) -> String {
        let write = |square: Square| {
            format!("{}{}", char::from(b'a' + square.file()), square.rank() + self.first_rank())
        };
        write(mv.from()) + &write(mv.to())
    }

    fn choose(&self, position: &Position) -> Option<Move> {
        let moves = position.legal_moves();
        let script = self.key("script").into_iter().flat_map(|script| script.split(','));
        let mut hasher = DefaultHasher::new();
        (&moves[..], position.move_number()).hash(&mut hasher);
        let scripted = script.map(|text| text.parse().unwrap()).find(|mv| moves.contains(mv));
        scripted.or_else(|| Some(moves[(hasher.finish() as usize).checked_rem(moves.len())?]))
    }

    fn answer(&self) -> String {
        let is_due = self.plies >= 7 && self.number("game").is_none_or(|game| game == self.games);
        match self.key("fault").filter(|_| is_due) {
            Some("crash") => exit(3),
            Some("hang") => hang(),
            Some("flood") => loop {
                say("info string and another thing\n".repeat(1000));
            },
            Some("endless-line") => loop {
                print!("{}", "x".repeat(1000));
            },
            Some("utf8") => say(b"info string \xff\xfe"),
            Some("slow") => std::thread::sleep(Duration::from_millis(600)),
            Some("illegal") => return "bestmove e0e9".into(),
            Some("garbage") => return "bestmove z{z".into(),
            Some("no-move") => return "bestmove (none)".into(),
            _ => {}
        }
        if self.number("drawn").is_some_and(|plies| self.plies >= plies)
            || self.key("variant").is_some() && !self.has_variant
        {
            return "nobestmove".into();
        }
        let best = self.choose(&self.position).unwrap();
        let mut after = self.position.clone();
        after.play(best).unwrap();
        let reply = self.choose(&after).map(|mv| format!(" ponder {}", self.write(mv)));
        let points = || format!("cp {}", self.key("score").unwrap_or("0"));
        let score = self.key("mate").map_or_else(points, |moves| format!("mate {moves}"));
        let best = self.write(best);
        let reply = reply.unwrap_or_default();
        format!("info depth 2 score {score} nodes 7 pv {best}\nbestmove {best}{reply}")
    }

    fn counts(&self, position: &Position, depth: u32) -> Vec<(Move, u64)> {
        let blind = self.key("blind").map(|text| text.parse().unwrap());
        let count = |&mv: &Move| {
            let mut after = position.clone();
            after.play(mv).unwrap();
            let below = || self.counts(&after, depth - 1).iter().map(|(_, nodes)| nodes).sum();
            (mv, if depth == 1 { 1 } else { below() })
        };
        let pieces = Square::all().filter(|&from| {
            position.piece_at(from).is_some_and(|it| it.color() == position.turn())
        });
        let tries = pieces.flat_map(|from| Square::all().map(move |to| Move::new(from, to)));
        let is_let_pass = |&mv: &Move| {
            position.clone().play(mv).is_err_and(|it| it.to_string().contains(&self.keys["allows"]))
        };
        let wrong = self.key("allows").map(|_| tries.filter(is_let_pass).map(|mv| (mv, 1)));
        position
            .legal_moves()
            .iter()
            .filter(|&&mv| Some(mv) != blind)
            .map(count)
            .chain(wrong.into_iter().flatten())
            .collect()
    }

    fn divide(&self, depth: u32) {
        let counts = self.counts(&self.position, depth);
        counts.iter().for_each(|&(mv, nodes)| say(format!("{}: {nodes}", self.write(mv))));
        say(format!("\nNodes searched: {}", counts.iter().map(|(_, nodes)| nodes).sum::<u64>()));
    }
}
