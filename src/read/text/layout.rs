//! How rows are cut into cells: at separators, into words, at every second character, or at each.

use std::mem::replace;

use memchr::{memchr_iter, memmem};

use super::line::{GAPS, Line, Unit, is_cell};
use super::look::{has_road, most};
use super::scan::{offsets, scan};
use crate::error::Error;
use crate::maze::spelling;
use crate::read::symbol_rules::SymbolRules;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    /// At a comma, a semicolon or a tab.
    At(char),
    Words,
    /// At any run of white space and commas, as in a list.
    Items,
    /// Every second character, after a margin of one or none.
    Alternate(usize),
    Characters,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub cut: Cut,
    /// Blanks at the ends of a line are cells too, and a short row has lost some.
    pub is_blank_road: bool,
    /// The separator also follows the last cell.
    is_terminated: bool,
    pub cols: usize,
}

fn median(all: impl Iterator<Item = usize>) -> usize {
    let mut values = Vec::with_capacity(all.size_hint().1.unwrap_or(0));
    values.extend(all);
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

fn indent(row: &Line) -> usize {
    row.text.len() - row.text.trim_ascii_start().len()
}

/// Whether `row` has anything but a space between two of the characters that `Cut::Alternate` takes.
fn is_out_of_step(row: &Line, margin: usize) -> bool {
    let (mut before, mut misfits) = (1 - margin as u64, 0);
    scan(row.text.trim_end_matches(GAPS), |found| {
        // Each bit becomes the parity of the characters so far.
        let parity = (0..6).fold(found.chars ^ before, |bits, k| bits ^ bits << (1 << k));
        misfits |= parity & found.chars & !found.spaces;
        before = parity >> 63;
    });
    misfits != 0
}

impl Cut {
    /// The first that suits the rows:
    ///
    /// | Rows such as | Are cut |
    /// |---|---|
    /// | `1,0,1`, most of them | At the separator |
    /// | `10 -1 10`, all with as many words | Into words |
    /// | `# #   #`, with every second column empty | At every second character |
    /// | `10 -1`, with a word too few | Into words, so that the short row is found |
    /// | `#  S#` | At each character, unless it is the only row that is not spaced |
    pub fn of(rows: &[Line], rules: &SymbolRules) -> Result<Self, Error> {
        let separates = |&mark: &char| {
            let has_mark = |row: &Line| row.unit == Unit::Separators && row.text.contains(mark);
            let is_inside = |row: &Line| row.text.trim().trim_end_matches(GAPS).contains(mark);
            let is_doubled = |row: &Line| mark != '\t' && row.width(Unit::Separators) > 1;
            most(rows.iter().map(has_mark)) && rows.iter().any(|it| is_inside(it) || is_doubled(it))
        };
        let inked = || rows.iter().filter(|it| it.pieces > 0);
        let usual = median(inked().map(|it| it.pieces));
        let misfits = inked().filter(|it| it.pieces != usual).count();
        // Between words that agree in number, a tab is only white space.
        let marks = [';', ',', '\t'].into_iter().find(separates);
        let are_words = marks.is_none_or(|it| it == '\t') && are_words(rows, rules);
        match marks {
            _ if are_words && misfits == 0 => return Ok(Self::Words),
            Some(mark) => return Ok(Self::At(mark)),
            None => {}
        }

        let margin = inked().map(indent).min().unwrap_or(0) % 2;
        let mut out_of_step = rows.iter().filter(|row| is_out_of_step(row, margin));
        let widths = rows.iter().map(|it| it.width(Unit::Characters));
        // A packed maze may seem to be words, but then its rows agree in length and not in words.
        let is_block = 2 * misfits >= rows.len() && widths.clone().min() == widths.max();
        let is_plainly_spaced = || {
            let long = rows.iter().filter(|it| it.text.len() > margin + 1);
            long.clone().count() > 2 && long.map(|it| it.pieces).sum::<usize>() > 3
        };
        match [out_of_step.next(), out_of_step.next()] {
            // Words that keep their columns but not their number have blank cells among them.
            [None, _] if !are_words || misfits > 1 => Ok(Self::Alternate(margin)),
            [_, second] if are_words && !(is_block && second.is_some()) => Ok(Self::Words),
            [Some(row), None] if is_plainly_spaced() => {
                row.refuse("other rows have a space between each two cells: line it up with them")
            }
            _ => Ok(Self::Characters),
        }
    }

    /// The cells of `text`, with any spaces and quotes round them.
    #[inline(always)]
    pub fn cells(self, text: &str) -> impl ExactSizeIterator<Item = &str> {
        // The first separator lies just before the text.
        let (gap, mut carry) = (u32::from(matches!(self, Self::At(_))), 1);
        let mut edges = |gaps: u64| gaps ^ (gaps << 1 | replace(&mut carry, gaps >> 63));
        let ends = offsets(text, (gap == 1).then_some(u32::MAX), |found| match self {
            Self::At(',') => found.commas,
            Self::At(';') => found.semicolons,
            Self::At(_) => found.tabs,
            Self::Words => edges(found.spaces | found.tabs) & found.chars,
            Self::Items => edges(found.spaces | found.tabs | found.commas) & found.chars,
            Self::Alternate(_) | Self::Characters => found.chars,
        });
        let count = ends.len() - 1;
        let step = 2 - usize::from(matches!(self, Self::At(_) | Self::Characters));
        let cell = move |i: usize| &text[ends[i].wrapping_add(gap) as usize..ends[i + 1] as usize];
        (0..count.div_ceil(step)).map(move |i| cell(i * step))
    }

    /// The number of cells in `text`, which has all the ink of `row`.
    pub fn count(self, row: &Line, text: &str) -> usize {
        let len = row.len_of(text);
        match self {
            Self::At(mark) => 1 + memchr_iter(mark as u8, text.as_bytes()).count(),
            Self::Words if row.unit == Unit::Separators => self.cells(text).len(),
            Self::Words | Self::Items => row.pieces,
            Self::Alternate(_) => len.div_ceil(2),
            Self::Characters => len,
        }
    }
}

/// The cells are words if all rows but one are several such words and there is a symbol for road,
/// or if each row is one number that no packed row could be.
fn are_words(rows: &[Line], rules: &SymbolRules) -> bool {
    let are_cells = |it: &Line| 2 * it.pieces >= it.text.len() || it.pieces().all(is_cell);
    let others = rows.iter().filter(|it| it.pieces == 1 || !are_cells(it));
    let is_spelt_out = |row: &Line| {
        let word = row.trimmed;
        let is_long = spelling::bare(word) != word || word.contains(['e', 'E']);
        is_long && spelling::number(spelling::bare(word)).is_some()
    };
    let are_several = others.take(2).count() < rows.len().min(2);
    are_several && has_road(rows.iter(), rules) || rows.iter().all(is_spelt_out)
}

impl Layout {
    pub fn of(cut: Cut, rows: &[Line], rules: &SymbolRules) -> Self {
        let mut layout = Self {
            cut,
            is_blank_road: false,
            is_terminated: false,
            cols: 0,
        };
        let has_blank = |row: &Line| match cut {
            Cut::Characters => row.pieces > 1,
            _ => {
                (1..layout.len(row)).contains(&row.pieces)
                    || memmem::find(row.text.as_bytes(), b"\" \"").is_some()
            }
        };
        // Blank is road if it stands within two rows, or if nothing else could be.
        let is_staggered =
            cut == Cut::Characters && rows.iter().any(|it| indent(it) != indent(&rows[0]));
        let is_inside =
            || rows.iter().filter(|it| has_blank(it)).count() + usize::from(is_staggered) > 1;
        layout.is_blank_road = cut != Cut::Words && (is_inside() || !has_road(rows.iter(), rules));
        if let (Cut::At(mark), true) = (cut, layout.is_blank_road) {
            let has_spelt_blanks = rows.iter().any(|it| it.text.contains(' '));
            layout.is_terminated =
                has_spelt_blanks && rows.iter().all(|it| it.text.ends_with(mark));
        }
        let is_counted = |it: &&Line| layout.is_blank_road || it.pieces > 0;
        layout.cols = median(rows.iter().filter(is_counted).map(|it| layout.len(it)));
        if layout.is_blank_road {
            let filled = |row: &Line| cut.count(row, layout.text(row).trim_end_matches(GAPS));
            layout.cols = rows.iter().map(filled).fold(layout.cols, usize::max);
        }
        layout
    }

    /// The part of `row` that is cells.
    pub fn text<'a>(self, row: &Line<'a>) -> &'a str {
        match (self.is_blank_road, self.cut) {
            (true, Cut::Alternate(margin)) => row.text.get(margin..).unwrap_or(row.text),
            (true, _) => &row.text[..row.text.len().saturating_sub(self.is_terminated.into())],
            (false, Cut::At(_)) => row.text.trim_end_matches(GAPS),
            (false, _) => row.trimmed,
        }
    }

    pub fn len(self, row: &Line) -> usize {
        self.cut.count(row, self.text(row))
    }
}
