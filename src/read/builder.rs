//! Rows of cells to a [`Table`], before anyone knows what the symbols mean.

use std::iter::zip;

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::lines::{not_text, offset_in};
use super::symbol_rules::{SymbolRules, Value};
use crate::error::{Error, ErrorKind, Location};
use crate::grid::{Costs, Grid, Plane, Pos, Shape, count_ones, low_bits, vector_level};
use crate::maze::spelling;
use crate::maze::table::{Symbol, Table};

const MOST_SYMBOLS: usize = 127;

/// A way of writing a cell that fits in a word: up to eight bytes of text, or a float.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    None,
    Text(u64),
    Number(u64),
}

fn slot(bits: u64) -> usize {
    (bits.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58) as usize
}

pub(super) struct Builder {
    shape: Shape,
    symbols: Vec<Symbol>,
    planes: Vec<Plane>,
    /// The index of each cell's symbol.
    row: Vec<u8>,
    /// A byte for each cell of the row that is being stored.
    keys: Vec<u8>,
    /// That row's share of each plane, and then the cells of one symbol.
    bits: Vec<u64>,
    /// Recent spellings and their symbols, so that most cells need neither trimming nor parsing.
    recent: [(Spelling, u8); 64],
    /// Set if numbers are costs. Those of several digits are then kept apart from the symbols.
    values: Option<Box<SymbolRules>>,
    numbers: Option<Costs>,
    /// The column and the cost of each such number in the row.
    row_numbers: Vec<(usize, f64)>,
}

impl Builder {
    pub fn new(rules: &SymbolRules) -> Self {
        Self {
            shape: Shape { rows: 0, cols: 0 },
            symbols: Vec::new(),
            planes: Vec::new(),
            row: Vec::with_capacity(128),
            keys: Vec::with_capacity(128),
            bits: Vec::new(),
            recent: [(Spelling::None, 0); 64],
            values: rules.has_values.then(|| rules.clone().into()),
            numbers: None,
            row_numbers: Vec::new(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells that have been added since the last row ended.
    pub fn row_len(&self) -> usize {
        self.row.len()
    }

    /// Adds `cell`, which has any spaces and quotes round it. `locate` is given a slice of it.
    pub fn add(&mut self, cell: &str, locate: impl Fn(&str) -> Location) -> Result<(), Error> {
        self.add_all(cell, [cell].into_iter(), locate)
    }

    /// The same for many `cells`, which are slices of `text`.
    #[inline(always)]
    pub fn add_all<'a>(
        &mut self,
        text: &str,
        cells: impl Iterator<Item = &'a str>,
        locate: impl Fn(&str) -> Location,
    ) -> Result<(), Error> {
        for cell in cells {
            // A whole word is read and masked, since a branch on the length could not be predicted.
            let rest = &text.as_bytes()[offset_in(text, cell)..];
            let short = || rest.iter().rfold(0, |word, &it| word << 8 | u64::from(it));
            let whole = rest.first_chunk().copied().map(u64::from_le_bytes);
            let word = whole.unwrap_or_else(short) & low_bits(8 * cell.len());
            match self.recent[slot(word)] {
                (Spelling::Text(it), index) if it == word && cell.len() <= 8 => {
                    self.row.push(index)
                }
                _ => self.add_unfamiliar(cell, word, &locate)?,
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn add_unfamiliar(
        &mut self,
        cell: &str,
        word: u64,
        locate: &dyn Fn(&str) -> Location,
    ) -> Result<(), Error> {
        let (bare, count) = (spelling::bare(cell), self.row_numbers.len());
        let index = match spelling::exact_number(bare).filter(|_| bare.len() > 1) {
            Some(number) => self.add_number(number, || locate(bare))?,
            None => self.add_symbol(if bare.is_empty() { " " } else { bare }, || locate(bare))?,
        };
        if cell.len() <= 8 && self.row_numbers.len() == count {
            self.recent[slot(word)] = (Spelling::Text(word), index);
        }
        Ok(())
    }

    /// Adds a cell that holds `number`, as if it were written out, and gives its symbol's index.
    #[inline]
    pub fn add_number(&mut self, number: f64, locate: impl Fn() -> Location) -> Result<u8, Error> {
        let (known, index) = self.recent[slot(number.to_bits())];
        if known == Spelling::Number(number.to_bits()) {
            self.row.push(index);
            return Ok(index);
        }
        let is_digit = number < 10.0 && f64::from(number as u8) == number;
        let values = self.values.as_ref().filter(|_| !is_digit);
        let index = match values.map(|it| it.value(number)) {
            Some(Value::Cost(cost)) => {
                self.row_numbers.push((self.row.len(), cost));
                return self.add_symbol(Table::OTHER_NUMBER, locate);
            }
            Some(Value::Wall) => self.add_symbol(Table::OTHER_WALL, locate)?,
            _ => self.add_symbol(&spelling::of_number(number), locate)?,
        };
        self.recent[slot(number.to_bits())] = (Spelling::Number(number.to_bits()), index);
        Ok(index)
    }

    #[inline]
    fn add_symbol(&mut self, text: &str, locate: impl Fn() -> Location) -> Result<u8, Error> {
        let known = self.symbols.iter().position(|it| it.text == text);
        let index = known.unwrap_or(self.symbols.len());
        if index == MOST_SYMBOLS {
            let why = format!("there are more than {MOST_SYMBOLS} different symbols");
            return Err(ErrorKind::Limit.because(why).at(locate()));
        } else if known.is_none() && text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(not_text().at(locate()));
        } else if known.is_none() {
            self.symbols.push(Symbol::new(text, locate()));
        }
        self.row.push(index as u8);
        Ok(index as u8)
    }

    /// Takes a later row if `fill` can write it as one byte a cell, and each is a known symbol.
    /// There is room for a vector more.
    #[inline]
    pub fn take_bytes(&mut self, fill: impl FnOnce(&mut [u8]) -> bool) -> Result<bool, Error> {
        let Shape { rows, cols } = self.shape;
        self.keys.resize(cols + 64, 0);
        let key = |_, symbol: &Symbol| (symbol.text.len() == 1).then(|| symbol.text.as_bytes()[0]);
        Ok(rows > 0 && fill(&mut self.keys) && self.store(cols, key)?)
    }

    /// Forgets a row that has failed, and any of its symbols for which the planes have no room.
    pub fn drop_row(&mut self) {
        self.row.clear();
        self.row_numbers.clear();
        self.symbols.truncate(1 << self.planes.len());
        self.recent.fill((Spelling::None, 0));
    }

    pub fn end_row(&mut self) -> Result<(), Error> {
        let (row, cols, width) = (self.shape.rows, self.row.len(), self.shape.cols);
        if row > 0 && cols != width {
            let why = format!("this row has {cols} cells, but the first has {width}");
            return Err(Error::malformed(why));
        }
        Grid::permit(Shape { rows: 1, cols })?;
        while self.symbols.len() > 1 << self.planes.len() || self.planes.is_empty() {
            self.planes.push(Plane::empty(Shape { rows: row, cols }));
        }
        std::mem::swap(&mut self.row, &mut self.keys);
        self.row.clear();
        self.keys.resize(cols + 64, 0);
        self.store(cols, |index, _| Some(index))?;
        for (col, cost) in self.row_numbers.drain(..) {
            let numbers = self.numbers.get_or_insert_with(Costs::new);
            numbers.grow(self.shape);
            numbers.set(self.shape.cell(Pos::new(row, col)), cost);
        }
        Ok(())
    }

    /// Stores a row of `cols` keys, if each is the `key` of a symbol. Bit `k` of that symbol's index
    /// goes to plane `k`, 64 cells at a time.
    #[inline(always)]
    fn store(
        &mut self,
        cols: usize,
        key: impl Fn(u8, &Symbol) -> Option<u8>,
    ) -> Result<bool, Error> {
        let (words, depth) = (cols.div_ceil(64), self.planes.len());
        self.bits.clear();
        self.bits.resize(words * (depth + 1), 0);
        let (shares, found) = self.bits.split_at_mut(words * depth);
        let mut known = 0;
        dispatch!(vector_level(), simd => for (index, symbol) in (0..).zip(&self.symbols) {
            let Some(key) = key(index, symbol) else { continue };
            for (bits, keys) in zip(&mut *found, self.keys.as_chunks::<64>().0) {
                *bits = u8x64::load_array_ref(simd, keys).simd_eq(key).to_bitmask();
            }
            found[words - 1] &= low_bits((cols - 1) % 64 + 1);
            known += count_ones(found);
            for k in (0..depth).filter(|k| index >> k & 1 == 1) {
                zip(&mut shares[k * words..], &*found).for_each(|(all, it)| *all |= it);
            }
        });
        if known == cols {
            let rows = self.shape.rows + 1;
            self.shape = Grid::permit(Shape { rows, cols })?;
            dispatch!(vector_level(), _ => for (k, plane) in self.planes.iter_mut().enumerate() {
                plane.push_row(&self.bits[k * words..][..words]);
            });
        }
        Ok(known == cols)
    }

    pub fn finish(self) -> Result<Table, Error> {
        Grid::permit(self.shape)?;
        Ok(Table::new(self.symbols, self.planes, self.numbers))
    }
}
