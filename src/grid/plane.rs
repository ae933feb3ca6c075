//! One bit for each cell of a grid.
//!
//! Rows follow one another with a clear bit between them and a clear row above and below, so every
//! cell has eight neighbours at fixed distances and no search tests for an edge:
//!
//! ```text
//! . . . .
//! . a b c      stride = columns + 1
//! . d e f      the bit right of c is the one left of d
//! . . . . .
//! ```

use std::iter;
use std::ops::Range;

use fearless_simd::dispatch;

use super::{Buffer, Direction, Pos, count_ones, low_bits, ones, vector_level};

/// The index of a cell in the padded layout. The size limit keeps it within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u32);

/// The distance between two cells' indices, wrapping when negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offset(u32);

impl Cell {
    #[inline]
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// For a hot loop, which looks up a plane's words once.
    #[inline]
    pub fn bit_in(self, words: &[u64]) -> u32 {
        (words[self.index() / 64] >> (self.0 % 64)) as u32 & 1
    }

    #[inline]
    pub fn add_to(self, words: &mut [u64]) {
        words[self.index() / 64] |= 1 << (self.0 % 64);
    }

    /// Adds the cells of `runs`, which begin at this one.
    #[inline(always)]
    pub fn add_runs_to(self, words: &mut [u64], runs: &[u64]) {
        let (words, shift) = (&mut words[self.index() / 64..][..=runs.len()], self.0 % 64);
        let carry = |bits: u64| bits >> 1 >> (63 - shift);
        words[0] |= runs[0] << shift;
        for (word, pair) in words[1..].iter_mut().zip(runs.windows(2)) {
            *word |= pair[1] << shift | carry(pair[0]);
        }
        words[runs.len()] |= carry(runs[runs.len() - 1]);
    }

    #[inline]
    pub fn remove_from(self, words: &mut [u64]) {
        words[self.index() / 64] &= !(1 << (self.0 % 64));
    }
}

impl std::ops::Add<Offset> for Cell {
    type Output = Self;

    #[inline]
    fn add(self, offset: Offset) -> Self {
        Self(self.0.wrapping_add(offset.0))
    }
}

/// A grid's size, which fixes where each cell lies in the padded layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    #[inline]
    pub fn stride(self) -> usize {
        self.cols + 1
    }

    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    /// The words of a plane, with a spare one so that 64 bits can be read from any cell.
    pub fn words(self) -> usize {
        (self.rows + 2) * self.stride() / 64 + 2
    }

    pub fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    #[inline]
    fn index(self, row: usize, col: usize) -> usize {
        (row + 1) * self.stride() + col + 1
    }

    #[inline]
    pub fn cell(self, pos: Pos) -> Cell {
        Cell::at(self.index(pos.row, pos.col))
    }

    #[inline]
    pub fn pos(self, cell: Cell) -> Pos {
        let stride = self.stride() as u32;
        Pos::new(
            (cell.0 / stride - 1) as usize,
            (cell.0 % stride - 1) as usize,
        )
    }

    /// The place of `cell` in reading order, padding aside.
    #[inline]
    pub fn number(self, cell: Cell) -> usize {
        let stride = self.stride() as u32;
        (cell.0 - stride - cell.0 / stride) as usize
    }

    #[inline]
    pub fn offset(self, direction: Direction) -> Offset {
        Offset((direction.down() * self.stride() as isize + direction.right()) as u32)
    }
}

/// A set of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plane {
    shape: Shape,
    words: Buffer<u64>,
}

impl Plane {
    pub fn empty(shape: Shape) -> Self {
        Self {
            shape,
            words: Buffer::zeroed(shape.words()),
        }
    }

    /// An empty plane that will hold few cells, if any.
    pub fn sparse(shape: Shape) -> Self {
        Self {
            shape,
            words: Buffer::sparse(shape.words()),
        }
    }

    pub fn full(shape: Shape) -> Self {
        Self::empty(shape).inverted()
    }

    pub fn from_fn(shape: Shape, mut contains: impl FnMut(Pos) -> bool) -> Self {
        let mut plane = Self::empty(shape);
        for row in 0..shape.rows {
            for first in (0..shape.cols).step_by(64) {
                let cols = first..shape.cols.min(first + 64);
                let bit = |col| u64::from(contains(Pos::new(row, col))) << (col - first);
                plane.add_run(row, first, cols.map(bit).sum());
            }
        }
        plane
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Adds a row at the bottom, from words whose bits past the last column are clear.
    #[inline(always)]
    pub fn push_row(&mut self, row: &[u64]) {
        let index = self.shape.index(self.shape.rows, 0);
        self.shape.rows += 1;
        self.words.grow(self.shape.words());
        Cell::at(index).add_runs_to(&mut self.words, row);
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        cell.bit_in(&self.words) == 1
    }

    #[inline]
    pub fn add(&mut self, cell: Cell) {
        cell.add_to(&mut self.words);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        cell.remove_from(&mut self.words);
    }

    /// Like [`Self::has`], and false off the grid.
    #[inline]
    pub fn has_pos(&self, pos: Pos) -> bool {
        self.shape.contains(pos) && self.has(self.shape.cell(pos))
    }

    #[inline]
    pub fn add_pos(&mut self, pos: Pos) {
        self.add(self.shape.cell(pos));
    }

    pub fn without_positions(mut self, positions: impl IntoIterator<Item = Pos>) -> Self {
        for pos in positions {
            self.remove(self.shape.cell(pos));
        }
        self
    }

    /// Bit `i` of word `w` is the cell with index `64 * w + i`.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// For work on 64 cells at a time. Follow it with [`Self::clear_padding`] if that may be set.
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// For each cell of word number `word`, whether its neighbour in `direction` is in the set.
    #[inline(always)]
    pub fn beside(&self, word: usize, direction: Direction) -> u64 {
        beside_in(&self.words, self.shape, word, direction)
    }

    /// The 64 cells from `row`, `col` onwards, which run on into the next row.
    #[inline]
    pub fn run(&self, row: usize, col: usize) -> u64 {
        let index = self.shape.index(row, col);
        join(self.words[index / 64], self.words[index / 64 + 1], index)
    }

    /// Fills `runs` with one [`Self::run`] after another.
    #[inline(always)]
    pub fn copy_runs(&self, row: usize, col: usize, runs: &mut [u64]) {
        self.merge_runs(Pos::new(row, col), runs, |_, run| run);
    }

    /// The same, giving `merge` the word that was there and the run.
    #[inline(always)]
    pub fn merge_runs(&self, first: Pos, runs: &mut [u64], merge: impl Fn(u64, u64) -> u64) {
        let index = self.shape.index(first.row, first.col);
        let pairs = self.words[index / 64..][..=runs.len()].windows(2);
        iter::zip(runs, pairs).for_each(|(run, it)| *run = merge(*run, join(it[0], it[1], index)));
    }

    /// Adds up to 64 cells from `row`, `col` onwards.
    #[inline]
    pub fn add_run(&mut self, row: usize, col: usize, bits: u64) {
        Cell::at(self.shape.index(row, col)).add_runs_to(&mut self.words, &[bits]);
    }

    /// The columns `cols` of a row, 64 at a time.
    #[inline]
    pub fn runs(&self, row: usize, cols: Range<usize>) -> impl Iterator<Item = u64> {
        let end = cols.end;
        cols.step_by(64)
            .map(move |col| self.run(row, col) & low_bits(end - col))
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.shape == other.shape
            && iter::zip(self.words(), other.words())
                .fold(0, |stray, (own, other)| stray | own & !other)
                == 0
    }

    pub fn count(&self) -> usize {
        dispatch!(vector_level(), _ => count_ones(&self.words))
    }

    pub fn count_in(&self, rows: Range<usize>, cols: Range<usize>) -> usize {
        let runs = rows.flat_map(|row| self.runs(row, cols.clone()));
        runs.map(|run| run.count_ones() as usize).sum()
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        ones(self.words.iter().copied()).map(Cell::at)
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        self.cells().map(|cell| self.shape.pos(cell))
    }

    /// The columns, in order, that hold a cell in one of `rows`.
    pub fn columns_used(&self, rows: Range<usize>) -> Vec<usize> {
        let mut union = vec![0; self.shape.cols.div_ceil(64)];
        for row in rows {
            iter::zip(&mut union, self.runs(row, 0..self.shape.cols)).for_each(|(a, b)| *a |= b);
        }
        ones(union).collect()
    }

    pub fn cropped(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let mut plane = Self::empty(Shape {
            rows: rows.len(),
            cols: cols.len(),
        });
        for (to, from) in rows.enumerate() {
            for (i, run) in self.runs(from, cols.clone()).enumerate() {
                plane.add_run(to, 64 * i, run);
            }
        }
        plane
    }

    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clear_padding();
    }

    pub fn inverted(mut self) -> Self {
        self.invert();
        self
    }

    /// The cells of `whole` that are not in this set.
    pub fn missing_from(self, whole: &Self) -> Self {
        self.combined(whole, |a, b| b & !a)
    }

    pub fn without(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    pub fn union(self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    pub fn intersection(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    #[inline(always)]
    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        iter::zip(self.words_mut(), other.words())
            .for_each(|(word, &other)| *word = combine(*word, other));
        self
    }

    pub fn clear_padding(&mut self) {
        let Shape { rows, cols } = self.shape;
        let (first, end) = (self.shape.index(0, 0), self.shape.index(rows, 0));
        self.words[..first / 64].fill(0);
        self.words[first / 64] &= !low_bits(first % 64);
        self.words[end / 64] &= low_bits(end % 64);
        self.words[end / 64 + 1..].fill(0);
        for row in 0..rows {
            self.remove(Cell::at(self.shape.index(row, cols)));
        }
    }
}

/// The 64 bits from bit `index % 64` of a pair of words.
#[inline(always)]
fn join(low: u64, high: u64, index: usize) -> u64 {
    low >> (index % 64) | high << 1 << (63 - index % 64)
}

/// [`Plane::beside`] for a hot loop, which looks up the plane's `words` once.
#[inline(always)]
pub(crate) fn beside_in(words: &[u64], shape: Shape, word: usize, direction: Direction) -> u64 {
    let offset = direction.down() * shape.stride() as isize + direction.right();
    let first = word.wrapping_add_signed(offset >> 6);
    let word = |i: usize| words.get(i).copied().unwrap_or(0);
    join(word(first), word(first.wrapping_add(1)), offset as usize)
}
