//! The first question: how does a line split into cells?

use crate::read::symbols::defaults as usual;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Separator {
    /// Each character is a cell.
    None,
    /// Any amount of white space.
    Space,
    /// A comma, a semicolon or a tab.
    Mark(u8),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub separator: Separator,
    /// A blank is a cell, so those at either end of a line count too.
    pub blanks: bool,
}

/// The start of one of the grid's first rows.
pub(crate) struct Sample<'a> {
    pub text: &'a str,
    /// The number of words in the whole row.
    pub words: usize,
}

/// Where `part`, a slice of `text`, begins.
#[inline]
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(crate) fn is_filler(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '\x0C' | '\x1A')
}

impl Layout {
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
                let mut start = 0;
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
    pub fn of(rows: &[Sample]) -> Self {
        let most = |test: &dyn Fn(&Sample) -> bool| {
            2 * rows.iter().filter(|row| test(row)).count() > rows.len()
        };
        let inner =
            |row: &Sample<'_>, mark: char| row.text.trim_end_matches(is_filler).contains(mark);
        let ink = Ink::of(rows);
        let like = |row: &Sample| rows.iter().filter(|other| other.words == row.words).count();
        let words_agree = 4 * rows.iter().map(like).max().unwrap_or(0) >= 3 * rows.len();

        for mark in [';', ',', '\t']
            .into_iter()
            .filter(|&mark| ink.counts[mark as usize] > 0)
        {
            let layout = Self {
                separator: Separator::Mark(mark as u8),
                blanks: false,
            };
            let mut has_blank = !ink.names_road;
            rows.iter()
                .for_each(|row| layout.for_each(row.text, |cell| has_blank |= cell == " "));
            let separates = match mark {
                // Tabs are white space too, unless counting them shows that some cells are empty.
                '\t' => {
                    let tabs = |row: &Sample| row.text.matches('\t').count();
                    most(&|row| row.text.trim().contains('\t'))
                        && (!ink.names_road
                            || !words_agree && rows.iter().all(|row| tabs(row) == tabs(&rows[0])))
                }
                _ => most(&|row| inner(row, mark) || row.text.matches(mark).count() > 1),
            };
            if separates {
                return Self {
                    blanks: has_blank,
                    ..layout
                };
            }
        }

        let words = || {
            rows.iter().flat_map(|row| {
                row.text
                    .trim_end_matches(is_filler)
                    .split_ascii_whitespace()
            })
        };
        let is_single = |word: &str| word.len() == 1 || bare(word).chars().nth(1).is_none();
        let spaced = Self {
            separator: Separator::Space,
            blanks: false,
        };
        let packed = |blanks| Self {
            separator: Separator::None,
            blanks,
        };
        if words().all(|word| bare(word).len() < word.len()) {
            return spaced;
        } else if !rows
            .iter()
            .any(|row| row.text.trim_matches(is_filler).contains([' ', '\t']))
        {
            return packed(
                !ink.names_road && !rows.iter().all(|row| row.text.ends_with([',', ';'])),
            );
        }

        let holes = holes_between_columns(rows);
        let has_close_words = || {
            rows.iter().any(|row| {
                row.text
                    .trim()
                    .split("  ")
                    .any(|part| part.trim().contains(' '))
            })
        };
        let is_spaced = if words().all(is_single) {
            match holes {
                Some(0) => ink.names_road || rows.iter().all(|row| row.words == rows[0].words),
                // A blank can only be a cell where some words are a single space apart.
                Some(holes) => {
                    ink.names_road && (words_agree || holes < ink.second || !has_close_words())
                }
                None => ink.names_road,
            }
        } else {
            let is_cell =
                |word: &str| is_single(word) || word.len() <= 8 && is_name_or_number(bare(word));
            let in_runs: usize = words().filter(|word| !is_single(word)).map(str::len).sum();
            let mostly_single = 4 * in_runs < words().map(str::len).sum();
            ink.names_road
                && (mostly_single
                    || words_agree && most(&|row| row.words > 1) && words().all(is_cell))
        };
        if is_spaced { spaced } else { packed(true) }
    }
}

/// What the rows hold apart from separators.
struct Ink {
    /// Something other than blank could be the road.
    names_road: bool,
    /// How often the second commonest character occurs.
    second: usize,
    counts: [u32; 256],
}

impl Ink {
    fn of(rows: &[Sample]) -> Self {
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
            has_road |= usual::is_road(char::from(byte).encode_utf8(&mut [0; 2]));
        }
        // A character that occurs once is a marker.
        Self {
            names_road: has_road || second > 1,
            second: second as usize,
            counts,
        }
    }
}

/// If every second column is empty, the number of blanks in the other columns.
fn holes_between_columns(rows: &[Sample]) -> Option<usize> {
    let indent = rows
        .iter()
        .map(|row| row.text.len() - row.text.trim_ascii_start().len())
        .min()?;
    let mut holes = 0;
    for row in rows {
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

fn is_name_or_number(word: &str) -> bool {
    word.chars().all(char::is_alphanumeric) || word.parse::<f64>().is_ok()
}

/// A cell without its quotes, and a whole number without its fraction.
#[inline]
fn bare(cell: &str) -> &str {
    match *cell.as_bytes() {
        [] | [_] => cell,
        [open @ (b'"' | b'\''), .., close] if open == close => {
            plain_number(&cell[1..cell.len() - 1])
        }
        _ => plain_number(cell),
    }
}

/// `1` for `1.`, `1.0` and `1.000e+00`; anything else as it is.
pub(crate) fn plain_number(cell: &str) -> &str {
    let mantissa = cell
        .strip_suffix("e+00")
        .or_else(|| cell.strip_suffix("E+00"))
        .unwrap_or(cell);
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_whole = matches!(*digits.as_bytes(), [b'0'..=b'9'] | [b'1'..=b'9', ..])
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    if is_whole { whole } else { cell }
}
