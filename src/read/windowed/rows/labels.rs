//! The header and the index that pandas, R and spreadsheets put round a table. Each *counts*: it is
//! three or more numbers in order.

use std::borrow::Cow;

use crate::error::{Error, Location, Problem};
use crate::grid::Pos;
use crate::maze::table::Table;
use crate::read::SymbolRules;
use crate::read::windowed::layout::bare;
use crate::read::windowed::outside::Outside;
use crate::read::windowed::source::{Source, offset_in};
use crate::read::windowed::statement::Statement;
use crate::read::windowed::words::is_filler;

const FEWEST: usize = 3;

/// The number that `label` stands for: `3`, `"V3"`, `[,3]` or `C`.
fn ordinal(label: &str) -> Option<usize> {
    let label = bare(label.trim()).trim_matches(['[', ',', ']']);
    match label.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_') {
        "" if label.len() == 1
            || label.len() <= 3 && label.bytes().all(|it| it.is_ascii_uppercase()) =>
        {
            let letters = label.bytes().map(|it| {
                it.is_ascii_alphabetic()
                    .then(|| usize::from(it.to_ascii_uppercase() - b'@'))
            });
            letters.reduce(|number, letter| Some(26 * number? + letter?))?
        }
        digits => digits.parse().ok(),
    }
}

/// The first of `labels` and how many there are, if they count. One digit may start again at 0.
fn counting(labels: impl Iterator<Item = impl AsRef<str>>) -> Option<std::ops::Range<usize>> {
    let mut numbers = labels.map(|it| ordinal(it.as_ref()));
    let first = numbers.next()?.filter(|&first| first < 1 << 30)?;
    let end = numbers.try_fold(first + 1, |next, number| {
        (number == Some(next) || first <= 1 && number == Some(next % 10)).then_some(next + 1)
    })?;
    Some(first..end)
}

/// The numbers down the side of a table whose corner is blank.
#[derive(Clone, Copy)]
pub(in crate::read::windowed) struct Index {
    /// What follows each. `None` is white space.
    mark: Option<char>,
    first: usize,
}

impl Index {
    /// A quick test of the `start` of a line, which spares waiting for the line below it.
    pub fn may_be_header(start: &str) -> bool {
        let labels = start
            .split([' ', '\t', ',', ';', '"', '[', ']'])
            .filter(|it| !it.is_empty());
        start.starts_with([' ', '\t', ',', ';', '"'])
            && counting(labels.take(FEWEST)).is_some_and(|it| it.len() > 1)
    }

    /// The index, if `header` counts the columns and `row`, the line below it, begins with a label.
    pub fn below(header: &str, row: &str) -> Option<Self> {
        let mark = [';', ',', '\t']
            .into_iter()
            .find(|&mark| header.contains(mark) && !header.contains("[,"));
        let mut index = Self { mark, first: 0 };
        let [label, cells] = index.split(row);
        index.first =
            ordinal(label).filter(|&first| first <= 1 || mark.is_some() && first < 1 << 30)?;
        let has_blank_corner = match mark {
            Some(mark) => bare(header.split(mark).next()?.trim()).is_empty(),
            // R leaves the corner out altogether.
            None => {
                header.starts_with(char::is_whitespace)
                    && !row.starts_with(header.split(|c| c != ' ').next()?)
                    || header.starts_with('"')
            }
        };
        (has_blank_corner && !cells.is_empty() && index.columns(header).is_some()).then_some(index)
    }

    /// The number of columns that `header` counts.
    fn columns(self, header: &str) -> Option<usize> {
        let labels = header
            .trim_end_matches(is_filler)
            .split(|c: char| self.mark.map_or(c.is_whitespace(), |mark| c == mark));
        let numbers = counting(
            labels
                .skip(usize::from(self.mark.is_some()))
                .filter(|label| self.mark.is_some() || !label.is_empty()),
        )?;
        // With both labels there, two columns are enough if they count from 0.
        (numbers.start <= 1 && numbers.end >= 2 + 2 * numbers.start).then_some(numbers.len())
    }

    /// The label that `line` begins with, and the rest of it.
    fn split(self, line: &str) -> [&str; 2] {
        let is_mark = |c: char| self.mark.map_or(c.is_whitespace(), |mark| c == mark);
        line.trim_start()
            .split_once(is_mark)
            .unwrap_or((line, &line[line.len()..]))
            .into()
    }

    /// The length of the label that `line` begins with, if it is that of row number `row`.
    pub fn label_len(self, line: &str, row: usize) -> Option<usize> {
        let [label, cells] = self.split(line);
        (ordinal(label)? == self.first + row).then(|| offset_in(line, cells))
    }
}

/// Passes the header that goes with `index`. It counts as a size.
pub(in crate::read::windowed) fn read_header(
    source: &mut Source,
    index: Option<Index>,
    outside: &mut Outside,
) -> Result<(), Error> {
    if let Some((index, header)) = index.zip(source.line(0)?) {
        let text = source.text(header.text.clone());
        let cols = index.columns(&text).map(|count| count as isize);
        outside.note_member(&text, Statement::Sides { rows: None, cols }, source.at);
        source.skip_line(&header);
    }
    Ok(())
}

/// Fails if the first row or the first column of `grid`, which begins `at`, counts.
pub(super) fn refuse_lone(grid: &Table, named: &SymbolRules, at: Location) -> Result<(), Error> {
    let shape = grid.shape();
    let labels = |len: usize, pos: fn(usize) -> Pos| {
        (0..len).map(move |i| match (&grid.at(pos(i)).text, &grid.numbers) {
            (text, Some(numbers)) if text == Table::OTHER_NUMBER => {
                numbers.get(shape.cell(pos(i))).to_string().into()
            }
            (text, _) => text.clone(),
        })
    };
    let counts = |labels: &mut dyn Iterator<Item = Cow<str>>| {
        let mut is_road = true;
        let numbers = counting(labels.inspect(|it| is_road &= named.is_road(it)));
        numbers.is_some_and(|it| it.len() >= FEWEST && !(is_road && it.start > 0))
    };
    let (header, index) = (
        || labels(shape.cols, |col| Pos::new(0, col)),
        || labels(shape.rows, |row| Pos::new(row, 0)),
    );
    let has_both = || counts(&mut header().skip(1)) && counts(&mut index().skip(1));
    if shape.rows > 1 && counts(&mut header().skip_while(|it| *it == " ")) || has_both() {
        Err(Problem::Syntax(
            "this line numbers the columns: remove it, and any column that numbers the rows",
        )
        .at(at))
    } else if shape.cols > 1 && counts(&mut index().skip_while(|it| *it == " ")) {
        Err(Problem::Syntax("the first column numbers the rows: remove it").at(at))
    } else {
        Ok(())
    }
}
