//! DhtmlXQ, the `[DhtmlXQ_name]value[/DhtmlXQ_name]` fields of forums and web pages.

mod read;
mod write;

pub use read::{Games, MARK, read_move};
pub use write::write;

/// What a field holds, by its name in lower case.
enum Field {
    Board,
    /// Says more than the board: whose move it is, and the counters.
    Fen,
    MainLine,
    /// Variation `number` replaces ply `ply` of line `parent`. The main line is 0.
    Variation {
        parent: usize,
        ply: usize,
        number: usize,
    },
    Comment {
        line: usize,
        ply: usize,
    },
    /// Of use only to the page's viewer.
    Display,
    Tag,
}

impl Field {
    fn named(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let numbers = |prefix| -> Option<Vec<usize>> {
            name.strip_prefix(prefix)?.split('_').map(|number| number.parse().ok()).collect()
        };
        // A page's script names its lines by their numbers alone.
        let line = numbers("move_").or_else(|| numbers(""));
        match (name.as_str(), line.as_deref(), numbers("comment").as_deref()) {
            ("binit", ..) => Self::Board,
            ("fen", ..) => Self::Fen,
            ("movelist", ..) | (_, Some(&[0, 1, 0]), _) => Self::MainLine,
            ("ver" | "init" | "firstnum" | "length" | "generator" | "viewurl", ..) => Self::Display,
            (_, Some(&[parent, ply, number]), _) => Self::Variation { parent, ply, number },
            (.., Some(&[ply])) => Self::Comment { line: 0, ply },
            (.., Some(&[line, ply])) => Self::Comment { line, ply },
            _ => Self::Tag,
        }
    }
}
