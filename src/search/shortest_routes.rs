//! Every shortest path at once, and then one by one.

use std::iter;

use super::distances::{Travel, measure};
use crate::grid::{Direction, Distances, Moves, Path, Pos, Rules};
use crate::maze::Maze;

/// How far each cell is from the nearest end. The shortest paths are those that come nearer, with
/// each move, by all that the move costs.
pub(super) struct WaysOn {
    maze: Maze,
    moves: Moves,
    to_end: Distances,
}

impl WaysOn {
    /// `shortest` is one of them.
    pub fn new(maze: &Maze, shortest: &Path) -> Self {
        // Fractions that are added up backwards may come to a little more.
        let (moves, limit) = (shortest.moves, shortest.cost() * (1.0 + 1e-9));
        let mut backwards = maze.clone();
        (backwards.start, backwards.starts) = (shortest.end, Some(maze.ends.clone()));
        let to_end = measure(&backwards, moves, Travel::ToStart, limit);
        let maze = maze.clone();
        Self {
            maze,
            moves,
            to_end,
        }
    }

    /// Whether a shortest path from `pos` begins with a move in `direction`.
    pub fn leads_on(&self, pos: Pos, direction: Direction) -> bool {
        let (Self { maze, moves, .. }, next) = (self, pos.step(direction));
        let Some((here, there)) = self.to_end.get(pos).zip(self.to_end.get(next)) else {
            return false;
        };
        let cell = |pos| maze.grid.shape().cell(pos);
        there
            .plus(maze.map.cost(cell(next)), direction, *moves)
            .is_close(here)
            && Rules::new(&maze.grid, *moves).allows(cell(pos), direction)
    }

    /// Every shortest route, in clockwise order of their moves. No move may be free.
    pub fn routes(self) -> impl Iterator<Item = Path> {
        let first = self.completed(Path::at(self.maze.start, self.moves));
        iter::successors(Some(first), move |route| self.after(route.clone()))
    }

    /// The first way on from `pos`, of those that come after `tried`.
    fn way_on(&self, pos: Pos, tried: Option<Direction>) -> Option<Direction> {
        let is_untried = |it: &Direction| tried.is_none_or(|tried| *it as u8 > tried as u8);
        let directions = self.moves.directions().iter().copied();
        directions
            .filter(is_untried)
            .find(|&it| self.leads_on(pos, it))
    }

    fn completed(&self, mut route: Path) -> Path {
        while let Some(direction) = self.way_on(route.end, None) {
            route.push(direction);
        }
        route
    }

    /// Changes the last move that has another choice.
    fn after(&self, mut route: Path) -> Option<Path> {
        loop {
            let tried = route.pop()?;
            if let Some(turn) = self.way_on(route.end, Some(tried)) {
                route.push(turn);
                return Some(self.completed(route));
            }
        }
    }
}
