//! What the rows of a grid look like, and how any other line stands beside them.

use super::line::{Chars, DIGITS, Line, NO_INK, Seems, Unit, bit, chars, ink, is_cell};
use crate::error::Error;
use crate::maze::spelling::number;
use crate::read::symbol_rules::SymbolRules;

const MARKERS: Chars = chars("SAPEGFTB");
const WALLS: Chars = chars("#%*XW@") | bit('█');
pub(super) const USUAL: Chars = WALLS | MARKERS | chars("10._-O");

/// What a line is, beside the rows of a grid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Row,
    RowIfTouching,
    /// A title as wide as a row, in a grid where any letter could be a cell.
    Doubtful,
    Note,
}

impl Standing {
    fn row_if(is_row: bool) -> Self {
        [Self::Note, Self::RowIfTouching][usize::from(is_row)]
    }
}

/// The width and the alphabet of a document's rows.
pub(super) struct Look {
    unit: Unit,
    width: usize,
    /// The characters of a row.
    len: usize,
    /// Those of them that a row must keep, since gaps at its ends may be no cells.
    least_len: usize,
    pub alphabet: Chars,
    /// The gaps, brackets and quotes that a row may hold.
    punctuation: Chars,
    pub has_digits: bool,
    /// No row has an empty cell between its separators.
    pub is_full: bool,
    is_blank_road: bool,
}

pub(super) fn most(found: impl Iterator<Item = bool>) -> bool {
    found.map(|it| if it { 1 } else { -1 }).sum::<isize>() > 0
}

/// Whether `rows` hold a symbol for road: one that is neither wall nor a marker, or a marker that repeats.
pub(super) fn has_road<'a>(
    mut rows: impl Iterator<Item = &'a Line<'a>>,
    rules: &SymbolRules,
) -> bool {
    let (mut seen, mut markers) = (NO_INK, 0);
    let has_road = |row: &Line| {
        let mut is_found = row.has(markers);
        for c in if row.has(!seen) { row.glance() } else { "" }.chars() {
            if seen & bit(c) == 0 {
                let mut bytes = [0; 4];
                let symbol = c.encode_utf8(&mut bytes);
                markers |= if rules.may_mark(symbol) { bit(c) } else { 0 };
                is_found |= markers & bit(c) == 0 && !rules.is_wall(symbol);
                seen |= bit(c);
            }
        }
        is_found
    };
    rows.any(has_road) || rules.has_long_road()
}

impl Look {
    /// The alphabet is that of the `lines` that seem to be what `row` does and are as wide, with the
    /// usual symbols and the caller's, which they may happen to lack.
    pub fn of(row: &Line, lines: &[Line], rules: &SymbolRules) -> Self {
        let peers = || lines.iter().filter(|it| it.seems == row.seems);
        let agreeing = |unit| peers().filter(move |it| it.width(unit) == row.width(unit));
        let like = || agreeing(row.unit);
        let seen = like().fold(0, |all, it| all | it.ink);
        let is_blank_road = !has_road(like(), rules);
        let has_digits = seen & DIGITS != 0 || row.numbers().is_some();
        let usual = match has_digits {
            _ if rules.has_values => DIGITS,
            true => chars("01"),
            false if seen & WALLS != 0 => bit('.'),
            false => bit('.') | WALLS,
        };
        let agree = |unit| agreeing(unit).count();
        let are_names = || row.seems == Seems::Prose && row.pieces > 1 && row.pieces().all(is_cell);
        let unit = match row.unit {
            Unit::Words if is_blank_road || agree(Unit::Characters) > agree(Unit::Words) => {
                Unit::Characters
            }
            // One stray comma does not make a table.
            Unit::Separators if agree(row.unit) == 1 && agree(Unit::Characters) > 1 => {
                Unit::Characters
            }
            Unit::Characters if are_names() => Unit::Words,
            unit => unit,
        };
        let is_wrapped = row.glance().contains(['"', '\'', '(', '[', '{']);
        Self {
            unit,
            width: row.width(unit),
            len: row.len,
            least_len: match is_blank_road {
                true => row.len,
                false => row.len_of(row.trimmed),
            },
            alphabet: seen | usual | ink(&rules.words()),
            punctuation: if is_wrapped { NO_INK } else { chars(" \t,;") },
            has_digits,
            is_full: like().all(|it| it.pieces > it.width(Unit::Separators)),
            is_blank_road,
        }
    }

    pub fn fits(&self, line: &Line) -> bool {
        line.width(self.unit) == self.width || self.unit == Unit::Characters && line.len == self.len
    }

    /// A line is a row unless it is empty, other numbers, a rule or a title.
    pub fn standing(&self, line: &Line, rules: &SymbolRules) -> Standing {
        let fits = self.fits(line);
        if ["```", "\"\"\"", "'''"].contains(&line.text.trim()) || line.text.is_empty() {
            Standing::Note
        } else if line.ink == 0 {
            self.of_blanks(line, fits)
        } else if let Some(numbers) = line.numbers() {
            self.of_numbers(line, fits, numbers.len())
        } else if self.is_rule(line) {
            let may_be_row = !(self.has_digits && line.has(chars("-=")));
            Standing::row_if(fits && may_be_row || self.is_familiar(line))
        } else if self.is_title(line, fits) {
            self.of_title(line, fits, rules)
        } else {
            Standing::Row
        }
    }

    /// Spaces, or `,,,,`, are a row of road where blank is road, and otherwise an empty line.
    fn of_blanks(&self, line: &Line, fits: bool) -> Standing {
        let is_separated = line.unit == Unit::Separators;
        let is_unlike = !is_separated || self.is_full && !self.is_blank_road;
        if self.unit == Unit::Separators && line.pieces == 0 && is_unlike {
            return Standing::Note;
        }
        let (len, has_quotes) = (line.text.len(), line.text.contains(['"', '\'']));
        match self.is_blank_road && line.pieces == 0 && (is_separated || len >= self.width) {
            true => Standing::Row,
            false => Standing::row_if(fits || len == self.len || has_quotes),
        }
    }

    /// Among digits, numbers are a row if they fit or nearly do, but `10 12` is more likely a size.
    fn of_numbers(&self, line: &Line, fits: bool, count: usize) -> Standing {
        let fits = fits && (count != 2 || self.unit != Unit::Characters);
        let is_near = line.width(self.unit).abs_diff(self.width) == 1;
        if self.has_digits && (fits || is_near && count != 2 && line.text.trim().len() > 2) {
            return Standing::Row;
        }
        Standing::row_if(fits || self.has_digits && (self.is_familiar(line) || !line.has(DIGITS)))
    }

    /// A title is a note, unless it is [familiar](Self::is_familiar) and so a spoilt row. Once the
    /// caller has named symbols any word may be a cell, and a title that fits is in doubt:
    ///
    /// | Under `--wall 1` | Is |
    /// |---|---|
    /// | `1,key,door,1`, between walls | A row |
    /// | `0,key,0,0`, which is familiar | A row |
    /// | `Level,one,,`, and `Total,0,0,0` with its label | In doubt |
    fn of_title(&self, line: &Line, fits: bool, rules: &SymbolRules) -> Standing {
        if !fits || !rules.has_own_symbols() {
            return Standing::row_if(self.is_familiar(line));
        }
        let text = line.text.trim();
        let is_wall = |c: char| self.knows(c) && rules.may_be_wall(&c.to_string());
        let has_label = line.pieces > 1 && line.pieces().take(1).any(|it| self.is_foreign(it));
        match text.starts_with(is_wall) && text.ends_with(is_wall) {
            false if has_label || !self.is_familiar(line) => Standing::Doubtful,
            _ => Standing::RowIfTouching,
        }
    }

    fn is_foreign(&self, word: &str) -> bool {
        word.chars().filter(|&c| !self.knows(c)).count() > 1
    }

    fn knows(&self, c: char) -> bool {
        self.alphabet & bit(c) != 0
    }

    /// After a leading word, as in `Maze 10001`, digits are a number and not so many cells.
    fn knows_most_of(&self, line: &Line) -> bool {
        let text = line.glance();
        let from_word = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let leads = |word| from_word.starts_with(word) && self.is_foreign(word);
        let mut all = Vec::from_iter(text.chars());
        if line.words().next().is_some_and(leads) {
            all.dedup_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        }
        let inked = all.into_iter().filter(|&c| NO_INK & bit(c) == 0);
        most(inked.map(|c| self.knows(c)))
    }

    /// The line is mostly the grid's symbols, by characters or by pieces, or a row with words added.
    pub fn is_familiar(&self, line: &Line) -> bool {
        let is_known = |c: &char| (self.alphabet | MARKERS | self.punctuation) & bit(*c) != 0;
        let (head, tail) = (line.text.chars(), line.text.chars().rev());
        let ends = String::from_iter(head.take_while(is_known).chain(tail.take_while(is_known)));
        let is_bit = |it| self.has_digits && matches!(number(it), Some(0.0 | 1.0));
        let is_cell = |it| ink(it) & !self.alphabet == 0 || is_bit(it);
        let has_cells = self.fits(line) && (self.unit == Unit::Separators || line.pieces > 3);
        ends.chars().count() >= self.least_len && ink(&ends) & self.alphabet != 0
            || self.knows_most_of(line)
            || has_cells && most(line.pieces().map(is_cell))
    }

    /// A title has a word or a label in letters that the grid does not use. If it fits, it must be prose.
    fn is_title(&self, line: &Line, fits: bool) -> bool {
        let is_foreign = |word| self.is_foreign(word);
        let is_name = |label: &str| label.parse().is_ok_and(char::is_alphabetic);
        let is_prose = line.seems == Seems::Prose && line.has(!USUAL);
        (is_prose || !fits) && (line.words().any(is_foreign) || line.label().is_some_and(is_name))
    }

    /// A rule is punctuation that the grid does not use, other than a drawing's upright lines.
    fn is_rule(&self, line: &Line) -> bool {
        let is_cell = |c: char| c.is_alphanumeric() || self.knows(c) || "|│┃║╵╷".contains(c);
        !line.glance().contains(is_cell)
    }

    /// A first row is really the size if it is a short number or two, or fits but is just the size
    /// of the `rows` below it.
    pub fn is_size_above(
        &self,
        line: &Line,
        rows: usize,
        rules: &SymbolRules,
    ) -> Result<bool, Error> {
        let numbers = (line.pieces <= 3 && line.has(DIGITS)).then(|| line.numbers());
        let cols = self.width + usize::from(self.unit == Unit::Separators);
        let numbers = numbers.flatten().unwrap_or_default();
        let size = [rows as f64, cols as f64];
        if !self.fits(line) {
            let is_far_shorter = line.width(self.unit) + 1 < self.width;
            return Ok(line.is_size() || is_far_shorter && matches!(numbers[..], [(1.0..)]));
        }
        let is_exact = numbers == size[..1] || numbers == size || numbers == [size[1], size[0]];
        if is_exact && line.is_size() && rules.has_values && numbers.len() == cols {
            return line.refuse("this may be the size or a row: if it is the size, remove it");
        }
        Ok(is_exact && line.is_size())
    }
}
