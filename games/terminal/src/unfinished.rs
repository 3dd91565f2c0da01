//! The file that keeps a side game between runs.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    game: T,
}

/// A file that could not be read is never written. The default keeps nothing.
#[derive(Debug, Default)]
pub struct Unfinished {
    path: Option<PathBuf>,
    /// What the file holds, if it is there.
    text: Option<String>,
    trouble: Option<String>,
}

impl Unfinished {
    /// With the game that the file holds.
    pub fn open<T: DeserializeOwned>(path: Option<PathBuf>) -> (Self, Option<T>) {
        let Some(path) = path else { return (Self::default(), None) };
        let read = fs::read_to_string(&path).and_then(|text| {
            let Stored { version, game } =
                serde_json::from_str::<Stored<serde_json::Value>>(&text)?;
            if version != VERSION {
                return Err(io::Error::other(format!(
                    "it has version {version}, and this program reads {VERSION}"
                )));
            }
            Ok((serde_json::from_value(game)?, text))
        });
        match read {
            Ok((game, text)) => {
                (Self { path: Some(path), text: Some(text), trouble: None }, Some(game))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                (Self { path: Some(path), ..Self::default() }, None)
            }
            Err(error) => (
                Self {
                    trouble: Some(format!("cannot read {}: {error}", path.display())),
                    ..Self::default()
                },
                None,
            ),
        }
    }

    /// Writes the game if it has changed. With none, the file goes.
    pub fn keep(&mut self, game: Option<impl Serialize>) {
        let text =
            game.and_then(|game| serde_json::to_string(&Stored { version: VERSION, game }).ok());
        let Some(path) = self.path.as_ref().filter(|_| text != self.text) else { return };
        let written = match &text {
            Some(text) => path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
                chuhe_files::replace(path, |file, _| file.write_all(text.as_bytes()))
            }),
            None => fs::remove_file(path)
                .or_else(|error| if path.exists() { Err(error) } else { Ok(()) }),
        };
        self.trouble =
            written.err().map(|error| format!("cannot write {}: {error}", path.display()));
        self.text = text;
    }

    /// What to tell the player on leaving.
    pub fn farewell(&self, language: crate::Language) -> Option<String> {
        let kept = language.pick(
            "对局已保留，下次运行 play 时继续。",
            "The game is kept, and the next play goes on with it.",
        );
        let warning = self
            .trouble
            .as_ref()
            .map(|trouble| format!("warning: the game is not kept: {trouble}"));
        warning.or_else(|| self.text.as_ref().map(|_| kept.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_stays_until_it_ends_and_a_strange_file_for_ever() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/game.json");
        let open = || Unfinished::open::<u8>(Some(path.clone()));
        open().0.keep(Some(7));
        assert_eq!(open().1, Some(7));
        open().0.keep(None::<u8>);
        assert!(!path.exists());
        for text in [r#"{"version":2,"game":7}"#, "{"] {
            fs::write(&path, text).unwrap();
            let (mut file, game) = open();
            file.keep(Some(8));
            assert!(
                game.is_none()
                    && file.farewell(crate::Language::English).unwrap().contains("cannot read")
            );
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
