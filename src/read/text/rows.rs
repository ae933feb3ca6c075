//! Rows of text to a table: what wraps or labels them goes, and the rest is cut into cells.

use std::iter::zip;

use super::labels;
use super::layout::{Cut, Layout};
use super::line::{GAPS, Line};
use crate::error::Error;
use crate::grid::{Grid, Shape};
use crate::read::builder::Builder;
use crate::read::symbol_rules::SymbolRules;

/// Rows that hold nothing but cells, and how those are written.
pub(super) struct Rows<'a> {
    pub lines: Vec<Line<'a>>,
    pub layout: Layout,
    pub has_labels: bool,
}

pub(super) fn ragged(found: usize, expected: usize) -> Error {
    let advice = match found > expected && found.is_multiple_of(expected) {
        true => "if rows have run together, put each on a line of its own",
        false => "make every row the same length",
    };
    let why = format!("this row has {found} cells, but others have {expected}: {advice}");
    Error::malformed(why)
}

/// What stands within the brackets or the quotes round a whole row.
fn unwrapped<'a>(row: &Line<'a>) -> Option<Line<'a>> {
    let text = row.text.trim_start().trim_end_matches(GAPS);
    let inside = match text.as_bytes() {
        [b'[' | b'{' | b'(', .., b']' | b'}' | b')'] => &text[1..text.len() - 1],
        [a @ (b'"' | b'\''), rest @ .., b] if a == b && !rest.contains(a) => &text[1..=rest.len()],
        _ => return None,
    };
    Some(Line::new(inside, row.locate(inside)))
}

impl<'a> Rows<'a> {
    /// There is at least one of `lines`.
    pub fn new(lines: Vec<Line<'a>>, rules: &SymbolRules) -> Result<Self, Error> {
        let inside: Option<Vec<Line>> = lines.iter().map(unwrapped).collect();
        let mut lines = inside.unwrap_or(lines);
        let cut = Cut::of(&lines, rules)?;
        let labelled = labels::strip(cut, &mut lines, rules)?;
        let mut layout = Layout::of(cut, &lines, rules);
        let least = if layout.is_blank_road { layout.cols } else { 0 };
        let cols = labelled.unwrap_or(layout.cols).max(least);
        layout.cols = Grid::permit(Shape { rows: 1, cols })?.cols;
        // A line of blanks that are no cells is only an empty line.
        lines.retain(|it| layout.is_blank_road || it.pieces > 0 || it.at.column > 1);
        let has_labels = labelled.is_some();
        Ok(Self {
            lines,
            layout,
            has_labels,
        })
    }

    pub fn build(&self, rules: &SymbolRules) -> Result<Builder, Error> {
        let mut builder = Builder::new(rules);
        let add = |row| add_row(&mut builder, row, self.layout);
        self.lines.iter().try_for_each(add).map(|()| builder)
    }
}

/// Where blank is road, blanks are added or dropped at the end to make the row fit.
pub(super) fn add_row(builder: &mut Builder, row: &Line, layout: Layout) -> Result<(), Error> {
    let (text, len) = (layout.text(row), layout.len(row));
    if len != layout.cols && !layout.is_blank_road {
        let extra = layout.cut.cells(text).nth(layout.cols);
        return Err(ragged(len, layout.cols).at(row.locate(extra.unwrap_or(&text[text.len()..]))));
    }
    // Most rows have a cell in every byte, or in every second one.
    let (bytes, is_packed) = (text.as_bytes(), layout.cut == Cut::Characters);
    let step = if is_packed { 1 } else { 2 };
    let fill = |cells: &mut [u8]| {
        match is_packed {
            true => cells[..len].copy_from_slice(bytes),
            false => {
                zip(&mut *cells, bytes.as_chunks::<2>().0).for_each(|(cell, it)| *cell = it[0])
            }
        }
        cells[len - 1] = bytes[bytes.len() - 1];
        true
    };
    let is_regular = len == layout.cols && bytes.len() == step * (len - 1) + 1;
    if is_regular && (is_packed || row.pieces == len) && builder.take_bytes(fill)? {
        return Ok(());
    }
    let cells = layout.cut.cells(text).take(layout.cols);
    builder.add_all(text, cells, |part| row.locate(part))?;
    for _ in builder.row_len()..if layout.is_blank_road { layout.cols } else { 0 } {
        builder.add("", |_| row.at)?;
    }
    builder.end_row().map_err(|error| error.at(row.at))
}
