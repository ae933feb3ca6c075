//! Reducing a picture's walls to cells, where that changes nothing about what is joined to what.

use super::blurred;
use super::lattice::{self, Axes, Reduced};
use crate::grid::{Cell, Moves, Plane, Pos, Shape};

/// The grid that `ink` draws, or `None` if a pixel must stand for a cell.
pub(super) fn reduce(ink: &Plane) -> Option<Reduced> {
    let loosely = || blurred::reduce(ink).filter(|it| joins_alike(it, ink));
    // No lattice has four cuts in a row, and a few rows are enough to show them.
    let Shape { rows, cols } = ink.shape();
    let first_cuts = Axes::of::<1>(&ink.cropped(0..rows.min(16), 0..cols))
        .across
        .cuts();
    if first_cuts.windows(4).any(|four| four[3] - four[0] == 3) {
        return loosely();
    }
    let axes = Axes::of::<1>(ink);
    let is_believable = |Reduced { walls, .. }: &Reduced| {
        let (cells, is_room) = (walls.shape().area(), |pos: &Pos| {
            pos.row % 2 == 1 && pos.col % 2 == 1
        });
        // A small box with nothing in it is more likely drawn at a pixel a cell than as one room.
        (cells > 9 || ink.shape().area() >= 100)
            && 16 * walls.positions().filter(is_room).count() <= cells
    };
    let rooms = axes
        .rooms()
        .map(|lattice| lattice::sample(ink, lattice))
        .filter(is_believable);
    let exact = rooms.or_else(|| Some(lattice::sample(ink, axes.blocks()?)));
    // A fine lattice may fit a resized picture by chance, but then most of its edges have no cut.
    let cuts = axes.down.cuts().len() + axes.across.cuts().len();
    match exact.as_ref().map(|it| it.walls.shape()) {
        Some(Shape { rows, cols }) if 5 * cuts >= 2 * (rows + cols) => exact,
        _ => loosely().or(exact),
    }
}

/// Whether two cells are joined just when the pixels in their middles are.
fn joins_alike(Reduced { lattice, walls }: &Reduced, ink: &Plane) -> bool {
    let (mut cells, mut pixels, shape) = (
        walls.clone().inverted(),
        ink.clone().inverted(),
        walls.shape(),
    );
    let all = cells.clone();
    // The middle of a thin cell may lie in the blur beside it, and then the cells round it speak for it.
    let middle =
        |cell: Cell| Some(lattice.middle(shape.pos(cell))).filter(|&pos| !ink.has_pos(pos));
    for (seed, pixel) in all.cells().filter_map(|cell| Some((cell, middle(cell)?))) {
        if !cells.has(seed) {
            continue;
        } else if !pixels.has_pos(pixel) {
            return false;
        }
        pixels.remove_connected(ink.shape().cell(pixel), Moves::Four, |_| {});
        let mut are_joined = true;
        cells.remove_connected(seed, Moves::Four, |run| {
            are_joined &= run
                .filter_map(|index| middle(Cell::at(index)))
                .all(|pos| !pixels.has_pos(pos));
        });
        if !are_joined {
            return false;
        }
    }
    true
}
