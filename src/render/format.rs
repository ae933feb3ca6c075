//! What to print, and how it should look.

use std::io;

/// What to print of a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// The path, the marked maze and the verdict.
    #[default]
    Text,
    /// One JSON object on one line.
    Json,
    /// The last line of [`Self::Text`].
    Verdict,
    /// One `ROW,COL` a line.
    Path,
    /// The moves, such as `DDRR`.
    Directions,
    /// The number of steps.
    Steps,
    /// The path's [`Length`](crate::Length).
    Cost,
    /// The marked maze.
    Maze,
    /// A NumPy array, which only a [`DistanceReport`](super::DistanceReport) has.
    Npy,
}

pub(super) fn unsuited(format: Format) -> io::Error {
    let message = format!("this result cannot be written as {format:?}");
    io::Error::new(io::ErrorKind::InvalidInput, message)
}

/// How to draw the marked maze in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// 1 for wall, 0 for road and 2 for visited.
    Digits,
    /// `#` for wall, `*` for the path and `.` for dead ends.
    Ascii,
    /// Solid squares for walls.
    Blocks,
}

/// The size of a terminal, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// The height.
    pub lines: usize,
    /// The width.
    pub columns: usize,
}

/// How text should look. The default suits a file or a pipe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look<'a> {
    /// By default, digits for a grid of digits and ASCII for the rest.
    pub style: Option<Style>,
    /// Colour the maze with ANSI escapes.
    pub color: bool,
    /// Shorten a path or maze that is too large to read on this screen.
    pub screen: Option<Screen>,
    /// Begins each line of the formats other than text, maze and JSON.
    pub prefix: &'a str,
}
