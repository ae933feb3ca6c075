//! Moving AI benchmark maps: a four-line header, then packed rows in that format's own symbols.

use super::layout::Layout;
use super::outside::Outside;
use super::rows::sample::RowFormat;
use super::statement::Statement;
use crate::error::{Error, Problem};
use crate::grid::{Grid, Shape};
use crate::read::windowed::source::Source;

pub(super) fn is_header(line: &str) -> bool {
    line.split_ascii_whitespace().eq(["type", "octile"])
}

/// Reads the header, and notes the size that it gives.
pub(super) fn read_header(source: &mut Source, outside: &mut Outside) -> Result<RowFormat, Error> {
    // Four lines, and any empty ones between them.
    const LONGEST: usize = 16;
    let malformed =
        || Problem::Syntax("a Moving AI header needs the lines 'height N', 'width N' and 'map'");
    let (mut rows, mut cols, mut size_at) = (None, None, source.at);
    for _ in 0..LONGEST {
        let Some(line) = source.line(0)? else { break };
        let text = source.text(line.text.clone());
        let is_last = text.trim() == "map";
        match text.trim().split_once([' ', '\t']) {
            Some(("height", number)) if rows.is_none() => {
                (rows, size_at) = (number.trim().parse().ok(), source.at)
            }
            Some(("width", number)) if cols.is_none() => cols = number.trim().parse().ok(),
            _ if is_last || is_header(&text) || text.trim().is_empty() => {}
            _ => break,
        }
        source.skip_line(&line);
        if let (Some(rows), Some(cols), true) = (rows, cols, is_last) {
            Grid::permit(Shape { rows, cols }).map_err(|error| Error::from(error).at(size_at))?;
            let size = Statement::Sides {
                rows: Some(rows as isize),
                cols: Some(cols as isize),
            };
            outside.note_member(&format!("height {rows}, width {cols}"), size, size_at);
            let alphabet = "@OTW.GS".chars().map(String::from).collect();
            return Ok(RowFormat {
                layout: Layout::PACKED,
                width: cols,
                alphabet,
                index: None,
            });
        }
    }
    Err(malformed().at(source.at))
}
