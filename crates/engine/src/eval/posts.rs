//! The net's inputs for how single pieces stand: how safe they are, and whether a soldier can go on.

use chuhe_core::board::roster::{Lineup, by_kind};
use chuhe_core::cpu::Cpu;
use chuhe_core::lanes::{Half, Lanes, half};

use super::aims::AIMS;
use super::features::{APPROACHES, MAX_ESCAPES, Rows, Scene, Span};

/// A post is a kind of piece on a point, the same on either wing and for either side. So a rank has
/// five. A soldier keeps to the last seven ranks, an advisor to the first three, and an elephant to five.
const FIRST_POSTS: Half = by_kind! {
    Soldier => 0u8.wrapping_sub(15), Advisor => 35, Elephant => 50, Horse => 75, Cannon => 125, _ => 175
};
const SOLDIER_POSTS: usize = 35;
const POST_COUNT: usize = 225;

/// A piece is loose, defended, or defended twice or by a cheap piece.
const SUPPORTS: u8 = 3;
/// By rank, from a side's own.
const ZONE_OF: Half = [0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 0, 0, 0, 0, 0, 0];
const ZONES: u8 = 4;
/// Of a horse, cannon or chariot: its kind, support and zone.
const STANDINGS: u8 = 3 * SUPPORTS * ZONES;
/// For such a piece, its approaches, or its escapes once it is attacked. For a soldier, whether the
/// point ahead is free, attacked or occupied, whether another piece backs it there, and whether it
/// is defended.
const STATES: u8 = APPROACHES + MAX_ESCAPES + 1;
/// An attacked piece is loose, defended, defended but attacked twice, or both twice.
const STRUGGLES: u8 = 4;
/// Safe steps forward count up to the first, and pairs of the other safe steps up to the second.
const MAX_ADVANCES: u8 = 3;
const MAX_PAIRS: u8 = 4;
const FREEDOMS: u8 = (MAX_ADVANCES + 1) * (MAX_PAIRS + 1);

/// For a horse, cannon or chariot that is loose or in danger, by its standing and state. Then for a
/// soldier that is across the river or cannot simply go on, by its post and state.
pub(super) const POSTS: Span = AIMS.then((STANDINGS as usize + SOLDIER_POSTS) * STATES as usize);
/// For an attacked piece, by its post and struggle.
pub(super) const VICTIMS: Span = POSTS.then(POST_COUNT * STRUGGLES as usize);

/// For a horse, cannon or chariot, by its kind and rank, its safe steps forward, and its other ones.
pub(super) const REACHES: Span = VICTIMS.then(3 * 10 * FREEDOMS as usize);

/// Each piece's point, as one of the 50 posts of a kind.
#[inline(always)]
pub(super) fn folded<C: Cpu>(lineup: &Lineup<C>) -> Lanes<C> {
    let from_edge = lineup.files.look_up(half!(file => 4 - file.abs_diff(4) as i8));
    lineup.own_ranks().look_up(half!(rank => 5 * rank)) + from_edge
}

#[inline(always)]
fn posts<C: Cpu>(scene: &Scene<C>) -> Lanes<C> {
    folded(scene.lineup) + FIRST_POSTS
}

#[inline(always)]
pub(super) fn find<C: Cpu>(cpu: C, scene: &Scene<C>) -> Rows<1> {
    let &Scene { position, lineup, attacks, is_defended, .. } = scene;
    let is_backed = scene.is_defended_twice | lineup.is_on(attacks.cheaply);
    let standing = (is_defended & ZONES)
        + (is_backed & ZONES)
        + lineup.own_ranks().look_up(ZONE_OF)
        + by_kind!(Cannon => SUPPORTS * ZONES, Chariot => 2 * SUPPORTS * ZONES, _ => 0);
    let danger =
        scene.is_attacked.choose(scene.escapes.min(MAX_ESCAPES) + APPROACHES, scene.approaches);
    let major_counts =
        !(is_defended & danger.equals(0)) & by_kind!(Horse | Cannon | Chariot => 255, _ => 0);

    let is_blocked = lineup.is_behind(Lanes::new(cpu, [position.occupied(); 2]));
    let is_held = lineup.is_behind(attacks.all.swapped());
    let state =
        is_blocked.choose(8, is_held & 4) | lineup.is_behind(attacks.twice) & 2 | is_defended & 1;
    let soldier_counts = is_blocked | is_held | lineup.own_ranks().at_least(5);

    let is_soldier = Lanes::new(cpu, by_kind!(Soldier => 255, _ => 0));
    let counts = is_soldier.choose(soldier_counts, major_counts) & lineup.is_present;
    let group = is_soldier.choose(posts(scene) + STANDINGS, standing);
    POSTS.rows(position, counts, (STATES, group), is_soldier.choose(state, danger))
}

#[inline(always)]
pub(super) fn find_victims<C: Cpu>(scene: &Scene<C>) -> Rows<1> {
    let is_pressed = scene.lineup.is_on(scene.attacks.twice.swapped());
    let struggle = scene.is_defended & is_pressed.choose(scene.is_defended_twice & 1 | 2, 1);
    let is_victim = scene.is_attacked & by_kind!(General => 0, _ => 255);
    VICTIMS.rows(scene.position, is_victim, (STRUGGLES, posts(scene)), struggle)
}

#[inline(always)]
pub(super) fn find_reaches<C: Cpu>(scene: &Scene<C>) -> Rows<1> {
    let (lineup, advances) = (scene.lineup, scene.attacks.advances());
    let pairs = ((scene.escapes - advances + 1) >> 1).min(MAX_PAIRS);
    let freedom = advances.min(MAX_ADVANCES).look_up(half!(n => n as u8 * (MAX_PAIRS + 1))) + pairs;
    let is_major = lineup.is_present & by_kind!(Horse | Cannon | Chariot => 255, _ => 0);
    let group = lineup.own_ranks() + by_kind!(Cannon => 10, Chariot => 20, _ => 0);
    REACHES.rows(scene.position, is_major, (FREEDOMS, group), freedom)
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::roster::lane;
    use chuhe_core::board::{Kind, Square};

    use super::*;
    use crate::eval::Features;

    fn features(fen: &str) -> Features {
        Features::of(&fen.parse().unwrap())
    }

    /// The kind from the horse on, the support, the zone and the danger of each row.
    fn majors(fen: &str) -> [Vec<[usize; 4]>; 2] {
        let [states, zones, supports] = [STATES, ZONES, SUPPORTS].map(usize::from);
        let parts = |row: usize| {
            let standing = row / states;
            [
                standing / zones / supports,
                standing / zones % supports,
                standing % zones,
                row % states,
            ]
        };
        let is_major = |&row: &usize| row / states < STANDINGS.into();
        let rows = features(fen).within(POSTS);
        rows.map(|rows| rows.into_iter().filter(is_major).map(parts).collect())
    }

    /// On Red's left wing.
    fn post(kind: Kind, point: &str) -> usize {
        let square: Square = point.parse().unwrap();
        FIRST_POSTS[lane(kind)].wrapping_add(5 * square.rank() + square.file()).into()
    }

    fn soldiers(fen: &str) -> [Vec<usize>; 2] {
        let is_soldier = |&row: &usize| row / usize::from(STATES) >= STANDINGS.into();
        features(fen).within(POSTS).map(|rows| rows.into_iter().filter(is_soldier).collect())
    }

    #[test]
    fn a_major_shows_what_can_safely_come_to_attack_it() {
        // The chariot can go to c0 or a6. It is loose itself, and the cannon has no screen to use.
        let by_chariot = 4;
        let [red, black] = majors("3k5/9/9/2c6/9/9/9/9/9/R3K4 w");
        assert_eq!((red, black), (vec![[2, 0, 0, 0]], vec![[1, 0, 1, by_chariot]]));
        // Defended by an elephant, it counts only while the chariot has a way to it.
        assert_eq!(majors("3k5/9/b8/9/2c6/2p6/9/9/9/1R2K4 w")[1], [[1, 2, 1, by_chariot]]);
        assert!(majors("3k5/9/b8/9/2c6/1pp6/9/9/9/1R2K4 w")[1].is_empty());
    }

    #[test]
    fn an_attacked_major_shows_its_escapes() {
        // The chariot holds b7, and then the soldier c8 too.
        assert_eq!(
            majors("n4k3/9/R8/9/9/9/9/9/9/4K4 b")[0],
            [[0, 0, 0, usize::from(APPROACHES) + 1]]
        );
        assert_eq!(majors("n4k3/3P5/R8/9/9/9/9/9/9/4K4 b")[0], [[0, 0, 0, APPROACHES.into()]]);
    }

    #[test]
    fn a_soldier_counts_once_it_is_opposed_or_across() {
        let row = |point: &str, state| {
            (usize::from(STANDINGS) + post(Kind::Soldier, point)) * usize::from(STATES) + state
        };
        let (held, blocked, defended) = (4, 8, 1);
        let [red, black] = soldiers("3k5/9/9/p1p6/6PP1/P8/2P6/9/9/4K4 w");
        assert_eq!(red, [row("a4", held), row("b5", defended), row("c5", defended)]);
        assert_eq!(black, [row("a3", held)]);
        let [red, _] = soldiers("3k5/9/9/9/9/2n6/2P6/9/9/4K4 w");
        assert_eq!(red, [row("c3", blocked)]);
    }

    #[test]
    fn a_majors_reach_is_its_safe_steps_forward_and_elsewhere() {
        let row = |kind: usize, rank: usize, advances: usize, pairs: usize| {
            (10 * kind + rank) * usize::from(FREEDOMS) + 5 * advances + pairs
        };
        // The soldier holds a2, and blocks the chariot at a3. The horse's leaps all lead forward.
        let [red, black] = features("3k3n1/9/9/9/9/9/p8/9/9/R3K4 w").within(REACHES);
        assert_eq!((red, black), (vec![row(2, 0, 2, 2)], vec![row(0, 0, 3, 0)]));
    }

    #[test]
    fn a_victim_shows_whether_it_is_outnumbered() {
        for (struggle, fen) in [
            "3k5/9/9/2c6/9/9/9/2R6/9/4K4 b",
            "3k5/9/9/r1c6/9/9/9/2R6/9/4K4 b",
            "3k5/9/9/r1cP5/9/9/9/2R6/9/4K4 b",
            "2rk5/9/9/r1cP5/9/9/9/2R6/9/4K4 b",
        ]
        .into_iter()
        .enumerate()
        {
            let cannon = post(Kind::Cannon, "c3");
            assert_eq!(
                features(fen).within(VICTIMS)[0],
                [cannon * usize::from(STRUGGLES) + struggle],
                "{fen}"
            );
        }
    }
}
