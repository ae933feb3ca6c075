//! Bytes to maps and mazes.
//!
//! The first bytes tell a [`picture`] from an [`array`](mod@array) or [`text`]. Those two give a
//! table of symbols, which the [`legend`] turns into a [`Map`]. The start and the ends are settled
//! afterwards, by [`Map::maze`], and if anything is in doubt, [`hints`] says what would settle it.

#[cfg(feature = "arrays")]
mod array;
mod builder;
mod costs;
mod hints;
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
mod text;

use std::io::{Cursor, ErrorKind, Read};
use std::iter;
use std::str::FromStr;

pub use options::{CostLegend, Legend, Options, Question, SymbolCost};
pub use path::read_attempt;
pub use queries::{Queries, read_queries};

use crate::error::{Doubt, Error};
use crate::grid::SizeError;
use crate::maze::table::Table;
use crate::maze::{Map, Maze};
use symbol_rules::SymbolRules;
use text::{Text, Texts};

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
/// Reading failed, or the input is not one maze beyond doubt.
pub fn read(input: impl Read, options: &Options) -> Result<Maze, Error> {
    read_all(input, options).only()?.maze(options)
}

/// Reads one map, which needs no start and no end.
///
/// # Errors
/// Reading failed, or the input is not one grid of wall and road beyond doubt.
pub fn read_map(input: impl Read, options: &Options) -> Result<Map, Error> {
    let map = read_all(input, options).only();
    let map = map.and_then(|mut it| it.ask(options, |map, _| Ok(map)));
    map.map_err(hints::without_split)
}

/// Reads each maze as it arrives. There is at least one item, and just one unless
/// [`Mazes::is_stream`]. After a bad maze it carries on with the next, if it can find it.
pub fn read_all<'a>(input: impl Read + 'a, options: &'a Options) -> Mazes<'a> {
    Mazes::open(input, options).unwrap_or_else(|error| Mazes::of(iter::once(Err(error)), options))
}

/// The mazes of one input, from [`read_all`].
pub struct Mazes<'a> {
    sources: Box<dyn Iterator<Item = Result<Source, Error>> + 'a>,
    options: &'a Options,
    /// The number of mazes in an array of three dimensions.
    stack: Option<usize>,
}

impl Iterator for Mazes<'_> {
    type Item = Result<Maze, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let document = self.next_document()?;
        Some(document.and_then(|mut it| it.maze(self.options)))
    }
}

impl<'a> Mazes<'a> {
    /// Does only as much of [`next`](Iterator::next) as has to be done in order. The rest can be left
    /// to another thread.
    pub fn next_document(&mut self) -> Option<Result<Document, Error>> {
        let source = self.sources.next()?.map(Document);
        Some(source.map_err(|error| hints::offer(error, self.options, None)))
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

    fn of(sources: impl Iterator<Item = Result<Source, Error>> + 'a, options: &'a Options) -> Self {
        Self {
            sources: Box::new(sources),
            options,
            stack: None,
        }
    }

    fn open(mut input: impl Read + 'a, options: &'a Options) -> Result<Self, Error> {
        let head = read_signature(&mut input)?;
        other_formats::refuse_binary(&head)?;
        let of_table = |table: Result<Table, Error>| Ok(Source::Table(table?.into()));
        #[cfg(feature = "pictures")]
        if let Some(format) = picture::format(&head) {
            let decoded = picture::Decoded::read(head, input, format)?;
            return Ok(Self::of(iter::once(Ok(Source::Picture(decoded))), options));
        }
        #[cfg(feature = "arrays")]
        if head.starts_with(array::SIGNATURE) {
            let array = array::Array::new(Cursor::new(head).chain(input), options)?;
            let stack = array.stack();
            let mazes = Self::of(array.map(of_table), options);
            return Ok(Self { stack, ..mazes });
        }
        // The mazes of a list must be counted here, so that each has its number.
        let sources = Texts::new(Cursor::new(head).chain(input), options).flat_map(move |text| {
            let (one, several) = match text {
                Ok(mut text) if text.may_hold_several => {
                    (None, text.tables(&SymbolRules::new(options)))
                }
                text => (Some(text.map(Source::Text)), Vec::new()),
            };
            one.into_iter().chain(several.into_iter().map(of_table))
        });
        Ok(Self::of(sources, options))
    }

    /// Refuses a stack of which all but the first would be dropped unasked.
    fn only(mut self) -> Result<Document, Error> {
        if let Some(count @ 2..) = self.stack.filter(|_| !self.options.split) {
            let error =
                Doubt::Several.because(format!("this is a stack of {count} mazes, not one"));
            return Err(hints::offer(error, self.options, None));
        }
        self.next_document().ok_or(SizeError::NoCells)?
    }
}

/// The part of an input that holds one maze, from [`Mazes::next_document`].
pub struct Document(Source);

enum Source {
    Text(Text),
    Table(Box<Table>),
    #[cfg(feature = "pictures")]
    Picture(picture::Decoded),
}

impl Document {
    /// A measure of the work that it holds: the bytes of a text, or the cells of an array. `None`
    /// for a picture.
    pub fn size(&self) -> Option<usize> {
        match &self.0 {
            Source::Text(text) => Some(text.size()),
            Source::Table(table) => Some(table.shape().area()),
            #[cfg(feature = "pictures")]
            Source::Picture(_) => None,
        }
    }

    /// The maze that [`Mazes`] would have given, if `options` are those that it was read with.
    ///
    /// # Errors
    /// As for [`read`].
    pub fn maze(&mut self, options: &Options) -> Result<Maze, Error> {
        self.ask(options, |map, options| match &options.question {
            Question::Path => map.maze(options.start.as_ref(), &options.ends),
            Question::Distances => map.maze_from(options.start.as_ref()),
            Question::Reach(targets) => map.maze_reaching(options.start.as_ref(), targets),
        })
    }

    /// Puts `question` to the map, and if either fails works out what would succeed.
    fn ask<T>(
        &mut self,
        options: &Options,
        question: impl Fn(Map, &Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut attempt = |options: &Options| self.0.answer(options, &question);
        attempt(options).map_err(|error| hints::tried(error, options, attempt))
    }
}

impl Source {
    /// An error comes with the hints that could settle it, untried.
    fn answer<T>(
        &mut self,
        options: &Options,
        question: impl Fn(Map, &Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let offer = |error| hints::offer(error, options, None);
        let table = match self {
            #[cfg(feature = "pictures")]
            Self::Picture(decoded) => return decoded.ask(options, &question).map_err(offer),
            _ if options.threshold.is_some() || options.pixels => {
                let why = "--threshold and --pixels are for pictures, and this is not one";
                return Err(Error::malformed(why));
            }
            Self::Table(table) => &mut **table,
            Self::Text(text) => {
                let is_spent = text.has_lane();
                let table = text.tables(&SymbolRules::new(options)).pop();
                let table = table.ok_or(SizeError::NoCells)?.map_err(offer)?;
                if is_spent {
                    *self = Self::Table(table.into());
                    return self.answer(options, question);
                }
                &mut { table }
            }
        };
        let answer = legend::map(table, options).and_then(|map| question(map, options));
        answer.map_err(|it| hints::offer(it, options, Some(table)).with_id(table.notes.id.clone()))
    }
}

/// Reads enough to know a binary format by. No signature begins with a digit or a bracket, and a
/// short maze in a pipe must not wait for more.
fn read_signature(input: &mut impl Read) -> Result<Vec<u8>, Error> {
    const LONGEST: usize = 16;
    let (mut head, mut buffer) = (Vec::new(), [0; LONGEST]);
    let is_text =
        |head: &[u8]| matches!(head, [b'0'..=b'9' | b'[' | b'{', ..] | [.., b'\n', b'\n']);
    while head.len() < LONGEST && !is_text(&head) {
        match input.read(&mut buffer) {
            Ok(0) => break,
            Ok(count) => head.extend(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(head)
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
