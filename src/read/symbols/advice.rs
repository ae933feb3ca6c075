//! The refusals about symbols. Each lists what was seen, and the options that would settle it.

use std::cmp::Reverse;

use crate::error::{Error, Problem, Quoted, Setting};
use crate::grid::{Pos, Side};
use crate::maze::symbols::{Symbol, Table};
use crate::read::Dialect;
use crate::read::Options;
use crate::read::Place;
use crate::read::options::Role;
use crate::read::symbols::defaults as usual;
use crate::read::text::drawing;

#[derive(Clone, Copy)]
pub(crate) struct Doubts<'a> {
    pub table: &'a Table,
    pub dialect: Dialect,
    pub options: &'a Options,
}

fn quoted(symbol: &Symbol) -> Quoted {
    Quoted::new(&symbol.text)
}

fn place(symbol: &Symbol) -> Place {
    Place::Symbol(symbol.text.clone())
}

impl Doubts<'_> {
    fn error(self, what: String) -> Error {
        const MOST: usize = 12;
        let mut symbols: Vec<_> = self.table.symbols().collect();
        symbols.sort_by_key(|symbol| Reverse(symbol.count));
        let entry = |symbol: &&Symbol| format!("{} x{}", quoted(symbol), symbol.count);
        let mut entries: Vec<_> = symbols.iter().take(MOST).map(entry).collect();
        if symbols.len() > MOST {
            entries.push(format!("and {} more", symbols.len() - MOST));
        }
        Problem::Legend {
            what,
            census: entries.join(", "),
        }
        .into()
    }

    pub fn unknown(self, symbol: &Symbol) -> Error {
        let what = match usual::role(&symbol.text) {
            Some(_) if symbol.count > 1 => format!(
                "{} occurs too often to be a marker: say what is wall",
                quoted(symbol)
            ),
            _ => format!(
                "unknown symbol {}: mend it, or say what is wall",
                quoted(symbol)
            ),
        };
        self.guess(self.error(what).at(symbol.first))
    }

    pub fn control(self, symbol: &Symbol) -> Error {
        self.error(format!("{} cannot be a cell: remove it", quoted(symbol)))
            .at(symbol.first)
    }

    pub fn scattered(self, twos: &Symbol, stray: Pos) -> Error {
        let what = format!(
            "the 2s are not an earlier run's marks, since the one at {stray} touches no other"
        );
        self.guess(self.error(what).at(twos.first))
    }

    pub fn lone_two(self, two: &Symbol) -> Error {
        let error = self
            .error("a lone 2 could be the start or the end".into())
            .at(two.first);
        error
            .fix("if it is the start", [Setting::Start(place(two))])
            .fix("if it is the end", [Setting::End(place(two))])
    }

    pub fn absent(self, terrain: &str) -> Error {
        let named = Quoted::new(&self.options.legend.symbols().collect::<Vec<_>>().join(","));
        self.guess(self.error(format!("no cell holds the {terrain} symbol {named}")))
    }

    pub fn absent_place(self, asked: &str) -> Error {
        self.error(format!(
            "no cell holds {}: give a symbol of the grid, or ROW,COL",
            Quoted::new(asked)
        ))
    }

    fn rivals(self, first: &Symbol, second: &Symbol, could: &str) -> Error {
        self.error(format!(
            "both {} and {} could {could}",
            quoted(first),
            quoted(second)
        ))
        .at(second.first)
    }

    pub fn two_walls(self, first: &Symbol, second: &Symbol) -> Error {
        let both = Setting::Wall(format!("{},{}", first.text, second.text));
        self.guess(
            self.rivals(first, second, "be the wall")
                .fix("if both are", [both]),
        )
    }

    pub fn two_roads(self, first: &Symbol, second: &Symbol) -> Error {
        self.guess(self.rivals(first, second, "be the road"))
    }

    /// For two or more `symbols`.
    pub fn rival_markers(self, symbols: &[&Symbol], role: Role) -> Error {
        let error = self.rivals(
            symbols[0],
            symbols[symbols.len() - 1],
            &format!("mark the {}", role.name()),
        );
        symbols.iter().fold(error, |error, it| {
            error.fix(
                format!("if it is {}", quoted(it)),
                [role.setting(place(it))],
            )
        })
    }

    pub fn repeated(self, symbol: &Symbol, role: Role) -> Error {
        let what = format!(
            "{} marks the {} more than once",
            quoted(symbol),
            role.name()
        );
        let mut error = self.error(what).at(symbol.second.unwrap_or(symbol.first));
        if role == Role::End {
            error = error.fix("if any of them will do", [Setting::End(place(symbol))]);
        }
        let first = self
            .table
            .first_of(&symbol.text)
            .map(|pos| role.setting(Place::Cell(pos)));
        error.fix("if it is the first", Vec::from_iter(first))
    }

    /// Adds a guess at the wall, and at the ends if two symbols that occur once could mark them.
    fn guess(self, error: Error) -> Error {
        let is_plain =
            |symbol: &&Symbol| symbol.text.len() <= 8 && !symbol.text.contains(char::is_control);
        let mut symbols: Vec<&Symbol> = self.table.symbols().filter(is_plain).collect();
        symbols.sort_by_key(|symbol| Reverse(symbol.count));
        // A common symbol that is usually wall, or else the one that makes up the border.
        let likelihood = |symbol: &&&Symbol| {
            let cells = self.table.cells_of(|it| it == symbol.text);
            let border = Side::all(self.table.shape)
                .into_iter()
                .flat_map(Side::positions);
            let on_border = border.filter(|&pos| cells.has_pos(pos)).count();
            (
                usual::is_wall(&symbol.text) && 20 * symbol.count > self.table.shape.area(),
                symbol.text != " ",
                on_border,
            )
        };
        let wall = match symbols.iter().take(4).max_by_key(likelihood) {
            _ if self.dialect == Dialect::Drawing => drawing::WALL,
            Some(wall) => &wall.text,
            None => return error,
        };
        let (mut when, mut settings) = (
            format!("if only {} is wall", Quoted::new(wall)),
            vec![Setting::Wall(wall.into())],
        );

        symbols.retain(|it| it.count == 1 && it.text != wall);
        symbols.sort_by_key(|it| {
            (
                usual::role(&it.text) != Some(Role::Start),
                usual::role(&it.text).is_some(),
            )
        });
        if let ([start, end], None, []) =
            (&symbols[..], &self.options.start, &self.options.ends[..])
            && [start, end].map(|it| usual::role(&it.text)) != [Some(Role::Start), Some(Role::End)]
        {
            when += &format!(
                " and the path leads from {} to {}",
                quoted(start),
                quoted(end)
            );
            settings.extend([Setting::Start(place(start)), Setting::End(place(end))]);
        }
        error.fix(when, settings)
    }
}
