//! A deal in play with every hand filled in, small enough to copy in a search.

use crate::rules::{Cards, Play, Seat, View};

/// A place in the order of play, counted from the landlord.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Landlord,
    /// The peasant who plays just after the landlord.
    Follower,
    /// The peasant who plays just before the landlord.
    Guard,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Landlord, Self::Follower, Self::Guard];

    pub fn of(seat: Seat, landlord: Seat) -> Self {
        Self::ALL[(seat.index() + 3 - landlord.index()) % 3]
    }

    pub fn next(self) -> Self {
        match self {
            Self::Landlord => Self::Follower,
            Self::Follower => Self::Guard,
            Self::Guard => Self::Landlord,
        }
    }

    pub fn sides_with(self, other: Self) -> bool {
        (self == Self::Landlord) == (other == Self::Landlord)
    }
}

/// What the player to move can see.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub role: Role,
    pub hand: Cards,
    pub unseen: Cards,
    pub cards_left: [u8; 3],
    pub lead: Option<(Role, Play)>,
}

impl Outlook {
    pub fn new(view: &View, landlord: Seat) -> Self {
        let table = view.table();
        let seats = [landlord, landlord.next(), landlord.next().next()];
        Self {
            role: Role::of(view.seat(), landlord),
            hand: view.hand(),
            unseen: view.unseen(),
            cards_left: seats.map(|seat| table.cards_left(seat)),
            lead: table.lead().map(|(seat, play)| (Role::of(seat, landlord), play)),
        }
    }

    pub fn left(&self, role: Role) -> u8 {
        self.cards_left[role as usize]
    }

    /// The sizes of the opponents' hands; a peasant has the landlord's twice.
    pub fn enemy_sizes(&self) -> [u8; 2] {
        match self.role {
            Role::Landlord => [self.left(Role::Follower), self.left(Role::Guard)],
            _ => [self.left(Role::Landlord); 2],
        }
    }

    /// Whether an opponent might answer `play` in kind. Bombs are too rare to fear.
    pub fn may_be_beaten(&self, play: Play) -> bool {
        let shape = play.shape();
        let bodies = self.unseen.with_at_least(shape.kind.width()).run_tops(shape.length);
        !play.is_explosive()
            && !bodies.above(play.top()).is_empty()
            && self.enemy_sizes().iter().any(|&size| size >= play.cards().len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub hands: [Cards; 3],
    pub turn: Role,
    pub lead: Option<(Role, Play)>,
}

impl Position {
    pub fn opening(hands: [Cards; 3]) -> Self {
        Self { hands, turn: Role::Landlord, lead: None }
    }

    pub fn hand(&self) -> Cards {
        self.hands[self.turn as usize]
    }

    pub fn outlook(&self) -> Outlook {
        let [a, b, c] = self.hands;
        Outlook {
            role: self.turn,
            hand: self.hand(),
            unseen: a + b + c - self.hand(),
            cards_left: self.hands.map(Cards::len),
            lead: self.lead,
        }
    }

    /// The position after a legal play, or a pass.
    pub fn after(mut self, choice: Option<Play>) -> Self {
        if let Some(play) = choice {
            self.hands[self.turn as usize] -= play.cards();
            self.lead = Some((self.turn, play));
        }
        self.turn = self.turn.next();
        self.lead = self.lead.filter(|&(by, _)| by != self.turn);
        self
    }

    pub fn winner(&self) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.hands[role as usize].is_empty())
    }
}
