//! Judging someone's own path.

use std::collections::VecDeque;

use super::distances::ShortestPaths;
use super::{Search, solve};
use crate::grid::{Attempt, Direction, Fault, Judgement, Moves, Path, Plane, Point, Rules};
use crate::maze::Maze;

/// Whether `attempt` joins the start to an end by moves that `search` allows. It may revisit cells,
/// but for [`Search::Shortest`] it must be a shortest path.
///
/// ```
/// use mazesolve::{Attempt, Direction::*, Judgement, Maze, Search, check};
///
/// let maze: Maze = "S#\n.E".parse()?;
/// let judge = |moves| check(&maze, Search::default(), &Attempt::Directions(moves));
/// assert!(matches!(judge(vec![Down, Right]), Judgement::Valid(_)));
/// assert!(matches!(judge(vec![Right, Down]), Judgement::Invalid { step: 1, .. }));
/// # Ok::<(), mazesolve::Error>(())
/// ```
pub fn check(maze: &Maze, search: Search, attempt: &Attempt) -> Judgement {
    let mut path = Path::at(maze.start, search.moves());
    let walked = match attempt {
        Attempt::Cells(cells) if cells.first() != Some(&maze.start.into()) => {
            return Judgement::Invalid {
                step: 0,
                fault: Fault::WrongStart { start: maze.start },
            };
        }
        Attempt::Cells(cells) => cells[1..]
            .iter()
            .try_for_each(|&to| walk(maze, &mut path, to)),
        Attempt::Directions(directions) => directions.iter().try_for_each(|direction| {
            let Point { row, col } = path.end.into();
            walk(
                maze,
                &mut path,
                Point {
                    row: row + direction.down(),
                    col: col + direction.right(),
                },
            )
        }),
    };
    if let Err(fault) = walked {
        return Judgement::Invalid {
            step: path.steps() + 1,
            fault,
        };
    }
    if !maze.ends.has_pos(path.end) {
        return Judgement::Invalid {
            step: path.steps(),
            fault: Fault::NoEnd { at: path.end },
        };
    }
    let path = maze.map.priced(path);
    if let Search::Shortest(moves) = search
        && let Some(shortest) = solve(maze, search).path
        && !shortest.length().is_close(path.length())
    {
        let rounded = |path: &Path| (path.cost() * 1e6).round() / 1e6;
        let fault = Fault::NotShortest {
            length: rounded(&path),
            shortest: rounded(&shortest),
        };
        return Judgement::Invalid {
            step: first_detour(maze, moves, &path),
            fault,
        };
    }
    Judgement::Valid(path)
}

/// Extends `path` to `to`, if that is a legal move.
fn walk(maze: &Maze, path: &mut Path, to: Point) -> Result<(), Fault> {
    let (grid, from) = (&maze.grid, path.end);
    let Point { row, col } = from.into();
    let direction = Direction::by(to.row.saturating_sub(row), to.col.saturating_sub(col))
        .ok_or(Fault::Jump { from, to })?;
    let next = from.step(direction);
    if !path.moves.directions().contains(&direction) {
        Err(Fault::Diagonal { from, to })
    } else if !grid.shape().contains(next) {
        Err(Fault::OffGrid { from, to })
    } else if !grid.is_road(next) {
        Err(Fault::Wall { from, to })
    } else if direction.is_diagonal()
        && !Rules::new(grid, path.moves).allows(grid.shape().cell(from), direction)
    {
        Err(Fault::CutsCorner { from, to })
    } else {
        path.push(direction);
        Ok(())
    }
}

/// The first step of `path` that no shortest path takes.
fn first_detour(maze: &Maze, moves: Moves, path: &Path) -> usize {
    let (shape, mut shortest) = (maze.grid.shape(), ShortestPaths::new(maze.clone(), moves));
    let mut waiting = VecDeque::from(std::mem::take(&mut shortest.ends));
    let mut on_shortest = Plane::empty(shape);
    waiting.iter().for_each(|&end| on_shortest.add(end));
    while let Some(at) = waiting.pop_front() {
        let entries = shortest.entries(at);
        for direction in Direction::ALL
            .into_iter()
            .filter(|&it| entries >> it as u8 & 1 == 1)
        {
            let before = at + shape.offset(direction.reversed());
            if !on_shortest.has(before) {
                on_shortest.add(before);
                waiting.push_back(before);
            }
        }
    }
    let mut steps = path
        .positions()
        .skip(1)
        .map(|pos| shape.cell(pos))
        .zip(path.directions());
    let detour = steps.position(|(cell, &by)| {
        !(on_shortest.has(cell) && shortest.entries(cell) >> by as u8 & 1 == 1)
    });
    detour.map_or(path.steps(), |i| i + 1)
}
