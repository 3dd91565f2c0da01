//! What is chosen before a game.

use std::time::Duration;

use chuhe_core::board::{Color, Position, Setup, Square};
use chuhe_core::rules::Rules;
use chuhe_engine::search::level::Level;

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Person,
    Engine(Level),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// Each side's time for the game.
    pub base: Duration,
    /// Added after each move.
    pub increment: Duration,
}

impl TimeControl {
    /// No clock shows more, which keeps all arithmetic on time far from overflow.
    pub const LONGEST: Duration = Duration::from_secs(100 * 3600);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Red's, then Black's.
    pub seats: [Seat; 2],
    /// Whether a coin decides, for each new game, if the seats are swapped.
    pub random_sides: bool,
    pub start: Start,
    pub rules: Rules,
    pub time_control: Option<TimeControl>,
    /// The most that the engine spends on a hint, or on a move in a game without clocks.
    pub think_time: Duration,
}

impl Default for Settings {
    /// A person as Red against the normal level, without clocks.
    fn default() -> Self {
        Self {
            seats: [Seat::Person, Seat::Engine(Level::NORMAL)],
            random_sides: false,
            start: Start::Position(Position::default()),
            rules: Rules::default(),
            time_control: None,
            think_time: Duration::from_secs(2),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a session holds only one")]
pub enum Start {
    Position(Position),
    /// The engine gives these odds to a person. Otherwise Red gives them, as is the custom.
    Handicap(Handicap),
}

/// The pieces that the stronger player starts without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handicap {
    /// The left horse.
    Horse,
    TwoHorses,
    /// The left chariot.
    Chariot,
    /// The soldiers, advisors and elephants.
    NinePieces,
}

impl Handicap {
    pub const ALL: [Self; 4] = [Self::Horse, Self::TwoHorses, Self::Chariot, Self::NinePieces];

    /// How flags and stored games spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Horse => "horse",
            Self::TwoHorses => "two-horses",
            Self::Chariot => "chariot",
            Self::NinePieces => "nine-pieces",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|handicap| handicap.name().eq_ignore_ascii_case(name))
    }

    /// The usual start without `giver`'s pieces. Red still moves first.
    pub fn position(self, giver: Color) -> Position {
        let points_of_red: &[(u8, u8)] = match self {
            Self::Horse => &[(1, 0)],
            Self::TwoHorses => &[(1, 0), (7, 0)],
            Self::Chariot => &[(0, 0)],
            Self::NinePieces => {
                &[(2, 0), (3, 0), (5, 0), (6, 0), (0, 3), (2, 3), (4, 3), (6, 3), (8, 3)]
            }
        };
        let mut setup = Setup::from(&Position::default());
        for &(file, rank) in points_of_red {
            let (file, rank) =
                if giver == Color::Red { (file, rank) } else { (8 - file, 9 - rank) };
            setup.put(Square::new(file, rank).expect("the point is on the board"), None);
        }
        Position::try_from(&setup).expect("a soldier still stands between the generals")
    }
}
