//! Carrying out the page's commands.

use chuhe_core::{Move, Notation, Position};
use chuhe_engine::Review;
use chuhe_play::{Intent, Language, Refusal, Seat, Words, explain_ruling};
use chuhe_record::{NodeId, Record};

use super::{Problem, Table};
use crate::server::command::Command;
use crate::server::drill::Drill;
use crate::server::files::{self, Export};
use crate::server::messages::News;
use crate::server::view;

/// The tags that the page can edit.
const TAGS: [&str; 7] = ["Title", "Red", "Black", "Event", "Site", "Date", "Result"];

impl Table {
    pub(super) fn read(&mut self, text: &str) -> Result<(), Problem> {
        self.execute(serde_json::from_str(text).map_err(|error| format!("bad request: {error}"))?)
    }

    fn execute(&mut self, command: Command) -> Result<(), Problem> {
        match command {
            Command::Prefer { chinese, wxf, lines } => {
                self.language = if chinese { Language::Chinese } else { Language::English };
                self.notation = if wxf { Notation::Wxf } else { Notation::Chinese };
                self.study.want_lines(lines);
            }
            Command::Open { id, pause, here } => self.open(id, pause, here)?,
            Command::Restore { stored, pause } => self.restore(&stored, pause)?,
            Command::New(game) => self.new_game(&game)?,
            Command::Restart => self.restart()?,
            Command::Paste { text } => self.import(text.as_bytes())?,
            Command::List { query, most } => self.list(&query, most),
            Command::Explore { query } => self.exploring = query,
            Command::SetRemoved { id, removed } => self.set_removed(id, removed)?,
            Command::Move { fen, r#move, insist } => self.make_move(&fen, &r#move, insist)?,
            Command::Line { node, moves } => self.follow_line(node, &moves)?,
            Command::Undo => self.apply(Intent::Undo)?,
            Command::Redo => self.apply(Intent::Redo)?,
            Command::Hint => self.apply(Intent::Hint)?,
            Command::Pause => self.apply(Intent::Pause)?,
            Command::Resume => self.apply(Intent::Resume)?,
            Command::Resign => self.apply(Intent::Resign)?,
            Command::OfferDraw => self.apply(Intent::OfferDraw)?,
            Command::AcceptDraw => self.apply(Intent::AcceptDraw)?,
            Command::DeclineDraw => self.apply(Intent::DeclineDraw)?,
            Command::Play => self.apply(Intent::Return)?,
            Command::Analyse => self.apply(Intent::Analyse)?,
            Command::Review => {
                self.apply(Intent::Analyse)?;
                self.study.start_review(&self.seat.game());
            }
            Command::Solve => self.solve()?,
            Command::Retry => {
                let game = self.seat.game();
                let is_own = |side| {
                    !game.session().is_played()
                        || game.session().seat(side) == Seat::Person
                        || game.session().seat(!side) != Seat::Person
                };
                self.drill = Some(Drill::of_mistakes(&self.library, &game.review(), is_own)?);
            }
            Command::Attempt { r#move } => {
                let mv = r#move.parse()?;
                self.drill.iter_mut().try_for_each(|drill| drill.attempt(mv))?;
            }
            Command::Reveal => self.drill.iter_mut().for_each(Drill::reveal),
            Command::NextProblem { forward } => self.next_problem(forward)?,
            Command::ResumeSolving { progress } => {
                let id = self.seat.game().id().unwrap_or_default();
                self.drill = Drill::resumed(&self.library, id, progress);
            }
            Command::StopSolving => self.drill = None,
            Command::BuildTable => self.study.build_table(self.seat.game().session().position()),
            Command::First => self.go(|_, _| Some(NodeId::ROOT))?,
            Command::Back => self.go(Record::parent)?,
            Command::Forward => self.go(|record, here| record.children(here).next())?,
            Command::Last => self.go(|record, here| record.line_after(here).last())?,
            Command::Go { node } => self.apply(Intent::GoTo(self.node(node)?))?,
            Command::Promote { node } => self.apply(Intent::Promote(self.node(node)?))?,
            Command::Delete { node } => self.apply(Intent::Delete(self.node(node)?))?,
            Command::Comment { path, text } => {
                self.apply(Intent::Comment(self.node_along(&path)?, text))?
            }
            Command::Tags { mut tags } => {
                tags.retain(|(name, _)| TAGS.contains(&name.as_str()));
                self.apply(Intent::Tags(tags))?;
            }
            Command::UndoEdit => self.seat.game().retrace_edit(false),
            Command::RedoEdit => self.seat.game().retrace_edit(true),
            Command::Export { format, fen } => self.export(format, fen.as_deref())?,
            Command::CheckSetup { fen } => self.tell(view::setup(fen, self.language)),
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, intent: Intent) -> Result<(), Problem> {
        let outcome = self.seat.game().apply(intent);
        match outcome {
            Err(Refusal::Forfeits(forfeit)) => {
                let fen = self.seat.game().session().position().to_string();
                self.tell(News::Warning {
                    fen,
                    r#move: forfeit.mv.to_string(),
                    text: forfeit.words(self.language),
                    ruling: explain_ruling(&forfeit.game, self.language, self.notation),
                });
                Ok(())
            }
            outcome => Ok(outcome.map_err(|refusal| refusal.english())?),
        }
    }

    pub(super) fn solve(&mut self) -> Result<(), Problem> {
        let id = self.seat.game().id().unwrap_or_default();
        self.drill = Some(Drill::of_problems(&self.library, id, &self.collection)?);
        Ok(())
    }

    /// The tab's game follows, so that its address and what it saves are this puzzle's.
    fn next_problem(&mut self, is_forward: bool) -> Result<(), Problem> {
        let Some(mut drill) = self.drill.take() else { return Ok(()) };
        drill.step(is_forward, &self.library);
        let opened = drill.game().map_or(Ok(()), |id| self.open(Some(id), true, false));
        self.drill = Some(drill);
        opened
    }

    fn make_move(&mut self, seen: &str, text: &str, insist: bool) -> Result<(), Problem> {
        if seen != self.seat.game().session().position().to_string() {
            return Err("the position has changed".into());
        }
        let mv: Move = text.parse()?;
        self.apply(if insist { Intent::Insist(mv) } else { Intent::Move(mv) })
    }

    fn follow_line(&mut self, node: usize, moves: &[String]) -> Result<(), Problem> {
        let node = self.node(node)?;
        let moves = moves.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
        self.apply(Intent::Analyse)?;
        self.apply(Intent::Line(node, moves))
    }

    fn export(&mut self, format: Export, set_up: Option<&str>) -> Result<(), Problem> {
        let game = self.seat.game();
        let review = match set_up.map(str::parse::<Position>).transpose()? {
            Some(position) => Review::of_known(Record::new(position), &[]),
            None if matches!(format, Export::ReviewPage | Export::ReviewPgn)
                && !game.has_review() =>
            {
                return Err("no review has been made".into());
            }
            None => {
                self.downloaded = Some(game.version);
                game.review()
            }
        };
        drop(game);
        self.tell(files::export(&review, format, self.notation, self.language));
        Ok(())
    }

    fn go(&mut self, step: impl Fn(&Record, NodeId) -> Option<NodeId>) -> Result<(), Problem> {
        let game = self.seat.game();
        let node = step(game.session().record(), game.session().node());
        drop(game);
        node.map_or(Ok(()), |node| self.apply(Intent::GoTo(node)))
    }

    fn node(&self, number: usize) -> Result<NodeId, Problem> {
        Ok(self.seat.game().session().node_numbered(number).ok_or(Refusal::NoSuchNode.english())?)
    }

    fn node_along(&self, path: &[usize]) -> Result<NodeId, Problem> {
        let game = self.seat.game();
        let found = path.iter().try_fold(NodeId::ROOT, |node, &place| {
            game.session().record().children(node).nth(place)
        });
        Ok(found.ok_or(Refusal::NoSuchNode.english())?)
    }
}
