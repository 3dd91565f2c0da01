//! Reading a file of any format, which its content tells.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memmem;

use super::draft::Draft;
use super::encoding::{self, Guesser};
use super::error::Defect;
use super::text::{TextReader, tag_start};
use super::{ReadError, Record, cbf, cbr, dhtmlxq, json, limits, xqf};

/// Bytes looked at to tell the format.
const HEAD: usize = 1 << 20;

type Games<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a>;

/// The games of a file: PGN in any notation, pasted text, XQF, DhtmlXQ, CBR, CBL, CBF or our JSON,
/// in UTF-8, UTF-16, GBK or Big5. The content tells which.
///
/// A faulty game gives an error, and those after it are still read. Input without any game gives
/// one error. PGN, text and JSON are read as a stream.
///
/// ```
/// let file = "[Red \"A\"]\n1. h2e2 1-0\n[Red \"B\"]\n1. h2h8 *\n[Red \"C\"]\n1. P7+1 *";
/// let games: Vec<_> = chuhe::Reader::new(file.as_bytes()).collect();
/// assert_eq!(games[0].as_ref().unwrap().result(), "1-0");
/// assert_eq!(games[1].as_ref().unwrap_err().game(), Some(2));
/// assert_eq!(games[2].as_ref().unwrap().tag("Red"), Some("C"));
/// ```
pub struct Reader<'a> {
    games: Games<'a>,
    count: usize,
    failed: bool,
}

impl<'a> Reader<'a> {
    /// Starts to read. The input needs no buffer.
    pub fn new(input: impl Read + Send + 'a) -> Self {
        let opened = open(Box::new(input));
        let failed = opened.is_err();
        let games = opened.unwrap_or_else(|defect| finish([Err(defect)]));
        Self { games, count: 0, failed }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.games.next();
        self.count += 1;
        match game {
            None if self.count == 1 => Some(Err(ReadError::new(Defect::NoGame))),
            Some(Err(error)) if !self.failed => Some(Err(error.in_game(self.count))),
            game => game,
        }
    }
}

impl Record {
    /// The first game of a file in any format that [`Reader`] reads.
    ///
    /// # Errors
    /// Says what is wrong with that game, or that there is none.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        Reader::new(bytes).next().unwrap_or_else(|| Err(ReadError::new(Defect::NoGame)))
    }
}

fn finish<'a>(
    drafts: impl IntoIterator<Item = Result<Draft, Defect>, IntoIter: Send + 'a>,
) -> Games<'a> {
    Box::new(drafts.into_iter().map(|draft| draft.map_err(ReadError::new)?.finish()))
}

/// An input whose first bytes have been read ahead.
struct Input<'a> {
    head: Vec<u8>,
    rest: Box<dyn Read + Send + 'a>,
}

impl<'a> Input<'a> {
    fn new(mut rest: Box<dyn Read + Send + 'a>) -> Result<Self, Defect> {
        let mut head = Vec::new();
        rest.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
        // A terminal would wait for a second end of input.
        let rest = if head.len() < HEAD { Box::new(std::io::empty()) } else { rest };
        Ok(Self { head, rest })
    }

    fn whole(self) -> Result<Vec<u8>, Defect> {
        let mut bytes = Vec::new();
        self.stream().take(limits::FILE.most as u64 + 1).read_to_end(&mut bytes)?;
        limits::FILE.check(bytes.len()).map(|()| bytes)
    }

    fn whole_text(self) -> Result<String, Defect> {
        Ok(Guesser::default().decode(&self.whole()?).into_owned())
    }

    fn stream(self) -> impl BufRead + Send + 'a {
        Cursor::new(self.head).chain(BufReader::with_capacity(1 << 16, self.rest))
    }
}

fn open<'a>(input: Box<dyn Read + Send + 'a>) -> Result<Games<'a>, Defect> {
    let input = Input::new(input)?;
    Ok(if xqf::is_xqf(&input.head) {
        finish([xqf::read(&input.whole()?)])
    } else if input.head.starts_with(cbr::RECORD) {
        finish([cbr::read(&input.whole()?)])
    } else if input.head.starts_with(cbr::LIBRARY) {
        finish(cbr::read_library(input.whole()?))
    } else if let Some(utf16) = encoding::utf16(&input.head) {
        let decoded = DecodeReaderBytesBuilder::new().encoding(Some(utf16)).build(input.stream());
        open_text(Input::new(Box::new(decoded))?)?
    } else {
        open_text(input)?
    })
}

/// Whichever format's mark comes first decides, since a comment may quote another's.
fn open_text(input: Input<'_>) -> Result<Games<'_>, Defect> {
    let head = input.head.strip_prefix(encoding::BOM).unwrap_or(&input.head);
    let head = head.trim_ascii_start();
    if is_binary(head) {
        return Err(Defect::NoGame);
    }
    let fields = memmem::find(&head.to_ascii_lowercase(), dhtmlxq::MARK.as_bytes());
    let before_fields = &head[..fields.unwrap_or(head.len())];
    let is_tag = |line: &[u8]| tag_start(&String::from_utf8_lossy(line)).is_some();
    Ok(if json::is_json(head) {
        finish(json::read(input.stream()))
    } else if head.starts_with(b"<") && memmem::find(before_fields, cbf::ROOT.as_bytes()).is_some()
    {
        finish([cbf::read(&input.whole_text()?)])
    } else if fields.is_some() && !before_fields.split(|byte| b"\r\n".contains(byte)).any(is_tag) {
        finish(dhtmlxq::Games::new(input.whole_text()?))
    } else {
        Box::new(TextReader::new(input.stream()))
    })
}

/// Text may hold a stray control character or be padded with zeros, but not more.
fn is_binary(head: &[u8]) -> bool {
    let end = head.iter().rposition(|&byte| byte != 0).unwrap_or_default();
    let sample = &head[..end.min(4096)];
    let controls =
        sample.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    controls.count() > 8 + sample.len() / 25
}
