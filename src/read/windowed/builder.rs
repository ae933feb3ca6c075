//! Rows of symbols, as they stream in and before anyone knows what they mean.
//!
//! Symbols are numbered as they first appear, and plane `k` holds bit `k` of each cell's number. A
//! grid of two symbols therefore takes one bit a cell.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

use super::stencil::Stencil;
use crate::error::{Error, Location, Problem};
use crate::grid::{Costs, Grid, Plane, Pos, Shape, SizeError, vector_level};
use crate::maze::spelling;
use crate::maze::table::{Meaning, Symbol, Table};
use crate::read::symbol_rules::{SymbolRules, Value};
use crate::read::windowed::source::{SLACK, Source};

const MOST_SYMBOLS: usize = 127;

struct Spelling {
    text: String,
    symbol: usize,
}

/// A number that has been seen twice, and need not be written out again.
struct FamiliarNumber {
    bits: u64,
    code: u8,
}

struct RowNumber {
    col: usize,
    cost: f64,
}

pub(crate) struct Builder {
    shape: Shape,
    symbols: Vec<Symbol>,
    planes: Vec<Plane>,
    /// Other ways in which the symbols have been written.
    spellings: Vec<Spelling>,
    /// The byte that stands for each symbol in `row`: itself if it is ASCII, else 128 + its number.
    codes: Vec<u8>,
    /// Which ASCII symbols have been seen twice, and so need no more locations noted.
    familiar: [bool; 128],
    familiar_numbers: Vec<FamiliarNumber>,
    /// The row being read, one code a cell.
    row: Vec<u8>,
    /// That row's share of each plane, until it is known to be a row.
    bits: Vec<u64>,
    stencil: Stencil,
    first_row_at: Location,
    /// Set if numbers are costs. Those of several digits are then kept apart from the symbols.
    values: Option<SymbolRules>,
    numbers: Option<Costs>,
    row_numbers: Vec<RowNumber>,
    level: Level,
}

impl Builder {
    pub fn new(named: &SymbolRules) -> Self {
        Self {
            values: named.has_values.then(|| named.clone()),
            numbers: None,
            row_numbers: Vec::new(),
            shape: Shape { rows: 0, cols: 0 },
            symbols: Vec::new(),
            planes: Vec::new(),
            spellings: Vec::new(),
            codes: Vec::new(),
            familiar: [false; 128],
            familiar_numbers: Vec::new(),
            row: Vec::new(),
            bits: Vec::new(),
            stencil: Stencil::default(),
            first_row_at: Location::START,
            level: vector_level(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.symbols.iter().any(|it| it.text == symbol)
    }

    pub fn begin_row(&mut self) {
        self.row.clear();
        self.row_numbers.clear();
        self.stencil.clear();
    }

    /// Adds a cell to the row. `offset` is where `text` lies in the row's own text; an empty `text`
    /// is a blank.
    #[inline]
    pub fn add(
        &mut self,
        text: &str,
        offset: usize,
        locate: impl FnOnce() -> Location,
    ) -> Result<(), Error> {
        if text.len() == 1 {
            self.stencil.add_hole(offset);
        }
        let text = if text.is_empty() { " " } else { text };
        let code = match *text.as_bytes() {
            [byte] if self.familiar[usize::from(byte % 128)] => byte,
            _ => match self
                .values
                .as_ref()
                .and_then(|_| crate::read::windowed::number(text))
            {
                Some(number) => return self.add_number(number, locate),
                None => self.look_up(text, locate)?,
            },
        };
        self.push(code)
    }

    /// Adds a cell that holds `number`, as if it were written out.
    #[inline]
    pub fn add_number(
        &mut self,
        number: f64,
        locate: impl FnOnce() -> Location,
    ) -> Result<(), Error> {
        let digit = Some(number as u8)
            .filter(|&it| it < 10 && f64::from(it) == number)
            .map(|it| b'0' + it);
        let value = self
            .values
            .as_ref()
            .filter(|_| digit.is_none())
            .map(|named| named.value(number));
        let code = match (digit, value) {
            (Some(digit), _) if self.familiar[usize::from(digit)] => digit,
            (_, Some(Value::Wall)) if number != 0.0 => self.look_up("-1", locate)?,
            (_, Some(Value::Cost(cost))) => {
                self.row_numbers.push(RowNumber {
                    col: self.row.len(),
                    cost,
                });
                self.look_up(Table::OTHER_NUMBER, locate)?
            }
            _ => self.look_up_number(number, locate)?,
        };
        self.push(code)
    }

    fn look_up_number(
        &mut self,
        number: f64,
        locate: impl FnOnce() -> Location,
    ) -> Result<u8, Error> {
        let bits = number.to_bits();
        if let Some(familiar) = self.familiar_numbers.iter().find(|it| it.bits == bits) {
            return Ok(familiar.code);
        }
        let known = self.symbols.len();
        let code = if f64::from(number as i32) == number {
            self.look_up(itoa::Buffer::new().format(number as i32), locate)?
        } else {
            self.look_up(&number.to_string(), locate)?
        };
        // There are any number of ways to write NaN.
        if self.symbols.len() == known && self.familiar_numbers.len() < MOST_SYMBOLS {
            self.familiar_numbers.push(FamiliarNumber { bits, code });
        }
        Ok(code)
    }

    #[inline]
    fn push(&mut self, code: u8) -> Result<(), Error> {
        self.row.push(code);
        if self.row.len() > Grid::MAX_SIDE {
            Err(SizeError::TooLarge.into())
        } else {
            Ok(())
        }
    }

    fn find(&self, text: &str) -> Option<usize> {
        // Byte by byte, since for so few a call to compare them costs more.
        let is_it = |other: &str| other.len() == text.len() && other.bytes().eq(text.bytes());
        let spelt = || {
            self.spellings
                .iter()
                .find(|it| is_it(&it.text))
                .map(|it| it.symbol)
        };
        self.symbols
            .iter()
            .position(|it| is_it(&it.text))
            .or_else(spelt)
    }

    fn look_up(&mut self, text: &str, locate: impl FnOnce() -> Location) -> Result<u8, Error> {
        let mut known = self.find(text);
        let symbol = if known.is_none() {
            spelling::symbol(text)
        } else {
            text.into()
        };
        if known.is_none() && symbol != text {
            known = self.find(&symbol);
            if self.spellings.len() < 2 * MOST_SYMBOLS {
                self.spellings.push(Spelling {
                    text: text.into(),
                    symbol: known.unwrap_or(self.symbols.len()),
                });
            }
        }
        let (symbols, text) = (&mut self.symbols, &*symbol);
        if let Some(number) = known {
            if let Some(familiar) = self.familiar.get_mut(usize::from(self.codes[number])) {
                *familiar = true;
            }
            return Ok(self.codes[number]);
        }
        if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err(Problem::NotText.at(locate()));
        } else if symbols.len() == MOST_SYMBOLS {
            return Err(Problem::TooManySymbols(MOST_SYMBOLS).at(locate()));
        }
        let code = if let [byte] = *text.as_bytes() {
            byte
        } else {
            128 + symbols.len() as u8
        };
        symbols.push(Symbol {
            text: text.to_owned().into(),
            first: locate(),
            count: 0,
            meaning: Meaning::Road,
        });
        self.codes.push(code);
        Ok(code)
    }

    /// The number of cells added to the row.
    pub fn row_len(&self) -> usize {
        self.row.len()
    }

    /// Drops or adds blanks at the end of the row to make it as wide as the first, if that can be done.
    pub fn pad_row(&mut self, at: Location) -> Result<bool, Error> {
        let fits = self
            .row
            .iter()
            .skip(self.shape.cols)
            .all(|&code| code == b' ');
        if fits {
            self.look_up(" ", || at)?;
            self.stencil.clear();
            self.row.resize(self.shape.cols, b' ');
        }
        Ok(fits)
    }

    pub fn first_row_at(&self) -> Location {
        self.first_row_at
    }

    /// The error for a row of `found` cells.
    pub fn ragged(&self, found: usize, expected: usize) -> Problem {
        let line = (self.shape.rows > 0).then_some(self.first_row_at.line);
        Problem::Ragged {
            found,
            expected,
            line,
        }
    }

    /// Stores the row, whose `text` begins at `at`. Empty text leaves no stencil.
    pub fn end_row(&mut self, text: &[u8], at: Location) -> Result<(), Error> {
        let cols = self.row.len();
        if self.shape().rows == 0 {
            (self.shape.cols, self.first_row_at) = (cols, at);
        } else if cols != self.shape().cols {
            return Err(self.ragged(cols, self.shape.cols).at(at));
        }
        while self.symbols.len() > 1 << self.planes.len() || self.planes.is_empty() {
            self.planes.push(Plane::empty(self.shape()));
        }
        // A huge first row may be the only one, and is not worth a second copy.
        if self.shape().rows > 0 || text.len() < 1 << 20 {
            self.stencil.cut(text, cols);
        }
        self.row.resize(cols + SLACK, 0);
        dispatch!(self.level, simd => self.sort_row(simd, |_| true));
        self.store_row().map_err(|error| error.at(at))?;
        if !self.row_numbers.is_empty() {
            let (shape, numbers) = (self.shape, self.numbers.get_or_insert_with(Costs::new));
            numbers.grow(shape);
            self.row_numbers
                .iter()
                .for_each(|it| numbers.set(shape.cell(Pos::new(shape.rows - 1, it.col)), it.cost));
        }
        Ok(())
    }

    /// Takes the next row from `source` if it fits the stencil and holds only familiar symbols.
    #[inline]
    pub fn take_like_row(&mut self, source: &mut Source) -> Result<bool, Error> {
        let Some(&last) = self.stencil.text().last() else {
            return Ok(false);
        };
        let len = self.stencil.text().len();
        if source.bytes().len() < len {
            // Read on only to the end of the row: what follows it may not have been written yet.
            source.find(usize::from(last != b'\n')..len, [last; 3])?;
        }
        let Some(text) = source.with_slack(len) else {
            return Ok(false);
        };
        let fits = dispatch!(self.level, simd => {
            let is_familiar = |symbol: &Symbol| symbol.text.len() == 1;
            let fits = self.stencil.gather(simd, text, &mut self.row) && self.sort_row(simd, is_familiar);
            if fits { self.store_row().map(|()| true) } else { Ok(false) }
        }).map_err(|error| error.at(source.at))?;
        if fits {
            source.skip_to(len, self.stencil.end(source.at));
        }
        Ok(fits)
    }

    /// Takes a row of `numbers`, as wide as the first, if they are all familiar single digits.
    #[inline]
    pub fn take_digit_row(&mut self, numbers: impl Iterator<Item = u8>) -> Result<bool, Error> {
        if self.shape.rows == 0 {
            return Ok(false);
        }
        dispatch!(self.level, simd => {
            for (code, number) in self.row.iter_mut().zip(numbers) {
                // No symbol has the last code.
                *code = if number < 10 { b'0' + number } else { u8::MAX };
            }
            let fits = self.sort_row(simd, |_| true);
            if fits { self.store_row().map(|()| true) } else { Ok(false) }
        })
    }

    /// Takes a packed row of familiar symbols, of which one is a character such as `█`. Its three
    /// bytes shift the cells after it, so such a row fits no stencil.
    pub fn take_block_row(&mut self, source: &mut Source) -> Result<bool, Error> {
        let mut symbols = self.symbols.iter().zip(&self.codes);
        let Some((block, &code)) = symbols
            .find(|(it, code)| it.text.len() == 3 && **code > 127 && it.text.chars().count() == 1)
        else {
            return Ok(false);
        };
        let Some(whole) = source.line(0)?.filter(|_| self.shape.rows > 0) else {
            return Ok(false);
        };
        let line = &source.bytes()[whole.text.clone()];
        let (block, cols) = (block.text.as_bytes(), self.shape().cols);
        let is_block = |three: &[u8]| {
            u32::from((three[0] == block[0]) & (three[1] == block[1]) & (three[2] == block[2]))
        };
        let blocks = line.windows(3).map(is_block).sum::<u32>() as usize;
        let wide_bytes = line.iter().map(|&byte| u32::from(byte >> 7)).sum::<u32>() as usize;
        if wide_bytes != 3 * blocks || line.len() != cols + 2 * blocks {
            return Ok(false);
        }
        let (row, mut len) = (&mut self.row[..], 0);
        for &byte in line {
            row[len] = std::hint::select_unpredictable(byte < 128, byte, code);
            len += usize::from(byte & 0xC0 != 0x80);
        }
        let fits = dispatch!(self.level, simd => self.sort_row(simd, |_| true));
        if fits {
            self.store_row().map_err(|error| error.at(source.at))?;
            source.skip_line(&whole);
        }
        Ok(fits)
    }

    /// Turns `row` into `bits`. False if it has a cell that is not one of the `expected` symbols.
    #[inline(always)]
    fn sort_row<S: Simd>(&mut self, simd: S, expected: impl Fn(&Symbol) -> bool) -> bool {
        let cols = self.shape.cols;
        u8x64::splat(simd, 0).store_slice(&mut self.row[cols..][..SLACK]);
        let vectors = &self.row.as_chunks::<64>().0[..cols.div_ceil(64)];
        self.bits.clear();
        self.bits.resize(vectors.len() * self.planes.len(), 0);
        let mut found = 0;
        for (number, (symbol, &code)) in self.symbols.iter().zip(&self.codes).enumerate() {
            if !expected(symbol) {
                continue;
            }
            for (k, bits) in self.bits.chunks_exact_mut(vectors.len().max(1)).enumerate() {
                // The pass for the first plane also counts, so it is never skipped.
                let keep = if number >> k & 1 == 1 { u64::MAX } else { 0 };
                if keep == 0 && k > 0 {
                    continue;
                }
                let mut count = 0;
                for (vector, bits) in vectors.iter().zip(bits) {
                    let matches = u8x64::load_array_ref(simd, vector)
                        .simd_eq(code)
                        .to_bitmask();
                    count += matches.count_ones() as usize;
                    *bits |= matches & keep;
                }
                found += if k == 0 { count } else { 0 };
            }
        }
        found == cols
    }

    #[inline(always)]
    fn store_row(&mut self) -> Result<(), Error> {
        let Shape { rows: row, cols } = self.shape;
        self.shape = Grid::permit(Shape {
            rows: row + 1,
            cols,
        })?;
        for (plane, bits) in self
            .planes
            .iter_mut()
            .zip(self.bits.chunks(cols.div_ceil(64)))
        {
            plane.push_row(bits);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Table, Error> {
        Grid::permit(self.shape())?;
        let mut grid = Table::new(self.symbols, self.planes);
        grid.numbers = self.numbers;
        grid.numbers
            .iter_mut()
            .for_each(|numbers| numbers.grow(self.shape));
        Ok(grid)
    }
}
