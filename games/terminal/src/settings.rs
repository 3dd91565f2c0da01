//! The settings that both games offer.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// The language of a game's screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum Language {
    /// Chinese
    #[value(name = "zh")]
    Chinese,
    /// English
    #[value(name = "en")]
    English,
}

impl Language {
    /// The language that `LC_ALL`, `LC_MESSAGES` or `LANG` names, or else the system's.
    pub fn from_locale() -> Self {
        ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
            .or_else(sys_locale::get_locale)
            .map_or(Self::English, |locale| Self::of_locale(&locale))
    }

    fn of_locale(locale: &str) -> Self {
        let code = locale.split(['_', '-', '.', '@']).next().unwrap_or_default();
        if code.eq_ignore_ascii_case("zh") { Self::Chinese } else { Self::English }
    }

    /// The one of two wordings that is in this language.
    pub fn pick<T>(self, chinese: T, english: T) -> T {
        match self {
            Self::Chinese => chinese,
            Self::English => english,
        }
    }

    /// The language that a switch leads to.
    pub fn next(self) -> Self {
        self.pick(Self::English, Self::Chinese)
    }

    /// The language's name for itself.
    pub fn name(self) -> &'static str {
        self.pick("中文", "English")
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// For beginners
    Easy,
    /// Looks a little way ahead
    #[default]
    Medium,
    /// Full strength
    Hard,
}

impl Level {
    /// The next level up, wrapping round.
    pub fn next(self) -> Self {
        match self {
            Self::Easy => Self::Medium,
            Self::Medium => Self::Hard,
            Self::Hard => Self::Easy,
        }
    }

    /// The level's name on screen.
    pub fn name(self, language: Language) -> &'static str {
        match self {
            Self::Easy => language.pick("初级", "Easy"),
            Self::Medium => language.pick("中级", "Medium"),
            Self::Hard => language.pick("高级", "Hard"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_chinese_locales_choose_chinese() {
        for locale in ["zh", "zh_CN.UTF-8", "zh-Hant-TW", "ZH.utf8"] {
            assert_eq!(Language::of_locale(locale), Language::Chinese, "{locale}");
        }
        for locale in ["", "C.UTF-8", "en_US", "zha_CN"] {
            assert_eq!(Language::of_locale(locale), Language::English, "{locale}");
        }
    }
}
