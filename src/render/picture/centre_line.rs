//! A path of pixels, which hugs walls or zigzags, moved to the middle of its corridors.

use super::corridors;
use crate::grid::{Cell, Direction, Grid, Length, Moves, Path, Plane, Pos, Rules};
use crate::search::{Dijkstra, Settled};

/// The lengths of a step, in nearly the ratio of 1 to the square root of 2.
const STRAIGHT: u16 = 5;
const DIAGONAL: u16 = 7;
/// The most that a wall can multiply the cost of a step by.
const STEEPEST: usize = 1024;

/// The pixels of a way between the ends of `path` that stays near it and keeps clear of walls.
pub(super) fn find(grid: &Grid, path: &Path, corridor: usize) -> Vec<Pos> {
    let (shape, clearances) = (grid.shape(), clearances(grid.road()));
    let open = corridors::around(grid.road(), path.positions(), 2 * corridor);
    // The line may pass between two corners only if the path could.
    let moves = if path.moves == Moves::Eight {
        Moves::Eight
    } else {
        Moves::Octile
    };
    let rules = Rules::new(grid, moves);
    // By the square, so that a wide turn around the tip of a wall is cheaper than a tight one.
    let cost = |direction, to: Cell| {
        let nearness =
            2.0 * corridor as f32 * f32::from(STRAIGHT) / f32::from(clearances[to.index()]);
        usize::from(length(direction)) * ((nearness * nearness) as usize).clamp(1, STEEPEST)
    };

    let mut search = Dijkstra::new(&open, [shape.cell(path.start)], Length::Whole(0));
    while let Some(Settled { cell, total, .. }) = search.settle() {
        if cell == shape.cell(path.end) {
            return search.board.path_to(cell, moves).positions().collect();
        }
        search.offer_by_cell(
            cell,
            rules.allowed(rules.road_around(cell)),
            |direction, to| Length::Whole(total.key() + cost(direction, to) as u64),
        );
    }
    path.positions().collect()
}

fn length(direction: Direction) -> u16 {
    if direction.is_diagonal() {
        DIAGONAL
    } else {
        STRAIGHT
    }
}

/// Each cell's chamfer distance from the nearest wall: one sweep down the grid and one back up.
fn clearances(road: &Plane) -> Vec<u16> {
    use Direction::{Left, Up, UpLeft, UpRight};
    let (shape, behind) = (road.shape(), [Left, UpLeft, Up, UpRight]);
    let mut clearances = vec![0; 64 * shape.words()];
    road.cells()
        .for_each(|cell| clearances[cell.index()] = u16::MAX);
    let cells = (0..clearances.len())
        .map(Cell::at)
        .filter(|&cell| road.has(cell));
    let mut lower = |cell: Cell, directions: [Direction; 4]| {
        for direction in directions {
            let beside = clearances[(cell + shape.offset(direction)).index()];
            let own = &mut clearances[cell.index()];
            *own = beside.saturating_add(length(direction)).min(*own);
        }
    };
    cells.clone().for_each(|cell| lower(cell, behind));
    cells
        .rev()
        .for_each(|cell| lower(cell, behind.map(Direction::reversed)));
    clearances
}
