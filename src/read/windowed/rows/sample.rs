//! What a grid's rows look like, learnt from its first lines.

use std::borrow::Cow;
use std::ops::Range;

use super::labels::Index;
use crate::maze::spelling;
use crate::read::SymbolRules;
use crate::read::windowed::layout::{FirstRow, Layout};
use crate::read::windowed::outside::GLANCE;
use crate::read::windowed::source::Source;
use crate::read::windowed::statement::{self, MOST_NUMBERS};
use crate::read::windowed::words::{self, is_filler};

/// How a grid's rows are written.
pub(in crate::read::windowed) struct RowFormat {
    pub layout: Layout,
    pub width: usize,
    /// The symbols seen.
    pub alphabet: Vec<String>,
    pub index: Option<Index>,
}

/// A line that may be a row.
pub(in crate::read::windowed) struct Candidate {
    pub text: Range<usize>,
    /// The number of stretches between separators.
    words: usize,
    /// The length without the white space around it.
    pub len: usize,
    /// Its numbers, if it is a few of them.
    numbers: Option<Vec<isize>>,
    is_rule: bool,
    /// Those numbers are 0s and 1s, packed or spaced.
    is_bits: bool,
    /// It may be drawn under or over a title.
    pub is_underline: bool,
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
        let short =
            (words <= MOST_NUMBERS && bytes.len() < GLANCE).then(|| source.text(text.clone()));
        let numbers = short.as_deref().and_then(statement::numbers);
        let is_rule = short.as_deref().is_some_and(words::is_rule);
        // A lone `10` or `11` is more often a size than a row.
        let is_bit = |number: &isize| {
            if words == 1 {
                bytes.len() != 2
            } else {
                matches!(number, 0 | 1)
            }
        };
        let is_bits = bytes.iter().all(|byte| b"01 \t,;".contains(byte))
            && numbers.as_ref().is_some_and(|it| it.iter().all(is_bit));
        Self {
            text,
            words,
            len: bytes.len(),
            numbers,
            is_rule,
            is_bits,
            is_underline: is_rule && bytes.iter().all(|byte| b"-=~".contains(byte)),
        }
    }

    pub fn resembles(&self, other: &Self) -> bool {
        self.words == other.words && (self.words > 1 || self.len == other.len)
    }

    /// Whether it is one or two numbers, and unlike the line `before` it.
    pub fn may_be_size(&self, before: Option<&Self>) -> bool {
        let is_row = |before: &Self| {
            if before.numbers.is_some() {
                before.resembles(self) || before.len == self.len
            } else {
                before.resembles(self) && before.len == self.len
            }
        };
        self.numbers.as_ref().is_some_and(|it| it.len() <= 2)
            && !self.is_bits
            && !before.is_some_and(is_row)
    }

    /// Whether it is punctuation that `rows` do not use, and not as long as the last of them.
    pub fn is_rule_below(&self, rows: &[Self], source: &Source) -> bool {
        let bytes = |row: &Self| source.bytes()[row.text.clone()].trim_ascii();
        let is_used = |byte: &u8| rows.iter().any(|row| bytes(row).contains(byte));
        self.is_rule
            && self.len > 2
            && rows.last().is_some_and(|last| last.len != self.len)
            && !bytes(self).iter().any(is_used)
    }

    /// Its start, cut at a separator if there is one, and never within a character.
    pub fn glance<'a>(&self, source: &'a Source) -> Cow<'a, str> {
        let bytes = &source.bytes()[self.text.clone()];
        let cuts = || (GLANCE / 2..GLANCE).rev().filter(|_| bytes.len() > GLANCE);
        let cut = cuts().find(|&i| is_filler(bytes[i].into()));
        let cut = cut.or_else(|| cuts().find(|&i| !(0x80..0xC0).contains(&bytes[i])));
        source.text(self.text.start..self.text.start + cut.unwrap_or(bytes.len().min(GLANCE)))
    }

    /// How much it counts towards what is typical: little if it may well be no row.
    fn weight(&self) -> usize {
        if self.is_underline || self.numbers.is_some() && !self.is_bits {
            2
        } else {
            5
        }
    }
}

/// Learns from those of `lines`, which begin with `texts`, that belong with the commonest kind.
pub(in crate::read::windowed) fn learn(
    source: &Source,
    lines: &[Candidate],
    texts: &[Cow<str>],
    named: &SymbolRules,
) -> Option<RowFormat> {
    // A pair of numbers is no vote for a row of symbols that has one gap in it.
    let are_alike = |a: &Candidate, b: &Candidate| {
        a.resembles(b) && (a.words == 1 || a.numbers.is_some() == b.numbers.is_some())
    };
    let votes = |line: &Candidate| -> usize {
        lines
            .iter()
            .filter(|it| are_alike(it, line))
            .map(Candidate::weight)
            .sum()
    };
    // Of equals the likeliest row wins, then the longest, then the first.
    let typical = (0..lines.len())
        .rev()
        .max_by_key(|&i| (votes(&lines[i]), lines[i].weight(), lines[i].len))?;
    let belongs = |&i: &usize| {
        let (line, text, model) = (&lines[i], &texts[i], &texts[typical]);
        if line.numbers.is_some() {
            let has_digits = model.contains(|c: char| c.is_ascii_digit())
                || text.chars().all(|c| c == '0' || is_filler(c));
            has_digits && (line.resembles(&lines[typical]) || line.len == lines[typical].len)
        } else {
            !line.is_rule
                || line.resembles(&lines[typical])
                || text.trim().chars().any(|c| model.contains(c))
        }
    };
    let mut chosen: Vec<usize> = (0..lines.len()).filter(belongs).collect();
    if let [first, ref rest @ ..] = chosen[..]
        && is_size(
            &lines[first],
            &texts[first],
            rest.iter().map(|&i| &*texts[i]),
            named,
        )
    {
        chosen.remove(0);
    }

    let rows: Vec<_> = chosen
        .iter()
        .map(|&i| FirstRow {
            text: &texts[i],
            words: lines[i].words,
        })
        .collect();
    let layout = Layout::of(&rows, named);
    // Where blanks count, a typical row may have lost its last ones, but the first may not.
    let whole = &lines[if layout.blanks {
        *chosen.first()?
    } else {
        typical
    }];
    let width = layout.count(&source.text(whole.text.clone()));
    Some(RowFormat {
        layout,
        width,
        alphabet: alphabet(&rows, layout),
        index: None,
    })
}

/// Whether a first line that is as wide as the `rows` below it is their size all the same: it has a
/// character that they lack, and either counts them or has a number too large for a marker.
fn is_size<'a>(
    line: &Candidate,
    text: &str,
    rows: impl ExactSizeIterator<Item = &'a str> + Clone,
    named: &SymbolRules,
) -> bool {
    let Some(numbers) = line
        .numbers
        .as_ref()
        .filter(|it| it.len() <= 2 && rows.len() > 0)
    else {
        return false;
    };
    let is_foreign = |c: char| {
        !matches!(c, '0' | '1') && !is_filler(c) && !rows.clone().any(|row| row.contains(c))
    };
    let is_large = |number: &isize| *number > 3 && !named.is_told(&number.to_string());
    let counts_rows = numbers.contains(&(rows.len() as isize)) && numbers.iter().all(|&it| it > 1);
    text.chars().any(is_foreign)
        && (counts_rows || (line.words > 1 || line.len < 3) && numbers.iter().any(is_large))
}

fn alphabet(rows: &[FirstRow], layout: Layout) -> Vec<String> {
    const MOST: usize = 256;
    let (mut alphabet, mut seen) = (Vec::<String>::new(), [false; 256]);
    for row in rows {
        layout.for_each(row.text, |cell| {
            let is_new = match *cell.as_bytes() {
                [byte] => !std::mem::replace(&mut seen[usize::from(byte)], true),
                _ => {
                    alphabet.len() < MOST
                        && !alphabet.iter().any(|it| *it == spelling::symbol(cell))
                }
            };
            if is_new {
                alphabet.push(spelling::symbol(cell).into());
            }
        });
    }
    alphabet
}
