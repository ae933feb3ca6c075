//! What there is to say about a maze beyond whether it can be solved.

use super::{Search, rounds, solve, walls};
use crate::grid::{
    Direction, Explanation, Flood, Grid, Moves, Path, Plane, Pos, Rules, Solution, TiledPlane,
    count_ones,
};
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
    if let Some(shortest) = solution.path.clone() {
        return survey(maze, plain, shortest);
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

/// Floods the side branches of `shortest` in turn. There is another route only if one of them comes
/// back to the path further on, or holds an end. An octile diagonal makes none that `moves` lack.
fn survey(maze: &Maze, moves: Moves, shortest: Path) -> Explanation {
    let (shape, road) = (maze.grid.shape(), maze.grid.road());
    let sides = road.clone().without_positions(shortest.positions());
    let (mut flood, sides) = (Flood::new(&sides), Grid::from_road(sides));
    let ends = TiledPlane::of_positions(shape, maze.ends());
    let (rules, mut unique) = (Rules::new(&sides, moves), true);
    for pos in shortest.positions() {
        let turnings = rules.allowed(rules.road_around(shape.cell(pos)));
        let turnings = Direction::each_of(turnings).map(|it| pos.step(it));
        unique &= turnings
            .clone()
            .all(|it| flood.dry.among(ends.tiling.cell(it)) != 0);
        for turning in turnings {
            flood.remove_connected(turning, moves, |wet| {
                unique &= pos == shortest.end || ends.among(wet) == 0
            });
        }
    }
    let unreachable = count_ones(&flood.dry.tiles);
    Explanation::Solvable {
        shortest,
        unique,
        unreachable,
    }
}

/// The cell of `reachable` that a wave from `ends` meets first, if it passes through walls.
fn closest(reachable: &Plane, ends: impl Iterator<Item = Pos>, moves: Moves) -> Option<Pos> {
    let mut flood = Flood::new(&Plane::full(reachable.shape())).at(ends);
    let reachable = TiledPlane::new(reachable);
    rounds::step_by_step(&mut flood, moves, |wet, _| reachable.first_among(wet))
}
