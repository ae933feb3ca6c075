//! The answer to one query of many, as one line.

use std::io::{self, Write};

use super::spool::Spool;
use super::{Format, Look, json, path, unsuited, words};
use crate::grid::Path;
use crate::maze::{Map, Query};

/// A query and its shortest path, ready to write.
#[derive(Clone, Copy, Debug)]
pub struct QueryReport<'a> {
    /// What to call the map: `source` in JSON.
    pub name: &'a str,
    /// The map that was searched.
    pub map: &'a Map,
    /// What was asked.
    pub query: Query,
    /// What was found.
    pub path: Option<&'a Path>,
}

impl QueryReport<'_> {
    /// Writes one line. Steps, cost and directions are `-1` where there is no path.
    ///
    /// # Errors
    /// Writing failed, or the format takes more than a line.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let (mut out, notation) = (Spool::new(out), self.map.notation);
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
