//! A search for one query, whose cost does not depend on the size of the map.
//!
//! It is made in a window round the start and the end. If it marks no cell where the window cuts
//! the map, then the rest of the map could have made no difference. Otherwise the window grows.

use std::ops::Range;

use super::Found;
use crate::error::Error;
use crate::grid::{Moves, Path, Pos};
use crate::maze::{Map, Maze, Query};
use crate::search::{Search, solve};

pub(super) struct Window {
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Window {
    /// Its margin grows with `scale`, and with the gap between the start and the end.
    pub fn new(map: &Map, Query { start, end }: Query, scale: usize) -> Self {
        let (shape, margin) = (map.grid.shape(), scale * (start.steps_to(end) / 2 + 16));
        let span = |a: usize, b, len| a.min(b).saturating_sub(margin)..(a.max(b) + margin).min(len);
        let mut rows = span(start.row, end.row, shape.rows);
        let mut cols = span(start.col, end.col, shape.cols);
        // One that is much of the map saves too little to be worth the risk.
        if rows.len() * cols.len() >= shape.area() / 8 {
            (rows, cols) = (0..shape.rows, 0..shape.cols);
        }
        Self { rows, cols }
    }

    /// What it takes to make it ready, in cells of a search by steps.
    pub fn work(&self) -> usize {
        1 + self.rows.len() * self.cols.len() / 8
    }
}

pub(super) fn search(map: &Map, moves: Moves, query: Query) -> Result<Found, Error> {
    // A priority queue makes a search many times as slow.
    let is_queued = map.terrain().is_some() || moves == Moves::Octile;
    let pace = if is_queued { 16 } else { 1 };
    let (Query { start, end }, shape, mut work, mut scale) = (query, map.grid.shape(), 0, 1);
    loop {
        let window @ Window { rows, cols } = &Window::new(map, query, scale);
        let inside = |pos: Pos| Pos::new(pos.row - rows.start, pos.col - cols.start);
        let part = map.cropped(rows.clone(), cols.clone());
        let maze = Maze::new(part, inside(start), [inside(end)])?;
        let solution = solve(&maze, Search::Shortest(moves));
        (work, scale) = (work + window.work() + pace * solution.visited(), 3 * scale);

        let marks = |rows, cols| solution.visited.count_in(rows, cols) > 0;
        if !cuts(rows, shape.rows).any(|row| marks(row, 0..cols.len()))
            && !cuts(cols, shape.cols).any(|col| marks(0..rows.len(), col))
        {
            let path = solution
                .path
                .map(|it| map.priced(Path { start, end, ..it }));
            return Ok(Found { query, path, work });
        }
    }
}

/// Within `span`, its first line and its last, unless the map's own `len` lines stop there too.
fn cuts(span: &Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    let last = (span.end < len).then(|| span.len() - 1..span.len());
    (span.start > 0).then_some(0..1).into_iter().chain(last)
}
