//! The keys of `-engine` and `-each`.

use std::path::PathBuf;
use std::time::Duration;

use chuhe_arena::{Player, TimeControl, parse_seconds};
use chuhe_protocol::client::{Program, Protocol, Ranks, Spec, split_words};

use super::words::{Usage, Value};

/// An engine's keys: those that outweigh `-each`, and those that yield to it.
pub struct Keys<'a> {
    pub own: Vec<Value<'a>>,
    pub defaults: Vec<Value<'a>>,
}

/// A sentence for each key that an engine and `-each` set differently, since fastchess takes the
/// other value.
pub fn conflicts(each: &[Value], engines: &[Keys], players: &[Player]) -> Vec<String> {
    let own = engines
        .iter()
        .zip(players)
        .flat_map(|(keys, player)| keys.own.iter().map(move |it| (it, player)));
    let describe = |(&Value { key, text, .. }, player): (&Value, &Player)| {
        let other = last(each, key).filter(|it| it.text != text && key != "arg")?.text;
        Some(format!("{} uses its own {key}={text}, not {key}={other} of -each", player.spec.name))
    };
    own.filter_map(describe).collect()
}

pub fn players(each: &[Value], engines: &[Keys], patience: Duration) -> Usage<Vec<Player>> {
    if engines.len() < 2 {
        return Err("a match needs at least two -engine flags".into());
    }
    let values: Vec<_> =
        engines.iter().map(|keys| [&keys.defaults, each, &keys.own].concat()).collect();
    let given: Vec<_> = values.iter().filter_map(|values| last(values, "name")).collect();
    let mut players: Vec<Player> = Vec::new();
    for values in &values {
        let mut player = player(values)?;
        player.spec.patience = patience.max(player.spec.patience);
        let is_taken = |name: &str| players.iter().any(|other| other.spec.name == name);
        if let Some(name) = last(values, "name") {
            player.spec.name = name.text.trim().to_owned();
            if is_taken(&player.spec.name) {
                return Err(name.problem("two engines have this name"));
            }
        } else {
            let usual = player.spec.name.trim().to_owned();
            let numbered = (2..).map(|number| format!("{usual}_{number}"));
            let is_free =
                |name: &String| !is_taken(name) && given.iter().all(|it| it.text.trim() != name);
            let mut names = std::iter::once(usual.clone()).chain(numbered);
            player.spec.name = names.find(is_free).expect("the names never end");
        }
        check(&player, last(values, "tc").is_some())?;
        players.push(player);
    }
    Ok(players)
}

fn last<'a>(values: &[Value<'a>], key: &str) -> Option<Value<'a>> {
    values.iter().rfind(|value| value.key == key).copied()
}

/// `tc=inf` says that there is to be no limit.
fn check(player: &Player, has_time_control: bool) -> Usage<()> {
    let name = &player.spec.name;
    // PGN takes these for no name at all.
    if matches!(&**name, "" | "?" | "-") || name.contains(char::is_control) {
        Err(format!("{name:?} cannot be an engine's name; set name="))
    } else if player.limits().is_empty() && !has_time_control {
        Err(format!("engine {name} needs a limit: tc=, st=, nodes= or depth="))
    } else {
        Ok(())
    }
}

fn player(values: &[Value]) -> Usage<Player> {
    let command = last(values, "cmd").ok_or("-engine needs cmd=")?;
    let dir = last(values, "dir").map(|dir| dir.nonempty().map(PathBuf::from)).transpose()?;
    let program = Program::new(command.text, dir).ok_or_else(|| command.expected("a program"))?;
    let mut player = Player::new(Spec::new(program));
    if let Some(args) = last(values, "args") {
        let words = split_words(args.text).ok_or_else(|| args.problem("a quote is left open"))?;
        player.spec.program.args.extend(words);
    }
    values.iter().try_for_each(|value| set(&mut player, value))?;
    Ok(player)
}

fn set(player: &mut Player, value: &Value) -> Usage<()> {
    let seconds = || {
        let time = parse_seconds(value.text).filter(|time| !time.is_zero());
        time.ok_or_else(|| value.expected("a positive number of seconds"))
    };
    match value.key {
        "cmd" | "dir" | "args" | "name" => {}
        "arg" => player.spec.program.args.push(value.text.into()),
        "tc" => {
            let control = TimeControl::parse(value.text);
            match (
                control.ok_or_else(|| value.expected("a time such as 10+0.1 or 40/1:30"))?,
                player.time,
            ) {
                (TimeControl::Unlimited, TimeControl::PerMove(_)) => {}
                (control, _) => player.time = control,
            }
        }
        "st" => player.time = TimeControl::PerMove(seconds()?),
        "nodes" => player.nodes = Some(value.positive()?),
        "depth" | "plies" => player.depth = Some(value.positive()?),
        "timemargin" => player.margin = Some(Duration::from_millis(value.whole::<u32>()?.into())),
        "timeout" => player.timeout = seconds()?,
        "ponder" => player.ponder = value.switch()?,
        "restart" => player.restart = value.switch()?,
        "proto" => {
            let protocols = [("uci", Protocol::Uci), ("ucci", Protocol::Ucci)];
            player.spec.protocol = Some(value.one_of(&protocols)?);
        }
        "ranks" => {
            player.spec.ranks =
                Some(value.one_of(&[("0", Ranks::FromZero), ("1", Ranks::FromOne)])?);
        }
        key => {
            let name = key.strip_prefix("option.").filter(|name| !name.is_empty());
            let name = name.ok_or_else(|| value.unknown())?;
            player.spec.options.retain(|(known, _)| known != name);
            player.spec.options.push((name.into(), value.text.into()));
        }
    }
    Ok(())
}
