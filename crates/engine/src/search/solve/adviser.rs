//! The playing engine as a scout. Its evaluation finds long mates by quiet moves, but it prunes,
//! so what it finds is no proof.

use chuhe_core::board::{Move, Position};
use chuhe_core::rules::{Game, Reason, Rules};
use web_time::Instant;

use crate::search::{Control, Engine, Limits};

pub struct Adviser {
    game: Game,
    /// Started on first use, which an easy problem never comes to.
    engine: Option<Engine>,
}

impl Adviser {
    pub fn new(position: &Position) -> Self {
        let rules = Rules::default().with_move_limit(0);
        Self { game: Game::new(position.clone(), rules), engine: None }
    }

    /// A line that ends in mate after as many moves as the engine announces.
    pub fn find_mate(
        &mut self,
        nodes: u64,
        deadline: Option<Instant>,
        control: &Control,
    ) -> Option<Vec<Move>> {
        let move_time = deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let limits = Limits { move_time, ..Limits::for_nodes(nodes) };
        let analysis =
            self.engine.get_or_insert_default().search_with(&self.game, &limits, control, |_| ());
        let line = analysis.lines.into_iter().next()?;
        let mut game = self.game.clone();
        line.moves.iter().try_for_each(|&mv| game.play(mv)).ok()?;
        let mates = matches!(game.outcome()?.reason, Reason::Checkmate | Reason::Stalemate);
        (mates && 2 * line.score.mate_in()? - 1 == line.moves.len() as i32).then_some(line.moves)
    }
}
