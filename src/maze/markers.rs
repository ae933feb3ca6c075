//! The symbols that mark the start and the end.

use super::map::Text;
use super::table::{MOST_MARKERS, Meaning, Symbol};
use crate::error::{Error, Setting};
use crate::grid::{Direction, Grid, Moves, Pos};
use crate::place::{Place, Role};

impl Text {
    /// The symbols that have `meaning`, commonest first.
    pub(super) fn meaning(&self, meaning: Meaning) -> Vec<&Symbol> {
        let mut symbols = self.symbols.commonest_first();
        symbols.retain(|symbol| symbol.meaning == meaning);
        symbols
    }

    /// The one among `markers` that marks `role`, if it leaves no doubt where that is.
    pub(super) fn marker<'a>(
        &self,
        markers: &[&'a Symbol],
        role: Role,
        grid: &Grid,
    ) -> Result<Option<&'a Symbol>, Error> {
        match *markers {
            [] => Ok(None),
            [only] if only.count == 1 || role == Role::End && self.is_block(only, grid) => {
                Ok(Some(only))
            }
            [only] => Err(self.repeated(only, role)),
            [first, .., last] => {
                let what = format!(
                    "both {} and {} could mark the {role}",
                    first.quoted(),
                    last.quoted()
                );
                let offer = |error: Error, it: &&Symbol| {
                    error.fix(
                        format!("if {} is the {role}", it.quoted()),
                        [Setting::place(role, it.place())],
                    )
                };
                let likely = markers.iter().rev().filter(|it| !self.is_ground(it));
                Err(likely.fold(self.symbols.error(what).at(last.first), offer))
            }
        }
    }

    pub(super) fn repeated(&self, symbol: &Symbol, role: Role) -> Error {
        let what = format!("{} marks the {role} more than once", symbol.quoted());
        let mut error = self
            .symbols
            .error(what)
            .at(symbol.second.unwrap_or(symbol.first));
        if self.is_ground(symbol) {
            return error;
        } else if role == Role::End {
            error = error.fix(
                format!("if any {} will do", symbol.quoted()),
                [Setting::End(symbol.place())],
            );
        }
        let first = self
            .symbols
            .first(symbol)
            .map(|pos| Setting::place(role, Place::Cell(pos)));
        error.fix(
            format!("if the first {} is the {role}", symbol.quoted()),
            Vec::from_iter(first),
        )
    }

    /// Whether `symbol` covers so much of the road that it is more likely ground than a marker.
    pub(super) fn is_ground(&self, symbol: &Symbol) -> bool {
        let road = self
            .symbols
            .symbols()
            .filter(|it| it.meaning != Meaning::Wall);
        symbol.count > 2 && 3 * symbol.count > road.map(|it| it.count).sum()
    }

    /// Whether `symbol` fills a small rectangle of rooms with no wall between them.
    fn is_block(&self, symbol: &Symbol, grid: &Grid) -> bool {
        if symbol.count > MOST_MARKERS {
            return false;
        }
        let cells = self.symbols.positions(symbol);
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let rooms = |from: usize, to: usize| (from..=to).step_by(self.pitch);
        let block = rooms(first.row, last.row)
            .flat_map(|row| rooms(first.col, last.col).map(move |col| Pos::new(row, col)));
        let is_joined = |pos: &Pos| {
            (pos.row == last.row || grid.is_road(pos.step(Direction::Down)))
                && (pos.col == last.col || grid.is_road(pos.step(Direction::Right)))
        };
        block.eq(cells.iter().copied()) && cells.iter().all(is_joined)
    }

    /// Whether the cells of `symbol` touch one another, if only at corners, and hold `start`.
    pub(super) fn is_patch(&self, symbol: &Symbol, start: Pos) -> bool {
        let (shape, mut left) = (self.symbols.shape(), self.symbols.cells(symbol));
        if !left.has_pos(start) {
            return false;
        }
        left.remove_connected(shape.cell(start), Moves::Eight, |_| {});
        left.count() == 0
    }
}
