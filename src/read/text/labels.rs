//! What pandas, R and spreadsheets put round a table: a header and an index, each of which *counts*.

use std::ops::Range;

use super::layout::Cut;
use super::line::{GAPS, Line, chars, glance};
use crate::error::Error;
use crate::maze::spelling::{bare, number};
use crate::read::lines::offset_in;
use crate::read::symbol_rules::SymbolRules;

/// The number that `label` stands for: `3`, `V3` or `C`.
fn ordinal(label: &str) -> Option<u64> {
    let is_column = label.len() <= 3 && label.bytes().all(|it| it.is_ascii_uppercase());
    let letters = label.bytes().map(|it| u64::from(it % 32));
    match label.trim_start_matches(|c: char| c.is_ascii_alphabetic()) {
        "" if label.len() == 1 || is_column => letters.reduce(|number, it| 26 * number + it),
        digits => digits.parse::<u32>().ok().map(u64::from),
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
    if !top.text.starts_with(GAPS) && !rows.iter().take(4).any(|it| it.has(!chars("01#."))) {
        return Ok(None);
    }
    let header: Vec<_> = cut.cells(top.text.trim_end_matches(GAPS)).collect();
    let label = |row: &Line<'a>| cut.cells(glance(row.text)).next().unwrap_or(row.text);
    let (index, corner) = (below.iter().map(label), bare(label(&top)));
    // R and pandas print nothing in the corner, which among words leaves the header one short.
    let is_one_short = below
        .first()
        .is_some_and(|it| it.pieces == header.len() + 1);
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
    let has_corner = number(corner).is_none() && !corner.parse().is_ok_and(char::is_alphabetic);
    let is_lone = |labels: &mut dyn Iterator<Item = &str>| {
        let (mut are_road, mut are_names) = (true, false);
        let labels = labels.skip(has_corner.into()).map(bare).inspect(|it| {
            are_road &= rules.is_told(it) && !rules.is_wall(it);
            are_names |= number(it).is_none();
        });
        let counts = counting(labels).filter(|it| it.end - it.start >= 3);
        counts.is_some_and(|it| are_names || it.start == 0 || it.start == 1 && !are_road)
    };
    if !below.is_empty() && is_lone(&mut header.iter().copied()) {
        top.refuse("this line numbers the columns: remove it, and any column that numbers the rows")
    } else if header.len() > 1 && is_lone(&mut [corner].into_iter().chain(index)) {
        top.refuse("the first column numbers the rows: remove it")
    } else {
        Ok(None)
    }
}
