//! Why there is no maze to solve, where, and what would settle it.

use std::{fmt, io};

use crate::grid::{Base, Coords, Shape, SizeError};
use crate::place::{ParsePlaceError, Place};
use crate::quoted::Quoted;

/// Input that is not one maze beyond doubt.
#[derive(Debug)]
pub struct Error(Box<Details>);

/// What sort of trouble an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading failed. The error's [`source`](std::error::Error::source) is the [`io::Error`].
    Io,
    /// The input is in a format that is not read.
    Format,
    /// The input is past a limit.
    Limit,
    /// The input is not one whole grid, picture, array, path or query.
    Malformed,
    /// What a symbol stands for is not known.
    Symbols,
    /// The start or an end is a wall, off the grid, or in doubt.
    Place,
}

/// What the caller could settle, and so what hints to give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// Which symbols are wall.
    Walls,
    /// Whether a cost of 0 is wall.
    Zero,
    /// The caller names a symbol that the grid lacks.
    Symbol,
    /// Where the start or the end is.
    Ends,
    /// A position is on a wall or off the grid.
    Position,
    /// Whether a pair has its row first.
    Order,
    /// Whether there is one maze.
    Several,
}

impl Doubt {
    pub fn because(self, cause: impl ToString) -> Error {
        let kind = match self {
            Self::Walls | Self::Zero | Self::Symbol => ErrorKind::Symbols,
            Self::Ends | Self::Position | Self::Order => ErrorKind::Place,
            Self::Several => ErrorKind::Malformed,
        };
        let mut error = Error::new(kind, cause);
        error.0.doubt = Some(self);
        error
    }
}

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    doubt: Option<Doubt>,
    source: Option<io::Error>,
    location: Option<Location>,
    fixes: Vec<Fix>,
    id: Option<Box<str>>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.message.fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_ref()?)
    }
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.to_string(),
            doubt: None,
            source: None,
            location: None,
            fixes: Vec::new(),
            id: None,
        }))
    }

    pub(crate) fn malformed(message: impl ToString) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    /// What sort of trouble it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where in the text the trouble is, if it has a place.
    pub fn location(&self) -> Option<Location> {
        self.0.location
    }

    /// Up to three ways to settle it, which have been tried on the input.
    pub fn fixes(&self) -> &[Fix] {
        &self.0.fixes
    }

    /// The [`Map::id`](crate::Map::id) of the maze that this is about, if reading got as far as that.
    pub fn id(&self) -> Option<&str> {
        self.0.id.as_deref()
    }

    pub(crate) fn with_id(mut self, id: Option<Box<str>>) -> Self {
        self.0.id = id;
        self
    }

    pub(crate) fn fixes_mut(&mut self) -> &mut Vec<Fix> {
        &mut self.0.fixes
    }

    pub(crate) fn at(mut self, location: Location) -> Self {
        self.0.location.get_or_insert(location);
        self
    }

    pub(crate) fn doubt(&self) -> Option<Doubt> {
        self.0.doubt
    }

    /// Whether the rest of the input is not worth reading.
    pub(crate) fn is_final(&self) -> bool {
        use ErrorKind::*;
        matches!(self.0.kind, Io | Format | Limit) && !self.0.message.contains("different symbols")
    }
}

/// A place in a text, or the row and column of an array, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// The line.
    pub line: usize,
    /// The character within it.
    pub column: usize,
}

impl Location {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    pub(crate) fn of_line(line: usize) -> Self {
        Self { line, column: 1 }
    }

    /// Where `text` ends if it begins here.
    #[inline]
    pub(crate) fn after(mut self, text: &[u8]) -> Self {
        for (i, &byte) in text.iter().enumerate() {
            match byte {
                b'\r' if matches!(text.get(i + 1), Some(b'\r' | b'\n')) => {}
                b'\r' | b'\n' => self = self.next_line(),
                0x80..0xC0 => {}
                _ => self.column += 1,
            }
        }
        self
    }

    #[inline]
    pub(crate) fn next_line(self) -> Self {
        Self {
            line: self.line + 1,
            column: 1,
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// One reading of an ambiguous input, and how to ask for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The case in which it is right, such as "if 0 is the wall".
    pub when: String,
    /// What to change in the [`Options`](crate::Options).
    pub settings: Vec<Setting>,
}

/// A change to the [`Options`](crate::Options). It takes the place of any earlier value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Make these symbols, with commas between, the wall.
    Wall(String),
    /// Make these symbols, with commas between, the road.
    Road(String),
    /// Start here.
    Start(Place),
    /// End here.
    End(Place),
    /// Read several mazes.
    Split,
    /// Where each number is its own cost, let 0 be road that costs nothing.
    FreeZero,
    /// Settle the tones of a picture at this lightness.
    Threshold(u8),
    /// Take pairs of numbers in this order.
    Coords(Coords),
    /// Count rows and columns from this number.
    Base(Base),
}

impl From<SizeError> for Error {
    fn from(error: SizeError) -> Self {
        match error {
            SizeError::NoCells => Self::malformed(error),
            SizeError::TooLarge => Self::new(ErrorKind::Limit, error),
        }
    }
}

impl From<ParsePlaceError> for Error {
    fn from(error: ParsePlaceError) -> Self {
        Self::new(ErrorKind::Place, error)
    }
}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, &source);
        error.0.source = Some(source);
        error
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("there are words here but no maze: a maze is rows of 0 for road and 1 for wall")]
    OnlyWords,
    #[error("this is not text{OTHER_FORMATS}: save the maze as UTF-8 text")]
    NotText,
    /// A format that is known but not read, and the way to convert it.
    #[error("this is {0}")]
    OtherFormat(&'static str),
    #[error("the input runs on past the limit without another row: is this a maze?")]
    TooLong,

    #[error("this row has {found} cells, but {} has {expected}: {}", other_row(*line), mend_row(*found, *expected))]
    Ragged {
        found: usize,
        expected: usize,
        line: Option<usize>,
    },
    #[error("there is {0} between rows, so there may be two mazes here: remove it if there is one")]
    Divided(&'static str),
    #[error("another maze begins here")]
    SecondMaze,
    #[error(
        "{line} is neither a row nor the size of the grid, which has {} rows and {} columns: \
         it may be cut short",
        shape.rows, shape.cols
    )]
    WrongSize { line: Quoted, shape: Shape },
    #[error("{0} could change the list that it stands beside: write out the result, cell by cell")]
    Expression(Quoted),
    #[error("{0}")]
    Syntax(&'static str),

    #[error("there are more than {0} different symbols: remove any column that numbers the rows")]
    TooManySymbols(usize),

    #[error("cannot read the picture: {0}")]
    Picture(String),
}

const OTHER_FORMATS: &str = if cfg!(all(feature = "pictures", feature = "arrays")) {
    ", nor a .npy array, nor a PNG, GIF, BMP, JPEG, WebP, PBM, PGM or PPM picture"
} else {
    ", nor in any format that this build reads"
};

fn other_row(line: Option<usize>) -> String {
    line.map_or("the rest of the grid".into(), |line| {
        format!("the row on line {line}")
    })
}

fn mend_row(found: usize, expected: usize) -> &'static str {
    if found > expected && found.is_multiple_of(expected) {
        "if rows have run together, put each on a line of its own"
    } else {
        "make every row the same length"
    }
}

impl Problem {
    pub fn at(self, location: Location) -> Error {
        Error::from(self).at(location)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        use Problem::*;
        let kind = match problem {
            NotText | OtherFormat(_) => ErrorKind::Format,
            TooLong | OnlyWords | TooManySymbols(_) => ErrorKind::Limit,
            Divided(_) | SecondMaze => return Doubt::Several.because(problem),
            _ => ErrorKind::Malformed,
        };
        Self::new(kind, problem)
    }
}
