use std::cell::Cell;

use super::plan::Planner;
use super::*;
use crate::rules::{Card, Deal, Phase, legal_plays};

fn cards(text: &str) -> Cards {
    text.parse().unwrap()
}

/// A limit in steps of work, so that a loaded machine gives the same answers.
fn steps(limit: u32) -> impl Fn() -> bool {
    let taken = Cell::new(0);
    move || taken.replace(taken.get() + 1) >= limit
}

fn opening(random: &mut Random) -> Deal {
    let mut deal = Deal::shuffled(random);
    deal.act(Action::Bid(3), &[]).unwrap();
    deal
}

fn take_turn(deal: &mut Deal, computer: &mut Computer, level: Level) {
    let action = computer.decide(&deal.view(deal.table().turn()), level, &steps(40)).unwrap();
    deal.act(action, &[]).unwrap();
}

fn plain_minimax(position: Position) -> bool {
    if let Some(winner) = position.winner() {
        return winner == Role::Landlord;
    }
    let plays = legal_plays(position.hand(), position.lead.map(|(_, play)| play));
    let mut choices = plays.into_iter().map(Some).chain(position.lead.map(|_| None));
    let goal = position.turn == Role::Landlord;
    choices.any(|choice| plain_minimax(position.after(choice)) == goal) == goal
}

fn policy_choice(hands: [&str; 3], turn: Role, lead: Option<(Role, &str)>) -> String {
    let lead = lead.map(|(by, play)| (by, play.parse().unwrap()));
    let position = Position { hands: hands.map(cards), turn, lead };
    Action::from(Policy::new(Weights::TUNED).choose(&position.outlook()).0).to_string()
}

#[test]
fn a_plan_finds_chains_and_kickers() {
    let mut parts = Vec::new();
    let hand = cards("33455667789QQQBR");
    Planner::new(Weights::TUNED).for_each_part(hand, &mut |play| parts.push(play));
    let mut parts: Vec<_> = parts.iter().map(Play::to_string).collect();
    parts.sort();
    assert_eq!(parts, ["34567", "3QQQ", "56789", "BR"]);
}

#[test]
fn the_solver_agrees_with_plain_minimax() {
    let (mut random, mut solver) = (Random::seed_from_u64(3), Solver::new());
    let mut deck: Vec<_> = cards("33344455566677BR").iter().collect();
    let mut landlord_wins = 0;
    for _ in 0..200 {
        deck.shuffle(&mut random);
        let hands = [0..5, 5..8, 8..12].map(|pile| deck[pile].iter().copied().collect());
        let position = Position::opening(hands);
        let expected = plain_minimax(position);
        assert_ne!(solver.wins(position, Role::Landlord, 2), Some(!expected));
        assert_eq!(solver.wins(position, Role::Landlord, u32::MAX), Some(expected), "{hands:?}");
        landlord_wins += u32::from(expected);
    }
    assert!((20..180).contains(&landlord_wins));
}

#[test]
fn peasants_cooperate() {
    let feeds = policy_choice(["55KK", "3TT66", "9"], Role::Follower, None);
    assert_eq!(feeds, "3");
    let spares = policy_choice(["3456QQ", "77", "4882"], Role::Guard, Some((Role::Follower, "A")));
    assert_eq!(spares, "pass");
    let blocks = policy_choice(["K", "7799", "5682"], Role::Guard, Some((Role::Follower, "3")));
    assert_eq!(blocks, "2");
}

#[test]
fn bids_follow_the_hand() {
    let bid = |hand| {
        let view = View::new(Seat::ALL[0], cards(hand), Seat::ALL[0]).unwrap();
        Computer::new(1).decide(&view, Level::Hard, &|| false).unwrap()
    };
    assert_eq!(bid("56789TJKKAAA222BR"), Action::Bid(3));
    assert_eq!(bid("33445668899JJQQKK"), Action::Pass);
}

#[test]
fn samples_fit_all_that_the_seat_has_seen() {
    let (mut random, mut computer) = (Random::seed_from_u64(4), Computer::new(4));
    for _ in 0..10 {
        let mut deal = opening(&mut random);
        let landlord = deal.table().landlord().unwrap();
        while deal.table().phase() == Phase::Playing {
            let view = deal.view(deal.table().turn());
            let sample = Sampler::new(&view, landlord).sample(&mut computer.policy, &mut random);
            assert_eq!((sample.hand(), sample.outlook().unseen), (view.hand(), view.unseen()));
            assert!(sample.hands[0].contains(view.known_in_landlords_hand()));
            for seat in Seat::ALL {
                let size = sample.outlook().left(Role::of(seat, landlord));
                assert_eq!(size, Card::ranks(deal.hand(seat)).len());
            }
            take_turn(&mut deal, &mut computer, Level::Easy);
        }
    }
}

#[test]
fn a_sure_win_in_the_ending_is_never_missed() {
    let (mut random, mut computer) = (Random::seed_from_u64(5), Computer::new(5));
    let mut checked = 0;
    for _ in 0..300 {
        let mut deal = opening(&mut random);
        let landlord = deal.table().landlord().unwrap();
        while deal.table().phase() == Phase::Playing {
            let view = deal.view(deal.table().turn());
            // With so few cards unseen, every possible deal can be listed.
            if view.unseen().len() <= 4 && view.hand().len() <= 7 {
                let wins = |action| wins_every_deal(&view, landlord, action);
                let actions = view.legal_actions().unwrap();
                if actions.iter().any(|&a| wins(a)) && !actions.iter().all(|&a| wins(a)) {
                    assert!(wins(computer.decide(&view, Level::Hard, &steps(3000)).unwrap()));
                    checked += 1;
                }
            }
            take_turn(&mut deal, &mut computer, Level::Medium);
        }
    }
    assert!(checked >= 10, "{checked}");
}

fn wins_every_deal(view: &View, landlord: Seat, action: Action) -> bool {
    let outlook = Outlook::new(view, landlord);
    let (me, unseen) = (outlook.role, Vec::from_iter(outlook.unseen.iter()));
    let choice = if let Action::Play(play) = action { Some(play) } else { None };
    (0..1 << unseen.len()).all(|mask: u32| {
        let next: Cards =
            (0..unseen.len()).filter(|i| mask >> i & 1 == 1).map(|i| unseen[i]).collect();
        let mut hands = [outlook.unseen - next; 3];
        (hands[me as usize], hands[me.next() as usize]) = (outlook.hand, next);
        let position = Position { hands, turn: me, lead: outlook.lead };
        next.len() != outlook.left(me.next())
            || !hands[0].contains(view.known_in_landlords_hand())
            || plain_minimax(position.after(choice)) == (me == Role::Landlord)
    })
}

#[test]
fn the_hard_level_beats_the_easy_one() {
    let (mut random, mut computer) = (Random::seed_from_u64(6), Computer::new(6));
    let mut wins = 0;
    for round in 0..40 {
        let mut deal = opening(&mut random);
        let (landlord, hard_is_landlord) = (deal.table().landlord().unwrap(), round % 2 == 0);
        while deal.table().phase() == Phase::Playing {
            let hard = (deal.table().turn() == landlord) == hard_is_landlord;
            take_turn(&mut deal, &mut computer, if hard { Level::Hard } else { Level::Easy });
        }
        wins += u32::from(deal.hand(landlord).is_empty() == hard_is_landlord);
    }
    assert!(wins >= 26, "{wins} of 40");
}
