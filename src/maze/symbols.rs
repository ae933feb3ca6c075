//! A finished grid of symbols.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::error::Location;
use crate::grid::{Plane, Pos, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub text: String,
    pub first: Location,
    pub second: Option<Location>,
    pub count: usize,
}

pub(crate) struct Table {
    pub shape: Shape,
    pub symbols: Vec<Symbol>,
    /// Plane `k` holds bit `k` of each cell's index in `symbols`.
    pub planes: Vec<Plane>,
}

impl Table {
    /// Fills in how often each symbol occurs.
    pub fn counted(mut self) -> Self {
        let mut left = self.shape.area();
        // The first symbol's bits are all clear, as are the padding's, so it is counted by what is left.
        for number in (1..self.symbols.len()).rev() {
            self.symbols[number].count = match &self.planes[..] {
                [only] => only.count(),
                _ => self.select(|it, _| it == number).count(),
            };
            left -= self.symbols[number].count;
        }
        self.symbols[0].count = left;
        self
    }

    /// The symbols that occur.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(|symbol| symbol.count > 0)
    }

    pub fn symbol(&self, text: &str) -> Option<&Symbol> {
        self.symbols().find(|symbol| symbol.text == text)
    }

    /// The cells whose symbol is `wanted`.
    pub fn cells_of(&self, wanted: impl Fn(&str) -> bool) -> Plane {
        self.select(|_, symbol| wanted(&symbol.text))
    }

    pub fn first_of(&self, text: &str) -> Option<Pos> {
        self.cells_of(|it| it == text).positions().next()
    }

    /// [`Self::cells_of`], reusing the plane where there is only one.
    pub fn into_cells_of(mut self, wanted: impl Fn(&str) -> bool) -> Plane {
        match &self.symbols[..] {
            [first, second] if wanted(&first.text) != wanted(&second.text) => {
                let second_cells = self.planes.swap_remove(0);
                if wanted(&second.text) {
                    second_cells
                } else {
                    second_cells.inverted()
                }
            }
            _ => self.cells_of(wanted),
        }
    }

    fn select(&self, wanted: impl Fn(usize, &Symbol) -> bool) -> Plane {
        // Blocks keep the passes over the planes within the cache.
        const BLOCK: usize = 512;
        let numbers =
            (0..self.symbols.len()).filter(|&number| wanted(number, &self.symbols[number]));
        let numbers: Vec<usize> = numbers.collect();
        let mut cells = Plane::empty(self.shape);
        let mut matches = vec![0; BLOCK.min(self.shape.words())];
        dispatch!(Level::new(), _ => {
            for (block, words) in cells.words_mut().chunks_mut(BLOCK).enumerate() {
                for number in &numbers {
                    matches.fill(u64::MAX);
                    for (k, plane) in self.planes.iter().enumerate() {
                        let flip = if number >> k & 1 == 1 { 0 } else { u64::MAX };
                        let bits = &plane.words()[block * BLOCK..];
                        matches.iter_mut().zip(bits).for_each(|(all, bits)| *all &= bits ^ flip);
                    }
                    words.iter_mut().zip(&matches).for_each(|(word, bits)| *word |= bits);
                }
            }
        });
        cells.clear_padding();
        cells
    }

    /// The columns that hold anything but blanks, if the table has blanks.
    pub fn inked_columns(&self) -> Option<Vec<usize>> {
        self.symbol(" ").or_else(|| self.symbol("\t"))?;
        Some(
            self.cells_of(|it| it != " " && it != "\t")
                .columns_used(0..self.shape.rows),
        )
    }

    /// Drops the blank columns at either side, and every second column if all of those are blank.
    pub fn without_spacing(self, inked: &[usize]) -> Self {
        let (Some(&first), Some(&last)) = (inked.first(), inked.last()) else {
            return self;
        };
        let is_spaced = inked.iter().all(|col| (col - first) % 2 == 0);
        self.narrowed(first..last + 1, if is_spaced { 2 } else { 1 })
    }

    /// Separators count out each empty cell, so blank columns go only if they lie outside a wall.
    pub fn without_margins(self, inked: &[usize]) -> Self {
        let (Shape { rows, cols }, blanks) = (self.shape, self.cells_of(|it| it == " "));
        let is_wall = |col: &&usize| 3 * blanks.count_in(0..rows, **col..**col + 1) <= rows;
        let first = inked.first().filter(is_wall).map_or(0, |&col| col);
        let end = inked.last().filter(is_wall).map_or(cols, |col| col + 1);
        self.narrowed(first..end, 1)
    }

    /// Keeps every `step`th column of `cols`.
    fn narrowed(mut self, cols: Range<usize>, step: usize) -> Self {
        if cols.len() == self.shape.cols && step == 1 {
            return self;
        }
        self.shape.cols = cols.len().div_ceil(step);
        for plane in &mut self.planes {
            let cell = |pos: Pos| plane.has_pos(Pos::new(pos.row, cols.start + pos.col * step));
            *plane = match step {
                1 => plane.cropped(0..self.shape.rows, cols.clone()),
                _ => Plane::from_fn(self.shape, cell),
            };
        }
        self.counted()
    }
}
