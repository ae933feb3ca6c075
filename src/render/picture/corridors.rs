//! Measures of a picture in which a pixel is a cell, though its corridors are many pixels wide.

use crate::grid::{Direction, Plane, Pos, Shape};
use crate::maze::Maze;
use crate::search::breadth_first;

/// A smaller picture is drawn at a pixel a cell, however open it is.
const SMALLEST_PICTURE: usize = 48;
/// The number of rows, and of columns, along which corridors are measured.
const SAMPLES: usize = 32;

/// The usual width of a corridor in pixels, if the maze is a picture that was not reduced to cells.
pub(super) fn width(maze: &Maze) -> Option<usize> {
    let (lattice, road) = (&maze.map.picture()?.lattice, maze.grid.road());
    let Shape { rows, cols } = road.shape();
    if rows.max(cols) < SMALLEST_PICTURE || !lattice.is_fine() {
        return None;
    }
    let mut runs = Vec::new();
    let mut measure = |line: Vec<bool>| {
        let roads = line.split(|is_road| !is_road).map(<[bool]>::len);
        runs.extend(roads.filter(|&len| len > 0));
    };
    let sampled = |count: usize| (0..count).step_by(count.div_ceil(SAMPLES));
    let is_road = |row, col| road.has_pos(Pos::new(row, col));
    sampled(rows).for_each(|row| measure((0..cols).map(|col| is_road(row, col)).collect()));
    sampled(cols).for_each(|col| measure((0..rows).map(|row| is_road(row, col)).collect()));
    // The long runs go along corridors, and the shortest only clip corners.
    runs.sort_unstable();
    runs.get(runs.len() / 4).copied()
}

/// The `centres`, and a disc `width` across around each, which spreads through `road` only.
pub(super) fn around(road: &Plane, centres: impl Iterator<Item = Pos>, width: usize) -> Plane {
    let shape = road.shape();
    let mut covered = Plane::empty(shape);
    centres.for_each(|centre| covered.add_pos(centre));
    // A centre among others adds nothing, and a depth-first path is mostly those.
    let is_on_rim = |pos: &Pos| {
        Direction::STRAIGHT
            .iter()
            .any(|&it| !covered.has_pos(pos.step(it)))
    };
    let rim = covered
        .positions()
        .filter(is_on_rim)
        .map(|pos| shape.cell(pos));
    let starts = Vec::from_iter(rim.map(|centre| [centre, centre]));
    breadth_first(starts, |[cell, centre], _, onward| {
        let is_inside = |pos: Pos| {
            let Pos { row, col } = shape.pos(centre);
            4 * (pos.row.abs_diff(row).pow(2) + pos.col.abs_diff(col).pow(2)) <= width * width
        };
        for next in Direction::STRAIGHT.map(|it| cell + shape.offset(it)) {
            if road.has(next) && !covered.has(next) && is_inside(shape.pos(next)) {
                covered.add(next);
                onward.push([next, centre]);
            }
        }
        None::<()>
    });
    covered
}
