//! The library as the page lists it: games that match, and the moves played from a position.

use chuhe_core::{Color, Game, Position};
use chuhe_library::{Filter, GameId, Library, LibraryError, opening_name};
use chuhe_play::Language;
use serde::Deserialize;

use super::messages::{ExploredMove, Explorer, ListedGame};
use crate::keeper::title;
use crate::pages::Step;

const EXPLORED_GAMES: usize = 8;

/// The fields of a form. An empty one asks for nothing.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default)]
pub struct Query {
    player: Option<String>,
    side: Option<String>,
    event: Option<String>,
    material: Option<String>,
    from: Option<String>,
    until: Option<String>,
    result: Option<String>,
    /// `position` for the one shown, `file` for the last one opened, or `removed`.
    pub among: Option<String>,
}

impl Query {
    pub fn filter(&self, shown: &Position) -> Result<Filter, String> {
        fn given(field: &Option<String>) -> Option<&str> {
            field.as_deref().map(str::trim).filter(|text| !text.is_empty())
        }
        let [from, to] =
            [&self.from, &self.until].map(|date| given(date).map(str::parse).transpose());
        let material = given(&self.material).map(str::parse::<chuhe_tables::Material>).transpose();
        Ok(Filter {
            position: (given(&self.among) == Some("position")).then(|| shown.clone()),
            material: material.map_err(|error| error.to_string())?,
            player: given(&self.player).map(String::from),
            side: Color::ALL
                .into_iter()
                .find(|side| given(&self.player).and(given(&self.side)) == Some(side.name())),
            event: given(&self.event).map(String::from),
            from: from?,
            to: to?,
            result: given(&self.result).and_then(chuhe_record::result_named),
        })
    }
}

pub fn describe(
    library: &Library,
    ids: &[GameId],
    most: usize,
) -> Result<Vec<ListedGame>, LibraryError> {
    let describe = |&id| {
        let game = library.summary(id)?;
        Ok(ListedGame {
            id,
            title: title(&game.read_tags()),
            moves: game.plies.div_ceil(2),
            touched: game.touched,
        })
    };
    ids.iter().take(most).map(describe).collect()
}

pub fn explore(
    library: &Library,
    game: &Game,
    query: &Query,
    language: Language,
) -> Result<Explorer, String> {
    let position = game.position();
    let found =
        library.explore(position, &query.filter(position)?).map_err(|error| error.to_string())?;
    let entry = |(mv, results)| ExploredMove { step: Step::new(position, mv), results };
    Ok(Explorer {
        opening: opening_name(game, language),
        total: found.games.len(),
        moves: found.moves.into_iter().map(entry).collect(),
        games: describe(library, &found.games, EXPLORED_GAMES)
            .map_err(|error| error.to_string())?,
    })
}
