//! Which symbols mark the start and the end, and when they can be trusted to.

use super::defaults::{self, is_one_of};
use super::table::{Form, Meaning, Symbol, Table};
use crate::error::{Doubt, Error};
use crate::grid::{Direction, Grid, Pos};
use crate::place::Role;

pub(super) struct Markers<'a> {
    table: &'a Table,
    /// The symbols by which the caller names the start or an end.
    named: Vec<&'a Symbol>,
    pub starts: Vec<&'a Symbol>,
    pub ends: Vec<&'a Symbol>,
}

fn is_among(symbol: &Symbol, symbols: &[&Symbol]) -> bool {
    symbols.iter().any(|it| it.text == symbol.text)
}

impl<'a> Markers<'a> {
    pub fn new(table: &'a Table, start: Option<&'a Symbol>, ends: Vec<&'a Symbol>) -> Self {
        let marking = |role| table.meaning(Meaning::Marker(role));
        Self {
            table,
            starts: marking(Role::Start)
                .filter(|it| !is_among(it, &ends))
                .collect(),
            ends: marking(Role::End).collect(),
            named: ends.into_iter().chain(start).collect(),
        }
    }

    /// The one symbol that marks `role`, if any could. It may still repeat.
    pub fn only(&self, role: Role) -> Result<Option<&'a Symbol>, Error> {
        let possible = match role {
            Role::Start => &self.starts,
            Role::End => &self.ends,
        };
        let trusted: Vec<_> = possible.iter().filter(|it| self.trusts(it, role)).collect();
        let cause = match (&possible[..], &trusted[..]) {
            ([], _) => return Ok(None),
            (_, [only]) => return Ok(Some(only)),
            ([only], _) => format!("beside these other symbols, {} may not", only.quoted()),
            ([first, .., last], _) => format!("either {} or {} may", first.quoted(), last.quoted()),
        };
        let cause = format!("{cause} mark the {role}: give --{role}");
        Err(self.table.doubt(Doubt::Ends, cause).at(possible[0].first))
    }

    /// A level with an alphabet of its own may use a marker's letter for a goblin or an enemy.
    fn trusts(&self, marker: &Symbol, role: Role) -> bool {
        if self.named.iter().any(|it| !defaults::may_mark(&it.text))
            && !is_one_of(&marker.text, "SE2")
        {
            return false;
        } else if role == Role::Start || self.table.listed_as == Some(Meaning::Road) {
            return true;
        }
        let is_first = |it, among: &[&Symbol]| is_among(it, &among[..among.len().min(1)]);
        let is_other = |it| {
            let is_used = is_first(it, &self.starts) || is_first(it, &self.ends);
            !is_used && !is_among(it, &self.named)
        };
        let has_walls_told = self.table.listed_as.is_some();
        let has_others = self.table.symbols().any(|it| match it.meaning {
            Meaning::Item | Meaning::Marker(_) => is_other(it),
            Meaning::LoneTwo => has_walls_told && is_other(it),
            _ => false,
        });
        !has_others
            || is_one_of(&marker.text, "E")
                && self.starts.iter().any(|it| is_one_of(&it.text, "SP"))
                && (has_walls_told || self.ends.len() == 1)
    }
}

impl Table {
    /// Whether `symbol` fills a rectangle of rooms with no wall between them.
    pub(super) fn is_block(&self, symbol: &Symbol, grid: &Grid) -> bool {
        let cells: Vec<Pos> = self.cells(symbol).positions().collect();
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let pitch = if self.form == Form::Drawing { 2 } else { 1 };
        let rooms = |from: usize, to: usize| (from..=to).step_by(pitch);
        let row = |row| rooms(first.col, last.col).map(move |col| Pos::new(row, col));
        let is_joined = |pos: &Pos| {
            (pos.row == last.row || grid.is_road(pos.step(Direction::Down)))
                && (pos.col == last.col || grid.is_road(pos.step(Direction::Right)))
        };
        let block = rooms(first.row, last.row).flat_map(row);
        block.eq(cells.iter().copied()) && cells.iter().all(is_joined)
    }
}
