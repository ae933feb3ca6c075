//! Judging someone's own path.

use std::cell::OnceCell;

use super::shortest_routes::WaysOn;
use super::{Search, solve};
use crate::grid::{
    Attempt, Base, Coords, Direction, Fault, Judgement, Notation, Path, Point, Rules, Slip,
};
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
    Judge::new(maze, search).check(attempt)
}

/// Judges many attempts at one maze, and searches it no more for many than for one.
pub struct Judge<'a> {
    maze: &'a Maze,
    search: Search,
    shortest: OnceCell<Option<Path>>,
    /// Needed only for an attempt that is too long.
    ways_on: OnceCell<WaysOn>,
}

/// Where a walk first goes wrong.
struct Misstep {
    step: usize,
    fault: Fault,
}

impl<'a> Judge<'a> {
    /// A judge of paths through `maze` by the moves that `search` allows.
    pub fn new(maze: &'a Maze, search: Search) -> Self {
        Self {
            maze,
            search,
            shortest: OnceCell::new(),
            ways_on: OnceCell::new(),
        }
    }

    /// The same verdict as [`check`] gives.
    pub fn check(&self, attempt: &Attempt) -> Judgement {
        let walked = match attempt {
            Attempt::Cells(cells) => self.visit(cells.iter().copied()),
            Attempt::Directions(directions) => self.follow(directions.iter().copied()),
        };
        let Misstep { step, fault } = match walked {
            Err(misstep) => misstep,
            Ok(path) => match self.shorter_than(&path) {
                None => return Judgement::Valid(path),
                Some(shortest) => {
                    let rounded = |path: &Path| (path.cost() * 1e6).round() / 1e6;
                    Misstep {
                        step: self.first_detour(&path, shortest),
                        fault: Fault::NotShortest {
                            length: rounded(&path),
                            shortest: rounded(shortest),
                        },
                    }
                }
            },
        };
        Judgement::Invalid {
            step,
            fault,
            slips: self.slips(attempt),
        }
    }

    fn visit(&self, mut cells: impl Iterator<Item = Point>) -> Result<Path, Misstep> {
        let start = self.maze.start;
        if cells.next() != Some(start.into()) {
            return Err(Misstep {
                step: 0,
                fault: Fault::WrongStart { start },
            });
        }
        self.travel(|_| cells.next())
    }

    fn follow(&self, mut directions: impl Iterator<Item = Direction>) -> Result<Path, Misstep> {
        self.travel(|Point { row, col }| {
            directions.next().map(|by| Point {
                row: row + by.down(),
                col: col + by.right(),
            })
        })
    }

    /// Walks from the start, asking `next` where to go from each cell.
    fn travel(&self, mut next: impl FnMut(Point) -> Option<Point>) -> Result<Path, Misstep> {
        let mut path = Path::at(self.maze.start, self.search.moves());
        while let Some(to) = next(path.end.into()) {
            walk(self.maze, &mut path, to).map_err(|fault| Misstep {
                step: path.steps() + 1,
                fault,
            })?;
        }
        if !self.maze.ends.has_pos(path.end) {
            return Err(Misstep {
                step: path.steps(),
                fault: Fault::NoEnd { at: path.end },
            });
        }
        Ok(self.maze.map.priced(path))
    }

    /// A shortest path, if one is demanded and `path` is longer.
    fn shorter_than(&self, path: &Path) -> Option<&Path> {
        let Search::Shortest(_) = self.search else {
            return None;
        };
        self.shortest
            .get_or_init(|| solve(self.maze, self.search).path)
            .as_ref()
            .filter(|shortest| !shortest.length().is_close(path.length()))
    }

    /// The first step of `path` that no shortest path takes.
    fn first_detour(&self, path: &Path, shortest: &Path) -> usize {
        let ways = self
            .ways_on
            .get_or_init(|| WaysOn::new(self.maze, shortest));
        let mut steps = path.positions().zip(path.directions());
        let detour = steps.position(|(pos, &by)| !ways.leads_on(pos, by));
        detour.map_or(path.steps(), |i| i + 1)
    }

    fn accepts(&self, walked: Result<Path, Misstep>) -> bool {
        walked.is_ok_and(|path| self.shorter_than(&path).is_none())
    }

    fn slips(&self, attempt: &Attempt) -> Vec<Slip> {
        match attempt {
            Attempt::Cells(cells) => slip_sets(self.maze.notation())
                .into_iter()
                .find(|slips| self.accepts(self.visit(self.mended(cells, slips))))
                .unwrap_or_default(),
            Attempt::Directions(directions) => {
                // Either the moves lead back from the end, or they were only listed last first.
                let backwards = || directions.iter().rev().copied();
                let is_reversed = self.accepts(self.follow(backwards().map(Direction::reversed)))
                    || self.accepts(self.follow(backwards()));
                Vec::from_iter(is_reversed.then_some(Slip::Reversed))
            }
        }
    }

    /// `cells` with `slips` undone. Lazily, since most tries fail at the first cell.
    fn mended(&self, cells: &[Point], slips: &[Slip]) -> impl Iterator<Item = Point> {
        let read_as = self.maze.notation();
        let meant = slips.iter().fold(read_as, |notation, slip| match *slip {
            Slip::Base(base) => Notation { base, ..notation },
            Slip::Coords(coords) => Notation {
                coords: Some(coords),
                ..notation
            },
            Slip::Reversed | Slip::NoStart => notation,
        });
        let (mut cells, is_reversed) = (cells.iter(), slips.contains(&Slip::Reversed));
        let ordered = std::iter::from_fn(move || {
            if is_reversed {
                cells.next_back()
            } else {
                cells.next()
            }
        });
        let start = slips
            .contains(&Slip::NoStart)
            .then(|| self.maze.start.into());
        start
            .into_iter()
            .chain(ordered.map(move |&cell| meant.read(read_as.write(cell))))
    }
}

/// Every set of slips that pairs read in `notation` could have, the smallest first.
fn slip_sets(notation: Notation) -> Vec<Vec<Slip>> {
    let base = match notation.base {
        Base::Zero => Base::One,
        Base::One => Base::Zero,
    };
    let coords = if notation.is_x_first() {
        Coords::RowCol
    } else {
        Coords::XY
    };
    let all = [
        Slip::Reversed,
        Slip::Base(base),
        Slip::Coords(coords),
        Slip::NoStart,
    ];
    let members = |set: usize| {
        (0..all.len())
            .filter(move |i| set >> i & 1 == 1)
            .map(|i| all[i])
    };
    let mut sets: Vec<Vec<Slip>> = (1..1 << all.len())
        .map(|set| members(set).collect())
        .collect();
    sets.sort_by_key(Vec::len);
    sets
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
