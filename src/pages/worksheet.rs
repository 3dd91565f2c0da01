//! Puzzles on sheets to print, with the answers after them. The page has no script.

use chuhe_core::picture::{Labels, Picture};
use chuhe_core::words::Language;
use chuhe_core::{Color, Notation};
use chuhe_engine::puzzle::Puzzle;
use chuhe_record::Record;

use super::asset;

const OPENING: &str = "<!doctype html>\n<meta name=\"generator\" content=\"chuhe puzzles\">";

pub fn is_worksheet(head: &[u8]) -> bool {
    head.starts_with(OPENING.as_bytes())
}

/// Each puzzle comes with the game that it is from.
pub fn worksheet(puzzles: &[(Puzzle, Record)], notation: Notation, language: Language) -> String {
    let say = |english: &str| language.translate(english);
    let labels = match notation {
        Notation::Iccs => Labels::Iccs,
        Notation::Wxf => Labels::Wxf,
        _ => Labels::Chinese,
    };
    let (mut figures, mut answers) = (String::new(), String::new());
    for (number, (puzzle, game)) in (1..).zip(puzzles) {
        let Puzzle { position, solution, sequel, difficulty, .. } = puzzle;
        let flipped = position.turn() == Color::Black;
        let picture =
            Picture { flipped, for_print: true, labels, ..Picture::default() }.of(position);
        let (task, stars) = (say(&puzzle.task()), "★".repeat((*difficulty).into()));
        figures += &format!(
            "<figure><figcaption><b>{number}</b> {task} <span>{stars}</span></figcaption>{picture}</figure>\n"
        );
        let moves = notation.write_line(position, &[&solution[..], sequel].concat());
        let spans = |moves: &[String]| {
            moves.iter().map(|mv| format!("<span>{mv}</span> ")).collect::<String>()
        };
        let (solution, sequel) = moves.split_at(solution.len());
        answers += &format!(
            "<li><b>{}</b>{}<cite>{}</cite></li>\n",
            spans(solution),
            spans(sequel),
            escaped(&credit(game))
        );
    }
    let [title, name, answers_title] = ["Xiangqi puzzles", "Name", "Answers"].map(say);
    format!(
        "{OPENING}\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{}</style>\n<body lang=\"{}\">\n<h1>{title}<span>{name}</span></h1>\n\
         <main>\n{figures}</main>\n<h2>{answers_title}</h2>\n<ol>\n{answers}</ol>\n</body>\n",
        asset("worksheet.css").expect("it is built in"),
        language.pick("en", "zh-Hans"),
    )
}

fn credit(game: &Record) -> String {
    let tag = |name| {
        game.tag(name).map(str::trim).filter(|value| !value.trim_matches(['?', '.']).is_empty())
    };
    let players = tag("Red").zip(tag("Black")).map(|(red, black)| format!("{red} – {black}"));
    [players.as_deref(), tag("Event"), tag("Date")]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" · ")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
