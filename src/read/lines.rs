//! Bytes to lines. Nothing is read until it is asked for, so what is in a pipe gets its answer at once.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr_iter, memchr2, memchr2_iter, memchr3, memmem, memrchr};

use crate::error::{Error, ErrorKind, Location};
use crate::maze::spelling::AS_EMOJI;

/// Text as UTF-8, from UTF-8 or from UTF-16 with a byte order mark.
pub(super) fn decode(bytes: impl Read) -> impl Read {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true).build(bytes)
}

/// `bytes` as text in which every kind of space is the plain one. Text copied from a web page has
/// no-break spaces, Chinese keyboards type wide commas, and old editors end a file with Ctrl-Z.
/// An emoji becomes one character.
pub(super) fn plain_text(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _) = encoding_rs::UTF_8.decode_without_bom_handling(bytes);
    let may_be_wide = || memchr3(0xC2, 0xE3, 0xEF, bytes).or(memmem::find(bytes, b"\xE2\x80"));
    if memchr2(0x0C, 0x1A, bytes).is_none() && (bytes.is_ascii() || may_be_wide().is_none()) {
        return text;
    }
    let is_space = |c: char| c.is_whitespace() && !"\n\t".contains(c) || c == '\x1A';
    let text = text.replace(is_space, " ").replace('，', ",");
    text.replace(AS_EMOJI, "").into()
}

/// A bit for each character of `ascii`.
pub(super) const fn ascii_set(ascii: &str) -> u128 {
    let (mut set, mut rest) = (0, ascii.as_bytes());
    while let [byte, tail @ ..] = rest {
        (set, rest) = (set | 1 << *byte, tail);
    }
    set
}

/// Where `part`, a slice of `text`, begins.
#[inline]
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn not_text() -> Error {
    let why = "this is not text, nor an array or a picture that can be read: save it as UTF-8 text";
    ErrorKind::Format.because(why)
}

pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// That of the last line read.
    pub number: usize,
    /// Empty lines that were passed in the search for a line feed.
    owed: usize,
    is_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: impl Read + 'a) -> Self {
        // Large enough to make reads cheap, and small enough to stay in the cache.
        const WINDOW: usize = 128 << 10;
        Self {
            input: BufReader::with_capacity(WINDOW, Box::new(decode(bytes))),
            number: 0,
            owed: 0,
            is_ended: false,
        }
    }

    /// The bytes that can be had without waiting.
    pub fn arrived(&self) -> &[u8] {
        self.input.buffer()
    }

    /// Passes a line of `len` bytes that has arrived.
    pub fn skip(&mut self, len: usize) {
        self.input.consume(len);
        self.number += 1;
    }

    /// Adds to `text` the lines that have arrived whole, as far as any that needs a closer look.
    pub fn read_arrived(&mut self, text: &mut Vec<u8>) {
        let arrived = self.arrived();
        let (mut plain, mut from) = (arrived, 0);
        for at in memchr2_iter(b'\r', 0, arrived) {
            if !arrived[at..].starts_with(b"\r\n") {
                plain = &arrived[..at];
                break;
            }
            text.extend_from_slice(&arrived[from..at]);
            from = at + 1;
        }
        let lines = &plain[..memrchr(b'\n', plain).map_or(0, |it| it + 1)];
        text.extend_from_slice(&lines[from..]);
        let (len, count) = (lines.len(), memchr_iter(b'\n', lines).count());
        self.input.consume(len);
        self.number += count;
    }

    /// Adds the next line to `text`, which may grow to `most` bytes, and gives the break that ended it.
    pub fn read(&mut self, text: &mut Vec<u8>, most: usize) -> Result<Option<&'static str>, Error> {
        self.number += 1;
        if self.owed > 0 {
            self.owed -= 1;
            return Ok(Some("\r"));
        }
        let (len, at) = (text.len(), Location::of_line(self.number));
        while self.peek()?.is_some() {
            let arrived = self.arrived();
            let end = memchr3(b'\n', b'\r', 0, arrived);
            let (part, rest) = arrived.split_at(end.unwrap_or(arrived.len()));
            if text.len() + part.len() > most {
                let why = format!("the text runs on past the limit of {most} bytes");
                return Err(ErrorKind::Limit.because(why).at(at));
            } else if rest.first() == Some(&0) {
                return Err(not_text().at(at));
            }
            text.extend_from_slice(part);
            let is_line_feed = rest.first() == Some(&b'\n');
            self.input.consume(part.len() + usize::from(is_line_feed));
            if end.is_some() {
                return Ok(Some(if is_line_feed {
                    "\n"
                } else {
                    self.line_break()?
                }));
            }
        }
        Ok((text.len() > len).then_some(""))
    }

    /// Python's `csv` on Windows ends a line with two returns and a line feed.
    fn line_break(&mut self) -> io::Result<&'static str> {
        let mut returns = 0;
        while returns < 2 && self.peek()? == Some(b'\r') {
            self.input.consume(1);
            returns += 1;
        }
        if self.peek()? != Some(b'\n') {
            self.owed = returns - 1;
            return Ok("\r");
        }
        self.input.consume(1);
        Ok(&"\r\r\n"[2 - returns..])
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        while self.arrived().is_empty() && !self.is_ended {
            match self.input.fill_buf() {
                Ok(bytes) => self.is_ended = bytes.is_empty(),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.arrived().first().copied())
    }
}
