//! Why there is no maze to solve, where, and what would settle it.

use std::{fmt, io};

use crate::grid::{Pos, SizeError};
use crate::read::Place;

/// Input that is not one maze beyond doubt.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.problem)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    problem: Problem,
    location: Option<Location>,
    fixes: Vec<Fix>,
}

impl Error {
    /// Where in the text the trouble is, if it has a place.
    pub fn location(&self) -> Option<Location> {
        self.0.location
    }

    /// Ways to settle it, of which the caller must choose one.
    pub fn fixes(&self) -> &[Fix] {
        &self.0.fixes
    }

    pub(crate) fn at(mut self, location: Location) -> Self {
        self.0.location.get_or_insert(location);
        self
    }

    pub(crate) fn fix(
        mut self,
        when: impl Into<String>,
        settings: impl Into<Vec<Setting>>,
    ) -> Self {
        self.0.fixes.push(Fix {
            when: when.into(),
            settings: settings.into(),
        });
        self
    }

    /// Whether the rest of the input is not worth reading.
    pub(crate) fn is_final(&self) -> bool {
        use Problem::*;
        matches!(
            self.0.problem,
            Io(_) | NotText | Size(_) | TooLong | OnlyWords
        )
    }
}

/// A place in a text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// The line.
    pub line: usize,
    /// The character within it.
    pub column: usize,
}

impl Location {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// Where `text` ends if it begins here.
    #[inline]
    pub(crate) fn after(mut self, text: &[u8]) -> Self {
        for &byte in text {
            match byte {
                b'\n' => {
                    self = Self {
                        line: self.line + 1,
                        column: 1,
                    }
                }
                0x80..0xC0 => {}
                _ => self.column += 1,
            }
        }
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

/// A change to the [`Options`](crate::Options).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Make these symbols the wall.
    Wall(String),
    /// Start here.
    Start(Place),
    /// End here.
    End(Place),
    /// Read several mazes.
    Split,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("{0}")]
    Io(io::Error),
    #[error(transparent)]
    Size(SizeError),
    #[error("there are words here but no maze: a maze is rows of 0 for road and 1 for wall")]
    OnlyWords,
    #[error("this is not text, nor a PNG, GIF, BMP or JPEG picture: save the maze as UTF-8 text")]
    NotText,
    #[error("the input runs on past the limit without another row: is this a maze?")]
    TooLong,

    #[error("this row has {found} cells, but {model} has {expected}: {}", mend_row(*found, *expected))]
    Ragged {
        found: usize,
        expected: usize,
        model: String,
    },
    #[error("{0} between rows, so there may be two mazes here: remove it if there is one")]
    Divided(&'static str),
    #[error("another maze begins here")]
    SecondMaze,
    #[error(
        "{line} is neither a row nor the size of the grid, which has {rows} rows and {cols} columns: \
         the file may be cut short; if not, mend or remove this line"
    )]
    WrongSize {
        line: Quoted,
        rows: usize,
        cols: usize,
    },
    #[error("{0} is not the size of the grid, and may say where the start or the end is")]
    LooseNumbers(Quoted),
    #[error("{0}")]
    Syntax(&'static str),

    #[error("{what} (the symbols are {census})")]
    Legend { what: String, census: String },
    #[error("there are more than {0} different symbols: is this a maze?")]
    TooManySymbols(usize),

    #[error("the {role} {pos} is on a wall: give a road cell as ROW,COL, counting from 0")]
    OnWall { role: &'static str, pos: Pos },
    #[error(
        "the {role} {pos} is off the grid, whose rows are 0 to {} and columns 0 to {}{}",
        rows - 1, cols - 1, run_together(*rows)
    )]
    OffGrid {
        role: &'static str,
        pos: Pos,
        rows: usize,
        cols: usize,
    },
    #[error("no start is given or marked, and the border has {openings}{}", run_together(*rows))]
    NoStart { openings: String, rows: usize },
    #[error("the start is on the file's end marker {0}, so the end is not known")]
    StartOnEndMarker(Quoted),
    #[error("{0}")]
    Place(String),

    #[error("cannot read the picture: {0}")]
    Picture(String),
    #[error("cannot read the path: {0}")]
    Attempt(String),
}

fn mend_row(found: usize, expected: usize) -> &'static str {
    if found > expected && found.is_multiple_of(expected) {
        "if rows have run together, put each on a line of its own"
    } else {
        "make every row the same length"
    }
}

fn run_together(rows: usize) -> &'static str {
    if rows == 1 {
        " (there is only one row: put each row on a line of its own)"
    } else {
        ""
    }
}

impl Problem {
    pub fn at(self, location: Location) -> Error {
        Error::from(self).at(location)
    }
}

impl From<Problem> for Error {
    #[cold]
    fn from(problem: Problem) -> Self {
        Self(Box::new(Details {
            problem,
            location: None,
            fixes: Vec::new(),
        }))
    }
}

impl From<SizeError> for Error {
    fn from(error: SizeError) -> Self {
        Problem::Size(error).into()
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Problem::Io(error).into()
    }
}

/// Text from the input, made short and safe to print.
#[derive(Clone, Debug)]
pub(crate) struct Quoted(String);

impl Quoted {
    pub fn new(text: &str) -> Self {
        const LONGEST: usize = 32;
        if text == " " {
            return Self("blank".into());
        }
        let shown = text.chars().take(LONGEST).flat_map(char::escape_debug);
        let rest = if text.chars().nth(LONGEST).is_some() {
            "..."
        } else {
            ""
        };
        Self(format!("'{}{rest}'", shown.collect::<String>()))
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
