//! Whether a maze can be solved, with no path to show for it.

use crate::grid::{Flood, Moves, TiledPlane};
use crate::maze::Maze;

/// Whether any end can be reached: quicker than [`solve`](crate::solve), since any path will do.
pub fn is_solvable(maze: &Maze, moves: Moves) -> bool {
    let ends = TiledPlane::of_positions(maze.grid.shape(), maze.ends());
    let mut flood = Flood::new(maze.grid.road());
    flood.aim = maze.ends().next().unwrap_or(maze.start);
    let find_end = &mut |wet| ends.first_among(wet);
    let end = flood.remove_until(maze.start, moves.for_reach(), find_end);
    end.is_some()
}
