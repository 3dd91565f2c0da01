//! The `--encoding` flag.

use anyhow::Result;
use chuhe_core::notation::Notation;
use chuhe_record::{Format, encoding_named};
use encoding_rs::{Encoding, UTF_8};

use super::common::usage;

/// What text is read and written in.
#[derive(Clone, Copy, Default)]
pub struct Encodings {
    pub read: Option<&'static Encoding>,
    written: Option<&'static Encoding>,
}

#[derive(clap::Args)]
pub struct EncodingFlag {
    /// The encoding of text that is read and written, such as gbk or big5; FROM:TO names two
    /// [default: auto:utf-8]
    #[arg(long, value_name = "NAME", value_parser = parse)]
    encoding: Option<Encodings>,
}

impl EncodingFlag {
    pub fn get(&self) -> Encodings {
        self.encoding.unwrap_or_default()
    }
}

fn parse(text: &str) -> Result<Encodings, String> {
    let named = |name: &str| match encoding_named(name) {
        None if !["", "auto"].contains(&name) => {
            Err(format!("{name:?} is unknown; try gbk, gb18030, big5, utf-8 or utf-16le"))
        }
        found => Ok(found),
    };
    let Some((from, to)) = text.split_once(':') else {
        let both = named(text)?;
        return Ok(Encodings { read: both, written: both.map(Encoding::output_encoding) });
    };
    match named(to)? {
        Some(to) if to.output_encoding() != to => Err(format!("{} is only read", to.name())),
        written => Ok(Encodings { read: named(from)?, written }),
    }
}

impl Encodings {
    /// The notation, or the other Chinese one if only that can be written.
    pub fn notation(self, wanted: Notation) -> Result<Notation> {
        let encoding = self.written.unwrap_or(UTF_8);
        let holds = |text| !encoding.encode(text).2;
        match wanted {
            Notation::Chinese if holds("马进") => Ok(wanted),
            Notation::Chinese | Notation::Traditional if holds("馬進") => {
                Ok(Notation::Traditional)
            }
            Notation::Chinese | Notation::Traditional => Err(usage(format_args!(
                "{} has no Chinese; add --notation wxf or iccs, or write UTF-8 with --encoding {0}:utf-8",
                encoding.name()
            ))),
            _ => Ok(wanted),
        }
    }

    /// Takes a game as a format writes it, with its losses. JSON and XQF have their own encodings.
    pub fn encode(
        self,
        format: Format,
        (bytes, mut losses): (Vec<u8>, Vec<String>),
    ) -> (Vec<u8>, Vec<String>) {
        let is_text = matches!(format, Format::Pgn(_) | Format::DhtmlXq);
        let Some(encoding) = self.written.filter(|_| is_text) else { return (bytes, losses) };
        let text = String::from_utf8_lossy(&bytes);
        let (encoded, _, has_references) = encoding.encode(&text);
        // DhtmlXQ's readers turn a reference back into its character.
        if has_references && format != Format::DhtmlXq {
            let name = encoding.name();
            losses.push(format!(
                "{name} lacks some characters; they became numbers such as &#39532;"
            ));
        }
        (encoded.into_owned(), losses)
    }
}
