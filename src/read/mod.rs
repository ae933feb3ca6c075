//! Bytes to maps and mazes.
//!
//! The first bytes tell a [`picture`] from an [`array`](mod@array) or text. Those two give a
//! table of symbols, which a legend turns into a [`Map`]. The start and the ends are settled
//! afterwards, by [`Map::maze`].

#[cfg(feature = "arrays")]
mod array;
mod builder;
mod costs;
mod hints;
mod lattice;
mod legend;
mod lexer;
mod lines;
mod options;
mod other_formats;
mod path;
#[cfg(feature = "pictures")]
mod picture;
mod queries;
mod symbol_rules;
mod windowed;

use std::io::{Cursor, ErrorKind, Read};
use std::iter;
use std::str::FromStr;

pub use options::{CostLegend, Legend, Options, Question, SymbolCost};
pub use path::read_attempt;
pub use queries::{Queries, read_queries};

use symbol_rules::SymbolRules;

use crate::error::{Doubt, Error, Problem};
use crate::grid::SizeError;
use crate::maze::table::Table;
use crate::maze::{Map, Maze};

/// Reads one maze in any form: a grid of symbols, a list literal, a line drawing, a picture or a
/// NumPy array.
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
/// Reading failed, or the input is not one maze beyond doubt. Any [`Error::fixes`] about its symbols
/// or its ends have been tried, and lead to a maze.
pub fn read(input: impl Read, options: &Options) -> Result<Maze, Error> {
    read_all(input, options)
        .expect_one()?
        .next()
        .unwrap_or_else(|| Err(SizeError::NoCells.into()))
}

/// Reads each maze as it arrives. There is at least one item, and just one unless
/// [`Mazes::is_stream`]. After a bad maze it carries on with the next, if it can find it.
pub fn read_all<'a>(input: impl Read + 'a, options: &'a Options) -> Mazes<'a> {
    Mazes::open(input, options).unwrap_or_else(|error| Mazes {
        contents: Box::new(iter::once(Err(error))),
        options,
        stack: None,
    })
}

/// The mazes of one input, from [`read_all`].
pub struct Mazes<'a> {
    contents: Box<dyn Iterator<Item = Result<Content, Error>> + 'a>,
    options: &'a Options,
    /// The number of mazes in an array of three dimensions.
    stack: Option<usize>,
}

impl Iterator for Mazes<'_> {
    type Item = Result<Maze, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(
            self.next_draft()?
                .and_then(|mut it| it.settle(self.options)),
        )
    }
}

/// A maze that has been read, but whose legend and ends are yet to be settled. That can be left to
/// another thread.
pub struct Draft(Content);

impl Draft {
    /// The number of cells. In a picture it is not known yet.
    pub fn cells(&self) -> Option<usize> {
        match &self.0 {
            Content::Text(parsed) => Some(parsed.shape().area()),
            #[cfg(feature = "pictures")]
            Content::Picture(_) => None,
        }
    }

    /// The maze that [`Mazes`] would have given, if `options` are those that it was read with.
    ///
    /// # Errors
    /// As for [`read`].
    pub fn settle(&mut self, options: &Options) -> Result<Maze, Error> {
        let ask = |map: Map, options: &Options| match &options.question {
            Question::Path => map.maze(options.start.as_ref(), &options.ends),
            Question::Distances => map.maze_from(options.start.as_ref()),
            Question::Reach(targets) => map.maze_reaching(options.start.as_ref(), targets),
        };
        self.0.ask(options, ask)
    }
}

impl<'a> Mazes<'a> {
    /// Does only as much of [`next`](Iterator::next) as has to be done in order.
    #[doc(hidden)]
    pub fn next_draft(&mut self) -> Option<Result<Draft, Error>> {
        let content = self.contents.next()?;
        Some(
            content
                .map(Draft)
                .map_err(|error| hints::offer(error, self.options, None)),
        )
    }

    /// Whether there may be several: under [`Options::split`], or in a stack.
    pub fn is_stream(&self) -> bool {
        self.options.split || self.is_stack()
    }

    /// Whether the input is an array of three dimensions. An [`Error::location`] is then within one
    /// of its mazes.
    pub fn is_stack(&self) -> bool {
        self.stack.is_some()
    }

    fn open(mut input: impl Read + 'a, options: &'a Options) -> Result<Self, Error> {
        let mut head = Vec::new();
        read_signature(&mut input, &mut head)?;
        other_formats::refuse_binary(&head)?;
        let of_symbols = |it: Result<Table, Error>| Ok(Content::Text(it?.into()));
        let mazes = |contents: Box<dyn Iterator<Item = _> + 'a>, stack| {
            Ok(Self {
                contents,
                options,
                stack,
            })
        };
        #[cfg(feature = "pictures")]
        if let Some(format) = picture::format(&head) {
            let decoded = picture::Decoded::read(head, input, format)?;
            return mazes(Box::new(iter::once(Ok(Content::Picture(decoded)))), None);
        }
        #[cfg(feature = "arrays")]
        if head.starts_with(array::SIGNATURE) {
            let array = array::Array::new(Cursor::new(head).chain(input), options)?;
            let stack = array.stack();
            return mazes(Box::new(array.map(of_symbols)), stack);
        }
        let text = windowed::Mazes::new(Cursor::new(head).chain(input), options);
        mazes(Box::new(text.map(of_symbols)), None)
    }

    /// Refuses a stack of which all but the first would be dropped unasked.
    fn expect_one(self) -> Result<Self, Error> {
        match self.stack {
            Some(count @ 2..) if !self.options.split => {
                let error =
                    Doubt::Several.because(format!("this is a stack of {count} mazes, not one"));
                Err(hints::offer(error, self.options, None))
            }
            _ => Ok(self),
        }
    }
}

/// Reads one map, which needs no start and no end.
///
/// # Errors
/// Reading failed, or the input is not one grid of wall and road beyond doubt.
pub fn read_map(input: impl Read, options: &Options) -> Result<Map, Error> {
    let mut mazes = read_all(input, options).expect_one()?;
    let content = mazes.contents.next().ok_or(SizeError::NoCells)?;
    content?.ask(options, |map, _| Ok(map))
}

/// One maze of an input, decoded.
enum Content {
    Text(Box<Table>),
    #[cfg(feature = "pictures")]
    Picture(picture::Decoded),
}

impl Content {
    /// Puts `question` to the map, and if either fails works out what would succeed.
    fn ask<T>(
        &mut self,
        options: &Options,
        question: impl Fn(Map, &Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let attempt = |content: &mut Self, options: &Options| match content {
            Self::Text(_) if options.threshold.is_some() => {
                Err(Problem::Syntax("a threshold is for pictures, and this is not one").into())
            }
            Self::Text(parsed) => question(legend::map(parsed, options)?, options),
            #[cfg(feature = "pictures")]
            Self::Picture(_) if options.costs.is_some() => {
                Err(Problem::Picture("it has no symbols or numbers to give costs to".into()).into())
            }
            #[cfg(feature = "pictures")]
            Self::Picture(decoded) => decoded.ask(options, &question),
        };
        attempt(self, options).map_err(|error| {
            let table = match &*self {
                Self::Text(table) => Some(&**table),
                #[cfg(feature = "pictures")]
                Self::Picture(_) => None,
            };
            let error = hints::offer(error, options, table);
            let error = error.with_id(table.and_then(|it| it.notes.id.clone()));
            hints::tried(error, options, |options| attempt(self, options))
        })
    }
}

/// Reads enough to know a binary format by. No signature begins with a digit or a bracket, and a
/// short maze in a pipe must not wait for more.
fn read_signature(input: &mut impl Read, head: &mut Vec<u8>) -> Result<(), Error> {
    const LONGEST: usize = 16;
    let mut buffer = [0; LONGEST];
    while head.len() < LONGEST
        && !matches!(
            head[..],
            [b'0'..=b'9' | b'[' | b'{', ..] | [.., b'\n', b'\n']
        )
    {
        match input.read(&mut buffer) {
            Ok(0) => break,
            Ok(count) => head.extend(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

/// Reads with the default [`Options`].
impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read(text.as_bytes(), &Options::default())
    }
}

/// Reads with the default [`Options`].
impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read_map(text.as_bytes(), &Options::default())
    }
}
