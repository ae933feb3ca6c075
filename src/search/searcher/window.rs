//! A search for one query, whose cost does not depend on the size of the map.
//!
//! It is made in a window round the start and the end. If it marks no cell where the window cuts
//! the map, then the rest of the map could have made no difference. Otherwise the window grows.

use std::ops::Range;

use crate::error::Error;
use crate::grid::{Moves, Path, Pos, Shape};
use crate::maze::{Map, Maze, Query};
use crate::search::{Search, solve};

/// Making a board of this many cells takes about as long as searching one.
const CELLS_MADE_READY: usize = 32;

/// The answer to a query, and the work that it took, in cells searched.
pub(super) struct Searched {
    pub path: Option<Path>,
    #[expect(dead_code)]
    pub work: usize,
}

pub(super) fn search(
    map: &Map,
    moves: Moves,
    Query { start, end }: Query,
) -> Result<Searched, Error> {
    let (shape, mut work) = (map.grid.shape(), 0);
    let mut margin = 16 + start.row.abs_diff(end.row).max(start.col.abs_diff(end.col));
    loop {
        let span = |a: usize, b: usize, len: usize| {
            a.min(b).saturating_sub(margin)..len.min(a.max(b) + margin + 1)
        };
        let (rows, cols) = (
            span(start.row, end.row, shape.rows),
            span(start.col, end.col, shape.cols),
        );
        // A window that is much of the map saves too little to be worth the risk.
        let (part, rows, cols) = match 8 * rows.len() * cols.len() < shape.area() {
            true => (map.cropped(rows.clone(), cols.clone()), rows, cols),
            false => (map.clone(), 0..shape.rows, 0..shape.cols),
        };
        let inside = |pos: Pos| Pos::new(pos.row - rows.start, pos.col - cols.start);
        let solution = solve(
            &Maze::new(part, inside(start), [inside(end)])?,
            Search::Shortest(moves),
        );
        work += solution.visited() + rows.len() * cols.len() / CELLS_MADE_READY;

        let (
            marks,
            Shape {
                rows: height,
                cols: width,
            },
        ) = (&solution.visited, solution.visited.shape());
        let touches = cuts(&rows, shape.rows).any(|row| marks.count_in(row, 0..width) > 0)
            || cuts(&cols, shape.cols).any(|col| marks.count_in(0..height, col) > 0);
        if !touches {
            let path = solution.path.map(|path| Path { start, end, ..path });
            return Ok(Searched { path, work });
        }
        margin *= 3;
    }
}

/// Within `span`, its first line and its last, unless the map's own `len` lines stop there too.
fn cuts(span: &Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    let first = (span.start > 0).then_some(0..1);
    first
        .into_iter()
        .chain((span.end < len).then(|| span.len() - 1..span.len()))
}
