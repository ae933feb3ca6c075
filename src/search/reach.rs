//! Whether everything can be reached.

use crate::grid::{Cell, Moves, Reach};
use crate::maze::Maze;

/// Which of the ends of `maze` cannot be reached from its start. One that is wall is reached if
/// a move would enter it.
///
/// ```
/// use mazesolve::{Legend, Moves, Options, Place, Pos, reach, read_map};
///
/// let options = Options { legend: Legend::Wall(vec!["#".into()]), ..Options::default() };
/// let level = read_map("S.$#$".as_bytes(), &options)?;
/// let coins = level.maze_reaching(None, &[Place::Symbol("$".into())])?;
/// assert!(reach(&coins, Moves::Four).missed().eq([Pos::new(0, 4)]));
/// # Ok::<(), mazesolve::Error>(())
/// ```
pub fn reach(maze: &Maze, moves: Moves) -> Reach {
    let reached = maze.grid.road().connected_to(maze.start, moves.for_reach());
    let mut missed = maze.ends.plane().clone().without(&reached);
    let (shape, directions) = (maze.grid.shape(), moves.for_reach().directions());
    let is_touched = |&wall: &Cell| {
        directions
            .iter()
            .any(|&it| reached.has(wall + shape.offset(it)))
    };
    if !missed.is_within(maze.grid.road()) {
        let walls = missed.clone().without(maze.grid.road());
        walls
            .cells()
            .filter(is_touched)
            .for_each(|wall| missed.remove(wall));
    }
    Reach { missed, reached }
}
