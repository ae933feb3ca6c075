//! Bytes to mazes.
//!
//! [`survey`] looks at the first lines and picks a reader. Each text reader fills a [`sheet`] with
//! symbols and gives back a [`Page`]; [`legend`] then says what the symbols mean, and [`ends`] where
//! the path begins and finishes. A new text form needs its reader, a test in [`survey`], and an
//! arm in [`text`].

pub(crate) mod lattice;
pub(crate) mod options;
mod path;
pub(crate) mod picture;
pub(crate) mod symbols;
pub(crate) mod text;

use std::io::{Cursor, Read};
use std::str::FromStr;

pub use options::{Corner, Legend, Options, Place};
pub use path::read_attempt;

use crate::error::Error;
use crate::grid::Pos;
use crate::grid::SizeError;
use crate::maze::Maze;

use text::outside::Surround;

use crate::maze::settle as ends;
use crate::maze::symbols::Table;
use symbols::legend;

/// Reads one maze in any form: a grid of symbols, a list literal, a line drawing or a picture.
///
/// ```
/// use mazesolve::{Legend, Options, Pos, read};
///
/// let options = Options { legend: Legend::Wall(vec!["0".into()]), ..Options::default() };
/// let maze = read("0,0,0\n1,1,1\n0,0,0".as_bytes(), &options)?;
/// assert_eq!(maze.start(), Pos::new(1, 0));
/// # Ok::<(), mazesolve::Error>(())
/// ```
///
/// # Errors
/// Reading failed, or the input is not one maze beyond doubt.
pub fn read(input: impl Read, options: &Options) -> Result<Maze, Error> {
    read_all(input, options)
        .next()
        .unwrap_or_else(|| Err(SizeError::NoCells.into()))
}

/// Reads each maze as it arrives. There is at least one item, and just one without
/// [`Options::split`]. After a bad maze it carries on with the next, if it can find it.
pub fn read_all<'a>(
    mut input: impl Read + 'a,
    options: &'a Options,
) -> Box<dyn Iterator<Item = Result<Maze, Error>> + 'a> {
    let mut head = Vec::with_capacity(picture::SIGNATURE);
    match picture::sniff(&mut input, &mut head) {
        Err(error) => Box::new([Err(error.into())].into_iter()),
        Ok(Some(format)) => Box::new([picture::read(head, input, format, options)].into_iter()),
        Ok(None) => Box::new(text::Text::new(Cursor::new(head).chain(input), options)),
    }
}

/// Reads with the default [`Options`].
impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read(text.as_bytes(), &Options::default())
    }
}

/// A form's own conventions for symbols.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Plain,
    MovingAi,
    Drawing,
    /// Our own JSON, which says where the path began and finished.
    Answer {
        start: Option<Pos>,
        end: Option<Pos>,
    },
}

/// What a text reader found.
pub(crate) struct Page {
    table: Table,
    surround: Surround,
    dialect: Dialect,
}

impl Page {
    fn new(table: Table, surround: Surround) -> Self {
        Self {
            table,
            surround,
            dialect: Dialect::Plain,
        }
    }

    fn into_maze(self, options: &Options) -> Result<Maze, Error> {
        let doubt = self.surround.judge(&self.table, options)?;
        let (grid, marks) = legend::interpret(self.table, self.dialect, options)?;
        ends::settle(grid, marks, None, doubt, options)
    }
}
