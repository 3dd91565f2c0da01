//! The flags that choose games.

use anyhow::Result;
use chuhe_core::{Color, Game, Rules};
use chuhe_library::{Filter, Period};
use chuhe_tables::Material;

use crate::cli::common;

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterFlags {
    /// Games that reach this position, or its mirror image
    #[arg(long)]
    fen: Option<String>,
    /// The same for the position after these moves, in any notation
    #[arg(long)]
    moves: Option<String>,
    /// Games that reach these pieces, such as KRKAABB, with either colour first
    #[arg(long, value_name = "NAME")]
    material: Option<Material>,
    /// A part of a name, in simplified or traditional characters
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// That player's side
    #[arg(long, requires = "player", ignore_case = true, value_parser = ["red", "black"])]
    side: Option<String>,
    /// A part of the event or the title
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,
    /// A year, month or day, such as 2002, 2002-10 or 2002-10-05
    #[arg(long, conflicts_with_all = ["from", "until"])]
    date: Option<Period>,
    /// From this date on
    #[arg(long, value_name = "DATE")]
    from: Option<Period>,
    /// Up to the end of this date
    #[arg(long, value_name = "DATE")]
    until: Option<Period>,
    /// 1-0, 0-1, 1/2-1/2 or *; or red, black or draw
    #[arg(long, value_parser = result)]
    result: Option<&'static str>,
}

fn result(text: &str) -> Result<&'static str, &'static str> {
    let text =
        text.to_lowercase().replace("red", "1-0").replace("black", "0-1").replace("draw", "1/2");
    chuhe_record::result_named(&text).ok_or("expected 1-0, 0-1, 1/2-1/2, *, red, black or draw")
}

impl FilterFlags {
    /// The moves from the FEN, or from the start.
    pub fn game(&self) -> Result<Game> {
        common::game(
            self.fen.as_deref(),
            self.moves.as_deref().unwrap_or_default(),
            Rules::default(),
        )
    }

    pub fn read(&self) -> Result<Filter> {
        let has_position = self.fen.is_some() || self.moves.is_some();
        Ok(Filter {
            position: has_position
                .then(|| self.game())
                .transpose()?
                .map(|game| game.position().clone()),
            material: self.material,
            player: self.player.clone(),
            side: self.side.as_ref().map(|side| {
                if side.eq_ignore_ascii_case("red") { Color::Red } else { Color::Black }
            }),
            event: self.event.clone(),
            from: self.from.or(self.date),
            to: self.until.or(self.date),
            result: self.result,
        })
    }
}
