//! What guests and strangers can reach under `chuhe serve --listen`. `tests/browser` plays the games.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::convert::Desk;
use crate::room_client::{Host, token};

fn get(host: &Host, path: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(&host.address).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

/// Every command that any page can send, by the generated types.
fn commands() -> Vec<Value> {
    let names = include_str!("../../web/types.d.ts")
        .split("\"do\": \"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap());
    let fields = json!({"seat": 0, "name": "x", "computer": "easy", "move": "h2e2", "accept": true, "bid": 3, "cards": ["3s"], "id": "x"});
    let with_name = |name: &str| {
        Value::Object(
            fields
                .as_object()
                .unwrap()
                .clone()
                .into_iter()
                .chain([("do".into(), name.into())])
                .collect(),
        )
    };
    names.map(with_name).collect()
}

#[test]
fn only_the_key_makes_a_host_even_on_loopback() {
    let desk = Desk::with(&[]);
    let host = Host::start(&desk.path("l.db"));
    let room = host.open("xiangqi", &[1, 2]);
    let guest = vec![format!("room.{room}"), format!("token.{}", token(1))];
    let (as_key, as_token) = (format!("key.{room}"), format!("key.{}", token(1)));
    for secrets in [vec![], guest.clone(), vec![as_key], vec![as_token], vec!["key.".into()]] {
        for route in ["/socket", "/lobby"] {
            assert_eq!(host.connect(route, &secrets).err(), Some(403), "{route} {secrets:?}");
        }
        assert_eq!(host.connect("/standing", &secrets).unwrap().read(), false);
        assert_eq!(host.connect("/room", &secrets).is_ok(), secrets == guest);
    }
    assert!(host.connect("/socket", &[format!("key.{}", host.key)]).is_ok());
    assert_eq!(
        host.connect("/room", &[format!("room.{room}"), "token.short".into()]).err(),
        Some(403)
    );
    assert_eq!(host.visit(&token(7), 1).read()["refused"]["retry"], false);
    for (path, status) in [
        ("/", 200),
        ("/rooms", 200),
        ("/checkers", 200),
        ("/doudizhu", 200),
        ("/l.db", 404),
        ("/l.db.rooms", 404),
        ("/socket", 403),
    ] {
        let answer = get(&host, path);
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status}"))
                && !answer.contains(&room)
                && !answer.contains(&host.key),
            "{path}"
        );
    }
}

#[test]
fn a_watcher_is_refused_every_command_and_a_player_the_hosts() {
    let desk = Desk::with(&[]);
    let host = Host::start(&desk.path("l.db"));
    assert!(commands().len() > 50);
    for (game, people) in
        [("xiangqi", &[1, 2][..]), ("checkers", &[1, 2]), ("doudizhu", &[1, 2, 3])]
    {
        let room = host.open(game, people);
        let mut players: Vec<_> = people.iter().map(|&who| host.visit(&room, who)).collect();
        for commands in commands().chunks(30) {
            let mut watcher = host.visit(&room, 9);
            let before =
                watcher.until(|news| news["room"]["is_running"] == true)["room"]["game"].take();
            for command in commands {
                watcher.send(command.clone());
                let answer =
                    watcher.until(|news| news["room"].is_null() || news["room"]["game"] != before);
                assert!(
                    answer["notice"].is_array() || answer["beat"] == true,
                    "{game}: {command} gave {answer}"
                );
            }
        }
        players[1].send(json!({"do": "assign", "seat": 0, "computer": null}));
        assert_eq!(
            players[1].until(|news| news["notice"].is_array())["notice"][0],
            "only the host can do that"
        );
    }
}

#[test]
fn a_room_outlasts_a_kill_and_its_game_goes_to_the_library() {
    let desk = Desk::with(&[]);
    let first = Host::start(&desk.path("l.db"));
    let (room, key) = (first.open("xiangqi", &[1, 2]), first.key.clone());
    let mut red = first.visit(&room, 1);
    red.send(json!({"do": "move", "move": "h2e2"}));
    red.until(|news| news["room"]["game"]["last"] == "h2e2");
    assert!(
        desk.run("serve --listen 127.0.0.1:0 --no-open --library l.db")
            .stderr
            .contains("another chuhe serve")
    );
    drop(first);
    let host = Host::start(&desk.path("l.db"));
    let mut black = host.visit(&room, 2);
    black.send(json!({"do": "move", "move": "h9g7"}));
    black.until(|news| news["room"]["game"]["last"] == "h9g7");
    assert_eq!(
        (&host.key, &desk.run("library --library l.db search --json").stdout[..]),
        (&key, "")
    );
    assert_eq!(host.lobby(json!({"do": "close", "id": room}))["rooms"], json!([]));
    black.until(|news| news["refused"].is_object());
    assert_eq!(
        desk.run("library --library l.db search --player p2 --json").stdout.lines().count(),
        1
    );
}

#[test]
fn watchers_and_idle_strangers_cannot_keep_a_player_out() {
    let desk = Desk::with(&[]);
    let host = Host::start(&desk.path("l.db"));
    let room = host.open("xiangqi", &[1, 2]);
    let mut watchers: Vec<_> = (10..34).map(|who| host.visit(&room, who)).collect();
    watchers[23].until(|news| news["room"]["watchers"] == 24);
    host.visit(&room, 34).until(|news| news["refused"]["retry"] == true);
    let mut idle: Vec<_> = (0..220).map(|_| TcpStream::connect(&host.address).unwrap()).collect();
    let mut player = host.visit(&room, 1);
    player.until(|news| news["room"]["seats"][0]["is_yours"] == true);
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);
    watchers[0].send(json!({"do": "sit", "seat": 0, "name": "x".repeat(3000)}));
    player.until(|news| news["room"]["watchers"] == 23);
}
