//! Which cells of a grid are its rooms.

use std::iter;

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use crate::grid::{Buffer, Direction, Grid, Plane, Pos, Shape, alternate, low_bits, vector_level};

const EVEN_BITS: u64 = alternate(1);
/// About this many rows show whether a grid is narrow.
const SAMPLES: usize = 61;

/// Every `pitch`th cell of every `pitch`th row is a room. Rooms are numbered in reading order.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub first: Pos,
    /// 2 if there are doors between the rooms, and otherwise 1.
    pub pitch: usize,
    pub rooms: Shape,
}

impl Layout {
    /// `None` for open country.
    pub fn of(road: &Plane) -> Option<Self> {
        let Shape { rows, cols } = road.shape();
        let runs = |row| road.runs(row, 0..cols);
        let has_posts = |first: &Pos| {
            let mut posts = (1 - first.row..rows).step_by(2).flat_map(runs);
            posts.all(|run| run & EVEN_BITS << (1 - first.col) == 0)
        };
        let is_narrow = || {
            let (mut cells, mut squares) = (0, 0);
            for row in (1..rows).step_by((rows / SAMPLES) | 1) {
                for (above, here) in iter::zip(runs(row - 1), runs(row)) {
                    cells += u64::from(here.count_ones());
                    squares += u64::from((above & here & (above & here) >> 1).count_ones());
                }
            }
            16 * squares < cells
        };
        let firsts = [[1, 1], [0, 0], [0, 1], [1, 0]].map(|[row, col]| Pos::new(row, col));
        let mut firsts = firsts.into_iter().filter(|&it| road.shape().contains(it));
        let (first, pitch) = match firsts.find(has_posts) {
            Some(first) => (first, 2),
            None => (is_narrow().then_some(Pos::new(0, 0))?, 1),
        };
        let rooms = Shape {
            rows: (rows - first.row).div_ceil(pitch),
            cols: (cols - first.col).div_ceil(pitch),
        };
        Some(Self {
            first,
            pitch,
            rooms,
        })
    }

    /// The room that `pos` is, if it is one. It must be on the grid.
    pub fn room(self, pos: Pos) -> Option<usize> {
        let along = |at: usize, first| {
            let from_first = at.checked_sub(first)?;
            from_first
                .is_multiple_of(self.pitch)
                .then(|| from_first / self.pitch)
        };
        Some(along(pos.row, self.first.row)? * self.rooms.cols + along(pos.col, self.first.col)?)
    }

    #[inline]
    pub fn pos(self, room: usize) -> Pos {
        let (row, col) = (room / self.rooms.cols, room % self.rooms.cols);
        Pos::new(
            self.first.row + self.pitch * row,
            self.first.col + self.pitch * col,
        )
    }

    /// The first room in each run of 64 cells, and its number.
    #[inline(always)]
    fn runs(self) -> impl Iterator<Item = (usize, Pos)> {
        (0..self.rooms.rows).flat_map(move |row| {
            (0..self.rooms.cols)
                .step_by(64 / self.pitch)
                .map(move |col| {
                    let pos = Pos::new(
                        self.first.row + self.pitch * row,
                        self.first.col + self.pitch * col,
                    );
                    (row * self.rooms.cols + col, pos)
                })
        })
    }

    /// A byte for each room, with a bit for each of [`Direction::STRAIGHT`] in which road joins it
    /// to the next.
    pub fn links(self, road: &Plane) -> Buffer<u8> {
        let (shape, mut buffer) = (road.shape(), Buffer::zeroed(self.rooms.area() + 64));
        let (board, words) = (&mut *buffer, road.words());
        dispatch!(vector_level(), simd => for (room, pos) in self.runs() {
            let (cell, zero) = (shape.cell(pos), u8x64::splat(simd, 0));
            let (here, mut links) = (cell.run_in(words) & low_bits(shape.cols - pos.col), zero);
            for (i, direction) in Direction::STRAIGHT.into_iter().enumerate() {
                let next = cell + shape.offset(direction);
                let mut joined = here & next.run_in(words);
                if self.pitch == 2 {
                    joined = even_bits(joined & (next + shape.offset(direction)).run_in(words));
                }
                links |= mask8x64::from_bitmask(simd, joined).select(u8x64::splat(simd, 1 << i), zero);
            }
            // What passes the last of these rooms is zero, and the next run overwrites it.
            links.store_slice(&mut board[room..room + 64]);
        });
        buffer
    }

    /// The rooms whose byte on `board` is `least` or more, and their doors.
    pub fn cells(self, board: &[u8], least: u8, road: &Plane) -> Plane {
        let (shape, mut plane) = (road.shape(), Plane::empty(road.shape()));
        let words = plane.words_mut();
        dispatch!(vector_level(), simd => for (room, pos) in self.runs() {
            let bits = u8x64::from_slice(simd, &board[room..room + 64]).simd_ge(least).to_bitmask();
            let rooms = if self.pitch == 2 { spread_out(bits) } else { bits };
            let (cell, rooms) = (shape.cell(pos), rooms & low_bits(shape.cols - pos.col));
            cell.add_run_to(words, rooms);
            for &direction in self.doors() {
                (cell + shape.offset(direction)).add_run_to(words, rooms);
            }
        });
        plane.intersection(road)
    }

    /// `pos`, and then its open doors if it is a room, or its rooms if it is a door.
    pub fn around(self, pos: Pos, grid: &Grid) -> impl Iterator<Item = Pos> {
        let beside = self
            .doors()
            .iter()
            .map(move |&direction| pos.step(direction));
        iter::once(pos).chain(beside.filter(|&it| grid.is_road(it)))
    }

    /// The directions in which a room may have a door, and a door a room.
    #[inline(always)]
    pub fn doors(self) -> &'static [Direction] {
        if self.pitch == 2 {
            &Direction::STRAIGHT
        } else {
            &[]
        }
    }
}

/// The even bits of `word`, side by side.
#[inline(always)]
fn even_bits(word: u64) -> u64 {
    let close_up = |bits: u64, by: usize| (bits | bits >> by) & alternate(2 * by);
    [1, 2, 4, 8, 16]
        .into_iter()
        .fold(word & EVEN_BITS, close_up)
}

/// The reverse of [`even_bits`].
#[inline(always)]
fn spread_out(bits: u64) -> u64 {
    let open_up = |word: u64, by| (word | word << by) & alternate(by);
    [16, 8, 4, 2, 1]
        .into_iter()
        .fold(bits & alternate(32), open_up)
}
