//! NumPy's `.npy` files: one maze, or a stack of them. A value means what it would as text.

mod cells;
mod header;

use std::io::{self, BufReader, ErrorKind, Read};

use super::options::Options;
use super::{Builder, SymbolRules};
use crate::error::Error;
use crate::grid::Shape;
use crate::maze::table::Table;
use cells::Row;
use cells::refusal;
use header::Header;

pub(super) const SIGNATURE: &[u8] = b"\x93NUMPY";
/// The bytes to read at a time: few enough to stay in the cache.
const BATCH: usize = 128 << 10;

pub(super) struct Mazes<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    header: Header,
    named: SymbolRules,
    /// Some rows or, in Fortran order, the whole array.
    bytes: Vec<u8>,
    /// The mazes that have been read.
    done: usize,
    is_over: bool,
}

impl Iterator for Mazes<'_> {
    type Item = Result<Table, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        } else if self.done == self.total() {
            self.is_over = true;
            return self.expect_end().err().map(Err);
        }
        let maze = self.read();
        self.done += 1;
        self.is_over = maze.is_err() || self.total() == 1;
        Some(maze.and_then(|maze| maze))
    }
}

impl<'a> Mazes<'a> {
    pub fn new(mut input: impl Read + 'a, options: &Options) -> Result<Self, Error> {
        Ok(Self {
            header: Header::read(&mut input, options)?,
            input: BufReader::with_capacity(BATCH / 2, Box::new(input)),
            named: SymbolRules::new(options),
            bytes: Vec::new(),
            done: 0,
            is_over: false,
        })
    }

    /// The number of mazes, if there are three dimensions.
    pub fn stack(&self) -> Option<usize> {
        self.header.stack
    }

    fn total(&self) -> usize {
        self.stack().unwrap_or(1)
    }

    /// The outer error is the end of the input, and the inner one costs only this maze.
    fn read(&mut self) -> Result<Result<Table, Error>, Error> {
        let (Shape { rows, cols }, cell) = (self.header.shape, self.header.cell);
        let mut builder = Builder::new(&self.named);
        let mut added = Ok(());
        let mut add = |row: Row| {
            if added.is_ok() {
                added = cell.add_row(&mut builder, row);
            }
        };
        if self.header.is_fortran {
            let count = self.total();
            if self.done == 0 {
                self.load_all()?;
            }
            for index in 0..rows {
                add(Row {
                    bytes: &self.bytes[(self.done + index * count) * cell.width..],
                    stride: count * rows,
                    index,
                });
            }
        } else {
            let row_len = cols * cell.width;
            let batch = BATCH.div_ceil(row_len);
            for first in (0..rows).step_by(batch) {
                let len = batch.min(rows - first) * row_len;
                let found = self.fill(len)?;
                if found < len {
                    return Err(self.cut_short(first + found / row_len));
                }
                for (index, bytes) in (first..).zip(self.bytes[..len].chunks(row_len)) {
                    add(Row {
                        bytes,
                        stride: 1,
                        index,
                    });
                }
            }
        }
        if self.total() == 1 {
            self.expect_end()?;
        }
        Ok(added.and_then(|()| builder.finish()))
    }

    /// In Fortran order no row is whole until the last column has come.
    fn load_all(&mut self) -> Result<(), Error> {
        let Shape { rows, cols } = self.header.shape;
        let len = (rows * cols)
            .saturating_mul(self.total())
            .saturating_mul(self.header.cell.width);
        let found = self.fill(len)?;
        if found < len {
            let col = found / (len / cols) + 1;
            return Err(refusal(format!(
                "it is cut short in column {col} of {cols}"
            )));
        }
        Ok(())
    }

    /// Reads up to `len` bytes. Memory grows only as they come, since a header may promise anything.
    fn fill(&mut self, len: usize) -> Result<usize, Error> {
        let mut found = 0;
        while found < len {
            if found == self.bytes.len() {
                let more = BATCH.min(len - found);
                self.bytes.try_reserve(more).map_err(|_| {
                    refusal("it does not fit in memory: save it in C order, which streams")
                })?;
                self.bytes.resize(found + more, 0);
            }
            let end = len.min(self.bytes.len());
            match self.input.read(&mut self.bytes[found..end]) {
                Ok(0) => break,
                Ok(count) => found += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(found)
    }

    fn cut_short(&self, row: usize) -> Error {
        let maze = self
            .stack()
            .map(|count| format!("maze {} of {count}, ", self.done + 1));
        refusal(format!(
            "it is cut short in {}row {} of {}",
            maze.unwrap_or_default(),
            row + 1,
            self.header.shape.rows
        ))
    }

    fn expect_end(&mut self) -> Result<(), Error> {
        match io::copy(&mut self.input.by_ref().take(1), &mut io::sink())? {
            0 => Ok(()),
            _ => Err(refusal(
                "more data follows it, perhaps a second array: join mazes with numpy.stack, and save once",
            )),
        }
    }
}
