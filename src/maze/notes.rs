//! What a file says beside its grid.

use crate::error::Location;
use crate::grid::{Pair, Point};
use crate::quoted::Quoted;

#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub start: Option<Position>,
    pub end: Option<Position>,
    /// The first note with numbers of no known meaning, which may be the ends too.
    pub other_numbers: Option<Note>,
    /// A record's `id`, as JSON text.
    pub id: Option<Box<str>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub text: Quoted,
    pub at: Location,
}

impl Note {
    pub fn new(text: &str, at: Location) -> Self {
        let text = Quoted::new(text);
        Self { text, at }
    }
}

/// The start or the end, as a member of a record gives it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Position {
    /// From our own answer, where it is always a row and a column from 0.
    Own(Point),
    /// A row and a column, counted from the caller's base.
    RowCol(Pair),
    /// Two numbers, of which either could be the row.
    Bare(Pair),
    /// Our own answer for an unsolvable maze does not say where the end was.
    Lost,
}
