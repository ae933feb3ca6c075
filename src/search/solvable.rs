//! Whether a maze can be solved, with no path to show for it.

use crate::grid::{Flood, Moves, TiledPlane};
use crate::maze::Maze;

/// Whether any end can be reached: quicker than [`solve`](crate::solve), since any path will do.
pub fn is_solvable(maze: &Maze, moves: Moves) -> bool {
    let ends = TiledPlane::of_positions(maze.grid.shape(), maze.ends());
    let mut flood = Flood::new(maze.grid.road()).at([maze.start]);
    flood.aim = maze.ends().next().unwrap_or(maze.start);
    flood.remove_until(moves.for_reach(), &mut |wet| ends.among(wet) != 0)
}
