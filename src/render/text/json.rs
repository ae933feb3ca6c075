//! One JSON object a line. Paths and mazes run to millions of numbers, so those are written by the
//! same code as their plain forms.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::cells::RowWriter;
use super::path::{Brackets, write_cells};
use crate::error::Error;
use crate::grid::{Explanation, Judgement, Length, Notation, Path, Pos};
use crate::maze::{Map, Maze};
use crate::render::escape;
use crate::render::out_buffer::OutBuffer;
use crate::render::reports::{QueryReport, ReachReport, Report};
use crate::render::scene::{Detail, Scene};

/// Writes `"name":`, after a comma or the opening brace.
fn write_name(out: &mut (impl Write + ?Sized), name: &str) -> io::Result<()> {
    let lead = if name == "source" { "{\"" } else { ",\"" };
    [lead, name, "\":"]
        .iter()
        .try_for_each(|part| out.write_all(part.as_bytes()))
}

fn member(out: &mut (impl Write + ?Sized), name: &str, value: impl Serialize) -> io::Result<()> {
    write_name(out, name)?;
    Ok(serde_json::to_writer(out, &value)?)
}

fn pair(pos: Pos) -> [usize; 2] {
    [pos.row, pos.col]
}

fn write_length(path: Option<&Path>, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
    member(out, "steps", path.map(Path::steps))?;
    match path.map(Path::length) {
        Some(Length::Whole(cost)) => member(out, "cost", cost),
        length => member(out, "cost", length.map(f64::from)),
    }
}

/// Writes a member whose value came from a user.
fn text_member(out: &mut (impl Write + ?Sized), name: &str, text: &str) -> io::Result<()> {
    write_name(out, name)?;
    out.write_all(escape::json(&serde_json::to_string(text)?).as_bytes())
}

/// Begins an answer with what says which maze it is for, and which answer to it was judged.
fn write_source(
    name: &str,
    id: Option<&str>,
    answer: Option<&str>,
    out: &mut (impl Write + ?Sized),
) -> io::Result<()> {
    text_member(out, "source", name)?;
    id.map_or(Ok(()), |id| write!(out, ",\"id\":{}", escape::json(id)))?;
    answer.map_or(Ok(()), |answer| text_member(out, "answer", answer))
}

/// What takes the place of a JSON answer when there is none.
#[derive(Clone, Copy, Debug)]
pub struct Refusal<'a> {
    /// What to call the maze.
    pub name: &'a str,
    /// The file that was to be checked against it, if that is one of several.
    pub answer: Option<&'a str>,
    /// What went wrong.
    pub error: &'a Error,
    /// The same in the caller's own words.
    pub message: &'a str,
}

impl Refusal<'_> {
    /// Writes one JSON object on one line.
    ///
    /// # Errors
    /// Writing failed.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_source(self.name, self.error.id(), self.answer, out)?;
        text_member(out, "error", self.message)?;
        out.write_all(b"}\n")
    }
}

fn write_size(name: &str, map: &Map, out: &mut OutBuffer) -> io::Result<()> {
    write_source(name, map.id(), None, out)?;
    member(out, "rows", map.grid.rows())?;
    member(out, "cols", map.grid.cols())
}

/// Begins an answer about the whole maze.
pub(super) fn write_maze_head(name: &str, maze: &Maze, out: &mut OutBuffer) -> io::Result<()> {
    write_size(name, &maze.map, out)?;
    member(out, "start", pair(maze.start))
}

fn write_head(name: &str, maze: &Maze, path: Option<&Path>, out: &mut OutBuffer) -> io::Result<()> {
    write_size(name, &maze.map, out)?;
    member(out, "solvable", path.is_some())?;
    member(out, "start", pair(maze.start))?;
    member(out, "end", path.map(|path| pair(path.end)))?;
    write_length(path, out)
}

fn write_path(path: Option<&Path>, out: &mut OutBuffer) -> io::Result<()> {
    let Some(path) = path else {
        return member(out, "path", ());
    };
    let first = Brackets {
        lead: ",\"path\":",
        open: b"[[",
        close: b"]",
    };
    write_cells(
        path,
        Notation::default(),
        first,
        Brackets {
            lead: "",
            open: b",[",
            close: b"]",
        },
        out,
    )?;
    out.write_all(b"]")
}

pub(super) fn write_report(report: &Report, out: &mut OutBuffer) -> io::Result<()> {
    let (grid, path) = (&report.maze.grid, report.solution.path());
    write_head(report.name, report.maze, path, out)?;
    member(out, "visited", report.solution.visited())?;
    write_path(path, out)?;
    let (scene, mut writer) = (Scene::after(report, Detail::Marks), RowWriter::json());
    for row in 0..grid.rows() {
        out.write_all(if row == 0 { b",\"maze\":[[" } else { b"],[" })?;
        writer.write(&scene, row, 0..grid.cols(), out)?;
    }
    out.write_all(b"]]")?;
    match report.explanation {
        None => {}
        Some(Explanation::Solvable {
            shortest,
            unique,
            unreachable,
        }) => {
            member(out, "shortest", shortest.steps())?;
            member(out, "unique", unique)?;
            member(out, "unreachable", unreachable)?;
        }
        Some(Explanation::Unsolvable {
            walls_to_open,
            closest,
        }) => {
            let pairs = |walls: &Vec<Pos>| walls.iter().copied().map(pair).collect::<Vec<_>>();
            member(out, "walls_to_open", walls_to_open.as_ref().map(pairs))?;
            member(out, "closest", closest.map(pair))?;
        }
    }
    out.write_all(b"}\n")
}

pub(super) fn write_reach(report: &ReachReport, out: &mut OutBuffer) -> io::Result<()> {
    write_maze_head(report.name, report.maze, out)?;
    member(out, "reachable", report.reach.is_complete())?;
    out.write_all(b",\"missed\":")?;
    serde_json::Serializer::new(&mut *out).collect_seq(report.reach.missed().map(pair))?;
    out.write_all(b"}\n")
}

pub(super) fn write_query(report: &QueryReport, out: &mut OutBuffer) -> io::Result<()> {
    write_size(report.name, report.map, out)?;
    member(out, "solvable", report.path.is_some())?;
    member(out, "start", pair(report.query.start))?;
    member(out, "end", pair(report.query.end))?;
    write_length(report.path, out)?;
    write_path(report.path, out)?;
    out.write_all(b"}\n")
}

pub(super) fn write_route(
    name: &str,
    maze: &Maze,
    route: Option<&Path>,
    out: &mut OutBuffer,
) -> io::Result<()> {
    write_head(name, maze, route, out)?;
    write_path(route, out)?;
    out.write_all(b"}\n")
}

pub(super) fn write_judgement(
    name: &str,
    answer: Option<&str>,
    maze: &Maze,
    judgement: &Judgement,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_source(name, maze.map.id(), answer, out)?;
    member(out, "valid", matches!(judgement, Judgement::Valid(_)))?;
    match judgement {
        Judgement::Valid(path) => write_length(Some(path), out)?,
        Judgement::Invalid { step, fault, slips } => {
            member(out, "step", step)?;
            member(out, "reason", fault.to_string())?;
            if let Some(hint) = super::words::hint(slips) {
                member(out, "hint", hint)?;
            }
        }
    }
    out.write_all(b"}\n")
}
