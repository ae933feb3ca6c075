//! Which cells of a grid are its rooms.

use std::{iter, mem};

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use crate::grid::{Buffer, Direction, Grid, Plane, Pos, Shape, alternate, low_bits, vector_level};

const EVEN_BITS: u64 = alternate(1);
const SHIFTS: [usize; 5] = [1, 2, 4, 8, 16];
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

    /// The room that `pos` is, or those that it is a door of.
    pub fn rooms_at(self, pos: Pos, grid: &Grid) -> impl Iterator<Item = usize> {
        let Self { first, pitch, .. } = self;
        let is_room = move |it: &Pos| it.row % pitch == first.row && it.col % pitch == first.col;
        let rooms = self.around(pos, grid).filter(is_room);
        rooms.map(move |it| it.row / pitch * self.rooms.cols + it.col / pitch)
    }

    #[inline]
    pub fn pos(self, room: usize) -> Pos {
        let [row, col] = [room / self.rooms.cols, room % self.rooms.cols].map(|it| self.pitch * it);
        Pos::new(self.first.row + row, self.first.col + col)
    }

    /// A byte for each room, with a bit for each of [`Direction::STRAIGHT`] in which road joins it
    /// to the next.
    pub fn links(self, road: &Plane) -> Buffer<u8> {
        let (Shape { rows, cols }, in_word) = (self.rooms, 64 / self.pitch);
        let mut buffer = Buffer::zeroed(rows * cols + 64);
        let [mut up, mut right, mut down] = [(); 3].map(|()| vec![0; cols.div_ceil(in_word)]);
        dispatch!(vector_level(), simd => for row in 0..rows {
            mem::swap(&mut up, &mut down);
            let (first, board) = (self.pos(row * cols), &mut buffer[row * cols..]);
            self.find_links(road, first, Direction::Right, &mut right);
            self.find_links(road, first, Direction::Down, &mut down);
            let (zero, mut carry) = (u8x64::splat(simd, 0), 0);
            for i in 0..right.len() {
                let left = right[i] << 1 | mem::replace(&mut carry, right[i] >> (in_word - 1));
                let mut links = zero;
                for (way, bits) in [up[i], right[i], down[i], left].into_iter().enumerate() {
                    links |= mask8x64::from_bitmask(simd, bits).select(u8x64::splat(simd, 1 << way), zero);
                }
                // The next word overwrites what passes the last of these rooms.
                links.store_slice(&mut board[i * in_word..][..64]);
            }
        });
        buffer
    }

    /// Fills `links` with a bit for each room in the row of `first` that is joined to the next in
    /// `direction`, which is right or down. A word has the rooms of 64 columns.
    #[inline(always)]
    fn find_links(self, road: &Plane, first: Pos, direction: Direction, links: &mut [u64]) {
        let Shape { rows, cols } = road.shape();
        if first.moved(direction, self.pitch).row >= rows {
            return links.fill(0);
        }
        links.fill(u64::MAX);
        links[links.len() - 1] = low_bits(cols - first.col - 64 * (links.len() - 1));
        for pos in (0..=self.pitch).map(|steps| first.moved(direction, steps)) {
            road.merge_runs(pos, links, |link, road| link & road);
        }
        if self.pitch == 2 {
            links.iter_mut().for_each(|it| *it = even_bits(*it));
        }
    }

    /// The rooms whose byte on `board` is `least` or more, and their doors.
    pub fn cells(self, board: &[u8], least: u8, road: &Plane) -> Plane {
        let (Shape { rows, cols }, in_word) = (self.rooms, 64 / self.pitch);
        let (shape, mut plane) = (road.shape(), Plane::empty(road.shape()));
        let (words, mut line) = (plane.words_mut(), vec![0; cols.div_ceil(in_word)]);
        dispatch!(vector_level(), simd => for row in 0..rows {
            for (i, word) in line.iter_mut().enumerate() {
                let bytes = u8x64::from_slice(simd, &board[row * cols + i * in_word..][..64]);
                *word = bytes.simd_ge(least).to_bitmask() & low_bits(cols - i * in_word);
            }
            if self.pitch == 2 {
                line.iter_mut().for_each(|it| *it = spread_out(*it));
            }
            let first = shape.cell(self.pos(row * cols));
            first.add_runs_to(words, &line);
            for &direction in self.doors() {
                (first + shape.offset(direction)).add_runs_to(words, &line);
            }
        });
        plane.intersection(road)
    }

    /// `pos`, and then its open doors if it is a room, or its rooms if it is a door.
    pub fn around(self, pos: Pos, grid: &Grid) -> impl Iterator<Item = Pos> {
        let beside = self.doors().iter().map(move |&it| pos.step(it));
        iter::once(pos).chain(beside.filter(|&it| grid.is_road(it)))
    }

    /// The directions in which a room may have a door, and a door a room.
    #[inline(always)]
    fn doors(self) -> &'static [Direction] {
        &Direction::STRAIGHT[..4 * (self.pitch - 1)]
    }
}

/// The even bits of `word`, side by side.
#[inline(always)]
fn even_bits(word: u64) -> u64 {
    let close_up = |bits: u64, &by: &usize| (bits | bits >> by) & alternate(2 * by);
    SHIFTS.iter().fold(word & EVEN_BITS, close_up)
}

/// The reverse of [`even_bits`].
#[inline(always)]
fn spread_out(bits: u64) -> u64 {
    let open_up = |word: u64, &by| (word | word << by) & alternate(by);
    SHIFTS.iter().rev().fold(bits & alternate(32), open_up)
}
