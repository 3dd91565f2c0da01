//! A simple evaluation for the first self-play games.

use crate::board::{Color, Kind, Position};

#[inline(always)]
pub fn evaluate(position: &Position) -> i32 {
    side(position, position.turn()) - side(position, !position.turn()) + 12
}

#[inline(always)]
fn side(position: &Position, us: Color) -> i32 {
    let majors = position.majors().len() as i32;
    let guards = position.pieces(!us, Kind::Advisor).len() as i32;
    let general = position.general(!us);
    let (mut total, mut attackers) = (0, 0);
    for square in position.of_color(us) {
        let Some(piece) = position.piece_at(square) else { continue };
        let rank = i32::from(if us == Color::Red { square.rank() } else { 9 - square.rank() });
        let centre = 4 - i32::from(square.file().abs_diff(4));
        let moves = position.reach(piece, square).without(position.of_color(us)).len() as i32;
        let screens = (crate::board::tables::path(square, general) & position.occupied()).len();
        total += match piece.kind() {
            Kind::Soldier if rank < 5 => 45 + 12 * (rank - 3) + if centre == 4 { 25 } else { 0 },
            Kind::Soldier if rank == 9 => 50 + 5 * centre,
            Kind::Soldier => 95 + 12 * (rank - 5).min(2) + 14 * centre + 3 * (12 - majors),
            Kind::Advisor => 130 + if centre == 4 { 12 } else { 0 },
            Kind::Elephant => 125 + 5 * centre + 3 * moves,
            Kind::Horse => 360 + 9 * moves + 6 * rank.min(7) + 4 * centre.min(3) - 2 * majors,
            Kind::Cannon if square.file() == general.file() && screens == 0 => 440 + 10 * majors,
            Kind::Cannon if square.file() == general.file() && screens == 2 => 410 + 6 * majors,
            Kind::Cannon => 385 + 4 * majors + 2 * moves,
            Kind::Chariot => 900 + 5 * moves + 4 * centre.min(3) + 25 * (2 - guards),
            Kind::General => -25 * rank + 3 * centre,
        };
        attackers += i32::from(rank > 4) * [1, 0, 0, 2, 1, 2, 0][piece.kind().index()];
    }
    let army = (position.majors() | position.of_kind(Kind::Soldier)) & position.of_color(us);
    total + attackers * attackers * (4 - guards) - if army.is_empty() { 150 } else { 0 }
}
