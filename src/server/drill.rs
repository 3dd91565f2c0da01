//! Solving puzzles and retrying mistakes. A player's tries change no game.

use chuhe_core::{Move, Notation};
use chuhe_engine::Review;
use chuhe_engine::puzzle::Exercise;
use chuhe_library::{GameId, Library};
use chuhe_play::Language;
use serde::{Deserialize, Serialize};

use crate::pages::{Names, Side, Step, checked_point};

const NOTHING: &str = "there is nothing to solve here";

enum Source {
    Problems(Vec<GameId>),
    Mistakes(Vec<Exercise>),
}

pub struct Drill {
    source: Source,
    index: usize,
    exercise: Exercise,
    /// The last try, if it was wrong.
    wrong: Option<Move>,
    is_shown: bool,
    /// For each exercise that has been tried, whether all was right so far; and those solved so.
    is_clean: Vec<Option<bool>>,
    solved: Vec<usize>,
}

/// What a tab keeps, so that a reload goes on with its puzzles.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    #[cfg_attr(test, ts(type = "number[]"))]
    ids: Vec<GameId>,
    is_clean: Vec<Option<bool>>,
    solved: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillView {
    progress: Option<Progress>,
    index: usize,
    total: usize,
    solved: usize,
    task: String,
    fen: String,
    turn: Side,
    /// The solver's.
    bottom: Side,
    check: Option<String>,
    legal: Vec<String>,
    steps: Vec<Step>,
    wrong: Option<Names>,
    is_over: bool,
    is_shown: bool,
}

impl Drill {
    /// From `first` on, among the games that are `around` it in its file.
    pub fn of_problems(
        library: &Library,
        first: GameId,
        around: &[GameId],
    ) -> Result<Self, String> {
        let ids = if around.contains(&first) { around.to_vec() } else { vec![first] };
        let index = ids.iter().position(|&id| id == first).unwrap_or_default();
        Self::new(Source::Problems(ids), index, library)
    }

    /// Nothing, unless `current` is one of its puzzles.
    pub fn resumed(
        library: &Library,
        current: GameId,
        Progress { ids, is_clean, solved }: Progress,
    ) -> Option<Self> {
        let index =
            ids.iter().position(|&id| id == current).filter(|_| is_clean.len() == ids.len())?;
        Some(Self { is_clean, solved, ..Self::new(Source::Problems(ids), index, library).ok()? })
    }

    /// The game that the puzzle on the board is.
    pub fn game(&self) -> Option<GameId> {
        self.source.ids().map(|ids| ids[self.index])
    }

    /// A person who played the engine retries only their own.
    pub fn of_mistakes(
        library: &Library,
        review: &Review,
        wanted: impl Fn(chuhe_core::Color) -> bool,
    ) -> Result<Self, String> {
        let marked = review.verdicts.iter().filter(|it| it.mark().is_some() && wanted(it.side()));
        Self::new(Source::Mistakes(marked.map(Exercise::of_mistake).collect()), 0, library)
    }

    fn new(source: Source, index: usize, library: &Library) -> Result<Self, String> {
        let (exercise, is_clean) =
            (source.exercise(index, library).ok_or(NOTHING)?, vec![None; source.len()]);
        Ok(Self {
            source,
            index,
            exercise,
            wrong: None,
            is_shown: false,
            is_clean,
            solved: Vec::new(),
        })
    }

    /// To the nearest exercise in that direction. Games without an answer are passed over.
    pub fn step(&mut self, is_forward: bool, library: &Library) {
        let at = |index| Some((index, self.source.exercise(index, library)?));
        let found = if is_forward {
            (self.index + 1..self.source.len()).find_map(at)
        } else {
            (0..self.index).rev().find_map(at)
        };
        if let Some(found) = found {
            ((self.index, self.exercise), self.wrong, self.is_shown) = (found, None, false);
        }
    }

    pub fn attempt(&mut self, mv: Move) -> Result<(), String> {
        if self.exercise.is_solved() {
            return Ok(());
        }
        let is_right = self.exercise.attempt(mv).map_err(|illegal| illegal.to_string())?;
        self.wrong = (!is_right).then_some(mv);
        let is_clean = self.is_clean[self.index].get_or_insert(true);
        *is_clean &= is_right;
        if *is_clean && self.exercise.is_solved() && !self.solved.contains(&self.index) {
            self.solved.push(self.index);
        }
        Ok(())
    }

    pub fn reveal(&mut self) {
        (self.exercise.done, self.wrong, self.is_shown) = (self.exercise.line.len(), None, true);
        self.is_clean[self.index] = Some(false);
    }

    pub fn view(&self, language: Language, notation: Notation) -> DrillView {
        let Exercise { start, line, done, is_win, verdict } = &self.exercise;
        let (position, side, is_over) =
            (self.exercise.position(), start.turn(), self.exercise.is_solved());
        let task = match (verdict, self.exercise.mate_in()) {
            (Some(verdict), _) => format!(
                "{side} played {}. Find a better move",
                notation.write(start, verdict.played)
            ),
            (None, Some(moves)) => format!("{side} to move and mate in {moves}"),
            (None, None) if *is_win => format!("{side} to move and win"),
            (None, None) => format!("{side} to move"),
        };
        let progress = |ids: &[GameId]| Progress {
            ids: ids.to_vec(),
            is_clean: self.is_clean.clone(),
            solved: self.solved.clone(),
        };
        DrillView {
            progress: self.source.ids().map(progress),
            index: self.index,
            total: self.source.len(),
            solved: self.solved.len(),
            task: language.translate(&task),
            fen: position.to_string(),
            turn: position.turn().into(),
            bottom: side.into(),
            check: checked_point(&position),
            legal: position
                .legal_moves()
                .iter()
                .filter(|_| !is_over)
                .map(Move::to_string)
                .collect(),
            steps: Step::line(start, &line[..*done]),
            wrong: self.wrong.map(|mv| Names::new(&position, mv)),
            is_over,
            is_shown: self.is_shown,
        }
    }
}

impl Source {
    fn ids(&self) -> Option<&[GameId]> {
        if let Self::Problems(ids) = self { Some(ids) } else { None }
    }

    fn len(&self) -> usize {
        match self {
            Self::Problems(ids) => ids.len(),
            Self::Mistakes(exercises) => exercises.len(),
        }
    }

    fn exercise(&self, index: usize, library: &Library) -> Option<Exercise> {
        match self {
            Self::Problems(ids) => {
                Exercise::of_problem(&library.load(*ids.get(index)?).ok()?.record)
            }
            Self::Mistakes(exercises) => exercises.get(index).cloned(),
        }
    }
}
