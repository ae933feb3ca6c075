//! Which cells cannot be reached.

use std::io::{self, Write};

use super::spool::Spool;
use super::{Format, Look, Scene, cells, json, unsuited};
use crate::grid::Reach;
use crate::maze::Maze;

/// What can be reached in a maze, ready to write.
#[derive(Clone, Copy, Debug)]
pub struct ReachReport<'a> {
    /// What to call the maze: `source` in JSON.
    pub name: &'a str,
    /// The maze, whose ends are the cells to reach.
    pub maze: &'a Maze,
    /// What can be reached in that maze.
    pub reach: &'a Reach,
}

impl<'a> ReachReport<'a> {
    /// Writes [`Format::Text`], [`Format::Json`], [`Format::Verdict`] or [`Format::Maze`].
    ///
    /// # Errors
    /// Writing failed, or the format is another.
    pub fn write(&self, format: Format, look: Look, out: &mut dyn Write) -> io::Result<()> {
        let mut out = Spool::new(out);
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
        Scene::of_reach(self.maze, self.reach)
    }
}
