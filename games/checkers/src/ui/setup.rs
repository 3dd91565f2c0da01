//! Who sits where, and the form that chooses it.

use std::str::FromStr;

use chuhe_terminal::Level;
use ratatui::crossterm::event::KeyCode;

use crate::rules::{Corner, Players};

/// The players of a game, and which of them are people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seats {
    pub players: Players,
    human: [bool; 6],
}

impl Seats {
    pub fn one_human(players: Players) -> Self {
        Self::of(players, &[0])
    }

    pub fn of(players: Players, humans: &[usize]) -> Self {
        Self { players, human: std::array::from_fn(|seat| humans.contains(&seat)) }
    }

    pub fn is_human(&self, player: usize) -> bool {
        self.human[player]
    }

    pub fn humans(&self) -> impl Iterator<Item = usize> {
        (0..self.players.count()).filter(|&player| self.human[player])
    }

    /// The corner to draw at the bottom: the first person's home.
    pub fn bottom(&self) -> Corner {
        self.players.home(self.humans().next().unwrap_or(0))
    }
}

impl FromStr for Seats {
    type Err = &'static str;
    fn from_str(letters: &str) -> Result<Self, Self::Err> {
        let letters = letters.to_ascii_lowercase().into_bytes();
        let players = Players::new(letters.len())
            .filter(|_| letters.iter().all(|letter| b"hc".contains(letter)))
            .ok_or("give 2, 3, 4 or 6 letters, each h for a human or c for the computer")?;
        Ok(Self { players, human: std::array::from_fn(|seat| letters.get(seat) == Some(&b'h')) })
    }
}

/// A row of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Players,
    Level,
    Seat(usize),
}

/// The form for a new game.
pub struct Setup {
    pub seats: Seats,
    pub level: Level,
    pub row: usize,
}

impl Setup {
    pub fn new(seats: Seats, level: Level) -> Self {
        Self { seats, level, row: 0 }
    }

    pub fn fields(&self) -> Vec<Field> {
        let seats = (0..self.seats.players.count()).map(Field::Seat);
        [Field::Players, Field::Level].into_iter().chain(seats).collect()
    }

    pub fn press(&mut self, key: KeyCode) {
        let rows = self.fields().len();
        match key {
            KeyCode::Up | KeyCode::BackTab => self.row = (self.row + rows - 1) % rows,
            KeyCode::Down | KeyCode::Tab => self.row = (self.row + 1) % rows,
            KeyCode::Left => self.change(true),
            KeyCode::Right | KeyCode::Char(' ') => self.change(false),
            _ => {}
        }
    }

    pub fn click(&mut self, row: usize) {
        if row < self.fields().len() {
            self.row = row;
            self.change(false);
        }
    }

    fn change(&mut self, backwards: bool) {
        match self.fields()[self.row] {
            Field::Players => {
                let players = &mut self.seats.players;
                *players = neighbour(&Players::ALL, *players, backwards).unwrap_or(*players);
            }
            Field::Level if backwards => self.level = self.level.next().next(),
            Field::Level => self.level = self.level.next(),
            Field::Seat(player) => self.seats.human[player] ^= true,
        }
    }
}

/// The item after or before `current` in a ring, or an end of it if `current` is not there.
pub fn neighbour<T: Copy + PartialEq>(ring: &[T], current: T, backwards: bool) -> Option<T> {
    let step = if backwards { ring.len().checked_sub(1)? } else { 1 };
    match ring.iter().position(|&item| item == current) {
        Some(index) => Some(ring[(index + step) % ring.len()]),
        None if backwards => ring.last().copied(),
        None => ring.first().copied(),
    }
}
