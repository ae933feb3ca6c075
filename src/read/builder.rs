//! Rows of cells to a [`Table`], before anyone knows what the symbols mean.
//!
//! A row is gathered as one *code* a cell: a symbol of one byte is its own code, and any other is
//! 128 and its index. The row is then sorted into the bit planes, 64 cells at a time.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::lines::not_text;
use super::symbol_rules::{SymbolRules, Value};
use crate::error::{Error, ErrorKind, Location};
use crate::grid::{Costs, Grid, Plane, Pos, Shape, low_bits, vector_level};
use crate::maze::spelling;
use crate::maze::table::{Meaning, Symbol, Table};

const MOST_SYMBOLS: usize = 127;

/// A way of writing a cell that fits in a word: up to eight bytes of text, or a float.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Text(u64),
    Number(u64),
}

impl Spelling {
    #[inline]
    fn slot(self) -> usize {
        let (Self::Text(bits) | Self::Number(bits)) = self;
        (bits.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58) as usize
    }
}

pub(super) struct Builder {
    shape: Shape,
    symbols: Vec<Symbol>,
    planes: Vec<Plane>,
    row: Vec<u8>,
    /// The row's share of each plane, until it is known to be a row.
    bits: Vec<u64>,
    /// Recent spellings and their codes, so that most cells need neither trimming nor parsing.
    recent: [Option<(Spelling, u8)>; 64],
    /// Set if numbers are costs. Those of several digits are then kept apart from the symbols.
    values: Option<Box<SymbolRules>>,
    numbers: Option<Costs>,
    /// The column and the cost of each such number in the row.
    row_numbers: Vec<(usize, f64)>,
}

fn code(index: usize, symbol: &Symbol) -> u8 {
    match *symbol.text.as_bytes() {
        [byte] => byte,
        _ => 128 + index as u8,
    }
}

impl Builder {
    pub fn new(rules: &SymbolRules) -> Self {
        Self {
            shape: Shape { rows: 0, cols: 0 },
            symbols: Vec::new(),
            planes: Vec::new(),
            row: Vec::with_capacity(128),
            bits: Vec::new(),
            recent: [None; 64],
            values: rules.has_values.then(|| rules.clone().into()),
            numbers: None,
            row_numbers: Vec::new(),
        }
    }

    /// An empty builder that numbers the symbols as this one does, and so can copy its rows.
    pub fn successor(&self, rules: &SymbolRules) -> Self {
        let unseen = |it: &Symbol| Symbol {
            count: 0,
            ..it.clone()
        };
        let symbols = self.symbols.iter().map(unseen).collect();
        Self {
            symbols,
            ..Self::new(rules)
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells that have been added since the last row ended.
    pub fn row_len(&self) -> usize {
        self.row.len()
    }

    /// Adds the cell that is written in `span` of `text`, with any spaces and quotes round it.
    #[inline(always)]
    pub fn add(
        &mut self,
        text: &str,
        span: Range<usize>,
        locate: impl FnOnce() -> Location,
    ) -> Result<(), Error> {
        // A whole word is read and masked, since a branch on the length could not be predicted.
        let rest = &text.as_bytes()[span.start..];
        let short = || {
            rest.iter()
                .rfold(0, |word, &byte| word << 8 | u64::from(byte))
        };
        let word = rest
            .first_chunk()
            .map_or_else(short, |it| u64::from_le_bytes(*it));
        let spelling = Spelling::Text(word & low_bits(8 * span.len()));
        match self.recent[spelling.slot()] {
            Some((known, code)) if known == spelling && span.len() <= 8 => self.row.push(code),
            _ => self.add_unfamiliar(&text[span], spelling, locate)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn add_unfamiliar(
        &mut self,
        cell: &str,
        spelling: Spelling,
        locate: impl FnOnce() -> Location,
    ) -> Result<(), Error> {
        let (bare, count) = (spelling::bare(cell), self.row_numbers.len());
        match spelling::exact_number(bare).filter(|_| bare.len() > 1) {
            Some(number) => self.add_number(number, locate)?,
            None => self.add_symbol(if bare.is_empty() { " " } else { bare }, locate)?,
        }
        if cell.len() <= 8 && self.row_numbers.len() == count {
            self.recent[spelling.slot()] = self.row.last().map(|&code| (spelling, code));
        }
        Ok(())
    }

    /// Adds a cell that holds `number`, as if it were written out.
    #[inline]
    pub fn add_number(
        &mut self,
        number: f64,
        locate: impl FnOnce() -> Location,
    ) -> Result<(), Error> {
        let spelling = Spelling::Number(number.to_bits());
        if let Some((_, code)) = self.recent[spelling.slot()].filter(|it| it.0 == spelling) {
            self.row.push(code);
            return Ok(());
        }
        let is_digit = number < 10.0 && f64::from(number as u8) == number;
        match self
            .values
            .as_ref()
            .filter(|_| !is_digit)
            .map(|it| it.value(number))
        {
            Some(Value::Cost(cost)) => {
                self.row_numbers.push((self.row.len(), cost));
                return self.add_symbol(Table::OTHER_NUMBER, locate);
            }
            Some(Value::Wall) => self.add_symbol(Table::OTHER_WALL, locate)?,
            _ => self.add_symbol(&spelling::of_number(number), locate)?,
        }
        self.recent[spelling.slot()] = self.row.last().map(|&code| (spelling, code));
        Ok(())
    }

    #[inline]
    fn add_symbol(&mut self, text: &str, locate: impl FnOnce() -> Location) -> Result<(), Error> {
        let known = self.symbols.iter().position(|it| it.text == text);
        let index = known.unwrap_or(self.symbols.len());
        if self.symbols.get(index).is_none_or(|it| it.count == 0) {
            let first = locate();
            if text.contains(char::REPLACEMENT_CHARACTER) {
                return Err(not_text().at(first));
            } else if index == MOST_SYMBOLS {
                let why = format!("there are more than {MOST_SYMBOLS} different symbols");
                return Err(Error::new(ErrorKind::Limit, why).at(first));
            }
            let (text, count, meaning) = (Cow::Owned(text.into()), 1, Meaning::Road);
            self.symbols.splice(
                index..known.map_or(index, |it| it + 1),
                [Symbol {
                    text,
                    first,
                    count,
                    meaning,
                }],
            );
        }
        self.row.push(code(index, &self.symbols[index]));
        Ok(())
    }

    /// Stores the row, which the caller has seen to be as wide as the first.
    pub fn end_row(&mut self) -> Result<(), Error> {
        self.shape.cols = self.row.len();
        Grid::permit(Shape {
            rows: 1,
            ..self.shape
        })?;
        self.sort_row(u8::MAX);
        self.store_row()?;
        for (col, cost) in self.row_numbers.drain(..) {
            let numbers = self.numbers.get_or_insert_with(Costs::new);
            numbers.grow(self.shape);
            numbers.set(self.shape.cell(Pos::new(self.shape.rows - 1, col)), cost);
        }
        Ok(())
    }

    /// Takes a later row if `fill` can write it as one byte a cell, and each is a known symbol.
    /// There is room for a vector more.
    #[inline]
    pub fn take_bytes(&mut self, fill: impl FnOnce(&mut [u8]) -> bool) -> Result<bool, Error> {
        self.row.resize(self.shape.cols + 64, 0);
        let fits = self.shape.rows > 0 && fill(&mut self.row) && self.sort_row(127);
        self.row.clear();
        if fits {
            self.store_row().map(|()| true)
        } else {
            Ok(false)
        }
    }

    /// Adds `rows` of the builder that this one succeeds.
    pub fn copy_rows(&mut self, from: &Self, rows: Range<usize>) -> Result<(), Error> {
        let (cols, len) = (self.shape.cols, self.shape.cols.div_ceil(64));
        self.bits.fill(0);
        for row in rows {
            for (plane, bits) in from.planes.iter().zip(self.bits.chunks_mut(len)) {
                plane.copy_runs(row, 0, bits);
                bits[len - 1] &= low_bits(cols - 64 * (len - 1));
            }
            self.store_row()?;
        }
        Ok(())
    }

    /// Turns `row` into `bits`. False if a cell is not a symbol with a code up to `most`.
    fn sort_row(&mut self, most: u8) -> bool {
        while self.symbols.len() > 1 << self.planes.len() || self.planes.is_empty() {
            self.planes.push(Plane::empty(self.shape));
        }
        let (cols, len) = (self.shape.cols, self.shape.cols.div_ceil(64));
        self.row.truncate(cols);
        self.row.resize(64 * len, 0);
        self.bits.clear();
        self.bits.resize(len * self.planes.len(), 0);
        let (vectors, mut found) = (self.row.as_chunks::<64>().0, 0);
        dispatch!(vector_level(), simd => for (index, symbol) in self.symbols.iter().enumerate() {
            let code = code(index, symbol);
            for (k, bits) in self.bits.chunks_exact_mut(len).enumerate() {
                // The pass for the first plane also counts, so it is made for every symbol.
                let keep = if index >> k & 1 == 1 { u64::MAX } else { 0 };
                if code > most || keep == 0 && (k > 0 || found == cols) {
                    continue;
                }
                let mut count = 0;
                for (vector, bits) in vectors.iter().zip(bits) {
                    let matches = u8x64::load_array_ref(simd, vector).simd_eq(code).to_bitmask();
                    count += matches.count_ones() as usize;
                    *bits |= matches & keep;
                }
                found += if k == 0 { count } else { 0 };
            }
        });
        self.row.clear();
        found == cols
    }

    #[inline]
    fn store_row(&mut self) -> Result<(), Error> {
        self.shape.rows += 1;
        let rows = self
            .bits
            .chunks(Grid::permit(self.shape)?.cols.div_ceil(64));
        self.planes
            .iter_mut()
            .zip(rows)
            .for_each(|(plane, bits)| plane.push_row(bits));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Table, Error> {
        let shape = Grid::permit(self.shape)?;
        self.numbers.iter_mut().for_each(|it| it.grow(shape));
        let mut table = Table::new(self.symbols, self.planes);
        table.numbers = self.numbers;
        Ok(table)
    }
}
