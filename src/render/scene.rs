//! What each cell is, for every format to draw.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, mask8x64, prelude::*, u8x64};

use super::Report;
use super::shading::Shading;
use crate::grid::{
    Direction, Distances, Event, Explanation, Moves, Path, Plane, Pos, Reach, Shape, vector_level,
};
use crate::maze::Maze;

/// Later roles cover earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Role {
    Wall,
    Road,
    /// Visited, and not on the path.
    DeadEnd,
    Path,
    /// The reachable cell closest to an end that cannot be reached.
    Closest,
    WallToOpen,
    End,
    EndReached,
    /// One of the cells that must all be reached, and cannot be.
    Missed,
    Start,
}

impl Role {
    pub const ALL: [Self; 10] = {
        use Role::*;
        [
            Wall, Road, DeadEnd, Path, Closest, WallToOpen, End, EndReached, Missed, Start,
        ]
    };
}

/// How finely to tell cells apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// Wall, road, and visited as [`Role::DeadEnd`]: all that digits can show.
    Marks,
    Full,
}

/// A maze at some moment of a search, or after it.
#[derive(Debug)]
pub struct Scene<'a> {
    pub(super) maze: &'a Maze,
    visited: Cow<'a, Plane>,
    /// The path, or during a search the stack.
    pub(super) path: Option<Cow<'a, Path>>,
    /// `None` for [`Detail::Marks`].
    on_path: Option<Plane>,
    to_open: Option<Plane>,
    closest: Option<Pos>,
    pub(super) missed: Option<&'a Plane>,
    distances: Option<&'a Distances>,
    /// The cell that the search last touched.
    pub(super) focus: Pos,
    /// Which of a film's scenes this is, from 1, and the rows in which it differs from the one before.
    pub(super) number: usize,
    pub(super) changed: Range<usize>,
    /// False for exits that the path did not take: nobody marked them, so they are plain road.
    shows_every_end: bool,
    pub(super) level: Level,
}

impl<'a> Scene<'a> {
    /// The maze before a search.
    pub(super) fn before(maze: &'a Maze) -> Self {
        let empty = || Plane::empty(maze.grid.shape());
        Self {
            on_path: Some(empty()),
            ..Self::marked(maze, Cow::Owned(empty()))
        }
    }

    fn marked(maze: &'a Maze, visited: Cow<'a, Plane>) -> Self {
        let (focus, level) = (maze.start, vector_level());
        Self {
            maze,
            visited,
            path: None,
            on_path: None,
            to_open: None,
            closest: None,
            missed: None,
            distances: None,
            focus,
            number: 1,
            changed: 0..maze.grid.rows(),
            shows_every_end: true,
            level,
        }
    }

    pub(super) fn after(report: &Report<'a>, detail: Detail) -> Self {
        let plane_of = |positions: &mut dyn Iterator<Item = Pos>| {
            let mut plane = Plane::empty(report.maze.grid.shape());
            positions.for_each(|pos| plane.add_pos(pos));
            plane
        };
        let path = report.solution.path();
        let mut scene = Self::marked(report.maze, Cow::Borrowed(&report.solution.visited));
        if let Some(Explanation::Unsolvable {
            walls_to_open,
            closest,
        }) = report.explanation
        {
            scene.to_open = Some(plane_of(&mut walls_to_open.iter().flatten().copied()));
            scene.closest = *closest;
        }
        if detail == Detail::Full {
            scene.on_path = Some(plane_of(&mut path.into_iter().flat_map(Path::positions)));
            scene.path = path.map(Cow::Borrowed);
            scene.shows_every_end = !(report.maze.ends.are_exits && path.is_some());
        }
        scene
    }

    pub(super) fn of_distances(maze: &'a Maze, distances: &'a Distances) -> Self {
        Self {
            distances: Some(distances),
            shows_every_end: false,
            ..Self::before(maze)
        }
    }

    pub(super) fn of_reach(maze: &'a Maze, reach: &'a Reach) -> Self {
        Self {
            on_path: Some(Plane::sparse(maze.grid.shape())),
            missed: Some(&reach.missed),
            // Where every cell is an end, marking them would tell nothing.
            shows_every_end: maze.ends.plane().count() < maze.grid.road().count(),
            ..Self::marked(maze, Cow::Borrowed(&reach.reached))
        }
    }

    /// How a picture colours the road. This reads every cell.
    pub(super) fn shading(&self) -> Option<Shading<'a>> {
        match self.distances {
            Some(distances) => Some(Shading::by_distance(self.maze, distances)),
            None => Shading::by_cost(self.maze),
        }
    }

    pub(super) fn shape(&self) -> Shape {
        self.maze.grid.shape()
    }

    pub(super) fn apply(&mut self, event: Event) {
        let (Event::Push(pos) | Event::Pop(pos) | Event::Visit(pos)) = event;
        let cell = self.shape().cell(pos);
        self.visited.to_mut().add(cell);
        self.focus = pos;
        self.changed = self.changed.start.min(pos.row)..self.changed.end.max(pos.row + 1);
        let Some(on_path) = &mut self.on_path else {
            return;
        };
        match event {
            Event::Push(_) => {
                on_path.add(cell);
                let stack = self
                    .path
                    .get_or_insert(Cow::Owned(Path::at(pos, Moves::Eight)))
                    .to_mut();
                let by = |to: usize, from: usize| to as isize - from as isize;
                if let Some(direction) =
                    Direction::by(by(pos.row, stack.end.row), by(pos.col, stack.end.col))
                {
                    stack.push(direction);
                }
            }
            Event::Pop(_) => {
                on_path.remove(cell);
                self.path.as_mut().map(|stack| stack.to_mut().pop());
            }
            Event::Visit(_) => {}
        }
    }

    /// Puts the [`Role`] of each of `cols` into `roles`, and pads that to whole vectors.
    pub(super) fn row(&self, row: usize, cols: Range<usize>, roles: &mut Vec<u8>) {
        const BATCH: usize = 64;
        roles.resize(cols.len().next_multiple_of(64), 0);
        dispatch!(self.level, simd => {
            for (i, vectors) in roles.as_chunks_mut::<64>().0.chunks_mut(BATCH).enumerate() {
                let (col, count) = (cols.start + 64 * BATCH * i, vectors.len());
                let (mut cells, mut visited) = ([0; BATCH], [0; BATCH]);
                self.maze.grid.road().copy_runs(row, col, &mut cells[..count]);
                self.visited.copy_runs(row, col, &mut visited[..count]);
                for (i, vector) in vectors.iter_mut().enumerate() {
                    let ground = over(u8x64::splat(simd, Role::Wall as u8), cells[i], Role::Road);
                    over(ground, visited[i], Role::DeadEnd).store_array(vector);
                }
                if let Some(to_open) = &self.to_open {
                    to_open.copy_runs(row, col, &mut cells[..count]);
                    cover(simd, vectors, cells, Role::WallToOpen);
                }
                if let Some(on_path) = &self.on_path {
                    let mut ends = [0; BATCH];
                    on_path.copy_runs(row, col, &mut cells[..count]);
                    self.maze.ends.plane().copy_runs(row, col, &mut ends[..count]);
                    if !self.shows_every_end {
                        ends = both(ends, cells);
                    }
                    cover(simd, vectors, cells, Role::Path);
                    cover(simd, vectors, ends, Role::End);
                    cover(simd, vectors, both(ends, visited), Role::EndReached);
                    let starts = self.maze.starts.as_ref().map(|starts| starts.plane());
                    for (plane, role) in [(self.missed, Role::Missed), (starts, Role::Start)] {
                        if let Some(plane) = plane {
                            plane.copy_runs(row, col, &mut cells[..count]);
                            cover(simd, vectors, cells, role);
                        }
                    }
                }
            }
        });
        if self.on_path.is_some() {
            for (pos, role) in [
                (self.closest, Role::Closest),
                (Some(self.maze.start), Role::Start),
            ] {
                if let Some(pos) = pos.filter(|pos| pos.row == row && cols.contains(&pos.col)) {
                    roles[pos.col - cols.start] = role as u8;
                }
            }
        }
    }
}

#[inline(always)]
fn both<const N: usize>(a: [u64; N], b: [u64; N]) -> [u64; N] {
    std::array::from_fn(|i| a[i] & b[i])
}

/// Gives `role` to the `cells`, 64 of them to a vector.
#[inline(always)]
fn cover<S: Simd, const N: usize>(simd: S, vectors: &mut [[u8; 64]], cells: [u64; N], role: Role) {
    for (vector, cells) in vectors.iter_mut().zip(cells) {
        over(u8x64::load_array_ref(simd, vector), cells, role).store_array(vector);
    }
}

#[inline(always)]
fn over<S: Simd>(roles: u8x64<S>, cells: u64, role: Role) -> u8x64<S> {
    mask8x64::from_bitmask(roles.simd, cells).select(u8x64::splat(roles.simd, role as u8), roles)
}
