//! NumPy's `.npy` files: one maze, or a stack of them. A value means what it would as text.

mod header;
mod values;

use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::builder::Builder;
use super::options::Options;
use super::symbol_rules::SymbolRules;
use crate::error::Error;
use crate::grid::Shape;
use crate::maze::table::Table;
use header::Header;
use values::{Row, refusal};

pub(super) const SIGNATURE: &[u8] = b"\x93NUMPY";

/// The mazes of one array.
pub(super) struct Array<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    header: Header,
    rules: SymbolRules,
    row: Vec<u8>,
    /// In Fortran order no row is whole until the last column has come, so all are held.
    columns: Vec<u8>,
    /// The mazes that have been read.
    done: usize,
    is_over: bool,
}

impl Iterator for Array<'_> {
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

impl<'a> Array<'a> {
    pub fn new(mut input: impl Read + 'a, options: &Options) -> Result<Self, Error> {
        Ok(Self {
            header: Header::read(&mut input, options.split)?,
            input: BufReader::with_capacity(128 << 10, Box::new(input)),
            rules: SymbolRules::new(options),
            row: Vec::new(),
            columns: Vec::new(),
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
        let (mut builder, mut added) = (Builder::new(&self.rules), Ok(()));
        for index in 0..self.header.shape.rows {
            self.read_row(index)?;
            let (value, builder, rules) = (self.header.value, &mut builder, &self.rules);
            if value.is_big_endian {
                self.row.chunks_mut(value.width).for_each(<[u8]>::reverse);
            }
            let row = Row {
                builder,
                bytes: &self.row,
                line: index + 1,
                rules,
            };
            added = added.and_then(|()| (value.add_row)(row));
        }
        if self.total() == 1 {
            self.expect_end()?;
        }
        Ok(added.and_then(|()| builder.finish()))
    }

    fn read_row(&mut self, index: usize) -> Result<(), Error> {
        let Shape { rows, cols } = self.header.shape;
        let (width, total) = (self.header.value.width, self.total());
        let cut_short = |place| Err(refusal(format!("it is cut short in {place}")));
        if !self.header.is_fortran {
            self.row.resize(cols * width, 0);
            let maze = || format!("maze {} of {total}, ", self.done + 1);
            return match self.input.read_exact(&mut self.row) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                    let maze = self.header.stack.map(|_| maze()).unwrap_or_default();
                    cut_short(format!("{maze}row {} of {rows}", index + 1))
                }
                read => Ok(read?),
            };
        }
        let column = (rows * width).saturating_mul(total);
        if self.columns.is_empty() {
            // Memory grows only as the bytes come, since a header may promise anything.
            let mut all = self.input.by_ref().take(column.saturating_mul(cols) as u64);
            let whole = all.read_to_end(&mut self.columns)? / column;
            if whole < cols {
                return cut_short(format!("column {} of {cols}", whole + 1));
            }
        }
        let first = (self.done + index * total) * width;
        let values = self.columns.chunks(column).map(|it| &it[first..][..width]);
        self.row.clear();
        self.row.extend(values.flatten());
        Ok(())
    }

    fn expect_end(&mut self) -> Result<(), Error> {
        let why = "more data follows it, perhaps a second array: join mazes with numpy.stack";
        match self.input.fill_buf()? {
            [] => Ok(()),
            _ => Err(refusal(why)),
        }
    }
}
