//! What pandas, R and spreadsheets put round a table: a header and an index, each of which *counts*.

use std::ops::Range;

use super::layout::Cut;
use super::line::{GAPS, Line, chars, glance, label_number};
use crate::error::Error;
use crate::maze::spelling::{bare, number};
use crate::read::lines::offset_in;
use crate::read::symbol_rules::SymbolRules;

/// The number that `label` stands for: `3`, `3)`, `V3` or `C`.
fn ordinal(label: &str) -> Option<u64> {
    let is_column = label.len() <= 3 && label.bytes().all(|it| it.is_ascii_uppercase());
    let letters = label.bytes().map(|it| u64::from(it % 32));
    match is_column || label.parse().is_ok_and(|it: char| it.is_ascii_lowercase()) {
        true => letters.reduce(|number, it| 26 * number + it),
        false => label_number(label.trim_end_matches([')', '|'])).map(u64::from),
    }
}

/// The numbers of `labels`, if they count. A ruler of single digits starts again at 0.
fn counting<'a>(labels: impl Iterator<Item = &'a str>) -> Option<Range<u64>> {
    let mut numbers = labels.map(bare).map(ordinal);
    let first = numbers.next()??;
    let follows = |next, it| it == Some(next) || first <= 1 && it == Some(next % 10);
    let end = numbers.try_fold(first + 1, |next, it| follows(next, it).then_some(next + 1));
    Some(first..end?)
}

/// Drops a header and an index together, and gives the columns that the header counts. Either alone
/// is an error, unless it counts from 1 and the caller has said that those numbers are road.
pub(super) fn strip<'a>(
    cut: Cut,
    rows: &mut Vec<Line<'a>>,
    rules: &SymbolRules,
) -> Result<Option<usize>, Error> {
    let (top, below) = (rows[0], &rows[1..]);
    let is_plain = !rows.iter().take(4).any(|it| it.has(!chars("01#.")));
    if below.is_empty() || is_plain && !top.text.starts_with(GAPS) {
        return Ok(None);
    }
    let header: Vec<_> = cut.cells(top.text.trim_end_matches(GAPS)).collect();
    let label = |row: &Line<'a>| cut.cells(glance(row.text)).next().unwrap_or(row.text);
    let (index, corner) = (below.iter().map(label), bare(label(&top)));
    // R and pandas print nothing in the corner, which among words leaves the header one short.
    let is_one_short = below[0].pieces == header.len() + 1;
    let columns = header.iter().copied().skip(corner.is_empty().into());
    if (corner.is_empty() || is_one_short)
        && let Some(cols @ 2..) = counting(columns).map(Iterator::count)
        && counting(index.clone()).is_some()
    {
        let unlabelled = |row: &Line<'a>| {
            let rest = &row.text[offset_in(row.text, label(row)) + label(row).len()..];
            let rest = rest.strip_prefix(GAPS).unwrap_or(rest);
            Line::new(rest, row.locate(rest))
        };
        *rows = below.iter().map(unlabelled).collect();
        return Ok(Some(cols));
    }
    // The corner may be the first label, or a name for them all.
    let has_name = number(corner).is_none() && !corner.parse().is_ok_and(char::is_alphabetic);
    let skips = || 0..=usize::from(has_name);
    let side = [corner].into_iter().chain(index);
    let before_colons = rows.iter().map(|it| it.label().unwrap_or("?"));
    if skips().any(|it| are_lone(header.iter().copied().skip(it), rules)) {
        top.refuse("this line numbers the columns: remove it, and any column that numbers the rows")
    } else if header.len() > 1 && skips().any(|it| are_lone(side.clone().skip(it), rules))
        || counting(before_colons).is_some()
    {
        top.refuse("the first column numbers the rows: remove it")
    } else {
        Ok(None)
    }
}

/// Whether three or more `labels` count, and are not plainly cells.
fn are_lone<'a>(labels: impl Iterator<Item = &'a str> + Clone, rules: &SymbolRules) -> bool {
    let is_name = |it| number(bare(it)).is_none();
    let is_road = |it| rules.is_told(bare(it)) && !rules.is_wall(bare(it));
    match counting(labels.clone()).filter(|it| it.end - it.start >= 3) {
        Some(numbers) if numbers.start == 0 || labels.clone().any(is_name) => true,
        Some(numbers) => numbers.start == 1 && !labels.into_iter().all(is_road),
        None => false,
    }
}
