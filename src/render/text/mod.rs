//! Results as text and JSON.

mod cells;
mod distances;
mod json;
mod npy;
mod path;
mod words;

use std::io::{self, Write};

pub use json::Refusal;

use super::format::{Format, Look, unsuited};
use super::out_buffer::OutBuffer;
use super::reports::{QueryReport, ReachReport, Report, require_fit};
use super::scene::Scene;
use crate::grid::{Judgement, Path};
use crate::maze::Maze;

impl Report<'_> {
    /// Writes the result. The formats that show only a path write nothing if there is none.
    ///
    /// # Errors
    /// Writing failed, the format is [`Format::Npy`], or the solution is of another maze.
    pub fn write(&self, format: Format, look: Look, out: &mut dyn Write) -> io::Result<()> {
        require_fit(self.fits())?;
        let mut out = OutBuffer::new(out);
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
    let mut out = OutBuffer::new(out);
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

impl<'a> ReachReport<'a> {
    /// Writes [`Format::Text`], [`Format::Json`], [`Format::Verdict`] or [`Format::Maze`].
    ///
    /// # Errors
    /// Writing failed, or the format is another.
    pub fn write(&self, format: Format, look: Look, out: &mut dyn Write) -> io::Result<()> {
        require_fit(self.fits())?;
        let mut out = OutBuffer::new(out);
        match format {
            Format::Text => {
                cells::write_scene(self.maze, || self.scene(), look, &mut out)?;
                writeln!(out, "\n{}", self.verdict())?;
            }
            Format::Json => json::write_reach(self, &mut out)?,
            Format::Verdict => writeln!(out, "{}{}", look.prefix, self.verdict())?,
            Format::Maze => cells::write_scene(self.maze, || self.scene(), look, &mut out)?,
            _ => return Err(unsuited(format)),
        }
        out.flush()
    }

    /// The maze, with what was reached and what was missed.
    pub fn scene(&self) -> Scene<'a> {
        if self.fits() {
            Scene::of_reach(self.maze, self.reach)
        } else {
            Scene::before(self.maze)
        }
    }
}

impl QueryReport<'_> {
    /// Writes one line. Steps, cost and directions are `-1` where there is no path.
    ///
    /// # Errors
    /// Writing failed, or the format takes more than a line.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let (mut out, notation) = (OutBuffer::new(out), self.map.notation);
        match (format, self.path) {
            (Format::Verdict, _) => {
                writeln!(out, "{}", words::query(self.query, self.path, notation))?
            }
            (Format::Json, _) => json::write_query(self, &mut out)?,
            (Format::Steps | Format::Cost | Format::Directions, None) => writeln!(out, "-1")?,
            (Format::Steps | Format::Cost | Format::Directions, Some(found)) => {
                path::write(found, format, Look::default(), notation, &mut out)?
            }
            _ => return Err(unsuited(format)),
        }
        out.flush()
    }
}
