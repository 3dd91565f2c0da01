//! Judging the moves of a game, and the reports that say where it was lost.

mod annotate;
mod fault;
mod json;
mod judge;
mod scorecard;
mod verdict;

use std::sync::Arc;

use chuhe_core::board::Color;
use chuhe_core::rules::{Game, Rules};
use chuhe_record::Record;
use chuhe_tables::Tables;
pub use fault::Fault;
pub(crate) use fault::gain;
pub use judge::Effort;
#[cfg(feature = "threads")]
use rayon::prelude::*;
pub use scorecard::{Phase, Scorecard};
pub use verdict::{Mark, Verdict, tenths};

use crate::search::Control;

/// A verdict on each move of a record's main line.
///
/// ```
/// use chuhe::{Effort, Mark, Record, Review, Rules};
///
/// let record = Record::from_bytes(b"1. h2e2 h9g7 2. e2e6 g7e6 *")?;
/// let review = Review::new(record, Rules::default(), Effort::Depth(6));
/// assert_eq!(review.verdicts[2].mark(), Some(Mark::Blunder));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game as it was given.
    pub record: Record,
    /// One for each ply.
    pub verdicts: Vec<Verdict>,
}

impl Review {
    /// Judges the moves, on the current rayon pool.
    pub fn new(record: Record, rules: Rules, effort: Effort) -> Self {
        Self::with(record, rules, effort, None, &Control::new(), || ()).expect("nothing stops it")
    }

    /// Like [`new`](Self::new), with any endgame tables, and calling `tick` after each move. `None`
    /// if `control` stopped it.
    pub fn with(
        record: Record,
        rules: Rules,
        effort: Effort,
        tables: Option<Arc<Tables>>,
        control: &Control,
        tick: impl Fn() + Sync,
    ) -> Option<Self> {
        Self::of_known(record, &[]).complete(rules, effort, tables, control, tick)
    }

    /// With those of an earlier review's verdicts that still fit: up to the first changed move.
    #[doc(hidden)]
    pub fn of_known(record: Record, known: &[Verdict]) -> Self {
        let fits = known.first().is_some_and(|first| first.before == *record.start());
        let same =
            known.iter().zip(record.main_line()).take_while(|(it, mv)| fits && it.played == *mv);
        Self { verdicts: same.map(|(it, _)| it.clone()).collect(), record }
    }

    /// Judges the moves that have no verdict yet.
    #[doc(hidden)]
    pub fn complete(
        self,
        rules: Rules,
        effort: Effort,
        tables: Option<Arc<Tables>>,
        control: &Control,
        tick: impl Fn() + Sync,
    ) -> Option<Self> {
        let Self { record, mut verdicts } = self;
        let moves: Vec<_> = record.main_line().collect();
        let judge = |ply: usize| {
            if control.is_stopped() {
                return None;
            }
            let mut game = Game::new(record.start().clone(), rules);
            moves[..ply].iter().for_each(|&mv| game.history.push(mv));
            let verdict = judge::judge(
                game,
                moves[ply],
                ply + 1 == moves.len(),
                effort,
                tables.clone(),
                control,
            );
            tick();
            Some(verdict)
        };
        let plies = verdicts.len()..moves.len();
        #[cfg(feature = "threads")]
        let plies = plies.into_par_iter().with_max_len(1);
        verdicts.extend(plies.map(judge).collect::<Option<Vec<_>>>()?);
        judge::reconcile(&mut verdicts);
        (!control.is_stopped()).then_some(Self { record, verdicts })
    }

    /// From 0 to 100; none for a side that made no move.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        self.scorecard(side).accuracy()
    }

    /// How many of a side's moves have this mark.
    pub fn count(&self, side: Color, mark: Mark) -> usize {
        self.scorecard(side).count(mark)
    }

    #[doc(hidden)]
    pub fn scorecard(&self, side: Color) -> Scorecard {
        let mut card = Scorecard::default();
        self.verdicts.iter().filter(|it| it.side() == side).for_each(|it| card.add(it));
        card
    }
}
