//! Bytes to maps and mazes.
//!
//! The first bytes tell a [`picture`] from [`text`]. A text reader gives a grid of [`symbols`], which
//! a legend turns into a [`Map`]. The start and the ends are settled afterwards, by [`Map::maze`].

mod advice;
mod lattice;
mod options;
mod other_formats;
mod path;
mod picture;
mod source;
mod symbols;
mod text;

use std::io::{Cursor, ErrorKind, Read};
use std::iter;
use std::str::FromStr;

pub use options::{CostLegend, Legend, Options, Question, SymbolCost};
pub use path::read_attempt;

use crate::error::{Error, Problem};
use crate::grid::SizeError;
use crate::maze::{Map, Maze};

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
/// Reading failed, or the input is not one maze beyond doubt. Any [`Error::fixes`] about its symbols
/// or its ends have been tried, and lead to a maze.
pub fn read(input: impl Read, options: &Options) -> Result<Maze, Error> {
    read_all(input, options)
        .next()
        .unwrap_or_else(|| Err(SizeError::NoCells.into()))
}

/// Reads each maze as it arrives. There is at least one item, and just one without
/// [`Options::split`]. After a bad maze it carries on with the next, if it can find it.
pub fn read_all<'a>(
    input: impl Read + 'a,
    options: &'a Options,
) -> Box<dyn Iterator<Item = Result<Maze, Error>> + 'a> {
    let ask = |map: Map, options: &Options| match &options.question {
        Question::Path => map.maze(options.start.as_ref(), &options.ends),
        Question::Distances => map.maze_from(options.start.as_ref()),
        Question::Reach(targets) => map.maze_reaching(options.start.as_ref(), targets),
    };
    Box::new(contents(input, options).map(move |content| content?.ask(options, ask)))
}

/// Reads one map, which needs no start and no end.
///
/// # Errors
/// Reading failed, or the input is not one grid of wall and road beyond doubt.
pub fn read_map(input: impl Read, options: &Options) -> Result<Map, Error> {
    let content = contents(input, options).next().ok_or(SizeError::NoCells)?;
    content?.ask(options, |map, _| Ok(map))
}

/// One maze of an input, decoded.
enum Content {
    Text(Box<symbols::Parsed>),
    Picture(picture::Decoded),
}

impl Content {
    /// Puts `question` to the map, and if either fails works out what would succeed.
    fn ask<T>(
        mut self,
        options: &Options,
        question: impl Fn(Map, &Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut attempt = |options: &Options| match &mut self {
            Self::Text(_) if options.threshold.is_some() => {
                Err(Problem::Syntax("a threshold is for pictures, and this is not one").into())
            }
            Self::Text(parsed) => question(parsed.map(options)?, options),
            Self::Picture(_) if options.costs.is_some() => {
                Err(Problem::Picture("it has no symbols or numbers to give costs to".into()).into())
            }
            Self::Picture(decoded) => decoded.ask(options, &question),
        };
        attempt(options).map_err(|error| advice::complete(error, options, &mut attempt))
    }
}

fn contents<'a>(
    mut input: impl Read + 'a,
    options: &'a Options,
) -> Box<dyn Iterator<Item = Result<Content, Error>> + 'a> {
    let mut head = Vec::new();
    let sniffed =
        read_signature(&mut input, &mut head).and_then(|()| other_formats::refuse_binary(&head));
    match sniffed.map(|()| picture::format(&head)) {
        Err(error) => Box::new(iter::once(Err(error))),
        Ok(Some(format)) => Box::new(iter::once(
            picture::Decoded::read(head, input, format).map(Content::Picture),
        )),
        Ok(None) => Box::new(
            text::Mazes::new(Cursor::new(head).chain(input), options)
                .map(|it| it.map(|parsed| Content::Text(parsed.into()))),
        ),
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
