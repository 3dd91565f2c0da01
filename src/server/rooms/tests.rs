//! Rooms without their sockets.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand::prelude::{IndexedRandom, StdRng};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::messages::{Kind, Occupant};
use super::room::{Room, Visitor};

/// A room that each seat's person and one watcher have joined, and its time.
struct Party {
    room: Room,
    people: Vec<Visitor>,
    now: Instant,
}

impl Party {
    fn new(kind: Kind, seats: usize, seconds: u32) -> Self {
        let now = Instant::now();
        let people: Vec<_> =
            (0..=seats).map(|who| Visitor { digest: who.to_string(), is_host: who == 0 }).collect();
        let mut party = Self {
            room: Room::new(kind, vec![Occupant::Free; seats], seconds, 0, now).unwrap(),
            people,
            now,
        };
        party.room.visitors = party.people.clone();
        (0..seats).for_each(|seat| {
            party.ask(seat, json!({"do": "sit", "seat": seat, "name": format!("p{seat}")})).unwrap()
        });
        party
    }

    /// A refusal comes in both languages.
    fn ask(&mut self, who: usize, request: Value) -> Result<(), String> {
        let outcome =
            self.room.handle(&self.people[who], serde_json::from_value(request).unwrap(), self.now);
        self.wait(0);
        outcome.map_err(|text| format!("{} {}", text.0, text.1))
    }

    fn play(&mut self, who: usize, mv: &str) -> Result<(), String> {
        self.ask(who, json!({"do": "move", "move": mv}))
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.room.step(self.now).work.into_iter().for_each(|work| work());
    }

    fn view(&self, who: usize) -> Value {
        json!(self.room.view(&self.people[who], self.now))
    }

    fn restart(&mut self) {
        self.room = Room::restore(&self.room.store(self.now), self.now).unwrap();
        self.wait(0);
    }
}

fn strings(value: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => found.extend(text.split(' ').map(str::to_owned)),
        Value::Array(items) => items.iter().for_each(|item| strings(item, found)),
        Value::Object(fields) => fields.values().for_each(|item| strings(item, found)),
        _ => {}
    }
}

/// The hidden cards are taken from the stored deal, not from the code that makes the messages.
fn hidden_from(party: &Party, who: usize, has_landlord: bool) -> BTreeSet<String> {
    let stored: Value = serde_json::from_str(&party.room.store(party.now)).unwrap();
    let (deal, mut played) = (&stored["game"]["deal"], BTreeSet::new());
    strings(&deal["turns"], &mut played);
    let deck = deal["deck"].as_str().unwrap().split(' ').enumerate();
    let is_hidden = |&(place, card): &(usize, &str)| {
        !played.contains(card) && if place < 51 { place / 17 != who } else { !has_landlord }
    };
    deck.filter(is_hidden).map(|(_, card)| card.to_owned()).collect()
}

#[test]
fn no_message_of_200_deals_has_a_card_that_its_reader_may_not_see() {
    let (mut party, mut rng, mut deals) =
        (Party::new(Kind::Doudizhu, 3, 30), StdRng::seed_from_u64(1), 0);
    while deals < 200 {
        let views = [0, 1, 2, 3].map(|who| party.view(who));
        if views[3]["is_over"] == true {
            let scores = views[3]["game"]["seats"]
                .as_array()
                .unwrap()
                .iter()
                .map(|seat| seat["score"].as_i64().unwrap());
            assert_eq!(scores.sum::<i64>(), 0);
            (0..3).for_each(|who| party.ask(who, json!({"do": "again"})).unwrap());
            deals += 1;
            continue;
        }
        let hidden = [0, 1, 2, 3]
            .map(|who| hidden_from(&party, who, !views[3]["game"]["landlord"].is_null()));
        let inspect = |who: usize, message: &Value| {
            let mut said = BTreeSet::new();
            strings(message, &mut said);
            assert!(said.is_disjoint(&hidden[who]), "{who} was told {message}");
        };
        views.iter().enumerate().for_each(|(who, view)| inspect(who, view));
        let Some(turn) = views[3]["turn"].as_u64().map(|turn| turn as usize) else {
            party.wait(2);
            continue;
        };
        let (prying, guess) = (rng.random_range(0..4), hidden[turn].first());
        inspect(
            prying,
            &party
                .ask(prying, json!({"do": "play", "cards": [guess.map_or("?", |it| it)]}))
                .unwrap_err()
                .into(),
        );
        let choices = &views[turn]["game"]["choices"];
        let request = match choices["bids"].as_array().unwrap().choose(&mut rng) {
            Some(bid) if rng.random_bool(0.6) => json!({"do": "bid", "bid": bid}),
            _ if choices["may_play"] == true => {
                (0..rng.random_range(1..3))
                    .for_each(|_| party.ask(turn, json!({"do": "hint"})).unwrap());
                (0..4).for_each(|who| inspect(who, &party.view(who)));
                let cards = party.view(turn)["game"]["choices"]["hint"][0].clone();
                if cards == json!([]) {
                    json!({"do": "pass"})
                } else {
                    json!({"do": "play", "cards": cards})
                }
            }
            _ => json!({"do": "pass"}),
        };
        if rng.random_bool(0.02) { party.wait(30) } else { party.ask(turn, request).unwrap() }
    }
}

#[test]
fn nobody_sees_a_hand_before_all_sit_or_changes_seats_after() {
    let mut party = Party::new(Kind::Doudizhu, 3, 0);
    assert!(party.ask(1, json!({"do": "stand"})).is_err());
    party.ask(0, json!({"do": "assign", "seat": 2, "computer": null})).unwrap();
    assert!(
        party.ask(0, json!({"do": "sit", "seat": 2, "name": ""})).unwrap_err().contains("already")
    );
    assert_eq!(party.view(2)["game"]["seats"][2]["hand"], json!([]));
    party.room = Room::new(Kind::Doudizhu, vec![Occupant::Free; 3], 0, 0, party.now).unwrap();
    party.ask(1, json!({"do": "sit", "seat": 0, "name": ""})).unwrap();
    assert_eq!(party.view(1)["game"]["seats"][0]["hand"], json!([]));
    assert_eq!(party.view(1)["game"]["unseen"], party.view(3)["game"]["unseen"]);
}

#[test]
fn offers_need_the_other_side_and_a_rematch_changes_colours() {
    let mut party = Party::new(Kind::Xiangqi, 2, 0);
    let (accept, decline) =
        (json!({"do": "answer", "accept": true}), json!({"do": "answer", "accept": false}));
    assert!(party.play(1, "h2e2").is_err() && party.ask(0, json!({"do": "hint"})).is_err());
    party.play(0, "h2e2").and_then(|()| party.play(1, "h9g7")).unwrap();
    party.ask(0, json!({"do": "undo"})).unwrap();
    assert!(party.ask(0, accept.clone()).is_err() && party.ask(2, accept.clone()).is_err());
    party.ask(1, accept.clone()).unwrap();
    assert_eq!(party.view(2)["game"]["moves"], json!([]));
    party
        .play(0, "c3c4")
        .and_then(|()| party.ask(0, json!({"do": "offer_draw"})))
        .and_then(|()| party.ask(1, decline))
        .unwrap();
    assert!(
        party.ask(0, json!({"do": "offer_draw"})).is_err() && party.room.unfiled(false).is_none()
    );
    party.ask(0, json!({"do": "resign"})).unwrap();
    let record = party.room.unfiled(false).unwrap();
    assert_eq!((record.result(), record.tag("Black")), ("0-1", Some("p1")));
    (0..2).for_each(|who| party.ask(who, json!({"do": "again"})).unwrap());
    assert_eq!(party.view(0)["is_over"], true, "the library lacks the game");
    party.room.is_filed = true;
    party.wait(0);
    party
        .play(1, "h2e2")
        .and_then(|()| party.ask(1, json!({"do": "offer_draw"})))
        .and_then(|()| party.ask(0, accept))
        .unwrap();
    assert_eq!(party.view(2)["game"]["result"], "1/2-1/2");
}

#[test]
fn a_clock_runs_on_for_one_who_leaves_but_waits_after_a_restart() {
    let mut party = Party::new(Kind::Xiangqi, 2, 60);
    party.room.visitors.remove(0);
    party.wait(20);
    party.restart();
    party.room.visitors = party.people[1..].to_vec();
    party.wait(500);
    assert_eq!(
        party.view(1)["game"]["clocks"],
        json!({"red": 40_000, "black": 60_000, "running": null})
    );
    party.room.visitors = party.people.clone();
    party.wait(0);
    party.wait(40);
    assert_eq!(party.view(1)["game"]["result"], "0-1");
}

#[test]
fn computers_take_over_seats_in_every_game() {
    for (kind, seats, moves) in [
        (Kind::Xiangqi, 2, "/game/moves/3"),
        (Kind::Checkers, 4, "/game/last/1"),
        (Kind::Doudizhu, 3, "/game/kitty/2"),
    ] {
        let mut party = Party::new(kind, seats, 0);
        (0..seats).for_each(|seat| {
            party.ask(0, json!({"do": "assign", "seat": seat, "computer": "easy"})).unwrap()
        });
        assert!(
            (0..200).any(|_| (party.wait(2), party.view(0).pointer(moves).is_some()).1),
            "{kind:?}"
        );
        let before = party.view(0)["game"].clone();
        party.restart();
        party.room.visitors = party.people.clone();
        party.room.step(party.now);
        assert_eq!(party.view(0)["game"], before);
    }
}

#[test]
fn a_marble_is_taken_back_only_until_another_person_moves() {
    let mut party = Party::new(Kind::Checkers, 2, 0);
    party.play(0, "6-14").and_then(|()| party.ask(0, json!({"do": "undo"}))).unwrap();
    party.play(0, "7-15").and_then(|()| party.play(1, "111-102")).unwrap();
    assert!(
        party.ask(0, json!({"do": "undo"})).is_err()
            && party.ask(0, json!({"do": "hint"})).is_err()
    );
    assert_eq!(party.view(2)["game"]["moves"], 2);
}

#[test]
fn the_rooms_of_version_1_open() {
    let rooms = include_str!("../../../tests/it/rooms_v1.jsonl")
        .lines()
        .map(|text| Room::restore(text, Instant::now()).unwrap());
    let watcher = Visitor { digest: String::new(), is_host: false };
    let views: Vec<_> = rooms.map(|room| json!(room.view(&watcher, Instant::now()))).collect();
    assert_eq!(
        [&views[0]["game"]["last"], &views[1]["game"]["last"]],
        [&json!("h2e2"), &json!([3, 14])]
    );
    assert_eq!(
        (&views[2]["game"]["landlord"], &views[2]["seats"][0]["name"]),
        (&0.into(), &"甲".into())
    );
}
