//! Carrying out the page's commands. An error is a sentence for the player.

use std::time::Instant;

use chuhe_core::board::{Color, Move};
use chuhe_core::notation::Notation;
use chuhe_play::{Intent, Language, Mode, Refusal, Session, Words, explain_ruling};
use chuhe_record::{NodeId, Record};

use super::Table;
use crate::server::command::{self, Command};
use crate::server::messages::News;
use crate::server::{files, view};

impl Table {
    pub(super) fn read(&mut self, text: &str) -> Result<(), String> {
        self.handled += 1;
        self.execute(serde_json::from_str(text).map_err(|error| format!("bad request: {error}"))?)
    }

    fn execute(&mut self, command: Command) -> Result<(), String> {
        let (record, here) = (self.session.record(), self.session.node());
        let next = record.children(here).next();
        match command {
            Command::Prefer { chinese, wxf, lines } => {
                self.language = if chinese { Language::Chinese } else { Language::English };
                self.notation = if wxf { Notation::Wxf } else { Notation::Chinese };
                self.study.want_lines(lines);
                Ok(())
            }
            Command::Restore { stored, pause } => self.restore(&stored, pause),
            Command::New(game) => self.open(Intent::New(Box::new(game.settings(self.language)?))),
            Command::Continue { levels } => self.play_on(levels),
            Command::Move { fen, r#move, insist } => self.make_move(&fen, &r#move, insist),
            Command::Line { node, moves } => self.follow_line(node, &moves),
            Command::Undo => self.apply(Intent::Undo),
            Command::Redo => self.apply(Intent::Redo),
            Command::Hint => self.apply(Intent::Hint),
            Command::Pause => self.apply(Intent::Pause),
            Command::Resume => self.apply(Intent::Resume),
            Command::Resign => self.apply(Intent::Resign),
            Command::OfferDraw => self.apply(Intent::OfferDraw),
            Command::AcceptDraw => self.apply(Intent::AcceptDraw),
            Command::DeclineDraw => self.apply(Intent::DeclineDraw),
            Command::Restart => self.open(Intent::Restart),
            Command::Play => self.apply(Intent::Play),
            Command::Analyse => self.apply(Intent::Analyse),
            Command::Review => self.review(),
            Command::BuildTable => {
                self.study.build_table(self.session.position());
                Ok(())
            }
            Command::First => self.go(Some(NodeId::ROOT)),
            Command::Back => self.go(record.parent(here)),
            Command::Forward => self.go(next),
            Command::Last => self.go(record.line_after(here).last()),
            Command::Go { node } => self.apply(Intent::GoTo(self.node(node)?)),
            Command::Promote { node } => self.apply(Intent::Promote(self.node(node)?)),
            Command::Delete { node } => self.apply(Intent::Delete(self.node(node)?)),
            Command::Comment { node, text } => self.apply(Intent::Comment(self.node(node)?, text)),
            Command::Paste { text } => self.import(text.as_bytes()),
            Command::Pick { game } => self.pick(game),
            Command::Export { format } => {
                let file = files::export(&self.session, self.study.review(), format, self.notation);
                self.tell(file.ok_or("no review has been made")?);
                Ok(())
            }
            Command::CheckSetup { fen } => {
                self.tell(view::setup(fen, self.language));
                Ok(())
            }
        }
    }

    fn apply(&mut self, intent: Intent) -> Result<(), String> {
        match self.session.apply(intent, Instant::now()) {
            Err(Refusal::Forfeits(forfeit)) => {
                self.tell(News::Warning {
                    fen: self.session.position().to_string(),
                    r#move: forfeit.mv.to_string(),
                    text: forfeit.words(self.language),
                    ruling: explain_ruling(&forfeit.game, self.language, self.notation),
                });
                Ok(())
            }
            outcome => outcome.map_err(|refusal| refusal.words(self.language)),
        }
    }

    /// Replaces the game, and hands the old one to the page in case it is wanted back.
    fn open(&mut self, intent: Intent) -> Result<(), String> {
        self.retire();
        self.apply(intent)
    }

    fn retire(&mut self) {
        let has_moves = self.session.record().main_line().next().is_some();
        self.tell(News::Replaced { stored: has_moves.then(|| self.session.store(Instant::now())) });
        self.sent_record = None;
        self.study.forget();
    }

    fn restore(&mut self, stored: &str, pause: bool) -> Result<(), String> {
        let restored = Session::restore(stored, rand::random(), Instant::now());
        let session = restored.map_err(|error| error.words(self.language))?;
        self.retire();
        self.session = session;
        let runs = self.session.running_clock().is_some() || self.session.is_searching();
        if pause && runs { self.apply(Intent::Pause) } else { Ok(()) }
    }

    fn play_on(&mut self, levels: [Option<u8>; 2]) -> Result<(), String> {
        for (side, seat) in Color::ALL.into_iter().zip(command::seats(levels)?) {
            self.apply(Intent::Sit(side, seat))?;
        }
        self.tell(News::Replaced { stored: None });
        self.apply(Intent::Play)
    }

    fn make_move(&mut self, seen: &str, text: &str, insist: bool) -> Result<(), String> {
        if seen != self.session.position().to_string() {
            return Err(self.language.pick("the position has changed", "局面已经变了").into());
        }
        let mv = parse_move(text)?;
        self.apply(if insist { Intent::Insist(mv) } else { Intent::Move(mv) })
    }

    fn follow_line(&mut self, node: usize, moves: &[String]) -> Result<(), String> {
        let node = self.node(node)?;
        self.apply(Intent::Analyse)?;
        self.apply(Intent::GoTo(node))?;
        moves.iter().try_for_each(|text| self.apply(Intent::Move(parse_move(text)?)))
    }

    fn review(&mut self) -> Result<(), String> {
        // Only a game in play names the engine among its players.
        let played = (self.session.mode() == Mode::Play).then(|| self.session.to_record());
        self.apply(Intent::Analyse)?;
        let mut record = self.session.to_record();
        for (name, value) in played.iter().flat_map(Record::tags) {
            record.set_tag(name, value);
        }
        self.study.start_review(record, self.session.settings().rules);
        Ok(())
    }

    pub(super) fn import(&mut self, bytes: &[u8]) -> Result<(), String> {
        let (games, faults) = files::import(bytes, self.language)?;
        if games.len() > 1 {
            self.tell(News::Library(games.iter().map(files::title).collect()));
        }
        if let Some(faults) = faults {
            self.tell(News::Notice(faults));
        }
        self.library = games;
        self.pick(0)
    }

    fn pick(&mut self, game: usize) -> Result<(), String> {
        let record = self.library.get(game).ok_or("no such game")?;
        let (warnings, record) = (record.warnings.join("\n"), Box::new(record.clone()));
        if !warnings.is_empty() {
            self.tell(News::Notice(warnings));
        }
        self.open(Intent::Study(record))
    }

    fn go(&mut self, node: Option<NodeId>) -> Result<(), String> {
        node.map_or(Ok(()), |node| self.apply(Intent::GoTo(node)))
    }

    fn node(&self, number: usize) -> Result<NodeId, String> {
        self.session.node_numbered(number).ok_or_else(|| Refusal::NoSuchNode.words(self.language))
    }
}

fn parse_move(text: &str) -> Result<Move, String> {
    text.parse().map_err(|error| format!("bad request: {error}"))
}
