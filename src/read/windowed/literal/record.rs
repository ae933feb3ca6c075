//! The members of a JSON object, beside its maze.

use crate::error::Location;
use crate::grid::{Pair, Point};
use crate::maze::notes::{Notes, Position};
use crate::maze::table;
use crate::read::windowed::outside::Outside;
use crate::read::windowed::statement::{self, Statement};

/// What every answer of ours has, beside its maze.
const OWN_MEMBERS: [&str; 10] = [
    "source", "rows", "cols", "solvable", "start", "end", "steps", "cost", "visited", "path",
];

/// As much of a member's value as could be a position or a size.
#[derive(Default)]
pub(super) struct Value {
    /// The first few whole numbers, each with its own name if it has one.
    pub numbers: Vec<Labelled>,
    pub is_null: bool,
    /// It is an object with a member such as `start`.
    pub names_place: bool,
}

pub(super) struct Labelled {
    pub name: String,
    pub number: isize,
}

#[derive(Default)]
pub(super) struct Record {
    /// A bit for each of [`OWN_MEMBERS`] that it has.
    own_members: u16,
    start: Option<Position>,
    end: Option<Position>,
}

impl Value {
    fn as_end(&self) -> Option<Position> {
        let [first, second] = &self.numbers[..] else {
            return None;
        };
        let named = |names: &[&str]| {
            [first, second]
                .into_iter()
                .find(|it| names.contains(&&*it.name))
                .map(|it| it.number)
        };
        match [
            named(&["row", "r", "y"]),
            named(&["col", "column", "c", "x"]),
        ] {
            [Some(row), Some(col)] => Some(Position::RowCol(Pair([row, col]))),
            _ => Some(Position::Bare(Pair([first.number, second.number]))),
        }
    }
}

impl Record {
    pub fn add(&mut self, name: &str, value: &Value, at: Location, outside: &mut Outside) {
        self.own_members |= OWN_MEMBERS
            .iter()
            .position(|it| *it == name)
            .map_or(0, |i| 1 << i);
        let slot = match name {
            "start" => Some(&mut self.start),
            "end" | "goal" => Some(&mut self.end),
            _ => None,
        };
        if let Some((slot @ None, end)) = slot.zip(value.as_end()) {
            return *slot = Some(end);
        }
        let numbers: Vec<isize> = value.numbers.iter().map(|it| it.number).collect();
        let says = match numbers[..] {
            // A source is as often the name of a file.
            _ if name == "source" && numbers.len() != 2 || value.is_null => None,
            _ if statement::is_place_name(name) || value.names_place => {
                Some(Statement::Place(numbers))
            }
            [len] => statement::side(name, len).filter(|_| name.len() > 1),
            [_, _] if matches!(name, "size" | "shape") => Some(Statement::Size(numbers)),
            [_, _] => Some(Statement::Pairs(numbers)),
            _ => None,
        };
        says.into_iter()
            .for_each(|says| outside.note_member(name, says, at));
    }

    fn is_own(&self) -> bool {
        self.own_members.count_ones() as usize == OWN_MEMBERS.len()
    }

    pub fn conventions(&self) -> table::Form {
        if self.is_own() {
            table::Form::Answer
        } else {
            table::Form::Plain
        }
    }

    pub fn stated(&self) -> Notes {
        let position = |position| match position {
            Position::Bare(Pair([row, col])) if self.is_own() => Position::Own(Point { row, col }),
            other => other,
        };
        let end = self
            .end
            .map(position)
            .or(self.is_own().then_some(Position::Lost));
        Notes {
            start: self.start.map(position),
            end,
            ..Notes::default()
        }
    }
}
