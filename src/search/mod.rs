//! The searches. Each takes a [`Maze`] and leaves it as it was.

mod board;
mod breadth_first;
mod cheapest;
mod check;
pub mod depth_first;
mod dijkstra;
mod distances;
mod explain;
mod queue;
mod reach;
mod rooms;
mod rounds;
mod routes;
mod searcher;
mod shortest;
mod shortest_routes;
mod solvable;
mod threads;
mod visits;
mod walls;

pub(crate) use breadth_first::breadth_first;
pub use check::{Judge, check};
pub use depth_first::Order;
pub(crate) use dijkstra::{Dijkstra, Settled};
pub use distances::distances;
pub use explain::{Explained, explain, solve_and_explain};
pub use reach::reach;
pub use searcher::{Found, LazySearcher, Searcher};
pub use solvable::is_solvable;

use crate::grid::{Moves, Observer, Path, Solution};
use crate::maze::Maze;
use shortest_routes::WaysOn;

/// Which path to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// The textbook's [depth-first search](depth_first), trying moves in this order.
    DepthFirst(Order),
    /// A shortest path to the nearest end. Where cells have costs, that is a cheapest one.
    Shortest(Moves),
}

impl Default for Search {
    /// Depth first: up, right, down, left.
    fn default() -> Self {
        Self::DepthFirst(Order::clockwise(Moves::Four))
    }
}

impl Search {
    /// The moves that the search may make.
    pub fn moves(self) -> Moves {
        match self {
            Self::DepthFirst(order) => order.moves(),
            Self::Shortest(moves) => moves,
        }
    }
}

/// Looks for a path from the start to an end. The same maze always gives the same solution.
///
/// ```
/// use mazesolve::{Maze, Moves, Search, solve};
///
/// let maze: Maze = "S..\n...\nE..".parse()?;
/// let steps = |search| solve(&maze, search).path().map(|path| path.steps());
/// assert_eq!(steps(Search::default()), Some(8));
/// assert_eq!(steps(Search::Shortest(Moves::Four)), Some(2));
/// # Ok::<(), mazesolve::Error>(())
/// ```
pub fn solve(maze: &Maze, search: Search) -> Solution {
    watch(maze, search, &mut ())
}

/// Like [`solve`], and tells `observer` of every step.
pub fn watch<O: Observer>(maze: &Maze, search: Search, observer: &mut O) -> Solution {
    let solution = match search {
        Search::DepthFirst(order) => depth_first::solve(maze, order, observer),
        Search::Shortest(moves) => shortest::solve(maze, moves, observer),
    };
    Solution {
        path: solution.path.map(|path| maze.map.priced(path)),
        ..solution
    }
}

/// Every route that neither visits a cell twice nor passes through an end; for
/// [`Search::Shortest`], every one of fewest steps, whatever its cells cost. Finding the next takes time linear in the maze.
///
/// ```
/// use mazesolve::{Maze, Moves, Search, routes};
///
/// let maze: Maze = "S..\n...\n..E".parse()?;
/// assert_eq!(routes(&maze, Search::default()).count(), 12);
/// assert_eq!(routes(&maze, Search::Shortest(Moves::Four)).count(), 6);
/// # Ok::<(), mazesolve::Error>(())
/// ```
pub fn routes(maze: &Maze, search: Search) -> Box<dyn Iterator<Item = Path> + '_> {
    let priced = |path| maze.map.priced(path);
    match search {
        Search::DepthFirst(order) => Box::new(routes::Routes::new(maze, order).map(priced)),
        Search::Shortest(_) => {
            let plain = maze.without_costs();
            let ways = solve(&plain, search)
                .path
                .map(|it| WaysOn::new(&plain, &it));
            Box::new(ways.into_iter().flat_map(WaysOn::routes).map(priced))
        }
    }
}
