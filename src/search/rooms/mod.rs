//! Breadth first from room to room, for four moves in a maze of narrow corridors.
//!
//! ```text
//! # # # # # # #     In nearly every true maze, every other cell of every other row is wall.
//! . r . r # r #     The rest are rooms (r) and the doors between them, so a search can take
//! # . # . # . #     two steps at a time, on a board of a byte a room that holds its links.
//! # r # r . r .     A room may itself be wall, and a start or an end may stand in a door.
//! # # # # # # #
//! ```
//!
//! A narrow maze that is not of this form gets the same search, with every cell a room.

mod distances;
mod layout;

use std::hint::select_unpredictable;

use super::breadth_first;
use super::visits::Visits;
use crate::grid::{Buffer, Direction, Moves, Observer, Path, Solution, ones_in};
use crate::maze::Maze;
use layout::Layout;

/// A room's byte has its `LINKS` and perhaps `NEAR_END`, until `MARKED` and the way back replace them.
const LINKS: u8 = 0b1111;
/// It is an end, or one of its doors is.
const NEAR_END: u8 = 1 << 4;
const MARKED: u8 = 1 << 7;
const WAY_BACK: u32 = 4;

pub(super) struct Rooms<'a> {
    maze: &'a Maze,
    layout: Layout,
    board: Buffer<u8>,
}

/// A room as the search takes it.
#[derive(Clone, Copy)]
struct Taken {
    room: usize,
    /// Its byte before that, which is below `MARKED` the first time.
    byte: u8,
    /// The links that lie between it and the start.
    level: usize,
}

/// Whether `maze` is of corridors so narrow that a tile would seldom hold two cells of a wave.
pub(super) fn is_narrow(maze: &Maze) -> bool {
    Layout::of(maze.grid.road()).is_some()
}

impl<'a> Rooms<'a> {
    /// `None` unless this search suits `maze`.
    pub fn of(maze: &'a Maze, moves: Moves) -> Option<Self> {
        let road = maze.grid.road();
        let suits = moves == Moves::Four && maze.start_cells().nth(1).is_none();
        let layout = suits.then(|| Layout::of(road))??;
        let board = layout.links(road);
        Some(Self {
            maze,
            layout,
            board,
        })
    }

    /// What a move in each of [`Direction::STRAIGHT`] adds to a room's number.
    fn offsets(&self) -> [isize; 4] {
        Direction::STRAIGHT.map(|it| it.down() * self.layout.rooms.cols as isize + it.right())
    }

    /// Shows `each` the rooms, nearest first, until it gives a result. A room is marked only as it
    /// is taken, so that no other's byte is touched, and it may therefore come up more than once.
    #[inline(always)]
    fn search<T>(&mut self, mut each: impl FnMut(Taken) -> Option<T>) -> Option<T> {
        // A node is a room's number times 4, plus the way back. For each set of links, these are
        // what leads to the next nodes.
        let (offsets, mut moves, mut counts) = (self.offsets(), [[0_u32; 4]; 16], [0; 16]);
        for links in 0..16 {
            for way in ones_in(links as u64) {
                moves[links][counts[links]] = (4 * offsets[way] + (way ^ 2) as isize) as u32;
                counts[links] += 1;
            }
        }
        let starts = self.layout.rooms_at(self.maze.start, &self.maze.grid);
        let board = &mut *self.board;
        breadth_first(starts.map(|room| 4 * room as u32), |node, level, next| {
            let (room, back) = (node as usize / 4, node as u8 % 4);
            let byte = board[room];
            board[room] = select_unpredictable(byte < MARKED, MARKED | back << WAY_BACK, byte);
            let onward = usize::from(byte & LINKS & !(u8::from(level > 0) << back));
            let nodes = moves[onward].map(|it| it.wrapping_add(node & !3));
            next.push_first(nodes, counts[onward]);
            each(Taken { room, byte, level })
        })
    }

    /// A shortest path. The start must not be an end.
    pub fn solve<O: Observer>(mut self, observer: &mut O) -> Solution {
        let (maze, layout) = (self.maze, self.layout);
        for room in maze.ends().flat_map(|end| layout.rooms_at(end, &maze.grid)) {
            self.board[room] |= NEAR_END;
        }
        let mut visits = Visits::new(maze, observer);
        visits.see([maze.start]);
        // An end in a door is a step further than one in a room, so its level must be finished.
        let (mut nearest, mut last_level) = (None, usize::MAX);
        self.search(|taken| {
            if O::WATCHING {
                visits.see(layout.around(layout.pos(taken.room), &maze.grid));
            }
            if taken.level > last_level {
                return Some(());
            } else if taken.byte & (MARKED | NEAR_END) != NEAR_END {
                return None;
            }
            (nearest, last_level) = (Some(taken), taken.level);
            maze.ends.has_pos(layout.pos(taken.room)).then_some(())
        });
        let mut visited = layout.cells(&self.board, MARKED, maze.grid.road());
        visited.add_pos(maze.start);
        Solution::marking(visited, nearest.map(|it| self.path_through(it)))
    }

    fn path_through(&self, last: Taken) -> Path {
        let (maze, layout, board, offsets) = (self.maze, self.layout, &*self.board, self.offsets());
        let (mut path, mut room) = (Path::at(maze.start, Moves::Four), last.room);
        path.directions = vec![Direction::Up; layout.pitch * last.level];
        for link in path.directions.rchunks_exact_mut(layout.pitch) {
            let back = usize::from(board[room] >> WAY_BACK) % 4;
            // Its one step, or both.
            let direction = Direction::STRAIGHT[back ^ 2];
            (link[0], link[link.len() - 1]) = (direction, direction);
            room = room.wrapping_add_signed(offsets[back]);
        }
        // The start and the end may each stand in a door.
        let (first, last) = (layout.pos(room), layout.pos(last.room));
        let mut near = layout.around(last, &maze.grid);
        path.end = near.find(|&it| maze.ends.has_pos(it)).unwrap_or(last);
        path.directions.splice(..0, maze.start.direction_to(first));
        path.directions.extend(last.direction_to(path.end));
        path
    }
}
