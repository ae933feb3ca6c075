//! The members of a JSON object, beside its maze.

use crate::error::Location;
use crate::grid::{Coords, Pair, Point};
use crate::maze::notes::{Note, Notes, Position};
use crate::maze::table::{Form, Table};
use crate::read::lexer::members;

/// What every answer of ours has, beside its maze.
const OWN_MEMBERS: [&str; 10] = [
    "source", "rows", "cols", "solvable", "start", "end", "steps", "cost", "visited", "path",
];
/// How people begin their names for the start and the end.
const END_NAMES: [&str; 9] = [
    "start", "begin", "entr", "end", "goal", "exit", "finish", "target", "dest",
];
const DEEPEST: usize = 8;

#[derive(Default)]
pub(super) struct Record {
    /// A bit for each of [`OWN_MEMBERS`] that it has.
    own_members: u16,
    pub notes: Notes,
}

/// The two whole numbers of a list, or of an object that names its axes.
fn position(value: &str) -> Option<Position> {
    let whole = |text: &str| {
        let number = text.parse::<f64>().ok()?;
        (number.fract() == 0.0).then_some(number as isize)
    };
    if value.starts_with('{') {
        let axis = |order| members(value).find(|it| Coords::ending_in(&it.0) == Some(order));
        let [row, col] =
            [Coords::XY, Coords::RowCol].map(|order| whole(axis(order)?.1.trim_matches('"')));
        return Some(Position::RowCol(Pair([row?, col?])));
    }
    let mut items = value
        .split(['[', ']', '(', ')', '"', ',', ' ', '\t', '\n'])
        .filter(|it| !it.is_empty());
    let pair = Pair([whole(items.next()?)?, whole(items.next()?)?]);
    items.next().is_none().then_some(Position::Bare(pair))
}

/// Whether a member, or one within it, is two numbers or is named like an end.
fn may_give_an_end(name: &str, value: &str, depth: usize) -> bool {
    let is_end = |part: &str| END_NAMES.iter().any(|it| part.starts_with(it));
    name.split(['_', '-', ' ']).any(is_end) && !["null", "None", "true", "false"].contains(&value)
        || position(value).is_some() && !["size", "shape"].contains(&name)
        || value.starts_with('{')
            && depth < DEEPEST
            && members(value).any(|it| may_give_an_end(&it.0.to_lowercase(), it.1, depth + 1))
}

impl Record {
    pub fn add(&mut self, name: &str, value: &str, locate: impl FnOnce() -> Location) {
        let own = OWN_MEMBERS.iter().position(|it| *it == name);
        self.own_members |= own.map_or(0, |it| 1 << it);
        let notes = &mut self.notes;
        match (name, position(value)) {
            ("start", found @ Some(_)) if notes.start.is_none() => notes.start = found,
            ("end" | "goal", found @ Some(_)) if notes.end.is_none() => notes.end = found,
            // It is kept as text, since parsing a number could round it.
            ("id", _) => {
                let is_json = value.starts_with(|c| matches!(c, '"' | '-' | '0'..='9'))
                    && serde_json::from_str::<serde::de::IgnoredAny>(value).is_ok();
                notes.id = is_json.then(|| value.into());
            }
            _ if notes.other_numbers.is_none() && may_give_an_end(name, value, 0) => {
                notes.other_numbers = Some(Note::new(name, locate()));
            }
            _ => {}
        }
    }

    /// Gives `table` what the record says of it.
    pub fn describe(self, mut table: Table) -> Table {
        table.notes = self.notes;
        if self.own_members.count_ones() as usize == OWN_MEMBERS.len() {
            let own = |position| match position {
                Position::Bare(Pair([row, col])) => Position::Own(Point { row, col }),
                other => other,
            };
            table.form = Form::Answer;
            table.notes.start = table.notes.start.map(own);
            table.notes.end = table.notes.end.map(own).or(Some(Position::Lost));
        }
        table
    }
}
