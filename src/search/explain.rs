//! What there is to say about a maze beyond whether it can be solved.

use super::depth_first::DepthFirst;
use super::{Order, Search, rounds, routes, solve, walls};
use crate::grid::{Explanation, Flood, Moves, Plane, Pos, Solution, TiledPlane};
use crate::maze::Maze;

/// For a solvable maze, how good and how rare its routes are; otherwise, how to mend it.
///
/// ```
/// use mazesolve::{Explanation, Maze, Moves, Pos, explain};
///
/// let maze: Maze = "S.#.E".parse()?;
/// let walls_to_open = Some(vec![Pos::new(0, 2)]);
/// let closest = Some(Pos::new(0, 1));
/// assert_eq!(explain(&maze, Moves::Four), Explanation::Unsolvable { walls_to_open, closest });
/// # Ok::<(), mazesolve::Error>(())
/// ```
pub fn explain(maze: &Maze, moves: Moves) -> Explanation {
    from_shortest(maze, moves, &solve(maze, Search::Shortest(moves)))
}

/// A solution, and what there is to say beyond it.
#[derive(Clone, Debug)]
pub struct Explained {
    /// As from [`solve`].
    pub solution: Solution,
    /// As from [`explain`].
    pub explanation: Explanation,
}

/// Both [`solve`] and [`explain`], with one search for the two where that will do.
pub fn solve_and_explain(maze: &Maze, search: Search) -> Explained {
    let solution = solve(maze, search);
    let explanation = match search {
        Search::DepthFirst(_) if solution.path.is_some() => explain(maze, search.moves()),
        _ => from_shortest(maze, search.moves(), &solution),
    };
    Explained {
        solution,
        explanation,
    }
}

/// `solution` has a shortest path, or else has visited all that can be reached.
fn from_shortest(maze: &Maze, moves: Moves, solution: &Solution) -> Explanation {
    let plain = moves.for_reach();
    let order = Order::clockwise(plain);
    if let Some(shortest) = solution.path.clone() {
        let mut plain_routes = routes(maze, Search::DepthFirst(order));
        // Four moves are quicker to search, and any route of theirs is an octile one too.
        let unique = plain_routes.nth(1).is_none()
            && (moves == plain
                || !maze.grid.has_open_square()
                || routes(maze, Search::DepthFirst(Order::clockwise(moves)))
                    .nth(1)
                    .is_none());
        let mut unreached = maze.grid.road().clone();
        DepthFirst::new(&maze.grid, order).flood(&mut unreached, maze.start_cell());
        return Explanation::Solvable {
            shortest,
            unique,
            unreachable: unreached.count(),
        };
    }
    let breach = walls::fewest(maze, plain);
    let new_exit = breach
        .as_ref()
        .filter(|_| maze.ends.is_empty())
        .map(|breach| breach.end);
    let closest = closest(&solution.visited, maze.ends().chain(new_exit), moves);
    Explanation::Unsolvable {
        walls_to_open: breach.map(|breach| breach.walls),
        closest,
    }
}

/// The cell of `reachable` that a wave from `ends` meets first, if it passes through walls.
fn closest(reachable: &Plane, ends: impl Iterator<Item = Pos>, moves: Moves) -> Option<Pos> {
    let mut flood = Flood::new(&Plane::full(reachable.shape())).at(ends);
    let reachable = TiledPlane::new(reachable);
    rounds::step_by_step(&mut flood, moves, |wet, _| reachable.first_among(wet))
}
