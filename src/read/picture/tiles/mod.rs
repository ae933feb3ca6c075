//! Pictures of flat square tiles, which are a table of colours.
//!
//! | Step | Where | |
//! |---|---|---|
//! | Find the area | [`page`] | The whole picture, or what a margin or a plot's frame holds |
//! | Cut it into tiles | [`strips`] | Where many rows, or many columns, change colour |
//! | Group their colours | [`table`] | The two commonest are the tones |
//! | Look for other lines | [`flat`] | One that is not between every two tiles makes it line art |
//! | Tell wall from road | [`walls`] | And what the [`marks`] in other colours are |

mod flat;
mod marks;
mod page;
mod strips;
mod table;
mod walls;

use std::sync::Arc;

use super::reading::{Reading, Told};
use super::rect::Rect;
use crate::grid::Pixels;
use flat::Tolerance;
use table::Table;

/// One reading, or one for each tone if either could be the wall. `None` if it is not tiles.
pub(super) fn read(pixels: &Arc<Pixels>, told: Told) -> Option<Vec<Reading>> {
    let tolerance = Tolerance::of(pixels);
    let table_in = |area| {
        strips::lattices(pixels, area, tolerance.alike)
            .find_map(|it| Table::of(pixels, it, tolerance))
    };
    let table = table_in(Rect::whole(pixels.shape))
        .or_else(|| table_in(page::frame(pixels, tolerance.alike)?))?;
    Some(walls::readings(&table, told))
}
