//! A look at the first lines of a maze, to learn which reader it needs and what its rows look like.

use std::borrow::Cow;
use std::ops::Range;

use super::layout::{Layout, Sample, is_filler};
use super::source::Source;
use super::{Options, drawing, literal, moving_ai, prose, surround};
use crate::error::{Error, Problem};

/// The survey reads this many rows, or fewer if they take this many bytes.
const MOST_ROWS: usize = 64;
const MOST_BYTES: usize = 48 << 10;
/// It looks at this many bytes of each.
const SAMPLE: usize = 256;
/// A maze must begin within this many lines.
pub(super) const LONGEST_LEAD: usize = 100_000;

pub(super) enum Form {
    Lines(Model),
    /// A list literal, which opens at this offset.
    Literal(usize),
    /// A line drawing, whose first line is at this offset.
    Drawing(usize),
    MovingAi,
    /// The input ended, with or without some words.
    Nothing {
        words: bool,
    },
}

/// What a row of the grid looks like.
pub(super) struct Model {
    pub layout: Layout,
    pub width: usize,
    /// The symbols seen.
    pub alphabet: Vec<String>,
}

/// A line that may be a row.
struct Candidate {
    text: Range<usize>,
    /// The number of stretches between separators.
    words: usize,
    /// The length without the white space around it.
    len: usize,
    is_numbers: bool,
    /// Two short numbers may be a size line; anything else is more likely a row.
    may_be_size: bool,
    weight: usize,
}

impl Candidate {
    fn new(source: &Source, text: Range<usize>) -> Self {
        let bytes = source.bytes()[text.clone()].trim_ascii();
        let is_gap = |byte: u8| (byte == b' ') | (byte == b'\t') | (byte == b',') | (byte == b';');
        let starts = bytes
            .iter()
            .zip(bytes.get(1..).unwrap_or_default())
            .map(|(&a, &b)| u32::from(is_gap(a) & !is_gap(b)));
        let words = starts.sum::<u32>() as usize
            + usize::from(bytes.first().is_some_and(|&byte| !is_gap(byte)));
        let is_numbers = words <= surround::MOST_NUMBERS
            && bytes.len() < SAMPLE
            && surround::numbers(&source.text(text.clone())).is_some();
        let only = |set: &[u8]| bytes.iter().all(|byte| set.contains(byte));
        let is_bits = is_numbers && only(b"01 \t,;");
        let may_be_size =
            is_numbers && words <= 2 && !(is_bits && (bytes.len() <= 3) == (words == 2));
        let weight = if may_be_size || is_numbers && !is_bits || only(b"-=~") {
            2
        } else {
            5
        };
        Self {
            text,
            words,
            len: bytes.len(),
            is_numbers,
            may_be_size,
            weight,
        }
    }

    fn resembles(&self, other: &Self) -> bool {
        self.words == other.words && (self.words > 1 || self.len == other.len)
    }

    fn sample<'a>(&self, source: &'a Source) -> Cow<'a, str> {
        let bytes = &source.bytes()[self.text.clone()];
        // Cut at a separator if there is one, and never within a character.
        let cuts = || (SAMPLE / 2..SAMPLE).rev().filter(|_| bytes.len() > SAMPLE);
        let cut = cuts().find(|&i| is_filler(bytes[i].into()));
        let cut = cut.or_else(|| cuts().find(|&i| !(0x80..0xC0).contains(&bytes[i])));
        source.text(self.text.start..self.text.start + cut.unwrap_or(bytes.len().min(SAMPLE)))
    }
}

pub(super) fn survey(source: &mut Source, options: &Options) -> Result<Form, Error> {
    let mut rows: Vec<Candidate> = Vec::new();
    // How many of them are surely rows, how many bytes they take, and whether any line was prose.
    let (mut sure, mut bytes, mut words) = (0, 0, false);
    // The rows since the last empty line: in a double-spaced grid, never two.
    let (mut offset, mut together) = (0, 0);
    for lines in 0.. {
        if lines == LONGEST_LEAD && rows.is_empty() {
            return Err(Problem::OnlyWords.into());
        } else if lines == LONGEST_LEAD
            || rows.len() == MOST_ROWS
            || bytes > MOST_BYTES && rows.len() >= 4
        {
            break;
        }
        // A literal may be one huge line, so judge by its start before reading to its end.
        let start = source.line_start(offset, SAMPLE)?;
        let text = source.text(start.clone());
        let is_prose = prose::is_prose(&text, options);
        if sure < 2 {
            if let Some(opening) = literal::opening(&source.bytes()[start], is_prose) {
                return Ok(Form::Literal(offset + opening));
            } else if rows.is_empty() && moving_ai::is_header(&text) {
                return Ok(Form::MovingAi);
            }
        }
        let is_aside = is_prose || text.chars().all(|c| is_filler(c) || ")]}\"'`".contains(c));
        let Some(line) = source.line(offset)? else {
            break;
        };
        offset = line.next;
        words |= is_prose;
        if is_aside && (is_prose || line.text.len() < SAMPLE) {
            // Look no further than the end of this maze: the next may differ, or not be there yet.
            let is_block = if options.split && !is_prose {
                sure >= 1
            } else {
                sure >= 2 && together >= 2
            };
            if is_block {
                break;
            }
            together = 0;
            continue;
        }
        let row = Candidate::new(source, line.text);
        let follows_like = rows.last().is_some_and(|last| last.resembles(&row));
        if follows_like || !row.may_be_size {
            sure += 1;
        } else if sure >= if options.split { 1 } else { 2 }
            && rows
                .last()
                .is_some_and(|last| row.len < last.len || !last.is_numbers)
        {
            break;
        }
        bytes += row.len;
        together += 1;
        rows.push(row);
    }

    // The commonest kind of line, and the first of equals. Lines that may be no rows count for less.
    let weight = |row: &Candidate| -> usize {
        rows.iter()
            .filter(|other| other.resembles(row))
            .map(|other| other.weight)
            .sum()
    };
    let Some(typical) = rows.iter().rev().max_by_key(|row| weight(row)) else {
        return Ok(Form::Nothing { words });
    };
    let texts: Vec<_> = rows.iter().map(|row| row.sample(source)).collect();
    Ok(match drawing::top_line(&texts, &options.legend) {
        Some(top) => Form::Drawing(rows[top].text.start),
        None => Form::Lines(model(source, &rows, &texts, typical)),
    })
}

/// Learns from those of `rows` that belong with the `typical` one.
fn model(source: &Source, rows: &[Candidate], texts: &[Cow<str>], typical: &Candidate) -> Model {
    let typical_text = typical.sample(source);
    let has_digits = typical_text.contains(|c: char| c.is_ascii_digit());
    let belongs = |i: usize, row: &Candidate, text: &str| {
        let is_alike = row.resembles(typical) || row.len == typical.len;
        if row.is_numbers {
            let is_size = i == 0 && row.words <= 2 && text.contains(|c| ('4'..='9').contains(&c))
                || i == 0
                    && row.words == 2
                    && row.len > 3
                    && !text.contains("  ")
                    && !text.contains(", ");
            (has_digits || text.chars().all(|c| c == '0' || is_filler(c))) && is_alike && !is_size
        } else {
            row.resembles(typical)
                || !prose::is_rule(text)
                || text.trim().chars().any(|c| typical_text.contains(c))
        }
    };

    let mut chosen: Vec<usize> = (0..rows.len())
        .filter(|&i| belongs(i, &rows[i], &texts[i]))
        .collect();
    if chosen.is_empty() {
        chosen.extend(0..rows.len());
    }
    let samples: Vec<_> = chosen
        .iter()
        .map(|&i| Sample {
            text: &texts[i],
            words: rows[i].words,
        })
        .collect();
    let layout = Layout::of(&samples);
    let mut alphabet: Vec<String> = Vec::new();
    let mut seen = [false; 256];
    for sample in &samples {
        layout.for_each(sample.text, |cell| {
            let is_new = match *cell.as_bytes() {
                [byte] => !std::mem::replace(&mut seen[usize::from(byte)], true),
                _ => alphabet.len() < 256 && !alphabet.iter().any(|it| it == cell),
            };
            if is_new {
                alphabet.push(cell.into());
            }
        });
    }
    // Where blanks count, a typical row may have lost its last ones, but the first may not.
    let whole = if layout.blanks {
        &rows[chosen[0]]
    } else {
        typical
    };
    Model {
        layout,
        width: layout.count(&source.text(whole.text.clone())),
        alphabet,
    }
}
