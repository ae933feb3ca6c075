//! Text to tables: see everything, then decide.
//!
//! [`Texts`] cuts the input into one [`Text`] for each maze, and holds it whole. [`Text::tables`] then
//! reads a [`literal`], or else takes these steps, here for a CSV file with a title:
//!
//! | Step | Where | |
//! |---|---|---|
//! | Measure each line | [`line`](mod@line) | The title is prose, and the rows have as many commas as one another |
//! | Find the rows | [`body`], by their [`look`] | The title has words that the grid lacks, so it is a note |
//! | Choose the cut | [`layout`] | At the commas |
//! | Cut out the cells | [`rows`], or [`drawing`] | Without any [`labels`], and as wide as one another |
//! | Weigh the white space | [`blanks`] | No empty line parts two mazes |
//! | Judge the notes | [`notes`] | A size in the title must agree, and other numbers may be the ends |

mod blanks;
mod body;
mod document;
mod drawing;
mod labels;
mod lane;
mod layout;
mod line;
mod literal;
mod look;
mod notes;
mod pattern;
mod rows;
mod scan;
mod split;
mod stencil;

use std::io::Read;
use std::ops::Range;

pub(super) use document::Text;

use super::lines::{Lines, plain_text};
use super::options::Options;
use super::other_formats;
use super::symbol_rules::SymbolRules;
use crate::error::{Error, ErrorKind, Location};
use crate::grid::Grid;
use line::Line;
use split::Stage;

/// The most text that one maze may hold, beside what the lane takes.
const MOST_BYTES: usize = 4_000_000_000;
/// The largest grid with an empty line after each row, and some notes. A literal may have more.
const MOST_LINES: usize = 2 * Grid::MAX_SIDE + 1_000_000;
/// The lane is tried at the fourth line, and whenever the lines have doubled within these bytes.
const LANE: Range<usize> = 8 << 10..1 << 20;

/// The text of each maze of an input, as soon as it has ended.
pub(super) struct Texts<'a> {
    lines: Lines<'a>,
    rules: SymbolRules,
    is_split: bool,
    /// The lines that ended the last text, by beginning the next.
    carried: Vec<u8>,
    /// That of the last text, which the next is likely to be as long as.
    len: Option<usize>,
    is_over: bool,
}

impl Iterator for Texts<'_> {
    type Item = Result<Text, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // Only the end of a maze shows that there may be another.
        let was_over = std::mem::replace(&mut self.is_over, true);
        (!was_over).then(|| self.read().transpose())?
    }
}

impl<'a> Texts<'a> {
    pub fn new(bytes: impl Read + 'a, options: &Options) -> Self {
        Self {
            lines: Lines::new(bytes),
            rules: SymbolRules::new(options),
            is_split: options.split,
            carried: Vec::new(),
            len: None,
            is_over: false,
        }
    }

    fn read(&mut self) -> Result<Option<Text>, Error> {
        let carried = memchr::memchr_iter(b'\n', &self.carried).count();
        let mut text = Text {
            bytes: Vec::with_capacity(self.len.unwrap_or(0).min(LANE.start)),
            first_line: self.lines.number + 1 - carried,
            is_split: self.is_split,
            ..Text::default()
        };
        let last = self.carried.split_inclusive(|&it| it == b'\n').next_back();
        let mut next = last.map(|it| self.carried.len() - it.len());
        text.bytes.append(&mut self.carried);
        let (mut stage, mut count, mut is_list) = (Stage::Notes, 0_usize, false);
        if next.is_none() {
            next = self.read_line(&mut text)?;
        }
        while let Some(start) = next {
            let (bytes, number) = (&text.bytes[..], self.lines.number);
            if self.is_split
                && let Some(boundary) = stage.end(bytes, start, number, &self.rules)
            {
                self.carried.extend(&bytes[boundary.next..]);
                text.bytes.truncate(boundary.end);
                self.is_over = false;
                break;
            }
            count += 1;
            let is_due = count >= 4 && count.is_power_of_two() && bytes.len() > LANE.start;
            if is_due && (count == 4 || bytes.len() < LANE.end) && text.lane.is_none() {
                is_list = literal::opening(&plain_text(bytes)).is_some();
                text.lane = (!is_list).then(|| text.find_lane(&self.rules)).flatten();
            } else if count == MOST_LINES && !is_list {
                let why = format!("the text runs on past the limit of {MOST_LINES} lines");
                return Err(ErrorKind::Limit.because(why));
            }
            // A long list may have a line for each cell.
            if is_list && !self.is_split {
                self.lines.read_arrived(&mut text.bytes);
            }
            next = self.read_line(&mut text)?;
        }
        // A record with a line to itself is one maze, so its reading can be left to another thread.
        let is_record =
            text.bytes.starts_with(b"{\"") && memchr::memchr_iter(b'{', &text.bytes).count() == 1;
        text.may_hold_several = matches!(stage, Stage::List(_)) && !is_record;
        // Notes after the last maze of a stream are dropped.
        let is_first = self.len.replace(text.bytes.len()).is_none();
        Ok((is_first || !self.is_over || !matches!(stage, Stage::Notes)).then_some(text))
    }

    /// Adds to `text` the next line that its lane does not take, and gives where that begins.
    fn read_line(&mut self, text: &mut Text) -> Result<Option<usize>, Error> {
        let (start, Text { bytes, lane, .. }) = (text.bytes.len(), text);
        loop {
            while let Some(lane) = lane
                && let Some(len) = lane.take(self.lines.arrived())?
            {
                self.lines.skip(len);
            }
            let Some(line_break) = self.lines.read(bytes, MOST_BYTES)? else {
                return Ok(None);
            };
            let (end, at) = (bytes.len(), Location::of_line(self.lines.number));
            if let Some(lane) = lane {
                // The line may have had to wait for its second half.
                bytes.extend(line_break.bytes());
                if lane.take(&bytes[start..])?.is_some() {
                    bytes.truncate(start);
                    continue;
                }
                bytes.truncate(end);
                lane.follow(&Line::new(&plain_text(&bytes[start..]), at), line_break);
            }
            other_formats::refuse_text(&bytes[start..]).map_err(|error| error.at(at))?;
            bytes.push(b'\n');
            return Ok(Some(start));
        }
    }
}
