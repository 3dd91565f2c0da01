//! The shape of a fastchess command line: `-flag`, then a value or some `key=value` words.

use std::fmt::Display;
use std::str::FromStr;

/// What is wrong with the command line.
pub type Usage<T> = Result<T, String>;

pub struct Flag<'a> {
    /// Without its dashes.
    pub name: &'a str,
    pub words: &'a [String],
}

pub fn flags(words: &[String]) -> impl Iterator<Item = Usage<Flag<'_>>> {
    words.chunk_by(|_, next| flag_name(next).is_none()).map(|group| {
        let name = flag_name(&group[0]);
        let name =
            name.ok_or_else(|| format!("expected a flag such as -engine, not {:?}", group[0]));
        Ok(Flag { name: name?, words: &group[1..] })
    })
}

fn flag_name(word: &str) -> Option<&str> {
    let name = word.strip_prefix("--").or(word.strip_prefix('-'))?;
    name.starts_with(|c: char| c.is_ascii_alphabetic()).then_some(name)
}

impl<'a> Flag<'a> {
    /// Checks that nothing follows the flag.
    pub fn bare(&self) -> Usage<()> {
        let extra = self.words.first();
        extra.map_or(Ok(()), |word| Err(format!("-{} takes no value, not {word:?}", self.name)))
    }

    pub fn value(&self) -> Usage<Value<'a>> {
        match self.words {
            [text] => Ok(Value { flag: self.name, key: "", text }),
            _ => Err(format!("-{} takes one value", self.name)),
        }
    }

    /// A word without `=` is a key with no text.
    pub fn pairs(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        let flag = self.name;
        self.words.iter().map(move |word| {
            let (key, text) = word.split_once('=').unwrap_or((word, ""));
            Value { flag, key, text }
        })
    }

    pub fn missing(&self, key: &str) -> String {
        format!("-{} needs {key}=", self.name)
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    flag: &'a str,
    pub key: &'a str,
    pub text: &'a str,
}

impl<'a> Value<'a> {
    /// Another key of the same flag.
    pub fn with(self, key: &'a str, text: &'a str) -> Self {
        Self { key, text, ..self }
    }

    pub fn problem(&self, problem: impl Display) -> String {
        let equals = if self.key.is_empty() || self.text.is_empty() { "" } else { "=" };
        format!("-{} {}{equals}{}: {problem}", self.flag, self.key, self.text)
    }

    pub fn expected(&self, what: impl Display) -> String {
        self.problem(format_args!("expected {what}"))
    }

    pub fn unknown(&self) -> String {
        self.problem("unknown key")
    }

    pub fn nonempty(&self) -> Usage<&'a str> {
        if self.text.is_empty() { Err(self.expected("a value")) } else { Ok(self.text) }
    }

    pub fn parse<T: FromStr<Err: Display>>(&self) -> Usage<T> {
        self.text.parse().map_err(|error| self.problem(error))
    }

    pub fn whole<T: TryFrom<u64>>(&self) -> Usage<T> {
        self.at_least(0)
    }

    pub fn positive<T: TryFrom<u64>>(&self) -> Usage<T> {
        self.at_least(1)
    }

    fn at_least<T: TryFrom<u64>>(&self, least: u64) -> Usage<T> {
        let number = self.text.parse().ok().filter(|&number| number >= least);
        let number = number.ok_or_else(|| self.expected(format!("a whole number from {least}")))?;
        T::try_from(number).map_err(|_| self.problem("too large"))
    }

    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Usage<T> {
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.text));
        found.map(|&(_, value)| value).ok_or_else(|| {
            self.expected(choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" or "))
        })
    }

    /// A bare key is on.
    pub fn switch(&self) -> Usage<bool> {
        match self.text {
            "" | "true" | "on" => Ok(true),
            "false" | "off" => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }
}
