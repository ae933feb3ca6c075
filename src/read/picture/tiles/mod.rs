//! Pictures of flat square tiles, which are a table of colours.
//!
//! | Step | Where | |
//! |---|---|---|
//! | Find the area | [`page`] | The whole picture, or what a plot's frame holds |
//! | Cut it into tiles | [`strips`] | Where many rows, or many columns, change colour |
//! | Group their colours | [`table`] | The two commonest are the tones |
//! | Look for other lines | [`flat`] | One that is not between every two tiles makes it line art |
//! | Tell wall from road | [`walls`] | And what the [`margin`] and the [`marks`] in other colours are |

mod flat;
mod margin;
mod marks;
mod page;
mod strips;
mod table;
mod walls;

use std::sync::Arc;

use super::reading::{Reading, Told};
use crate::error::Error;
use crate::grid::Pixels;
use flat::{Tiles, Tolerance};
use table::Table;

/// One reading, or one for each tone if either could be the wall. `None` if it is not tiles.
pub(super) fn read(
    pixels: &Arc<Pixels>,
    told: Told,
    may_be_sparse: bool,
) -> Option<Result<Vec<Reading>, Error>> {
    let (tolerance, mut paged) = (Tolerance::of(pixels), None);
    let tiles = |lattice| Tiles {
        pixels,
        lattice,
        tolerance,
    };
    let table = |lattice| Table::of(tiles(lattice), may_be_sparse);
    let table_in = |area| strips::lattices(pixels, area, tolerance.alike).find_map(table);
    let areas = page::areas(pixels, tolerance.alike);
    for table in areas.into_iter().filter_map(table_in) {
        if !table.has_page() {
            return Some(walls::readings(&table, told));
        }
        paged = Some(table);
    }
    Some(walls::readings(&paged?, told))
}
