use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::*;

const A: Seat = Seat::ALL[0];
const B: Seat = Seat::ALL[1];
const C: Seat = Seat::ALL[2];

fn cards(text: &str) -> Cards {
    text.parse().unwrap()
}

fn play(text: &str) -> Play {
    text.parse().unwrap()
}

fn action(word: &str) -> Action {
    if word == "-" { Action::Pass } else { Action::Play(play(word)) }
}

fn after_bids(bids: &[u8]) -> Table {
    let mut table = Table::new(A);
    for &bid in bids {
        table.act(if bid == 0 { Action::Pass } else { Action::Bid(bid) }).unwrap();
    }
    table
}

/// The outcome of `turns` when the first seat is landlord with a bid of 2.
fn outcome(turns: &str) -> Outcome {
    let mut table = after_bids(&[2, 0, 0]);
    table.crown(A, cards("345")).unwrap();
    turns.split(' ').for_each(|word| table.act(action(word)).unwrap());
    let Phase::Over(outcome) = table.phase() else { panic!("{turns} does not end the deal") };
    outcome
}

#[test]
fn every_generated_play_reads_back_the_same() {
    let all = legal_plays(Cards::DECK, None);
    assert_eq!(all.iter().map(|play| play.cards()).collect::<HashSet<_>>().len(), 27_471);
    for play in all {
        assert_eq!(Play::new(play.cards()), Ok(play));
    }
}

#[test]
fn nothing_one_card_away_from_a_play_is_read_unless_it_is_generated() {
    let all: HashSet<_> = legal_plays(Cards::DECK, None).into_iter().map(Play::cards).collect();
    for &base in &all {
        let more = (Cards::DECK - base).with_at_least(1).map(|rank| base + Cards::of(rank, 1));
        let fewer = base.with_at_least(1).map(|rank| base - Cards::of(rank, 1));
        for near in more.chain(fewer) {
            assert_eq!(Play::new(near).is_ok(), all.contains(&near), "{near}");
        }
    }
}

#[test]
fn kicker_rules() {
    for legal in ["33344455", "333444555777", "QQQKKKAAA222", "333355", "33334455", "333B"] {
        assert!(legal.parse::<Play>().is_ok(), "{legal}");
    }
    for illegal in ["33334444", "3333BR", "333444BR", "333BR", "AAA222", "JQKA2", "33334445"] {
        assert_eq!(illegal.parse::<Play>(), Err(RuleError::NotACombination(cards(illegal))));
    }
    assert_eq!(play("333444555666").shape(), Kind::Trio.times(4));
}

#[test]
fn replies_are_the_leads_that_beat_the_play() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..200 {
        let deal = Deal::shuffled(&mut random);
        let hand = Card::ranks(deal.hand(A)) + Card::ranks(deal.kitty());
        for lead in legal_plays(Card::ranks(deal.hand(B)), None) {
            let mut expected = legal_plays(hand, None);
            expected.retain(|play| play.check_beats(lead).is_ok());
            assert_eq!(legal_plays(hand, Some(lead)), expected, "{hand} on {lead}");
        }
    }
}

#[test]
fn what_beats_what() {
    let beats = |a, b| play(a).check_beats(play(b)).is_ok();
    assert!(beats("3444", "333R") && beats("3333", "222245") && beats("BR", "2222"));
    assert!(!beats("222245", "3333") && !beats("2222", "BR") && !beats("456789", "34567"));
    assert!(!beats("44", "44") && !beats("44455", "3334"));
}

#[test]
fn cards_are_read_as_people_type_them() {
    assert_eq!(cards("a, k q j 10").to_string(), "TJQKA");
    assert_eq!("31".parse::<Cards>(), Err(RuleError::UnknownCard('1')));
    assert_eq!("BB".parse::<Cards>(), Err(RuleError::TooMany(Rank::BLACK_JOKER)));
    assert_eq!("2".repeat(99).parse::<Cards>(), Err(RuleError::TooMany(Rank::TWO)));
    assert_eq!(" ".parse::<Cards>(), Err(RuleError::NoCards));
}

#[test]
fn bidding() {
    assert_eq!(after_bids(&[0, 0, 0]).phase(), Phase::AllPassed);
    assert_eq!(after_bids(&[0, 0, 1, 0]).phase(), Phase::Bidding);
    assert_eq!(after_bids(&[0, 0, 1, 0, 0]).phase(), Phase::Won(C));
    assert_eq!(after_bids(&[0, 1, 0, 2, 0, 0]).phase(), Phase::Won(A));
    assert_eq!(after_bids(&[1, 3]).phase(), Phase::Won(B));
    for bid in [0, 2, 4] {
        assert_eq!(after_bids(&[2]).act(Action::Bid(bid)), Err(RuleError::BadBid { highest: 2 }));
    }
    assert_eq!(after_bids(&[3]).crown(B, cards("345")), Err(RuleError::WrongLandlord(A)));
    assert_eq!(after_bids(&[1]).crown(A, cards("345")), Err(RuleError::StillBidding));
}

#[test]
fn bombs_and_springs_double_the_stake() {
    let plain = outcome("3 4 - 5 - - 33445566778899TTJJ");
    assert_eq!(plain, Outcome { landlord_won: true, spring: false, points: [4, -2, -2] });
    let spring = outcome("2222 - - BR - - 33445566778899");
    assert_eq!(spring, Outcome { landlord_won: true, spring: true, points: [32, -16, -16] });
    let reverse = outcome("3 2 - - 445566778899TTJJ");
    assert_eq!(reverse, Outcome { landlord_won: false, spring: true, points: [-8, 4, 4] });
    let four_with_two = outcome("333345 - - 4 2 - - 445566778899TTJJ");
    assert_eq!(four_with_two.points, [-4, 2, 2]);
}

#[test]
fn a_view_refuses_what_it_knows_to_be_impossible() {
    let mut view = View::new(C, cards("3333444555666777B"), A).unwrap();
    assert!(view.crown(A, cards("3KR")).is_err());
    view.crown(A, cards("2KR")).unwrap();
    let mut refuses = |seat, word| {
        let before = view.clone();
        let error = view.observe(seat, action(word)).err();
        assert_eq!(error.is_some(), view == before);
        error.map(|error| error.to_string())
    };
    assert_eq!(refuses(B, "8").unwrap(), "it is seat 0's turn");
    assert_eq!(refuses(A, "-").unwrap(), "the leader cannot pass");
    assert_eq!(refuses(A, "3").unwrap(), "seat 0 cannot hold 3");
    assert!(refuses(A, "888999TTTJJJQQQ4567A").is_some(), "no room is left for the kitty");
    assert_eq!(refuses(A, "8"), None);
    assert_eq!(refuses(B, "R").unwrap(), "seat 1 cannot hold R");
    assert_eq!(refuses(B, "99").unwrap(), "99 (pair) cannot answer 8 (solo)");
    assert_eq!(refuses(B, "8").unwrap(), "8 does not beat 8");
}

#[test]
fn random_deals_keep_every_card_and_end() {
    let mut random = Random::seed_from_u64(2);
    let mut finished = 0;
    for _ in 0..100 {
        let mut deal = Deal::shuffled(&mut random);
        while let Ok(actions) = deal.view(deal.table().turn()).legal_actions() {
            deal.act(*actions.choose(&mut random).unwrap(), &[]).unwrap();
            if deal.table().landlord().is_some() {
                assert_eq!(
                    deal.view(A).unseen(),
                    Card::ranks(&[deal.hand(B), deal.hand(C)].concat())
                );
                assert_eq!(deal.hand(A).len(), usize::from(deal.table().cards_left(A)));
            }
        }
        finished += u32::from(matches!(deal.table().phase(), Phase::Over(_)));
    }
    assert!(finished > 90);
}

#[test]
fn a_seed_fixes_the_deal() {
    let deal = |seed| Deal::shuffled(&mut Random::seed_from_u64(seed));
    assert_eq!(deal(7), deal(7));
    assert_ne!(deal(7), deal(8));
}
