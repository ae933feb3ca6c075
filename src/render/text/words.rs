//! Verdicts and explanations, in words.

use std::io::{self, Write};

use super::path::MOST_STEPS;
use crate::grid::{Coords, Explanation, Judgement, Moves, Notation, Pair, Path, Pos, Slip};
use crate::maze::Query;
use crate::render::format::Look;
use crate::render::reports::{ReachReport, Report};

/// A verdict names no more missed cells than this.
const MOST_MISSED: usize = 5;

/// `S (1,1)`, or just `(1,1)`.
fn place(marker: Option<&str>, pos: Pair) -> String {
    match marker {
        Some(marker) => format!(
            "{} {pos}",
            marker
                .chars()
                .take(16)
                .flat_map(char::escape_debug)
                .collect::<String>()
        ),
        None => pos.to_string(),
    }
}

/// The cost, where it is not just the number of steps.
fn cost(path: &Path) -> String {
    if path.paid.is_some() {
        format!(", cost {}", path.length())
    } else if path.moves == Moves::Octile {
        format!(", cost {:.3}", path.cost())
    } else {
        String::new()
    }
}

pub(super) fn query(query: Query, path: Option<&Path>, notation: Notation) -> String {
    let (from, to) = (notation.write(query.start), notation.write(query.end));
    match path {
        Some(path) => format!(
            "solved: {} steps from {from} to {to}{}",
            path.steps(),
            cost(path)
        ),
        None => format!("unsolvable: no path from {from} to {to}"),
    }
}

impl Report<'_> {
    /// One line that begins `solved:` or `unsolvable:`.
    pub fn verdict(&self) -> String {
        let (maze, visited) = (self.maze, self.solution.visited());
        let from = place(
            maze.start_marker.as_deref(),
            maze.notation().write(maze.start),
        );
        let to = |end: Pos| {
            place(
                maze.end_marker
                    .as_deref()
                    .or(maze.ends.are_exits.then_some("exit")),
                maze.notation().write(end),
            )
        };
        if let Some(path) = self.solution.path() {
            return format!(
                "solved: {} steps from {from} to {}{}, {visited} cells visited",
                path.steps(),
                to(path.end),
                cost(path)
            );
        }
        let kind = if maze.ends.are_exits { "exits" } else { "ends" };
        match (maze.ends().next(), maze.ends.cells().count()) {
            (Some(end), 1) => format!(
                "unsolvable: no path from {from} to {}, {visited} cells visited",
                to(end)
            ),
            (Some(_), count) => format!(
                "unsolvable: no path from {from} to any of the {count} {kind}, {visited} cells visited"
            ),
            (None, _) => format!(
                "unsolvable: the border has no exit for a start at {from}, {visited} cells visited"
            ),
        }
    }
}

impl ReachReport<'_> {
    /// One line that begins `reachable:` or `unreachable:`.
    pub fn verdict(&self) -> String {
        let (maze, notation) = (self.maze, self.maze.notation());
        let from = place(maze.start_marker.as_deref(), notation.write(maze.start));
        let (wanted, missed) = (maze.ends.plane().count(), self.reach.missed.count());

        if missed == 0 {
            return format!("reachable: {wanted} of {wanted} cells can be reached from {from}");
        }
        let first = self.reach.missed().take(MOST_MISSED);
        let mut named: String = first
            .map(|pos| format!(" {}", notation.write(pos)))
            .collect();
        if missed > MOST_MISSED {
            named += &format!(" and {} more", missed - MOST_MISSED);
        }
        format!("unreachable: {missed} of {wanted} cells cannot be reached from {from}:{named}")
    }
}

pub(super) fn write_explanation(
    report: &Report,
    look: Look,
    out: &mut impl Write,
) -> io::Result<()> {
    let notation = report.maze.notation();
    match report.explanation {
        None => Ok(()),
        Some(Explanation::Solvable {
            shortest,
            unique,
            unreachable,
        }) => {
            writeln!(
                out,
                "shortest: {} steps{}",
                shortest.steps(),
                cost(shortest)
            )?;
            writeln!(
                out,
                "unique: {}",
                if *unique {
                    "yes, this is the only route"
                } else {
                    "no, there are other routes"
                }
            )?;
            writeln!(out, "unreachable: {unreachable} road cells")
        }
        Some(Explanation::Unsolvable {
            walls_to_open,
            closest,
        }) => {
            match walls_to_open {
                None => writeln!(out, "walls to open: none would help")?,
                Some(walls) if look.screen.is_some() && walls.len() > MOST_STEPS => {
                    writeln!(
                        out,
                        "walls to open: {} (redirect the output to get the whole list)",
                        walls.len()
                    )?;
                }
                Some(walls) => {
                    write!(out, "walls to open:")?;
                    walls
                        .iter()
                        .try_for_each(|&wall| write!(out, " {}", notation.write(wall)))?;
                    let makes = if report.maze.ends.is_empty() {
                        ", which makes an exit"
                    } else {
                        ""
                    };
                    writeln!(
                        out,
                        "\nthat is one possible fix, marked X{makes}; no smaller one exists"
                    )?;
                }
            }
            closest
                .map(|pos| notation.write(pos))
                .iter()
                .try_for_each(|pos| {
                    writeln!(out, "closest: {pos} is the reachable cell nearest an end")
                })
        }
    }
}

pub(super) fn judgement(judgement: &Judgement, notation: Notation) -> String {
    match judgement {
        Judgement::Valid(path) => format!(
            "valid: {} steps from {} to {}{}",
            path.steps(),
            notation.write(path.start),
            notation.write(path.end),
            cost(path)
        ),
        Judgement::Invalid { step, fault, slips } => {
            let hint = hint(slips).map(|it| format!("; {it}")).unwrap_or_default();
            format!("invalid: step {step}: {}{hint}", fault.describe(notation))
        }
    }
}

/// What would make an invalid path valid, if anything is known to.
pub(super) fn hint(slips: &[Slip]) -> Option<String> {
    let words = slips.iter().map(|slip| match slip {
        Slip::Reversed => "reversed".into(),
        Slip::Base(base) => format!("counted from {}", *base as u8),
        Slip::Coords(Coords::XY) => "with x first".into(),
        Slip::Coords(Coords::RowCol) => "with the row first".into(),
        Slip::NoStart => "with the start put in front".into(),
    });
    let all = words.collect::<Vec<String>>().join(" and ");
    (!slips.is_empty()).then(|| format!("it would be valid {all}"))
}
