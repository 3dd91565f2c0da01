//! What players are told, in Chinese and English.

mod board;
mod catalogue;
mod ruling;

pub use board::piece_character;
pub use ruling::explain_ruling;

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
    fn chinese(&self) -> String;

    fn words(&self, language: Language) -> String {
        match language {
            Language::English => self.english(),
            Language::Chinese => self.chinese(),
        }
    }
}

/// For types whose `Display` is their English. Without its own Chinese, that is in the catalogue.
#[doc(hidden)]
#[macro_export]
macro_rules! translate {
    ($type:ty) => {
        $crate::translate!($type, |value| $crate::words::Language::Chinese
            .translate(&value.to_string()));
    };
    ($type:ty, |$value:ident| $chinese:expr) => {
        impl $crate::words::Words for $type {
            fn english(&self) -> String {
                self.to_string()
            }

            fn chinese(&self) -> String {
                let $value = self;
                $chinese.into()
            }
        }
    };
}
pub use translate;
