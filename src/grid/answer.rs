//! What the searches report.

use super::{Direction, Notation, Path, Plane, Point, Pos};

/// The outcome of a search.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) path: Option<Path>,
    pub(crate) visited: Plane,
    /// Every visited cell off the path was popped as well as pushed.
    pub(crate) backtracked: bool,
}

impl Solution {
    /// That of a search which only marks cells.
    pub(crate) fn marking(visited: Plane, path: Option<Path>) -> Self {
        Self {
            path,
            visited,
            backtracked: false,
        }
    }

    /// The path found, or `None` if the maze is unsolvable.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_ref()
    }

    /// The number of cells that the search marked.
    pub fn visited(&self) -> usize {
        self.visited.count()
    }

    /// The number of [`Event`]s that watching the search would give.
    pub fn events(&self) -> usize {
        let (visited, kept) = (
            self.visited(),
            self.path().map_or(0, |path| path.steps() + 1),
        );
        if self.backtracked {
            2 * visited - kept
        } else {
            visited
        }
    }

    /// The cells that the search marked, in reading order.
    pub fn visited_cells(&self) -> impl Iterator<Item = Pos> {
        self.visited.positions()
    }

    /// Whether the search marked `pos`.
    pub fn was_visited(&self, pos: Pos) -> bool {
        self.visited.has_pos(pos)
    }
}

/// One step of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Depth first has marked this cell and put it on the stack.
    Push(Pos),
    /// Depth first has taken this cell, a dead end, off the stack.
    Pop(Pos),
    /// A search for a shortest path has marked this cell.
    Visit(Pos),
}

/// Watches a search as it runs. Any `FnMut(Event)` does; `()` watches nothing, and costs nothing.
pub trait Observer {
    /// False lets a search skip the work of reporting.
    const WATCHING: bool = true;

    /// Called for each step, in order.
    fn see(&mut self, event: Event);
}

impl<F: FnMut(Event)> Observer for F {
    fn see(&mut self, event: Event) {
        self(event);
    }
}

impl Observer for () {
    const WATCHING: bool = false;

    #[inline]
    fn see(&mut self, _: Event) {}
}

/// What there is to say about a maze beyond whether it can be solved.
#[derive(Clone, Debug, PartialEq)]
pub enum Explanation {
    /// An end can be reached.
    Solvable {
        /// A shortest path.
        shortest: Path,
        /// No other route exists, of any length.
        unique: bool,
        /// The number of road cells that cannot be reached from the start.
        unreachable: usize,
    },
    /// No end can be reached.
    Unsolvable {
        /// A smallest set of walls whose removal solves the maze, if any set does.
        walls_to_open: Option<Vec<Pos>>,
        /// The reachable cell fewest moves from an end, walls aside.
        closest: Option<Pos>,
    },
}

/// Someone's own path, not yet judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Every cell, the start included.
    Cells(Vec<Point>),
    /// The moves from the start.
    Directions(Vec<Direction>),
}

/// The verdict on an [`Attempt`].
#[derive(Clone, Debug, PartialEq)]
pub enum Judgement {
    /// The attempt solves the maze along this path.
    Valid(Path),
    /// The attempt first goes wrong at `step`.
    Invalid {
        /// Step 1 is the first move; step 0 is the first cell.
        step: usize,
        /// What is wrong with it.
        fault: Fault,
        /// The fewest slips that would explain it: with all of them undone, the attempt is valid.
        /// Empty if none would.
        slips: Vec<Slip>,
    },
}

/// A way to write a right path down wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slip {
    /// It runs from the end to the start.
    Reversed,
    /// It counts from this, and was read otherwise.
    Base(super::Base),
    /// Its pairs are in this order, and were read otherwise.
    Coords(super::Coords),
    /// It leaves out the start.
    NoStart,
}

/// Why a step is wrong.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.describe(Notation::default()))]
#[expect(missing_docs, reason = "`describe` documents each variant")]
#[non_exhaustive]
pub enum Fault {
    WrongStart { start: Pos },
    Jump { from: Pos, to: Point },
    Diagonal { from: Pos, to: Point },
    OffGrid { from: Pos, to: Point },
    Wall { from: Pos, to: Point },
    CutsCorner { from: Pos, to: Point },
    NoEnd { at: Pos },
    NotShortest { length: f64, shortest: f64 },
}

impl Fault {
    /// The fault in words, with its positions in `notation`.
    pub fn describe(&self, notation: Notation) -> String {
        let step = |from: Pos, to: Point, what| {
            format!("{} to {} {what}", notation.write(from), notation.write(to))
        };
        match *self {
            Self::WrongStart { start } => format!(
                "the path does not begin at the start, {}",
                notation.write(start)
            ),
            Self::Jump { from, to } => step(from, to, "is not a move to a neighbouring cell"),
            Self::Diagonal { from, to } => {
                step(from, to, "is diagonal, and diagonal moves are not allowed")
            }
            Self::OffGrid { from, to } => step(from, to, "leaves the grid"),
            Self::Wall { from, to } => step(from, to, "runs into a wall"),
            Self::CutsCorner { from, to } => step(from, to, "cuts the corner of a wall"),
            Self::NoEnd { at } => format!(
                "the path stops at {}, which is not an end",
                notation.write(at)
            ),
            Self::NotShortest { length, shortest } => {
                format!(
                    "the path is not a shortest one: its length is {length}, and the shortest is {shortest}"
                )
            }
        }
    }
}
