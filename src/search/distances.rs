//! The distance from the start to every cell.

use super::cheapest::Cheapest;
use super::dijkstra::{Dijkstra, Settled};
use super::rooms::Rooms;
use super::rounds;
use crate::grid::{Buffer, DistanceTable, Distances, Flood, Length, Moves, Rules};
use crate::maze::Maze;

/// The least steps, or cost, from the start of `maze` to each cell. Its ends play no part.
///
/// ```
/// use mazesolve::{Map, Moves, Values, distances};
///
/// let map: Map = "S.#\n#..".parse()?;
/// let distances = distances(&map.maze_from(None)?, Moves::Four);
/// assert_eq!(distances.values(), Values::Steps(&[0, 1, -1, -1, 2, 3]));
/// # Ok::<(), mazesolve::Error>(())
/// ```
pub fn distances(maze: &Maze, moves: Moves) -> Distances {
    measure(maze, moves, Travel::FromStart, f64::INFINITY)
}

/// Which way the distances are meant to be walked. It matters as a cell is paid for on entering.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Travel {
    FromStart,
    ToStart,
}

/// Cells that are further than `limit` may be left as out of reach.
pub(super) fn measure(maze: &Maze, moves: Moves, travel: Travel, limit: f64) -> Distances {
    let fill = |table: &mut [u64]| fill_totals(table, maze, moves, travel, limit);
    let table = match maze.map.zero(moves) {
        Length::Fractional(_) => DistanceTable::Fractional(totals(maze, -1.0, fill)),
        _ if maze.map.terrain().is_some() => DistanceTable::Whole(totals(maze, -1, fill)),
        _ => DistanceTable::Steps(steps(maze, moves, limit as usize)),
    };
    let shape = maze.grid.shape();
    Distances { shape, table }
}

fn steps(maze: &Maze, moves: Moves, limit: usize) -> Buffer<i32> {
    if let Some(rooms) = Rooms::of(maze, moves) {
        return rooms.distances(limit);
    }
    let shape = maze.grid.shape();
    let mut flood = Flood::new(maze.grid.road()).at(maze.start_cells().map(|it| shape.pos(it)));
    let mut buffer = Buffer::zeroed(shape.area());
    let (tiling, table) = (flood.dry.tiling, &mut *buffer);
    table.fill(-1);
    rounds::step_by_step(&mut flood, moves, |wet, steps| {
        for pos in tiling.positions(wet) {
            table[pos.row * shape.cols + pos.col] = steps as i32;
        }
        (steps > limit).then_some(())
    });
    buffer
}

/// `T` is the `i64` or the `f64` whose bits are a total's key.
fn totals<T: bytemuck::Pod>(maze: &Maze, unreached: T, fill: impl Fn(&mut [u64])) -> Buffer<T> {
    let mut buffer = Buffer::zeroed(maze.grid.shape().area());
    buffer.fill(unreached);
    fill(bytemuck::cast_slice_mut(&mut buffer));
    buffer
}

fn fill_totals(table: &mut [u64], maze: &Maze, moves: Moves, travel: Travel, limit: f64) {
    let (map, shape) = (&maze.map, maze.grid.shape());
    if moves != Moves::Octile && travel == Travel::FromStart {
        let mut search = Cheapest::new(maze, moves);
        maze.start_cells().for_each(|it| search.begin_at(it, 0.0));
        while let batch @ [_, ..] = search.advance() {
            batch
                .iter()
                .for_each(|it| table[shape.number(it.item)] = it.key);
        }
        return;
    }
    let rules = Rules::new(&maze.grid, moves);
    let mut search = Dijkstra::new(maze.grid.road(), maze.start_cells(), map.least_cost(moves));
    while let Some(Settled { cell, total, .. }) = search.settle()
        && f64::from(total) <= limit
    {
        table[shape.number(cell)] = total.key();
        let ways = rules.allowed(rules.road_around(cell));
        let paying = |cell, way| total.plus(map.cost(cell), way, moves);
        match travel {
            Travel::FromStart => search.offer_by_cell(cell, ways, |way, to| paying(to, way)),
            Travel::ToStart => search.offer(cell, ways, |way, _| paying(cell, way)),
        }
    }
}
