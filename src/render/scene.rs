//! What each cell is, for every format to draw.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, mask8x64, prelude::*, u8x64};

use super::reports::{Report, require_fit};

use crate::grid::{
    Direction, Distances, Event, Explanation, Moves, Path, Plane, Pos, Reach, Shape, vector_level,
};
use crate::maze::Maze;

/// Later tiles cover earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Tile {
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

impl Tile {
    pub const ALL: [Self; 10] = {
        use Tile::*;
        [
            Wall, Road, DeadEnd, Path, Closest, WallToOpen, End, EndReached, Missed, Start,
        ]
    };
}

/// How finely to tell cells apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// Wall, road, and visited as [`Tile::DeadEnd`]: all that digits can show.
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
    pub(super) distances: Option<&'a Distances>,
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
            shows_every_end: !maze.grid.road().is_within(maze.ends.plane()),
            ..Self::marked(maze, Cow::Borrowed(&reach.reached))
        }
    }

    pub(super) fn shape(&self) -> Shape {
        self.maze.grid.shape()
    }

    pub(super) fn apply(&mut self, event: Event) {
        let (Event::Push(pos) | Event::Pop(pos) | Event::Visit(pos)) = event;
        if !self.maze.grid.is_road(pos) {
            return;
        }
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

    /// Puts the [`Tile`] of each of `cols` into `tiles`, and pads that to whole vectors.
    pub(super) fn row(&self, row: usize, cols: Range<usize>, tiles: &mut Vec<u8>) {
        const BATCH: usize = 64;
        tiles.resize(cols.len().next_multiple_of(64), 0);
        dispatch!(self.level, simd => {
            for (i, vectors) in tiles.as_chunks_mut::<64>().0.chunks_mut(BATCH).enumerate() {
                let (col, count) = (cols.start + 64 * BATCH * i, vectors.len());
                let (mut cells, mut visited) = ([0; BATCH], [0; BATCH]);
                self.maze.grid.road().copy_runs(row, col, &mut cells[..count]);
                self.visited.copy_runs(row, col, &mut visited[..count]);
                for (i, vector) in vectors.iter_mut().enumerate() {
                    let ground = over(u8x64::splat(simd, Tile::Wall as u8), cells[i], Tile::Road);
                    over(ground, visited[i], Tile::DeadEnd).store_array(vector);
                }
                if let Some(to_open) = &self.to_open {
                    to_open.copy_runs(row, col, &mut cells[..count]);
                    cover(simd, vectors, cells, Tile::WallToOpen);
                }
                if let Some(on_path) = &self.on_path {
                    let mut ends = [0; BATCH];
                    on_path.copy_runs(row, col, &mut cells[..count]);
                    self.maze.ends.plane().copy_runs(row, col, &mut ends[..count]);
                    if !self.shows_every_end {
                        ends = both(ends, cells);
                    }
                    cover(simd, vectors, cells, Tile::Path);
                    cover(simd, vectors, ends, Tile::End);
                    cover(simd, vectors, both(ends, visited), Tile::EndReached);
                    let starts = self.maze.starts.as_ref().map(|starts| starts.plane());
                    for (plane, tile) in [(self.missed, Tile::Missed), (starts, Tile::Start)] {
                        if let Some(plane) = plane {
                            plane.copy_runs(row, col, &mut cells[..count]);
                            cover(simd, vectors, cells, tile);
                        }
                    }
                }
            }
        });
        if self.on_path.is_some() {
            for (pos, tile) in [
                (self.closest, Tile::Closest),
                (Some(self.maze.start), Tile::Start),
            ] {
                if let Some(pos) = pos.filter(|pos| pos.row == row && cols.contains(&pos.col)) {
                    tiles[pos.col - cols.start] = tile as u8;
                }
            }
        }
    }
}

#[inline(always)]
fn both<const N: usize>(a: [u64; N], b: [u64; N]) -> [u64; N] {
    std::array::from_fn(|i| a[i] & b[i])
}

/// Gives `tile` to the `cells`, 64 of them to a vector.
#[inline(always)]
fn cover<S: Simd, const N: usize>(simd: S, vectors: &mut [[u8; 64]], cells: [u64; N], tile: Tile) {
    for (vector, cells) in vectors.iter_mut().zip(cells) {
        over(u8x64::load_array_ref(simd, vector), cells, tile).store_array(vector);
    }
}

#[inline(always)]
fn over<S: Simd>(tiles: u8x64<S>, cells: u64, tile: Tile) -> u8x64<S> {
    mask8x64::from_bitmask(tiles.simd, cells).select(u8x64::splat(tiles.simd, tile as u8), tiles)
}

impl<'a> Report<'a> {
    /// The maze as the search left it, or bare if the solution is of another maze.
    pub fn scene(&self) -> Scene<'a> {
        self.checked_scene()
            .unwrap_or_else(|_| Scene::before(self.maze))
    }

    pub(super) fn checked_scene(&self) -> io::Result<Scene<'a>> {
        require_fit(self.fits()).map(|()| Scene::after(self, Detail::Full))
    }
}
