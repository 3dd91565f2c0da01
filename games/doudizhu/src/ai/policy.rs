//! A fast player that judges each choice by the hand that it leaves, seeing no hidden card.

use super::plan::{Planner, height};
use super::position::{Outlook, Position, Role};
use super::weights::Weights;
use crate::rules::{Kind, Play, Rank, for_each_play};

const GOING_OUT: f32 = 1e6;

pub struct Policy {
    planner: Planner,
    /// Reused between turns.
    candidates: Vec<Play>,
}

impl Policy {
    pub fn new(weights: Weights) -> Self {
        Self { planner: Planner::new(weights), candidates: Vec::new() }
    }

    /// The favourite choice and its score.
    pub fn choose(&mut self, outlook: &Outlook) -> (Option<Play>, f32) {
        self.list_candidates(outlook);
        let mut best = (None, if outlook.lead.is_some() { 0.0 } else { f32::MIN });
        for index in 0..self.candidates.len() {
            let choice = Some(self.candidates[index]);
            let score = self.score(outlook, choice);
            if score > best.1 {
                best = (choice, score);
            }
        }
        best
    }

    /// Plays the deal out for all three seats, and returns who goes out first.
    pub fn play_out(&mut self, mut position: Position) -> Role {
        loop {
            if let Some(winner) = position.winner() {
                return winner;
            }
            position = position.after(self.choose(&position.outlook()).0);
        }
    }

    /// Every reply, but only those leads that the plan or an ending suggests.
    fn list_candidates(&mut self, outlook: &Outlook) {
        let (hand, list) = (outlook.hand, &mut self.candidates);
        list.clear();
        if let Some((_, lead)) = outlook.lead {
            return for_each_play(hand, Some(lead), &mut |play| list.push(play));
        }
        self.planner.for_each_part(hand, &mut |play| list.push(play));
        if list.len() <= 3 {
            list.extend(Play::new(hand));
        }
        if outlook.cards_left.iter().any(|&left| left <= 2) {
            for kind in [Kind::Solo, Kind::Pair] {
                let lowest = hand.with_at_least(kind.width()).next();
                list.extend(lowest.map(|rank| kind.times(1).bare(rank)));
            }
        }
    }

    /// How much better a choice is than a pass.
    pub fn score(&mut self, outlook: &Outlook, choice: Option<Play>) -> f32 {
        let Some(play) = choice else { return 0.0 };
        let rest = outlook.hand - play.cards();
        if rest.is_empty() {
            return GOING_OUT;
        }
        let progress = self.planner.cost(outlook.hand) - self.planner.cost(rest);
        let mut facts = Facts::new(outlook, play);
        if facts.holds || outlook.lead.is_none() {
            self.planner.for_each_part(rest, &mut |part| facts.note_remaining(part));
        }
        let w = &self.planner.weights;
        let tactics = match outlook.lead {
            None => facts.lead(w),
            Some((by, lead)) if by.sides_with(outlook.role) => facts.overtake(w, by, lead),
            Some((by, _)) => facts.beat(w, by),
        };
        progress + tactics + facts.ending(w)
    }
}

fn when(condition: bool, weight: f32) -> f32 {
    if condition { weight } else { 0.0 }
}

/// What the policy knows about one play.
struct Facts<'a> {
    outlook: &'a Outlook,
    play: Play,
    height: f32,
    size: u8,
    /// No opponent can answer in kind.
    holds: bool,
    /// The plays that remain in the plan, and how many of them could be beaten.
    parts: u8,
    weak_parts: u8,
    /// A remaining high play has the same shape.
    recapture: bool,
}

impl<'a> Facts<'a> {
    fn new(outlook: &'a Outlook, play: Play) -> Self {
        Self {
            outlook,
            play,
            height: height(play.top()),
            size: play.cards().len(),
            holds: !outlook.may_be_beaten(play),
            parts: 0,
            weak_parts: 0,
            recapture: false,
        }
    }

    fn note_remaining(&mut self, part: Play) {
        let weak = self.outlook.may_be_beaten(part);
        self.parts += 1;
        self.weak_parts += u8::from(weak);
        self.recapture |= part.shape() == self.play.shape()
            && part.top() > self.play.top()
            && (!weak || part.top() >= Rank::KING);
    }

    /// An opponent's whole hand may be the answer to this solo or pair.
    fn lets_out(&self) -> bool {
        self.size <= 2 && self.outlook.enemy_sizes().contains(&self.size)
    }

    fn lead(&self, w: &Weights) -> f32 {
        let (role, solo, pair) = (self.outlook.role, self.size == 1, self.size == 2);
        let mut score = w.lead_rank * self.height
            + w.lead_card * f32::from(self.size)
            + when(solo, w.lead_solo)
            + when(pair, w.lead_pair)
            + when(solo && role == Role::Guard, w.lead_guard_solo_rank * self.height)
            + when(solo && self.outlook.enemy_sizes().contains(&2), w.lead_solo_at_two)
            + when(self.recapture, w.lead_recapture)
            + when(self.holds, w.lead_unbeatable)
            + when(self.parts == 1, w.lead_last_but_one * self.height);
        let partner = if role == Role::Follower { Role::Guard } else { Role::Follower };
        let feeds = role != Role::Landlord && self.outlook.left(partner) == self.size;
        if feeds && solo && role == Role::Follower {
            score += w.lead_feeds_solo + w.lead_feeds_rank * self.height;
        } else if self.lets_out() && !self.holds {
            score += when(solo, w.lead_lets_out_solo + w.lead_blocks_rank * self.height);
            score += when(pair, w.lead_lets_out_pair);
        } else if feeds {
            score += when(solo, w.lead_guard_feeds_solo) + when(pair, w.lead_feeds_pair);
        }
        score
    }

    fn beat(&self, w: &Weights, by: Role) -> f32 {
        let role = self.outlook.role;
        let keenness = match role {
            Role::Landlord => w.beat_as_landlord + when(by == Role::Follower, w.beat_last_chance),
            Role::Follower => w.beat_as_follower,
            Role::Guard => w.beat_as_guard + w.beat_guard_rank * self.height,
        };
        let size = if self.play.is_explosive() {
            w.beat_explosive
        } else {
            w.beat_card * f32::from(self.size) + w.beat_rank * self.height
        };
        keenness
            + size
            + w.beat_urgency / f32::from(self.outlook.left(by))
            + w.beat_momentum / self.cards_after()
            + when(self.holds, w.beat_unbeatable)
            + when(self.size == 1 && self.lets_out(), w.beat_blocks_rank * self.height)
    }

    fn overtake(&self, w: &Weights, partner: Role, lead: Play) -> f32 {
        let guarding = self.outlook.role == Role::Guard;
        let blocks = guarding && self.lets_out() && self.outlook.may_be_beaten(lead);
        (if guarding { w.overtake_as_guard } else { w.overtake_as_follower })
            + w.overtake_rank * height(lead.top())
            + w.overtake_card * f32::from(self.size)
            + w.overtake_urgency / f32::from(self.outlook.left(partner))
            + w.overtake_momentum / self.cards_after()
            + when(blocks, w.overtake_blocks_rank * self.height)
    }

    fn ending(&self, w: &Weights) -> f32 {
        let partner_waits =
            self.outlook.role == Role::Follower && self.outlook.left(Role::Guard) == 1;
        when(self.holds && self.weak_parts <= 1, w.closing)
            + when(self.holds && partner_waits && self.outlook.lead.is_some(), w.handing_over)
    }

    fn cards_after(&self) -> f32 {
        f32::from(self.outlook.left(self.outlook.role) - self.size)
    }
}
