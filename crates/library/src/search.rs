//! Finding games, and counting the moves that they play from a position.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chuhe_core::{Color, Move, Position};
use chuhe_tables::Material;
use rusqlite::ToSql;

use crate::catalogue::{Period, fold, result_number};
use crate::file::{Library, Result};
use crate::{GameId, positions};

/// A game must meet all that is given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// On the main line, as it is or as its mirror image.
    pub position: Option<Position>,
    /// On the main line, with either colour as Red.
    pub material: Option<Material>,
    /// A part of a name, and any side that its player must have.
    pub player: Option<String>,
    pub side: Option<Color>,
    /// A part of the event or the title.
    pub event: Option<String>,
    pub from: Option<Period>,
    pub to: Option<Period>,
    /// As [`Record::result`](chuhe_record::Record::result) spells it.
    pub result: Option<&'static str>,
}

/// How many games Red won, were drawn, Black won, and have no result.
pub type Results = [usize; 4];

#[derive(Debug, Default)]
pub struct Exploration {
    /// The most played first.
    pub moves: Vec<(Move, Results)>,
    /// All that reach the position, the last added first.
    pub games: Vec<GameId>,
}

impl Library {
    /// The last added first.
    pub fn search(&self, filter: &Filter) -> Result<Vec<GameId>> {
        let reaching = filter
            .position
            .as_ref()
            .map(|position| self.explore(position, filter).map(|it| it.games));
        let found = reaching.or_else(|| self.narrowed(filter).transpose());
        found.unwrap_or_else(|| self.ids("SELECT game FROM catalogue ORDER BY game DESC", &[]))
    }

    /// The games that have been opened or changed, the latest first.
    pub fn recent(&self) -> Result<Vec<GameId>> {
        self.ids(
            "SELECT id FROM games WHERE touched NOTNULL AND removed ISNULL ORDER BY touched DESC",
            &[],
        )
    }

    /// The last removed first.
    pub fn removed(&self) -> Result<Vec<GameId>> {
        self.ids("SELECT id FROM games WHERE removed NOTNULL ORDER BY removed DESC", &[])
    }

    /// The filter's own position is ignored.
    pub fn explore(&self, position: &Position, filter: &Filter) -> Result<Exploration> {
        let [own, image] = positions::keys(position);
        let mut visits = positions::find(&self.connection, own.min(image))?;
        if let Some(wanted) = self.narrowed(filter)? {
            visits.retain(|(game, _)| has(&wanted, *game));
        }
        let mut counts = BTreeMap::<Move, Results>::new();
        for (_, visit) in &visits {
            if let Some(mv) = visit.mv {
                counts
                    .entry(if image < own { positions::mirrored(mv) } else { mv })
                    .or_default()[visit.result] += 1;
            }
        }
        let by_games = |&(_, results): &(Move, Results)| Reverse(results.iter().sum::<usize>());
        let mut counts: Vec<_> =
            counts.into_iter().filter(|&(mv, _)| position.is_legal(mv)).collect();
        counts.sort_by_key(by_games);
        // In a symmetrical position, a move and its mirror image count as the commoner of the two.
        let mut moves: Vec<(Move, Results)> = Vec::new();
        for (mv, results) in counts {
            match moves
                .iter_mut()
                .find(|(other, _)| own == image && *other == positions::mirrored(mv))
            {
                Some((_, sums)) => *sums = std::array::from_fn(|n| sums[n] + results[n]),
                None => moves.push((mv, results)),
            }
        }
        moves.sort_by_key(by_games);
        Ok(Exploration {
            moves,
            games: descending(visits.into_iter().map(|(game, _)| game).collect()),
        })
    }

    /// The games that meet all but the filter's position, unless it asks nothing else.
    fn narrowed(&self, filter: &Filter) -> Result<Option<Vec<GameId>>> {
        let tagged = self.tagged(filter)?;
        let Some(material) = filter.material else { return Ok(tagged) };
        let mut games = Vec::new();
        for key in [material, material.swapped()].map(positions::material_key) {
            games.extend(positions::find(&self.connection, key)?.into_iter().map(|(game, _)| game));
        }
        games.retain(|&game| tagged.as_ref().is_none_or(|tagged| has(tagged, game)));
        Ok(Some(descending(games)))
    }

    fn tagged(&self, filter: &Filter) -> Result<Option<Vec<GameId>>> {
        let [player, event] = [&filter.player, &filter.event].map(|text| text.as_deref().map(fold));
        let (from, to) = (filter.from.map(|it| it.first), filter.to.map(|it| it.last));
        let result = filter.result.map(result_number);
        let seats = match filter.side {
            Some(Color::Red) => "red IN named",
            Some(Color::Black) => "black IN named",
            None => "(red IN named OR black IN named)",
        };
        fn given<'a>(
            name: &'a str,
            test: &'a str,
            value: &'a Option<impl ToSql>,
        ) -> Option<(&'a str, (&'a str, &'a dyn ToSql))> {
            Some((test, (name, value.as_ref()?)))
        }
        let tests = [
            given(":player", seats, &player),
            given(":event", "instr(event, :event)", &event),
            given(":from", "date >= :from", &from),
            given(":to", "date <= :to", &to),
            given(":result", "result = :result", &result),
        ];
        let (tests, values): (Vec<_>, Vec<_>) = tests.into_iter().flatten().unzip();
        let named = player
            .as_ref()
            .map_or("", |_| "WITH named AS (SELECT id FROM players WHERE instr(name, :player))");
        let select = format!("{named} SELECT game FROM catalogue WHERE {}", tests.join(" AND "));
        (!tests.is_empty()).then(|| self.ids(&select, &values).map(descending)).transpose()
    }

    fn ids(&self, select: &str, values: &[(&str, &dyn ToSql)]) -> Result<Vec<GameId>> {
        let mut select = self.connection.prepare_cached(select)?;
        Ok(select.query_map(values, |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
    }
}

fn descending(mut games: Vec<GameId>) -> Vec<GameId> {
    games.sort_by_key(|&game| Reverse(game));
    games.dedup();
    games
}

fn has(descending: &[GameId], game: GameId) -> bool {
    descending.binary_search_by_key(&Reverse(game), |&other| Reverse(other)).is_ok()
}
