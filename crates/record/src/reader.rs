//! Reading a file of any format, which its content tells.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::draft::Draft;
use super::error::Defect;
use super::source::Source;
use super::text::TextReader;
use super::{ReadError, Record, cbf, cbr, dhtmlxq, encoding, json, limits, xqf};

/// Bytes looked at to tell the format.
const HEAD: usize = 1 << 20;

type Games<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a>;

/// The games of a file: PGN in any notation, pasted text, XQF, DhtmlXQ, CBR, CBL, CBF or our JSON,
/// in UTF-8, GBK, Big5, or UTF-16 with its byte-order mark. The content tells which.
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
        Self::with_encoding(input, None)
    }

    /// For text whose encoding the user has named.
    #[doc(hidden)]
    pub fn with_encoding(input: impl Read + Send + 'a, named: Option<&'static Encoding>) -> Self {
        let opened = open(Box::new(input), named);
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

    fn whole_text(self, named: Option<&'static Encoding>) -> Result<String, Defect> {
        Ok(encoding::decode(&self.whole()?, named).into_owned())
    }

    fn stream(self) -> impl BufRead + Send + 'a {
        Cursor::new(self.head).chain(BufReader::with_capacity(1 << 16, self.rest))
    }
}

fn open<'a>(
    input: Box<dyn Read + Send + 'a>,
    mut named: Option<&'static Encoding>,
) -> Result<Games<'a>, Defect> {
    let mut input = Input::new(input)?;
    let stated = Encoding::for_bom(&input.head).map(|(marked, _)| marked).or(named);
    if let Some(wide) = stated.filter(|stated| !stated.is_ascii_compatible()) {
        let decoded = DecodeReaderBytesBuilder::new().encoding(Some(wide)).build(input.stream());
        (input, named) = (Input::new(Box::new(decoded))?, None);
    }
    Ok(match Source::of(&input.head) {
        Source::Xqf => finish([xqf::read(&input.whole()?, named)]),
        Source::Cbr => finish([cbr::read(&input.whole()?)]),
        Source::Cbl => finish(cbr::read_library(input.whole()?)),
        Source::OldCbl => return Err(Defect::OldLibrary),
        Source::Binary => return Err(Defect::NotText),
        Source::Json => finish(json::read(input.stream())),
        Source::Cbf => finish([cbf::read(&input.whole_text(named)?)]),
        Source::DhtmlXq => finish(dhtmlxq::Games::new(input.whole_text(named)?)),
        Source::Text => Box::new(TextReader::new(input.stream(), named)),
    })
}
