//! The second question: is this line a row of the grid?

use crate::read::Options;
use crate::read::symbols::builder::Sheet;
use crate::read::symbols::defaults as usual;
use crate::read::symbols::legend;
use crate::read::text::outside as surround;
use crate::read::text::rows::layout::{Separator, is_filler};
use crate::read::text::rows::sample::Model;
use crate::read::text::words as prose;

pub(crate) enum Kind {
    Row,
    Empty,
    /// A title, a comment or a rule.
    Title,
    /// A few numbers. `as_row` counts the cells, if it looks like a bad row.
    Numbers {
        values: Vec<i64>,
        as_row: Option<usize>,
    },
}

pub(crate) struct Judge<'a> {
    pub model: &'a Model,
    pub sheet: &'a Sheet,
    pub options: &'a Options,
}

/// How much of a line is in the grid's own symbols.
#[derive(Default)]
struct Tally {
    cells: usize,
    blanks: usize,
    known: usize,
    /// The cells at either end that a row could hold.
    leading: usize,
    trailing: usize,
}

impl Judge<'_> {
    pub fn width(&self) -> usize {
        if self.has_rows() {
            self.sheet.shape().cols
        } else {
            self.model.width
        }
    }

    fn has_rows(&self) -> bool {
        self.sheet.shape().rows > 0
    }

    fn knows(&self, symbol: &str) -> bool {
        let alphabet = &self.model.alphabet;
        let is_digits = || alphabet.iter().any(|it| it == "0" || it == "1");
        alphabet.iter().any(|it| it == symbol)
            || self.sheet.has(symbol)
            || self.options.legend.names(symbol)
            || matches!(symbol, "0" | "1") && is_digits()
    }

    fn uses_letter(&self, letter: &str) -> bool {
        self.knows(letter)
            || self
                .model
                .alphabet
                .iter()
                .any(|symbol| symbol.contains(letter))
    }

    fn tally(&self, line: &str) -> Tally {
        let mut tally = Tally::default();
        self.model.layout.for_each(line, |cell| {
            let is_known = self.knows(cell);
            // The row in doubt may hold the only marker.
            let may_be_cell = is_known || usual::role(cell).is_some() || matches!(cell, "2" | "3");
            tally.leading += usize::from(may_be_cell && tally.leading == tally.cells);
            tally.trailing = if may_be_cell { tally.trailing + 1 } else { 0 };
            tally.known += usize::from(is_known && cell != " ");
            tally.blanks += usize::from(cell == " ");
            tally.cells += 1;
        });
        tally
    }

    pub fn kind(&self, line: &str) -> Kind {
        let layout = self.model.layout;
        let fits = || layout.count(line) == self.width();
        if line.chars().all(is_filler) {
            let is_row = layout.blanks && !line.is_empty() && fits();
            return if is_row { Kind::Row } else { Kind::Empty };
        }
        if let Some(values) = surround::numbers(line) {
            return self.numbers_or_row(line, values);
        }
        let is_title = if prose::has_foreign_word(line, |letter| self.uses_letter(letter)) {
            !self.is_spoilt_row(line)
        } else {
            let has_wall = self
                .model
                .alphabet
                .iter()
                .any(|it| legend::may_be_wall(it, &self.options.legend));
            has_wall && prose::is_rule(line) && self.tally(line).known == 0 && !fits()
        };
        if is_title { Kind::Title } else { Kind::Row }
    }

    /// Whether a line with a word in it is a row all the same, which must not be skipped: a whole
    /// row with words before or after it, or a row with a few bad cells.
    fn is_spoilt_row(&self, line: &str) -> bool {
        let Tally {
            cells,
            blanks,
            known,
            leading,
            trailing,
        } = self.tally(line.trim_end_matches(is_filler));
        let (width, unknown) = (self.width(), cells - blanks - known);
        let holds_row = width > 2 && leading.max(trailing) >= width && 4 * known > width;
        holds_row
            || match self.model.layout.separator {
                Separator::None => {
                    cells == width && (unknown == 2 && known > 0 || blanks == 0 && known > unknown)
                }
                _ => known > unknown && 2 * known > width,
            }
    }

    fn numbers_or_row(&self, line: &str, values: Vec<i64>) -> Kind {
        let layout = self.model.layout;
        let Tally {
            cells,
            blanks,
            known,
            ..
        } = self.tally(line);
        let is_packed = layout.separator == Separator::None;
        let only_symbols = known + if layout.blanks { blanks } else { 0 } == cells;
        let fits = cells == self.width() && (layout.blanks || blanks == 0);
        // Only the line above the grid can be a size that happens to be as wide as a row.
        let may_be_size = !self.has_rows() && values.len() <= 2;
        let is_digits = self.knows("1");
        if only_symbols && (fits || layout.blanks && self.has_rows())
            || fits && !may_be_size && (is_digits || known > 0 || cells == 1)
        {
            return Kind::Row;
        }
        let mostly_symbols = 2 * known > cells
            && cells > if is_packed { 3 } else { 2 }
            && (!is_packed || values.len() == 1);
        let is_like_row = only_symbols || mostly_symbols || fits && is_digits;
        Kind::Numbers {
            values,
            as_row: is_like_row.then_some(cells),
        }
    }
}
