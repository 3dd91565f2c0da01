//! What a typed line does.

use chuhe_core::board::{Color, Move, Obstacle, START_FEN, Square};
use chuhe_core::notation::{NotationError, narrow};
use chuhe_play::{Intent, Seat, Settings, Start, Words};

use super::Desk;
use super::desk::Tone;

#[derive(Clone, Copy)]
enum Command {
    /// Takes no argument.
    Plain(fn(&mut Desk)),
    With(fn(&mut Desk, &str)),
    Pass(fn() -> Intent),
}

/// Each command under all its names. Either language's work in both.
const COMMANDS: &[(&str, Command)] = &[
    ("undo u takeback 悔棋", Command::With(|desk, count| desk.step(&Intent::Undo, count))),
    ("redo 恢复 恢復", Command::With(|desk, count| desk.step(&Intent::Redo, count))),
    ("hint 提示", Command::Plain(Desk::hint)),
    ("moves 走法", Command::With(Desk::list_moves)),
    ("history list 棋谱 棋譜", Command::Plain(Desk::list_history)),
    ("pause 暂停 暫停", Command::Pass(|| Intent::Pause)),
    ("resume continue 继续 繼續", Command::Pass(|| Intent::Resume)),
    ("resign 认输 認輸", Command::Pass(|| Intent::Resign)),
    ("draw 求和 提和", Command::Plain(Desk::draw)),
    ("accept 同意", Command::Pass(|| Intent::AcceptDraw)),
    ("decline 拒绝 拒絕", Command::Plain(Desk::decline)),
    ("new restart 新局", Command::With(Desk::new_game)),
    ("level 级别 級別", Command::With(Desk::set_level)),
    ("swap 换边 換邊", Command::Plain(Desk::swap_seats)),
    ("comment 注释 註釋", Command::With(Desk::comment)),
    ("save 保存", Command::With(Desk::save)),
    ("load open 打开 打開", Command::With(Desk::load)),
    ("restore 找回", Command::Plain(Desk::restore)),
    ("flip 翻转 翻轉", Command::Plain(Desk::flip)),
    ("board 棋盘 棋盤", Command::Plain(|desk| desk.is_stale = true)),
    ("fen 局面", Command::Plain(Desk::show_fen)),
    ("notation 记法 記法", Command::With(Desk::set_notation)),
    ("help ? 帮助 幫助", Command::Plain(Desk::help)),
    ("quit exit q 退出", Command::Plain(|desk| desk.has_quit = true)),
];

impl Desk {
    pub(super) fn enter(&mut self, line: &str) {
        self.tick();
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if line.is_empty() {
            return;
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (plain(word), rest.trim_start());
        let found = COMMANDS.iter().find(|(names, _)| names.split(' ').any(|name| name == word));
        self.is_stale |= found.is_none() && self.selected.take().is_some();
        match found.map(|&(_, command)| command) {
            Some(Command::With(action)) => action(self, rest),
            Some(_) if !rest.is_empty() => self.object(format!("{word} takes nothing after it")),
            Some(Command::Plain(action)) => action(self),
            Some(Command::Pass(intent)) => _ = self.apply(intent()),
            None if plain(line).parse::<Square>().is_ok() => self.list_moves(line),
            None => self.enter_move(line),
        }
    }

    fn enter_move(&mut self, text: &str) {
        let position = self.session.position();
        let mut parsed = position.parse_move(text);
        // Between two people, replying to a held move confirms it.
        if parsed.is_err()
            && self.session.seat(!position.turn()) == Seat::Person
            && let Some(held) = self.held
            && let Ok(reply) = position.after(held).parse_move(text)
        {
            self.play(held);
            parsed = Ok(reply);
        }
        match (parsed, self.session.may_move()) {
            (Ok(mv), _) => self.play(mv),
            (Err(NotationError::Unreadable), _) => {
                let shown: String = text.chars().take(30).collect();
                self.object(format!(
                    "{shown:?} is not a move or a command; try h2e2, C2=5 or help"
                ));
            }
            (Err(_), Err(refusal)) => self.object(refusal.english()),
            (Err(error @ NotationError::Illegal(_)), _) => {
                self.object(error.english());
            }
            (Err(error), _) => self.object(format!("illegal move {text}: {error}")),
        }
    }

    pub(super) fn play(&mut self, mv: Move) {
        self.apply(if self.held == Some(mv) { Intent::Insist(mv) } else { Intent::Move(mv) });
    }

    fn step(&mut self, intent: &Intent, count: &str) {
        let count = if count.is_empty() { Ok(1) } else { plain(count).parse::<u32>() };
        let Ok(count @ 1..) = count else {
            return self.object("expected a number of moves");
        };
        let is_undo = matches!(intent, Intent::Undo);
        for done in 0..count {
            let can = if is_undo { self.session.can_undo() } else { self.session.can_redo() };
            if done > 0 && !can || !self.apply(intent.clone()) {
                break;
            }
        }
        self.announce_comment();
    }

    fn hint(&mut self) {
        if self.apply(Intent::Hint) {
            self.announce_hint();
        }
    }

    fn list_moves(&mut self, square: &str) {
        if let Err(refusal) = self.session.may_move() {
            return self.object(refusal.english());
        }
        let mut moves = self.session.legal_moves();
        if !square.is_empty() {
            let Ok(square) = plain(square).parse() else {
                return self.object("expected a point from a0 to i9");
            };
            if !self.select(square) {
                return;
            }
            moves.retain(|mv| mv.from() == square);
        }
        moves.sort_by_cached_key(Move::to_string);
        let spelled: Vec<_> = moves.into_iter().map(|mv| self.spell(mv)).collect();
        if spelled.is_empty() {
            self.say("That piece has no legal move.");
        }
        self.note(Tone::Remark, &spelled.join(", "));
    }

    /// Marks a piece of the side to move and where it may go, or says why not.
    pub(super) fn select(&mut self, square: Square) -> bool {
        let turn = self.session.position().turn();
        let obstacle = match self.session.position().piece_at(square) {
            Some(piece) if piece.color() == turn => {
                (self.selected, self.is_stale) = (Some(square), true);
                return true;
            }
            Some(_) => Obstacle::OtherSideToMove(turn),
            None => Obstacle::NoPiece,
        };
        self.object(format!("{square}: {obstacle}"));
        false
    }

    fn list_history(&mut self) {
        let rows = self.move_rows();
        if rows.is_empty() {
            self.say("No move has been played.");
        }
        self.note(Tone::Remark, &rows.join("\n"));
    }

    fn draw(&mut self) {
        let is_open =
            self.session.draw_offer().is_some_and(|s| self.session.seat(!s) == Seat::Person);
        self.apply(if is_open { Intent::AcceptDraw } else { Intent::OfferDraw });
    }

    fn decline(&mut self) {
        if self.apply(Intent::DeclineDraw) {
            self.say("The draw is declined.");
        }
    }

    fn new_game(&mut self, fen: &str) {
        if fen.is_empty() {
            return self.replace_game(Intent::Restart);
        }
        let start = if plain(fen) == "start" { START_FEN } else { fen };
        match start.trim_matches(['"', '\'']).parse().map(Start::Position) {
            Ok(start) => {
                let settings = Settings { start, ..self.session.settings().clone() };
                self.replace_game(Intent::New(Box::new(settings)));
            }
            Err(error) => self.object(format!("bad FEN: {error}")),
        }
    }

    fn set_level(&mut self, level: &str) {
        let seat = match plain(level).parse() {
            Ok(level) => Seat::Engine(level),
            Err(error) => {
                return self.object(error.to_string());
            }
        };
        let mut sides = Color::ALL.to_vec();
        sides.retain(|&side| self.session.seat(side) != Seat::Person);
        if sides.is_empty() {
            self.object("the engine plays neither side");
        }
        for side in sides {
            self.apply(Intent::Sit(side, seat));
        }
    }

    fn swap_seats(&mut self) {
        let [red, black] = self.session.settings().seats;
        for (side, seat) in Color::ALL.into_iter().zip([black, red]) {
            self.apply(Intent::Sit(side, seat));
        }
    }

    fn comment(&mut self, text: &str) {
        if self.apply(Intent::Comment(self.session.node(), text.to_owned())) {
            self.announce_comment();
        }
    }

    fn flip(&mut self) {
        (self.is_flipped, self.is_stale) = (!self.is_flipped, true);
    }

    fn show_fen(&mut self) {
        self.note(Tone::Remark, &self.session.position().to_string());
    }

    fn set_notation(&mut self, name: &str) {
        match plain(name).parse() {
            Ok(notation) => (self.look.notation, self.is_stale) = (notation, true),
            Err(error) => self.object(error.to_string()),
        }
    }

    fn help(&mut self) {
        let page =
            self.look.language.pick(include_str!("help.en.txt"), include_str!("help.zh.txt"));
        self.note(Tone::Remark, page);
    }
}

/// In lower case, and without the full-width forms that an input method types.
fn plain(text: &str) -> String {
    text.chars().map(|c| narrow(c).to_ascii_lowercase()).collect()
}
