//! What players are told, in Chinese and English.

mod catalogue;
mod ruling;

#[doc(hidden)]
pub use catalogue::CATALOGUE;
pub use ruling::explain_ruling;

use crate::board::Piece;

/// The character on a piece. No two pieces share one, so they differ without colour too.
pub fn piece_character(piece: Piece) -> char {
    let [red, black] =
        [['兵', '仕', '相', '傌', '炮', '俥', '帥'], ['卒', '士', '象', '馬', '砲', '車', '將']];
    [red, black][piece.color().index()][piece.kind().index()]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    /// From a name such as `zh_CN.UTF-8` or `zh-TW`. Any other language gets English.
    pub fn of_locale(locale: &str) -> Self {
        let language = locale.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("zh") { Self::Chinese } else { Self::English }
    }

    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}

impl std::str::FromStr for Language {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, Self::Err> {
        match code {
            "en" => Ok(Self::English),
            "zh" => Ok(Self::Chinese),
            _ => Err("expected en or zh"),
        }
    }
}

/// Something that can be told to a player. Sentences have no closing stop.
pub trait Words {
    fn english(&self) -> String;

    fn words(&self, language: Language) -> String {
        match language {
            Language::English => self.english(),
            Language::Chinese => language.translate(&self.english()),
        }
    }
}

impl<T: std::fmt::Display + ?Sized> Words for T {
    fn english(&self) -> String {
        self.to_string()
    }
}
