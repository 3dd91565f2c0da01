//! The options that an engine advertises, and setting them under the names it knows.

use super::Protocol;

#[derive(Clone, Debug)]
pub struct Advertised {
    name: String,
    is_button: bool,
    choices: Vec<String>,
    /// The default of a string, which may name a file.
    usual_text: Option<String>,
}

impl Advertised {
    /// Reads UCI's `option name N type T …` or UCCI's `option N type T …`.
    pub fn read(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_ascii_whitespace().collect();
        let (["option", "name", words @ ..] | ["option", words @ ..]) = &words[..] else {
            return None;
        };
        let (name, rest) = words.split_at(words.iter().position(|&word| word == "type")?);
        let choices = rest.windows(2).filter(|pair| pair[0] == "var");
        let usual_text = rest.strip_prefix(&["type", "string", "default"]).map(|it| it.join(" "));
        Some(Self {
            usual_text,
            name: name.join(" "),
            is_button: rest.get(1) == Some(&"button"),
            choices: choices.map(|pair| pair[1].to_owned()).collect(),
        })
    }

    pub fn usual_setting(&self) -> Option<(&str, &str)> {
        Some((&self.name, self.usual_text.as_ref()?))
    }

    /// Whether the option is no list of choices, or lists this one.
    pub fn allows(&self, value: &str) -> bool {
        self.choices.is_empty() || self.choices.iter().any(|it| it.eq_ignore_ascii_case(value))
    }
}

/// Names are the same whatever their case and spacing, and UCCI calls `Hash` `hashsize`.
pub fn same_name(first: &str, second: &str) -> bool {
    let key = |name: &str| name.to_lowercase().replace([' ', '_'], "").replace("hashsize", "hash");
    key(first) == key(second)
}

pub fn find<'a>(advertised: &'a [Advertised], name: &str) -> Option<&'a Advertised> {
    let exact = advertised.iter().find(|option| option.name == name);
    exact.or_else(|| advertised.iter().find(|option| same_name(&option.name, name)))
}

/// The command that sets an option; none for a button that is not to be pressed.
pub fn command(
    protocol: Protocol,
    advertised: &[Advertised],
    name: &str,
    value: &str,
) -> Option<String> {
    let option = find(advertised, name);
    let name = option.map_or(name, |option| &option.name);
    let is_button = option.is_some_and(|option| option.is_button);
    match (protocol, is_button) {
        (_, true) if value == "false" => None,
        (Protocol::Uci, true) => Some(format!("setoption name {name}")),
        (Protocol::Uci, false) => Some(format!("setoption name {name} value {value}")),
        (Protocol::Ucci, true) => Some(format!("setoption {name}")),
        (Protocol::Ucci, false) => Some(format!("setoption {name} {value}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_set_under_the_advertised_name() {
        let advertised = [
            "option hashsize type spin min 16 max 1024 default 16",
            "option Move_Overhead type spin default 30",
            "option name Clear Hash type button",
        ]
        .map(|line| Advertised::read(line).unwrap());
        for (protocol, name, value, expected) in [
            (Protocol::Ucci, "Hash", "64", Some("setoption hashsize 64")),
            (Protocol::Ucci, "move overhead", "5", Some("setoption Move_Overhead 5")),
            (Protocol::Uci, "clear hash", "true", Some("setoption name Clear Hash")),
            (Protocol::Uci, "Clear Hash", "false", None),
            (Protocol::Uci, "Secret", "a b", Some("setoption name Secret value a b")),
        ] {
            assert_eq!(command(protocol, &advertised, name, value).as_deref(), expected);
        }
    }
}
