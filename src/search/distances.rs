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
    measure(maze, moves, Travel::FromStart)
}

/// Which way the distances are meant to be walked. It matters as a cell is paid for on entering.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Travel {
    FromStart,
    ToStart,
}

pub(super) fn measure(maze: &Maze, moves: Moves, travel: Travel) -> Distances {
    let table = match maze.map.zero(moves) {
        Length::Fractional(_) => DistanceTable::Fractional(totals(maze, moves, travel, -1.0)),
        _ if maze.map.terrain().is_some() => DistanceTable::Whole(totals(maze, moves, travel, -1)),
        _ => DistanceTable::Steps(
            Rooms::of(maze, moves).map_or_else(|| steps(maze, moves), Rooms::distances),
        ),
    };
    let shape = maze.grid.shape();
    Distances { shape, table }
}

fn steps(maze: &Maze, moves: Moves) -> Buffer<i32> {
    let shape = maze.grid.shape();
    let mut flood = Flood::new(maze.grid.road()).at(maze.start_cells().map(|it| shape.pos(it)));
    let mut buffer = Buffer::zeroed(shape.area());
    let (tiling, table) = (flood.dry.tiling, &mut *buffer);
    table.fill(-1);
    rounds::step_by_step(
        &mut flood,
        moves,
        #[inline(always)]
        |wet, steps| {
            for pos in tiling.positions(wet) {
                table[pos.row * shape.cols + pos.col] = steps as i32;
            }
            None::<()>
        },
    );
    buffer
}

/// `T` is the `i64` or the `f64` whose bits are a total's key.
fn totals<T: bytemuck::Pod>(maze: &Maze, moves: Moves, travel: Travel, unreached: T) -> Buffer<T> {
    let mut buffer = Buffer::zeroed(maze.grid.shape().area());
    buffer.fill(unreached);
    fill_totals(bytemuck::cast_slice_mut(&mut buffer), maze, moves, travel);
    buffer
}

fn fill_totals(table: &mut [u64], maze: &Maze, moves: Moves, travel: Travel) {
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
    while let Some(Settled { cell, total, .. }) = search.settle() {
        table[shape.number(cell)] = total.key();
        let (ways, paying) = (rules.allowed(rules.road_around(cell)), |cell, way| {
            total.plus(map.cost(cell), way, moves)
        });
        match travel {
            Travel::FromStart => search.offer_by_cell(cell, ways, |way, to| paying(to, way)),
            Travel::ToStart => search.offer(cell, ways, |way, _| paying(cell, way)),
        }
    }
}
