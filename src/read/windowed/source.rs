//! A window on streaming text, which can look ahead without consuming.
//!
//! Offsets count from the first unconsumed byte. Nothing is read until it is asked for, so a maze in
//! a pipe is answered without waiting for the next one.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};
use std::ops::Range;

use crate::error::{Error, Location, Problem};
use crate::grid::Grid;
use crate::read::lines::decode;
pub(super) use crate::read::lines::offset_in;

/// Bytes that may be read past the end of the window, so that vectors need no special last step.
pub(super) const SLACK: usize = 64;
/// The most text that one row, or the stretch between two rows, may take: 32 bytes a cell.
pub(super) const LONGEST: usize = 32 * Grid::MAX_SIDE;
/// Large enough to make reads cheap, and small enough to stay in cache.
const USUAL: usize = 128 << 10;

pub(super) struct Source<'a> {
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    window: Range<usize>,
    ended: bool,
    /// Where the window begins.
    pub at: Location,
}

#[derive(Clone)]
pub(super) struct Line {
    /// Without the line break.
    pub text: Range<usize>,
    /// Where the next line begins.
    pub next: usize,
}

impl<'a> Source<'a> {
    pub fn new(bytes: impl Read + 'a) -> Self {
        let (reader, buffer) = (Box::new(decode(bytes)), vec![0; USUAL / 32 + SLACK]);
        Self {
            reader,
            buffer,
            window: 0..0,
            ended: false,
            at: Location::START,
        }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.window.clone()]
    }

    /// The first `len` bytes and [`SLACK`] more of no meaning, if that many have been read.
    #[inline]
    pub fn with_slack(&self, len: usize) -> Option<&[u8]> {
        (len <= self.window.len()).then(|| &self.buffer[self.window.start..][..len + SLACK])
    }

    pub fn text(&self, range: Range<usize>) -> Cow<'_, str> {
        let bytes = &self.bytes()[range];
        // The strict call is several times quicker than the lossy one.
        let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        // Text copied from a web page has no-break spaces, and Chinese keyboards type wide commas.
        if !bytes.is_ascii() && (text.contains("\u{A0}") || text.contains("，")) {
            text.replace('\u{A0}', " ").replace('，', ",").into()
        } else {
            text
        }
    }

    /// Reads some more. False at the end of the input.
    #[cold]
    fn more(&mut self) -> Result<bool, Error> {
        if self.ended {
            return Ok(false);
        }
        let room = self.buffer.len() - SLACK;
        if self.window.end == room {
            let kept = self.window.len();
            if kept >= LONGEST {
                return Err(Problem::TooLong.at(self.at));
            }
            self.buffer.copy_within(self.window.clone(), 0);
            self.window = 0..kept;
            let wanted = (4 * room)
                .min(USUAL)
                .max(kept + (kept / 4).max(USUAL / 2).min(4 * room));
            self.buffer.resize(room.max(wanted) + SLACK, 0);
        }
        let free = self.window.end..self.buffer.len() - SLACK;
        match self.reader.read(&mut self.buffer[free]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.window.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(!self.ended)
    }

    #[inline]
    pub fn byte(&mut self, offset: usize) -> Result<Option<u8>, Error> {
        while offset >= self.window.len() {
            if !self.more()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.window.start + offset]))
    }

    /// The offset of the first of `stops` in `within`, or else of where that or the input ends.
    pub fn find(&mut self, within: Range<usize>, stops: [u8; 3]) -> Result<usize, Error> {
        let mut from = within.start;
        loop {
            let to = within.end.min(self.window.len());
            let bytes = self.bytes().get(from..to).unwrap_or_default();
            if let Some(found) = memchr::memchr3(stops[0], stops[1], stops[2], bytes) {
                return Ok(from + found);
            }
            if to == within.end || !self.more()? {
                return Ok(to);
            }
            from = from.max(to);
        }
    }

    /// At most the first `most` bytes of the line at `offset`.
    pub fn line_start(&mut self, offset: usize, most: usize) -> Result<Range<usize>, Error> {
        Ok(offset..self.find(offset..offset.saturating_add(most), [b'\n', b'\r', 0])?)
    }

    /// The line at `offset`, or `None` at the end of the input.
    pub fn line(&mut self, offset: usize) -> Result<Option<Line>, Error> {
        let text = self.line_start(offset, usize::MAX)?;
        let mut last = text.end;
        while self.byte(last)? == Some(b'\r') && last < text.end + 2 {
            last += 1;
        }
        let next = match self.byte(last)? {
            Some(b'\n') => last + 1,
            _ if last > text.end => text.end + 1,
            Some(_) => return Err(Problem::NotText.at(self.locate(last))),
            None if text.is_empty() => return Ok(None),
            None => last,
        };
        Ok(Some(Line { text, next }))
    }

    pub fn locate(&self, offset: usize) -> Location {
        self.at.after(&self.bytes()[..offset])
    }

    /// Consumes `len` bytes, which end at `at`.
    #[inline]
    pub fn skip_to(&mut self, len: usize, at: Location) {
        self.window.start += len;
        self.at = at;
    }

    #[inline]
    pub fn skip(&mut self, len: usize) {
        self.skip_to(len, self.locate(len));
    }

    /// Consumes `line`, which is the first.
    pub fn skip_line(&mut self, line: &Line) {
        self.skip_to(line.next, self.at.next_line());
    }
}
