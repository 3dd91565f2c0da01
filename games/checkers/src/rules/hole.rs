//! The star. A hole is a point of integers x + y + z = 0 that are all ≤ 4 or all ≥ −4.

use super::Holes;

/// One of the 121 holes, numbered row by row (z) from the top and then from the left (x).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hole(u8);

/// The six directions as changes of (x, z).
const DIRECTIONS: [(i8, i8); 6] = [(0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)];

const fn on_star(x: i8, z: i8) -> bool {
    let y = -x - z;
    (x <= 4 && y <= 4 && z <= 4) || (x >= -4 && y >= -4 && z >= -4)
}

/// The (x, z) of each hole.
static POINTS: [(i8, i8); Hole::COUNT] = {
    let mut points = [(0, 0); Hole::COUNT];
    let (mut found, mut cell) = (0, 0);
    while cell < 17 * 17 {
        let (x, z) = ((cell % 17 - 8) as i8, (cell / 17 - 8) as i8);
        if on_star(x, z) {
            points[found] = (x, z);
            found += 1;
        }
        cell += 1;
    }
    points
};

/// The set of the hole at (x, z), empty off the board.
const fn point(x: i8, z: i8) -> Holes {
    let mut index = 0;
    while index < Hole::COUNT {
        if POINTS[index].0 == x && POINTS[index].1 == z {
            return Holes::of(Hole(index as u8));
        }
        index += 1;
    }
    Holes::NONE
}

/// For each hole and direction, the neighbour and the hole behind it.
static RAYS: [[(Holes, Holes); 6]; Hole::COUNT] = {
    let mut rays = [[(Holes::NONE, Holes::NONE); 6]; Hole::COUNT];
    let mut index = 0;
    while index < Hole::COUNT * 6 {
        let ((x, z), (dx, dz)) = (POINTS[index / 6], DIRECTIONS[index % 6]);
        rays[index / 6][index % 6] = (point(x + dx, z + dz), point(x + 2 * dx, z + 2 * dz));
        index += 1;
    }
    rays
};

static NEIGHBOURS: [Holes; Hole::COUNT] = {
    let mut sets = [Holes::NONE; Hole::COUNT];
    let mut index = 0;
    while index < Hole::COUNT * 6 {
        sets[index / 6] = sets[index / 6].union(RAYS[index / 6][index % 6].0);
        index += 1;
    }
    sets
};

impl Hole {
    pub const COUNT: usize = 121;
    pub const CENTRE: Self = Self(60);

    pub const fn new(number: usize) -> Option<Self> {
        if number < Self::COUNT { Some(Self(number as u8)) } else { None }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column, 0 to 24 in half holes, and the row, 0 to 16, with `bottom` pointing down.
    pub fn cell(self, bottom: Corner) -> (u16, u16) {
        ((12 + bottom.sideways(self)) as u16, (8 + bottom.advance(self)) as u16)
    }

    pub fn neighbours(self) -> Holes {
        NEIGHBOURS[self.index()]
    }

    /// The holes, full or empty, one hop away over any of `pieces`.
    pub fn hops_over(self, pieces: Holes) -> Holes {
        RAYS[self.index()].iter().fold(Holes::NONE, |hops, &(over, behind)| {
            hops | if (over & pieces).is_empty() { Holes::NONE } else { behind }
        })
    }
}

/// One of the six points of the star, numbered clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner(u8);

/// For each corner, the holes whose advance is at least −8, −7, … 8.
static BEYOND: [[Holes; 17]; 6] = {
    let mut sets = [[Holes::NONE; 17]; 6];
    let mut index = 0;
    while index < Hole::COUNT * 6 {
        let (hole, corner) = (Hole((index / 6) as u8), index % 6);
        let mut row = 0;
        while row as i32 <= 8 + Corner(corner as u8).advance(hole) {
            sets[corner][row] = sets[corner][row].union(Holes::of(hole));
            row += 1;
        }
        index += 1;
    }
    sets
};

impl Corner {
    /// The corner that is at the bottom when holes are read in the order of their numbers.
    pub const BOTTOM: Self = Self(3);

    pub const fn new(number: usize) -> Self {
        Self((number % 6) as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn opposite(self) -> Self {
        Self::new(self.index() + 3)
    }

    /// The corner's ten holes.
    pub fn holes(self) -> Holes {
        self.beyond(5)
    }

    /// The holes whose advance towards this corner is at least `advance`.
    pub fn beyond(self, advance: i32) -> Holes {
        BEYOND[self.index()][(advance + 8) as usize]
    }

    /// Rows from the centre towards this corner: 8 at its tip, −8 at the opposite tip.
    pub const fn advance(self, hole: Hole) -> i32 {
        let (x, z) = POINTS[hole.index()];
        [-z, x, x + z, z, -x, -x - z][self.index()] as i32
    }

    /// Half holes to the right of the line through this corner's tip, seen from that tip.
    pub const fn sideways(self, hole: Hole) -> i32 {
        Self::new(self.index() + 5).advance(hole) - Self::new(self.index() + 1).advance(hole)
    }
}
