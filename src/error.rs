//! Why there is no maze to solve, where, and what would settle it.

use std::{fmt, io};

use crate::grid::{Base, Coords, SizeError};
use crate::place::{ParsePlaceError, Place};

/// Input that is not one maze beyond doubt.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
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
        let mut error = kind.because(cause);
        error.0.doubt = Some(self);
        error
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Details {
    kind: ErrorKind,
    message: String,
    doubt: Option<Doubt>,
    source: Option<io::Error>,
    location: Option<Location>,
    fixes: Vec<Fix>,
    id: Option<Box<str>>,
}

impl ErrorKind {
    #[cold]
    pub(crate) fn because(self, cause: impl ToString) -> Error {
        Error(Box::new(Details {
            kind: self,
            message: cause.to_string(),
            doubt: None,
            source: None,
            location: None,
            fixes: Vec::new(),
            id: None,
        }))
    }
}

impl Error {
    pub(crate) fn malformed(cause: impl ToString) -> Self {
        ErrorKind::Malformed.because(cause)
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

    pub(crate) fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.0.fixes.extend(fixes);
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
    pub(crate) fn after(mut self, mut text: &[u8]) -> Self {
        if let Some(last) = memchr::memrchr(b'\n', text) {
            self = Self::of_line(self.line + memchr::memchr_iter(b'\n', text).count());
            text = &text[last + 1..];
        }
        self.column += text.iter().filter(|&it| it & 0xC0 != 0x80).count();
        self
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
            SizeError::TooLarge => ErrorKind::Limit.because(error),
        }
    }
}

impl From<ParsePlaceError> for Error {
    fn from(error: ParsePlaceError) -> Self {
        ErrorKind::Place.because(error)
    }
}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let mut error = ErrorKind::Io.because(&source);
        error.0.source = Some(source);
        error
    }
}
