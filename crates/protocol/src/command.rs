//! One tolerant parser for the commands of both protocols.

use super::dialect::Protocol;
use super::go::Go;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// `uci` or `ucci`. `ucicyclone` is UCI with ranks from zero.
    Hello {
        protocol: Protocol,
        cyclone: bool,
    },
    IsReady,
    /// All that follows `setoption`, as bytes: a path may be in any encoding.
    SetOption(Vec<u8>),
    NewGame,
    Position(PositionText),
    BanMoves(String),
    Go(Box<Go>),
    Stop,
    PonderHit {
        draw_offered: bool,
    },
    Probe(PositionText),
    ShowBoard,
    Evaluate,
    Help,
    Quit,
    /// A blank line, or a command with no meaning here.
    Nothing,
    Unknown(String),
    /// A line past the length limit, which began like this.
    TooLong(Box<Command>),
    EndOfInput,
}

/// A position as it was sent. Its moves can be read only once the rank numbering is known.
#[derive(Clone, Debug, PartialEq)]
pub struct PositionText {
    /// `None` for the starting position.
    pub fen: Option<String>,
    pub moves: String,
    /// Sent without the word `position`, by clients that count ranks from zero.
    pub bare: bool,
}

/// Never fails: what is not understood becomes [`Command::Unknown`].
pub fn parse_command(line: &[u8]) -> Command {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let (first, mut rest) = split_word(line);
    if first.is_empty() {
        return Command::Nothing;
    }
    let mut command = named(first, rest);
    // UCI skips unknown words before a command. Prose should not be taken for one, though.
    while command.is_none() && !rest.is_empty() {
        let word;
        (word, rest) = split_word(rest);
        command = named(word, rest).filter(|found| {
            !matches!(found, Command::Quit | Command::ShowBoard | Command::Nothing)
        });
    }
    command.unwrap_or_else(|| Command::Unknown(String::from_utf8_lossy(first).into_owned()))
}

/// The first word, and the rest without the space around it.
pub fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii();
    let (word, rest) =
        text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

fn named(word: &[u8], rest: &[u8]) -> Option<Command> {
    let text = || String::from_utf8_lossy(rest);
    let hello = |protocol, cyclone| Command::Hello { protocol, cyclone };
    Some(match &word.to_ascii_lowercase()[..] {
        b"uci" => hello(Protocol::Uci, false),
        b"ucicyclone" => hello(Protocol::Uci, true),
        b"ucci" => hello(Protocol::Ucci, false),
        b"isready" => Command::IsReady,
        b"setoption" => Command::SetOption(rest.to_vec()),
        b"ucinewgame" | b"uccinewgame" | b"newgame" => Command::NewGame,
        b"position" => Command::Position(position(&text(), false)),
        b"fen" => Command::Position(position(&text(), true)),
        b"startpos" => Command::Position(position(&format!("startpos {}", text()), true)),
        b"banmoves" => Command::BanMoves(text().into_owned()),
        b"go" => Command::Go(Box::new(Go::parse(&text()))),
        b"perft" => Command::Go(Box::new(Go::parse(&format!("perft {}", text())))),
        b"stop" => Command::Stop,
        b"ponderhit" => Command::PonderHit { draw_offered: rest.eq_ignore_ascii_case(b"draw") },
        b"probe" => Command::Probe(position(&text(), false)),
        b"d" => Command::ShowBoard,
        b"eval" => Command::Evaluate,
        b"help" | b"?" => Command::Help,
        b"quit" | b"exit" => Command::Quit,
        b"debug" | b"register" => Command::Nothing,
        _ => return None,
    })
}

fn position(text: &str, bare: bool) -> PositionText {
    let mut words = text.split_whitespace().peekable();
    let start = words.next_if(|word| word.eq_ignore_ascii_case("startpos")).is_some();
    words.next_if(|word| word.eq_ignore_ascii_case("fen"));
    let fen =
        (!start).then(|| joined(words.by_ref().take_while(|w| !w.eq_ignore_ascii_case("moves"))));
    words.next_if(|word| word.eq_ignore_ascii_case("moves"));
    PositionText { fen, moves: joined(words), bare }
}

fn joined<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.flat_map(|word| [" ", word]).skip(1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_come_with_or_without_keywords() {
        for (line, fen, moves, bare) in [
            ("position startpos", None, "", false),
            ("position  startpos moves \r", None, "", false),
            ("startpos moves h2e2  h9g7", None, "h2e2 h9g7", true),
            ("POSITION fen B r moves h2e2", Some("B r"), "h2e2", false),
            ("fen B w - - 0 1", Some("B w - - 0 1"), "", true),
            ("position", Some(""), "", false),
        ] {
            let expected = PositionText { fen: fen.map(String::from), moves: moves.into(), bare };
            assert_eq!(parse_command(line.as_bytes()), Command::Position(expected), "{line}");
        }
    }

    #[test]
    fn noise_before_a_command_is_skipped_but_never_quits() {
        assert_eq!(parse_command(b"\xff\xfe isready\r\n"), Command::IsReady);
        assert_eq!(parse_command("\u{feff}isready".as_bytes()), Command::IsReady);
        assert_eq!(parse_command(b"never quit"), Command::Unknown("never".into()));
        assert_eq!(parse_command(b" \t\r\n"), Command::Nothing);
    }
}
