//! The file that `review` writes.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use chuhe_core::notation::Notation;
use chuhe_engine::review::Review;
use chuhe_files::{FileKind, FileSet};
use chuhe_record::{Format, Record};

use super::Arguments;
use crate::cli::encoding::Encodings;
use crate::cli::games::{Reading, Target, is_review_json, report};
use crate::pages;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Html,
    Pgn,
    Json,
}

#[derive(Clone)]
pub struct Request {
    pub path: PathBuf,
    form: Form,
}

impl Request {
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let form = match extension.to_str() {
            Some("html" | "htm") => Form::Html,
            Some("pgn") => Form::Pgn,
            Some("json") => Form::Json,
            _ => return Err("the name must end in .html, .pgn or .json"),
        };
        Ok(Self { path, form })
    }
}

pub struct Report {
    target: Target,
    form: Form,
    notation: Notation,
    encodings: Encodings,
    bytes: Vec<u8>,
    pages: Vec<pages::Review>,
    has_losses: bool,
}

impl Report {
    pub fn claim(
        &Request { ref path, form }: &Request,
        files: &[PathBuf],
        arguments: &Arguments,
    ) -> Result<Self> {
        let (mut notation, encodings) = (arguments.notation, arguments.encoding.get());
        let inputs = FileSet::of(files);
        let kind = match form {
            Form::Html => FileKind { name: "a review page", recognises: pages::is_ours },
            Form::Json => FileKind { name: "reviews in JSON", recognises: is_review_json },
            Form::Pgn => {
                notation = encodings.notation(notation)?;
                Format::Pgn(notation).replaces(inputs.contains(path)).into()
            }
        };
        let is_whole = form == Form::Pgn && arguments.game.is_none();
        let target = Target::claim(path, kind, &inputs, is_whole)?;
        let (bytes, pages, has_losses) = Default::default();
        Ok(Self { target, form, notation, encodings, bytes, pages, has_losses })
    }

    /// Whether it takes the input's place, and so needs the unreviewed games too.
    pub fn replaces_input(&self) -> bool {
        self.target.is_input
    }

    pub fn add(&mut self, number: usize, review: &Review) {
        match self.form {
            Form::Html => self.pages.push(review.into()),
            Form::Pgn => self.add_game(
                number,
                &review.annotated_in(self.notation, crate::cli::common::locale_language()),
            ),
            Form::Json => self.bytes.extend(format!("{}\n", review.to_json()).bytes()),
        }
    }

    pub fn add_game(&mut self, number: usize, record: &Record) {
        let format = Format::Pgn(self.notation);
        let (bytes, losses) = self.encodings.encode(format, record.to_bytes(format));
        self.bytes.extend(bytes);
        for loss in losses {
            self.has_losses = true;
            report("warning", self.path(), format_args!("game {number}: {loss}"));
        }
    }

    pub fn path(&self) -> &Path {
        self.target.output.path()
    }

    pub fn write(mut self, reading: Reading) -> Result<Reading> {
        let reading = reading.with_losses(self.has_losses);
        self.target.accept(&reading)?;
        if self.form == Form::Html {
            self.bytes = pages::html(&self.pages).into_bytes();
        }
        self.target.output.replace(|file, _| file.write_all(&self.bytes))?;
        Ok(reading)
    }
}
