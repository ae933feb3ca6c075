//! One start and one end, of the many that a map may be asked about.

use super::Map;
use super::table::Meaning;
use crate::error::{Error, Problem};
use crate::grid::Pos;
use crate::place::{Place, Role};
use crate::quoted::Quoted;

/// Two road cells, for a [`Searcher`](crate::Searcher) to join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// Where the path begins.
    pub start: Pos,
    /// Where it finishes.
    pub end: Pos,
}

impl Map {
    pub(crate) fn query(&self, start: &Place, end: &Place) -> Result<Query, Error> {
        let query = Query {
            start: self.only_cell(start, Role::Start)?,
            end: self.only_cell(end, Role::End)?,
        };
        // Whether unclear pixels or 2s are road can be judged only for given ends.
        let has_twos = self.text().is_some_and(|text| {
            text.symbols
                .symbols()
                .any(|it| it.meaning == Meaning::Visited)
        });
        if has_twos || self.picture().is_some_and(|it| it.doubt.is_some()) {
            self.maze(Some(&Place::Cell(query.start)), &[Place::Cell(query.end)])?;
        }
        Ok(query)
    }

    fn only_cell(&self, place: &Place, role: Role) -> Result<Pos, Error> {
        let (mut last, mut count) = (None, 0);
        self.find(place, role, |pos| (last, count) = (Some(pos), count + 1))?;
        match last.filter(|_| count == 1) {
            Some(pos) => self.road_cell(role, pos),
            None => {
                let place = Quoted::new(&place.text(self.notation));
                Err(Problem::Place(format!(
                    "the {role} {place} is not one cell: give {}",
                    self.notation
                ))
                .into())
            }
        }
    }
}
