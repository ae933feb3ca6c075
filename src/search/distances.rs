//! The distance from the start to every cell.

use super::rooms::Rooms;
use super::rounds;
use super::shortest::board::Board;
use super::shortest::dijkstra;
use crate::grid::{Buffer, Cell, Direction, DistanceTable, Distances, Flood, Length, Moves, Rules};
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
    if maze.map.terrain().is_some() || moves == Moves::Octile {
        return until(maze, moves, |_, _| false);
    }
    let table = DistanceTable::Steps(steps(maze, moves));
    Distances {
        shape: maze.grid.shape(),
        table,
    }
}

fn steps(maze: &Maze, moves: Moves) -> Buffer<i32> {
    if let Some(rooms) = Rooms::of(maze, moves) {
        return rooms.distances();
    }
    let shape = maze.grid.shape();
    let starts = maze.start_cells().map(|it| shape.pos(it));
    let (mut flood, mut buffer) = (
        Flood::new(maze.grid.road()).at(starts),
        Buffer::zeroed(shape.area()),
    );
    let (tiling, table) = (flood.dry.tiling, &mut *buffer);
    table.fill(-1);
    rounds::step_by_step(
        &mut flood,
        moves,
        #[inline(always)]
        |wet, steps| {
            tiling
                .positions(wet)
                .for_each(|pos| table[pos.row * shape.cols + pos.col] = steps as i32);
            None::<()>
        },
    );
    buffer
}

/// The distances of the cells that come before the first for which `is_too_far` holds.
#[inline(always)]
fn until(maze: &Maze, moves: Moves, is_too_far: impl FnMut(Cell, Length) -> bool) -> Distances {
    let whole = |length| {
        if let Length::Whole(whole) = length {
            whole
        } else {
            0
        }
    };
    let table = match maze.map.zero(moves) {
        Length::Fractional(_) => {
            DistanceTable::Fractional(fill(maze, moves, -1.0, f64::from, is_too_far))
        }
        Length::Whole(_) if maze.map.terrain().is_some() => {
            DistanceTable::Whole(fill(maze, moves, -1, |it| whole(it) as i64, is_too_far))
        }
        Length::Whole(_) => {
            DistanceTable::Steps(fill(maze, moves, -1, |it| whole(it) as i32, is_too_far))
        }
    };
    Distances {
        shape: maze.grid.shape(),
        table,
    }
}

fn fill<T: bytemuck::Pod>(
    maze: &Maze,
    moves: Moves,
    unreached: T,
    value: impl Fn(Length) -> T,
    mut is_too_far: impl FnMut(Cell, Length) -> bool,
) -> Buffer<T> {
    let (shape, mut buffer) = (maze.grid.shape(), Buffer::zeroed(maze.grid.shape().area()));
    let table = &mut *buffer;
    table.fill(unreached);
    dijkstra::search(
        maze,
        moves,
        &mut Board::new(maze),
        &mut (),
        move |cell, length| {
            let is_last = is_too_far(cell, length);
            if !is_last {
                table[shape.number(cell)] = value(length);
            }
            is_last
        },
    );
    buffer
}

/// Every shortest path at once.
pub(super) struct ShortestPaths {
    maze: Maze,
    moves: Moves,
    distances: Distances,
    /// The nearest ends.
    pub ends: Vec<Cell>,
}

impl ShortestPaths {
    pub fn new(maze: Maze, moves: Moves) -> Self {
        let (goal, mut ends, mut nearest) = (maze.ends.goal(), Vec::new(), None::<Length>);
        let distances = until(&maze, moves, |cell, length| {
            let is_too_far = nearest.is_some_and(|nearest| !nearest.is_close(length));
            if goal.has(cell) && !is_too_far {
                ends.push(cell);
                nearest.get_or_insert(length);
            }
            is_too_far
        });
        Self {
            maze,
            moves,
            distances,
            ends,
        }
    }

    /// A bit for each direction in which a shortest path from the start enters `cell`.
    pub fn entries(&self, cell: Cell) -> u8 {
        let (rules, shape) = (
            Rules::new(&self.maze.grid, self.moves),
            self.maze.grid.shape(),
        );
        let (allowed, distance) = (rules.allowed(rules.road_around(cell)), |cell| {
            self.distances.get(shape.pos(cell))
        });
        let enters = |direction: &Direction| {
            let back = direction.reversed();
            let before = (allowed >> back as u8 & 1 == 1)
                .then(|| distance(rules.step(cell, back)))
                .flatten();
            let after = before.map(|it| it.plus(self.maze.map.cost(cell), *direction, self.moves));
            after
                .zip(distance(cell))
                .is_some_and(|(a, b)| a.is_close(b))
        };
        Direction::ALL
            .into_iter()
            .filter(enters)
            .map(|it| 1 << it as u8)
            .sum()
    }
}
