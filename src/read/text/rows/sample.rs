//! What a grid's rows look like, learnt from its first lines.

use std::borrow::Cow;
use std::ops::Range;

use crate::read::text::outside as surround;
use crate::read::text::rows::layout::{Layout, Sample, is_filler};
use crate::read::text::source::Source;
use crate::read::text::words as prose;

/// The bytes of each line that are looked at closely.
pub(crate) const SAMPLE: usize = 256;

/// What a row of the grid looks like.
pub(crate) struct Model {
    pub layout: Layout,
    pub width: usize,
    /// The symbols seen.
    pub alphabet: Vec<String>,
}

/// A line that may be a row.
pub(crate) struct Candidate {
    pub text: Range<usize>,
    /// The number of stretches between separators.
    words: usize,
    /// The length without the white space around it.
    pub len: usize,
    pub is_numbers: bool,
    /// Two short numbers may be a size line; anything else is more likely a row.
    pub may_be_size: bool,
    /// How much it counts towards what is typical: less if it may be no row.
    weight: usize,
}

impl Candidate {
    pub fn new(source: &Source, text: Range<usize>) -> Self {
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

    pub fn resembles(&self, other: &Self) -> bool {
        self.words == other.words && (self.words > 1 || self.len == other.len)
    }

    pub fn sample<'a>(&self, source: &'a Source) -> Cow<'a, str> {
        let bytes = &source.bytes()[self.text.clone()];
        // Cut at a separator if there is one, and never within a character.
        let cuts = || (SAMPLE / 2..SAMPLE).rev().filter(|_| bytes.len() > SAMPLE);
        let cut = cuts().find(|&i| is_filler(bytes[i].into()));
        let cut = cut.or_else(|| cuts().find(|&i| !(0x80..0xC0).contains(&bytes[i])));
        source.text(self.text.start..self.text.start + cut.unwrap_or(bytes.len().min(SAMPLE)))
    }
}

/// Learns from those of `rows`, which begin with `texts`, that belong with the commonest kind.
pub(crate) fn learn(source: &Source, rows: &[Candidate], texts: &[Cow<str>]) -> Option<Model> {
    // A pair of numbers is no vote for a row of symbols that has one gap in it.
    let votes = |row: &Candidate| -> usize {
        rows.iter()
            .filter(|it| it.resembles(row) && (row.words == 1 || it.is_numbers == row.is_numbers))
            .map(|it| it.weight)
            .sum()
    };
    // Reversed, so that the first of equals wins.
    let typical_index = (0..rows.len()).rev().max_by_key(|&i| votes(&rows[i]))?;
    let typical = &rows[typical_index];
    let typical_text = &texts[typical_index];
    let has_digits = typical_text.contains(|c: char| c.is_ascii_digit());
    let belongs = |i: usize, row: &Candidate, text: &str| {
        let is_alike = row.resembles(typical) || row.len == typical.len;
        if row.is_numbers {
            // As wide as a row, but with a number that no cell is likely to be.
            let has_large = |it: Vec<i64>| {
                it.iter()
                    .any(|&number| number > 3 && (row.words == 2 || text.contains(|c| c > '3')))
            };
            let is_size =
                i == 0 && row.words <= 2 && surround::numbers(text).is_some_and(has_large);
            let is_road = row.len == typical.len && text.chars().all(|c| c == '0' || is_filler(c));
            (has_digits || is_road) && is_alike && !is_size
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
    Some(Model {
        layout,
        width: layout.count(&source.text(whole.text.clone())),
        alphabet,
    })
}
