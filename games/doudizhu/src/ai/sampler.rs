//! Guesses the hidden hands from what has been shown and played.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::policy::Policy;
use super::position::{Outlook, Position, Role};
use crate::rules::{Cards, Play, Random, Rank, Seat, View};

/// Random splits that compete, by how well they explain the play, to become one sample.
const SPLITS: usize = 8;
/// How many of the other seats' latest turns count as evidence.
const MEMORY: usize = 12;
/// The policy score given up by a choice that is `e` times less likely than the best.
const TEMPERATURE: f32 = 60.0;
/// Caps what one turn can prove, as other players have other habits.
const MOST_SURPRISE: f32 = 2.0;

/// A past turn of a hidden hand.
struct Evidence {
    /// The turn as it looked, with only the cards played since in `hand`.
    outlook: Outlook,
    choice: Option<Play>,
}

pub struct Sampler {
    outlook: Outlook,
    /// The cards of the kitty that the landlord has yet to play.
    known: Cards,
    unknown: Vec<Rank>,
    evidence: Vec<Evidence>,
}

impl Sampler {
    pub fn new(view: &View, landlord: Seat) -> Self {
        let outlook = Outlook::new(view, landlord);
        let known = view.known_in_landlords_hand();
        let unknown = (outlook.unseen - known).iter().collect();
        Self { outlook, known, unknown, evidence: gather(view, landlord, &outlook) }
    }

    /// A position that fits the view, leaning to hands that would have played as the others did.
    pub fn sample(&mut self, policy: &mut Policy, random: &mut Random) -> Position {
        let mut chosen = self.split(random);
        let mut total = self.likelihood(&chosen, policy);
        for _ in 1..SPLITS {
            let hands = self.split(random);
            let weight = self.likelihood(&hands, policy);
            total += weight;
            if random.random::<f32>() * total < weight {
                chosen = hands;
            }
        }
        Position { hands: chosen, turn: self.outlook.role, lead: self.outlook.lead }
    }

    fn split(&mut self, random: &mut Random) -> [Cards; 3] {
        let me = self.outlook.role;
        let (next, last) = (me.next(), me.next().next());
        let mut hand = if next == Role::Landlord { self.known } else { Cards::NONE };
        let missing = self.outlook.left(next) - hand.len();
        let (drawn, _) = self.unknown.partial_shuffle(random, missing.into());
        hand += drawn.iter().copied().collect();
        let mut hands = [self.outlook.hand; 3];
        hands[next as usize] = hand;
        hands[last as usize] = self.outlook.unseen - hand;
        hands
    }

    fn likelihood(&self, hands: &[Cards; 3], policy: &mut Policy) -> f32 {
        let mut surprise = 0.0;
        for &Evidence { mut outlook, choice } in &self.evidence {
            let held = hands[outlook.role as usize];
            outlook.hand += held;
            outlook.unseen -= held;
            let (best, best_score) = policy.choose(&outlook);
            if best != choice {
                let regret = best_score - policy.score(&outlook, choice);
                surprise += (regret / TEMPERATURE).clamp(0.0, MOST_SURPRISE);
            }
        }
        (-surprise).exp()
    }
}

/// Rewinds the table, noting each turn of the other two seats.
fn gather(view: &View, landlord: Seat, now: &Outlook) -> Vec<Evidence> {
    let turns = view.table().turns();
    let mut evidence = Vec::new();
    let mut in_play = now.hand + now.unseen;
    let mut since = [Cards::NONE; 3];
    for (index, &(seat, choice)) in turns.iter().enumerate().rev() {
        let role = Role::of(seat, landlord);
        let cards = choice.map_or(Cards::NONE, Play::cards);
        in_play += cards;
        since[role as usize] += cards;
        if role != now.role && evidence.len() < MEMORY {
            let mut before = turns[..index].iter().rev().take(2);
            let outlook = Outlook {
                role,
                hand: since[role as usize],
                unseen: in_play - since[role as usize],
                cards_left: Role::ALL.map(|role| now.left(role) + since[role as usize].len()),
                lead: before.find_map(|&(by, play)| Some((Role::of(by, landlord), play?))),
            };
            evidence.push(Evidence { outlook, choice });
        }
    }
    evidence
}
