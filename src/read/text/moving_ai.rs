//! Moving AI benchmark maps: a four-line header, then packed rows in that format's own symbols.

use crate::error::{Error, Problem, Quoted};
use crate::grid::{Grid, Shape};
use crate::read::Dialect;
use crate::read::Options;
use crate::read::Page;
use crate::read::text::rows as lines;
use crate::read::text::rows::layout::{Layout, Separator};
use crate::read::text::rows::sample::Model;
use crate::read::text::source::Source;

/// Out of bounds, trees and water.
pub(crate) const WALLS: [&str; 4] = ["@", "O", "T", "W"];
/// Ground and swamp.
pub(crate) const ROADS: [&str; 3] = [".", "G", "S"];

pub(crate) fn is_header(line: &str) -> bool {
    line.split_ascii_whitespace().eq(["type", "octile"])
}

pub(crate) fn read(source: &mut Source, options: &Options) -> Result<Page, Error> {
    const MALFORMED: &str = "a Moving AI header needs the lines 'height N', 'width N' and 'map'";
    let (mut rows, mut cols, mut header) = (None, None, source.at);
    loop {
        let line = source
            .line(0)?
            .ok_or_else(|| Problem::Syntax(MALFORMED).at(source.at))?;
        let text = source.text(line.text.clone());
        let is_last = text.trim() == "map";
        match text.trim().split_once([' ', '\t']) {
            Some(("height", number)) if rows.is_none() => {
                (rows, header) = (number.trim().parse().ok(), source.at)
            }
            Some(("width", number)) if cols.is_none() => cols = number.trim().parse().ok(),
            _ if is_last || text.trim().is_empty() && source.at.line < header.line + 16 => {}
            _ if rows.or(cols).is_none() && source.at.line < header.line + 100_000 => {}
            _ => return Err(Problem::Syntax(MALFORMED).at(source.at)),
        }
        source.skip_line(&line);
        if is_last {
            break;
        }
    }
    let (rows, cols) = rows
        .zip(cols)
        .ok_or_else(|| Problem::Syntax(MALFORMED).at(header))?;
    let declared =
        Grid::permit(Shape { rows, cols }).map_err(|error| Error::from(error).at(header))?;

    let layout = Layout {
        separator: Separator::None,
        blanks: false,
    };
    let alphabet = WALLS.into_iter().chain(ROADS).map(String::from).collect();
    let page = lines::read(
        source,
        &Model {
            layout,
            width: cols,
            alphabet,
        },
        options,
    )?;
    if page.table.shape != declared {
        let line = Quoted::new(&format!("height {rows}, width {cols}"));
        let Shape { rows, cols } = page.table.shape;
        return Err(Problem::WrongSize { line, rows, cols }.at(header));
    }
    Ok(Page {
        dialect: Dialect::MovingAi,
        ..page
    })
}
