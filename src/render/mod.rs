//! Results as text, JSON and pictures.
//!
//! Every format draws from one [`Scene`], which says what each cell is. A new text format is a
//! variant of [`Format`] and an arm of [`Report::write`].
//!
//! ```
//! use mazesolve::render::{Format, Look, Report};
//! use mazesolve::{Maze, Search, solve};
//!
//! let maze: Maze = "#S##\n#..#\n##E#".parse()?;
//! let solution = solve(&maze, Search::default());
//! let report = Report { name: "example", maze: &maze, solution: &solution, explanation: None };
//! let mut text = Vec::new();
//! report.write(Format::Maze, Look::default(), &mut text)?;
//! assert_eq!(text, b"#S##\n#**#\n##E#\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod cells;
mod centre_line;
mod corridors;
mod distances;
mod escape;
mod film;
mod gif;
mod json;
mod npy;
mod path;
mod png;
mod query;
mod reach;
mod scene;
mod shading;
mod spool;
mod svg;
mod words;

use std::io::{self, Write};

pub use distances::DistanceReport;
pub use escape::printable;
pub use film::Film;
pub use gif::Gif;
pub use json::Refusal;
pub use query::QueryReport;
pub use reach::ReachReport;
pub use scene::Scene;

use crate::grid::{Explanation, Judgement, Path, Solution};
use crate::maze::Maze;
use spool::Spool;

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
    /// A NumPy array, which only a [`DistanceReport`] has.
    Npy,
}

fn unsuited(format: Format) -> io::Error {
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

/// A search's result, ready to write.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// What to call the maze: `source` in JSON, and the title of an SVG.
    pub name: &'a str,
    /// The maze that was searched.
    pub maze: &'a Maze,
    /// What the search of that maze found.
    pub solution: &'a Solution,
    /// Adds to the text, the JSON and the pictures.
    pub explanation: Option<&'a Explanation>,
}

impl Report<'_> {
    /// Writes the result. The formats that show only a path write nothing if there is none.
    ///
    /// # Errors
    /// Writing failed, or the format is [`Format::Npy`].
    pub fn write(&self, format: Format, look: Look, out: &mut dyn Write) -> io::Result<()> {
        let mut out = Spool::new(out);
        match (format, self.solution.path()) {
            (Format::Text, path) => {
                if let Some(path) = path {
                    path::write(path, format, look, self.maze.notation(), &mut out)?;
                    writeln!(out)?;
                }
                cells::write_maze(self, look, &mut out)?;
                writeln!(out)?;
                words::write_explanation(self, look, &mut out)?;
                writeln!(out, "{}", self.verdict())?;
            }
            (Format::Json, _) => json::write_report(self, &mut out)?,
            (Format::Verdict, _) => writeln!(out, "{}{}", look.prefix, self.verdict())?,
            (Format::Maze, _) => cells::write_maze(self, look, &mut out)?,
            (Format::Path | Format::Directions | Format::Steps | Format::Cost, Some(path)) => {
                path::write(path, format, look, self.maze.notation(), &mut out)?
            }
            (Format::Path | Format::Directions | Format::Steps | Format::Cost, None) => {}
            (Format::Npy, _) => return Err(unsuited(format)),
        }
        out.flush()
    }
}

/// Writes one of several routes through `maze`, without the marks of a search.
///
/// # Errors
/// Writing failed.
pub fn write_route(
    name: &str,
    maze: &Maze,
    route: Option<&Path>,
    format: Format,
    look: Look,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = Spool::new(out);
    match (format, route) {
        (Format::Json, _) => json::write_route(name, maze, route, &mut out)?,
        (_, Some(route)) => path::write(route, format, look, maze.notation(), &mut out)?,
        (_, None) => {}
    }
    out.flush()
}

/// Writes the judgement of someone's path, as JSON or else as one line of text. In JSON, `name`
/// names the maze, and `answer` names the path, if it is one of several.
///
/// # Errors
/// Writing failed.
pub fn write_judgement(
    name: &str,
    answer: Option<&str>,
    maze: &Maze,
    judgement: &Judgement,
    format: Format,
    look: Look,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Json => json::write_judgement(name, answer, maze, judgement, out),
        _ => writeln!(
            out,
            "{}{}",
            look.prefix,
            words::judgement(judgement, maze.notation())
        ),
    }
}
