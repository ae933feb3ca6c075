//! How a line splits into cells. The first rows decide that for all.

use super::words::is_filler;
use crate::maze::defaults;
use crate::read::SymbolRules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Separator {
    /// Each character is a cell.
    None,
    /// Any amount of white space.
    Space,
    /// A comma, a semicolon or a tab.
    Mark(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    pub separator: Separator,
    /// A blank is a cell, so those at either end of a line count too.
    pub blanks: bool,
    /// The mark also follows the last cell of each row.
    ends_in_mark: bool,
}

/// The start of one of the grid's first rows.
pub(super) struct FirstRow<'a> {
    pub text: &'a str,
    /// The number of words in the whole row.
    pub words: usize,
}

/// A cell without its quotes, and a whole number without its fraction.
#[inline]
pub(super) fn bare(cell: &str) -> &str {
    match *cell.as_bytes() {
        [] | [_] => cell,
        [open @ (b'"' | b'\''), .., close] if open == close => {
            crate::read::windowed::without_fraction(&cell[1..cell.len() - 1])
        }
        _ => crate::read::windowed::without_fraction(cell),
    }
}

impl Layout {
    pub const PACKED: Self = Self {
        separator: Separator::None,
        blanks: false,
        ends_in_mark: false,
    };
    const SPACED: Self = Self {
        separator: Separator::Space,
        blanks: false,
        ends_in_mark: false,
    };

    /// Calls `each` with the cells of `line`, as slices of it. A blank may be an empty slice.
    #[inline]
    pub fn split<'a, E>(
        self,
        line: &'a str,
        mut each: impl FnMut(&'a str) -> Result<(), E>,
    ) -> Result<(), E> {
        let line = if self.blanks {
            line
        } else {
            line.trim_end_matches(is_filler)
        };
        match self.separator {
            Separator::None => {
                let line = if self.blanks {
                    line
                } else {
                    line.trim_ascii_start()
                };
                line.char_indices()
                    .try_for_each(|(i, c)| each(&line[i..i + c.len_utf8()]))
            }
            Separator::Space => line
                .split_ascii_whitespace()
                .try_for_each(|word| each(bare(word))),
            Separator::Mark(_) if line.is_empty() => Ok(()),
            Separator::Mark(mark) => {
                let (mut start, line) = (
                    0,
                    line.strip_suffix(char::from(mark))
                        .filter(|_| self.ends_in_mark)
                        .unwrap_or(line),
                );
                line.as_bytes()
                    .split(|&byte| byte == mark)
                    .try_for_each(|field| {
                        let field = &line[start..start + field.len()];
                        start += field.len() + 1;
                        match field.trim_ascii() {
                            "" if field.ends_with(' ') => each(&field[field.len() - 1..]),
                            trimmed => each(bare(trimmed)),
                        }
                    })
            }
        }
    }

    pub fn for_each<'a>(self, line: &'a str, mut each: impl FnMut(&'a str)) {
        let Ok(()) = self.split(line, |cell| {
            each(if cell.is_empty() { " " } else { cell });
            Ok::<_, std::convert::Infallible>(())
        });
    }

    pub fn count(self, line: &str) -> usize {
        let mut count = 0;
        self.for_each(line, |_| count += 1);
        count
    }

    /// The layout of a grid that begins with `rows`.
    pub fn of(rows: &[FirstRow], named: &SymbolRules) -> Self {
        let census = Census::of(rows, named);
        let has_gaps = || {
            rows.iter()
                .any(|row| row.text.trim_matches(is_filler).contains([' ', '\t']))
        };
        if let Some(mark) = [b';', b',', b'\t']
            .into_iter()
            .find(|&mark| census.separates(mark))
        {
            let mut layout = Self {
                separator: Separator::Mark(mark),
                blanks: false,
                ends_in_mark: false,
            };
            let mut blanks = !census.has_road;
            rows.iter()
                .for_each(|row| layout.for_each(row.text, |cell| blanks |= cell == " "));
            // A file that writes its blanks out does not end each row with an empty one.
            let is_closed = |row: &FirstRow| {
                row.text
                    .split(char::from(mark))
                    .rev()
                    .enumerate()
                    .all(|(i, cell)| cell.is_empty() == (i == 0))
            };
            (layout.blanks, layout.ends_in_mark) = (blanks, rows.iter().all(is_closed));
            layout
        } else if census
            .words()
            .all(|word| bare(word).len() < word.len() || is_spelt_out(word))
            || has_gaps() && census.is_spaced()
        {
            Self::SPACED
        } else {
            let ends_in_mark = rows.iter().all(|row| row.text.ends_with([',', ';']));
            Self {
                blanks: has_gaps() || !census.has_road && !ends_in_mark,
                ..Self::PACKED
            }
        }
    }
}

/// Whether `word` is a number that no packed row could be, as `True` and `2.55e+02` are.
fn is_spelt_out(word: &str) -> bool {
    (word.contains("e+") || word.contains("e-") || word.starts_with(char::is_alphabetic))
        && crate::read::windowed::number(word).is_some()
}

/// What the first rows hold.
struct Census<'a> {
    rows: &'a [FirstRow<'a>],
    counts: [u32; 256],
    /// How often the second commonest character occurs, separators aside.
    second: usize,
    /// Something other than blank could be the road.
    has_road: bool,
}

impl<'a> Census<'a> {
    fn of(rows: &'a [FirstRow], named: &SymbolRules) -> Self {
        // Characters that share a slot are counted together, which only errs towards an error.
        let mut counts = [0_u32; 256];
        for c in rows.iter().flat_map(|row| row.text.chars()) {
            counts[if c.is_ascii() {
                c as usize
            } else {
                128 + c as usize % 128
            }] += 1;
        }
        let (mut first, mut second, mut has_road) = (0, 0, false);
        for (byte, &count) in (0..=255)
            .zip(&counts)
            .filter(|&(byte, &count)| count > 0 && !b" \t,;\"'".contains(&byte))
        {
            (first, second) = (first.max(count), second.max(first.min(count)));
            let mut buffer = [0; 2];
            let symbol = &*char::from(byte).encode_utf8(&mut buffer);
            has_road |=
                defaults::is_road(symbol) && !named.may_be_wall(symbol) || named.is_road(symbol);
        }
        // A character that occurs once is a marker.
        Self {
            rows,
            counts,
            second: second as usize,
            has_road: has_road || second > 1,
        }
    }

    fn most(&self, test: impl Fn(&FirstRow) -> bool) -> bool {
        2 * self.rows.iter().filter(|row| test(row)).count() > self.rows.len()
    }

    fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rows.iter().flat_map(|row| {
            row.text
                .trim_end_matches(is_filler)
                .split_ascii_whitespace()
        })
    }

    /// Whether three rows in four have the same number of words.
    fn words_agree(&self) -> bool {
        let like = |row: &FirstRow| {
            self.rows
                .iter()
                .filter(|other| other.words == row.words)
                .count()
        };
        self.rows
            .iter()
            .any(|row| 4 * like(row) >= 3 * self.rows.len())
    }

    fn separates(&self, mark: u8) -> bool {
        let count = |text: &str| text.bytes().filter(|&byte| byte == mark).count();
        if self.counts[usize::from(mark)] == 0 {
            return false;
        } else if mark != b'\t' {
            return self.most(|row| {
                count(row.text.trim_end_matches(is_filler)) > 0 || count(row.text) > 1
            });
        }
        // Tabs are white space too, unless counting them shows that some cells are empty.
        let tabs_agree = || {
            self.rows
                .iter()
                .all(|row| count(row.text) == count(self.rows[0].text))
        };
        if self.has_road {
            self.most(|row| count(row.text.trim()) > 0) && !self.words_agree() && tabs_agree()
        } else {
            self.most(|row| {
                count(row.text.trim()) > 0
                    || count(row.text) > 1 && row.text.contains(|c| c != '\t') && tabs_agree()
            })
        }
    }

    /// Whether the gaps in the rows stand between cells, as opposed to being cells.
    fn is_spaced(&self) -> bool {
        let is_single = |word: &str| word.len() == 1 || bare(word).chars().nth(1).is_none();
        let is_number = |word: &str| crate::read::windowed::number(bare(word)).is_some();
        if self.words().all(is_single) {
            // A blank can only be a cell where some words are a single space apart.
            let has_close_words = |row: &FirstRow| {
                row.text
                    .trim()
                    .split("  ")
                    .any(|part| part.trim().contains(' '))
            };
            let has_blank_cells = |holes| {
                holes >= self.second && !self.words_agree() && self.rows.iter().any(has_close_words)
            };
            return match self.holes() {
                Some(0) => {
                    self.has_road || self.rows.iter().all(|row| row.words == self.rows[0].words)
                }
                Some(holes) => self.has_road && !has_blank_cells(holes),
                None => self.has_road,
            };
        }
        let in_runs: usize = self
            .words()
            .filter(|word| !is_single(word))
            .map(str::len)
            .sum();
        let is_mostly_single = 4 * in_runs < self.words().map(str::len).sum();
        let is_name = |word: &str| word.len() <= 8 && bare(word).chars().all(char::is_alphanumeric);
        let are_names = || {
            self.words_agree()
                && self
                    .words()
                    .all(|word| is_single(word) || is_name(word) || is_number(word))
        };
        let are_numbers = || {
            self.second > 1
                && 4 * self.words().filter(|word| !is_number(word)).count() < self.words().count()
        };
        self.has_road
            && (is_mostly_single
                || self.most(|row| row.words > 1) && (are_names() || are_numbers()))
    }

    /// If every second column is empty, the number of blanks in the other columns.
    fn holes(&self) -> Option<usize> {
        let indent = self
            .rows
            .iter()
            .map(|row| row.text.len() - row.text.trim_ascii_start().len())
            .min()?;
        let mut holes = 0;
        for row in self.rows {
            for (col, c) in row.text.trim_ascii_end().chars().skip(indent).enumerate() {
                match c {
                    ' ' => holes += usize::from(col % 2 == 0),
                    _ if col % 2 == 1 || c == '\t' => return None,
                    _ => {}
                }
            }
        }
        Some(holes)
    }
}
