//! A stream of bytes as decoded lines. It is decoded a game at a time, before anything looks for
//! brackets: the second byte of a GBK or Big5 character can be `\`, `]` or `}`, but no line end.

use std::collections::VecDeque;
use std::io::BufRead;

use encoding_rs::Encoding;

use crate::encoding::{self, BOM};
use crate::error::Defect;
use crate::limits;

/// Bytes decoded together when no tags divide the text.
const PIECE: usize = 1 << 16;

pub struct Lines<R> {
    input: R,
    named: Option<&'static Encoding>,
    /// The first line of the next piece.
    undecoded: Vec<u8>,
    ready: VecDeque<String>,
    /// Of the line last taken, from 1.
    pub number: usize,
    /// Whether the input has ended without a line end.
    pub ends_mid_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, named: Option<&'static Encoding>) -> Self {
        let (undecoded, ready, number, ends_mid_line) = Default::default();
        Self { input, named, undecoded, ready, number, ends_mid_line }
    }

    pub fn take(&mut self) -> Result<Option<String>, Defect> {
        self.peek(0)?;
        self.number += 1;
        Ok(self.ready.pop_front())
    }

    /// The line that comes `ahead` lines after the next one.
    pub fn peek(&mut self, ahead: usize) -> Result<Option<&str>, Defect> {
        while self.ready.len() <= ahead && self.decode_piece()? {}
        Ok(self.ready.get(ahead).map(String::as_str))
    }

    /// Decodes up to the next block of tags. False at the end of the input.
    fn decode_piece(&mut self) -> Result<bool, Defect> {
        let mut piece = std::mem::take(&mut self.undecoded);
        let mut past_tags = false;
        while piece.len() < PIECE {
            let start = piece.len();
            if !self.read_line(&mut piece)? {
                break;
            }
            let line = &piece[start..];
            match line.strip_prefix(BOM).unwrap_or(line).trim_ascii_start() {
                [b'[', ..] if past_tags => {
                    self.undecoded = piece.split_off(start);
                    break;
                }
                [] | [b'[', ..] => {}
                _ => past_tags = true,
            }
        }
        self.ready.extend(encoding::decode(&piece, self.named).lines().map(String::from));
        Ok(!piece.is_empty())
    }

    /// Appends a line and `\n`, whether it ended in LF, CRLF or CR.
    fn read_line(&mut self, piece: &mut Vec<u8>) -> Result<bool, Defect> {
        let start = piece.len();
        loop {
            let buffer = self.input.fill_buf()?;
            let end = buffer.iter().position(|&byte| matches!(byte, b'\n' | b'\r'));
            let (length, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            piece.extend_from_slice(&buffer[..length]);
            self.input.consume(length + usize::from(end.is_some()));
            limits::LINE.check(piece.len() - start)?;
            if ending == Some(b'\r') {
                // CR CR LF is CRLF that was written in text mode once more.
                let length = match self.input.fill_buf()? {
                    [b'\n', ..] => 1,
                    [b'\r', b'\n', ..] => 2,
                    _ => 0,
                };
                self.input.consume(length);
            }
            if ending.is_some() {
                piece.push(b'\n');
                return Ok(true);
            }
            if length == 0 {
                self.ends_mid_line |= piece[start..].iter().any(|&byte| byte > b' ');
                return Ok(piece.len() > start);
            }
        }
    }
}
