//! From `go` to its answer.

use std::io::{self, Write};
use std::time::Duration;

use chuhe_core::board::{Move, Position, perft};
use chuhe_core::rules::Game;
use chuhe_engine::search::{Analysis, Control, Score};

use super::Session;
use crate::dialect::Protocol;
use crate::go::Go;
use crate::thinking::{Task, Thinking};

/// Some UCCI clients read slowly, or drop a burst, so iterations are shown no oftener than this.
const UCCI_PROGRESS_INTERVAL: Duration = Duration::from_millis(250);
/// A draw is accepted unless we expect more than this share of the point.
const MAX_EXPECTATION_TO_DRAW: f64 = 0.52;

impl<W: Write> Session<W> {
    pub(super) fn go(&mut self, go: &Go) -> io::Result<()> {
        if go.perft.is_some() || go.lacking_number.as_deref() == Some("perft") {
            return self.count(go.perft);
        }
        if let Some(word) = &go.lacking_number {
            self.complain(&format!("a number must follow {word}"))?;
        }
        let control = if go.ponder { Control::pondering() } else { Control::new() };
        let game = self.current_game()?;
        let only_evaluates = self.voice.protocol == Protocol::Ucci && go.depth == Some(0.0);
        let result = match game {
            Some(_) if only_evaluates => {
                self.show_evaluation().map(|()| Some(Analysis::default()))?
            }
            Some(game) if game.position().legal_moves().is_empty() => {
                self.say(&format!("info depth 0 score {}", self.voice.score(-Score::mate_at(0))))?;
                Some(Analysis::default())
            }
            Some(game) => {
                let mut limits = go.limits(game.position().turn(), &self.options);
                limits.ignores_tables = !self.options.uses_tables;
                limits.moves = self.allowed_moves(game.position(), go)?;
                #[cfg(feature = "book")]
                if !go.infinite
                    && let Err(problem) = self.books.steer(&game, &mut limits)
                {
                    self.complain(&problem)?;
                }
                // Analysis is never weakened.
                if !go.infinite {
                    self.options.level().restrain(&game, &mut limits, &mut rand::rng());
                }
                let _ = self.tasks.send((Task::Search(game, limits), control.clone()));
                None
            }
            None => Some(Analysis::default()),
        };
        self.thinking = Some(Thinking {
            endless: go.infinite,
            holds_answer: go.infinite && self.voice.protocol == Protocol::Uci,
            draw_offered: go.draw_offered,
            result,
            ..Thinking::new(control)
        });
        self.answer_if_released()
    }

    fn allowed_moves(&mut self, position: &Position, go: &Go) -> io::Result<Option<Vec<Move>>> {
        let chosen = self.read_moves(go.search_moves.iter().map(String::as_str))?;
        let allowed =
            |mv: &Move| (chosen.is_empty() || chosen.contains(mv)) && !self.banned.contains(mv);
        let restricted = !chosen.is_empty() || !self.banned.is_empty();
        Ok(restricted.then(|| position.legal_moves().iter().copied().filter(allowed).collect()))
    }

    fn count(&mut self, depth: Option<f64>) -> io::Result<()> {
        let Some(game) = self.current_game()? else { return self.finish_perft(Some(Vec::new())) };
        let Some(depth) = depth.filter(|depth| (0.0..=perft::MAX_DEPTH.into()).contains(depth))
        else {
            return self.complain(&format!("perft needs a depth from 0 to {}", perft::MAX_DEPTH));
        };
        if depth < 1.0 {
            return self.say("\nNodes searched: 1");
        }
        let (task, control) =
            (Task::Perft(game.position().clone().into(), depth as u32), Control::new());
        self.thinking = Some(Thinking::new(control.clone()));
        let _ = self.tasks.send((task, control));
        Ok(())
    }

    pub fn finish_perft(&mut self, counts: Option<Vec<(Move, u64)>>) -> io::Result<()> {
        self.thinking = None;
        let Some(counts) = counts else {
            return self.say(&self.voice.message("perft was stopped"));
        };
        for &(mv, nodes) in &counts {
            self.say(&format!("{}: {nodes}", self.voice.ranks.write(mv)))?;
        }
        self.say(&format!(
            "\nNodes searched: {}",
            counts.iter().map(|(_, nodes)| nodes).sum::<u64>()
        ))
    }

    pub fn show_progress(&mut self, analysis: &Analysis, last: bool) -> io::Result<()> {
        let Some(thinking) = &mut self.thinking else { return Ok(()) };
        let (shown_nodes, shown_time) = thinking.shown;
        let too_soon = self.voice.protocol == Protocol::Ucci
            && analysis.time < shown_time + UCCI_PROGRESS_INTERVAL;
        if analysis.nodes == shown_nodes || too_soon && !last {
            return Ok(());
        }
        thinking.shown = (analysis.nodes, analysis.time);
        // A level looks at more lines than the client asked to see.
        let mut analysis = analysis.clone();
        analysis.lines.truncate(self.options.lines);
        let wdl_in = self.game.as_ref().filter(|_| self.options.show_wdl).map(Game::position);
        let lines = self.voice.progress(&analysis, self.table.fullness(), wdl_in);
        lines.iter().try_for_each(|line| self.say(line))
    }

    pub fn finish_search(&mut self, mut analysis: Analysis) -> io::Result<()> {
        if let Some(thinking) = self.thinking.as_mut().filter(|thinking| !thinking.endless) {
            let best = analysis.best_move();
            self.options.level().choose(&mut analysis.lines, &mut rand::rng());
            if analysis.best_move() != best {
                // The last line shown must be the one played.
                thinking.shown = Default::default();
            }
        }
        self.warn_of_tables()?;
        self.show_progress(&analysis, true)?;
        if let Some(thinking) = &mut self.thinking {
            thinking.result = Some(analysis);
        }
        Ok(())
    }

    pub fn answer_if_released(&mut self) -> io::Result<()> {
        let ready =
            self.thinking.take_if(|thinking| thinking.result.is_some() && thinking.may_answer());
        let Some(Thinking { result: Some(analysis), draw_offered, .. }) = ready else {
            return Ok(());
        };
        let best = analysis.lines.first();
        let content = best.zip(self.game.as_ref()).is_some_and(|(line, game)| {
            line.score.expectation_in(game.position()) <= MAX_EXPECTATION_TO_DRAW
        });
        self.say(&self.voice.answer(best.map_or(&[], |line| &line.moves), draw_offered && content))
    }
}
