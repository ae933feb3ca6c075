//! One start and one end, of the many that a map may be asked about.

use std::collections::hash_map::{Entry, HashMap};

use super::Map;
use super::table::{Meaning, Table};
use crate::error::{Error, ErrorKind};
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

/// The one cell, if there is just one, of each place that has taken a search of the map to find.
#[derive(Default)]
pub(crate) struct KnownPlaces(HashMap<String, Option<Pos>>);

impl Map {
    pub(crate) fn query(
        &self,
        start: &Place,
        end: &Place,
        known: &mut KnownPlaces,
    ) -> Result<Query, Error> {
        let start = self.only_cell(start, Role::Start, known)?;
        let end = self.only_cell(end, Role::End, known)?;
        // Whether unclear pixels or 2s are road can be judged only for given ends.
        let has_twos = |table: &Table| table.meaning(Meaning::Visited).next().is_some();
        if self.table().is_some_and(has_twos) || self.picture().is_some_and(|it| it.doubt.is_some())
        {
            self.maze(Some(&Place::Cell(start)), &[Place::Cell(end)])?;
        }
        Ok(Query { start, end })
    }

    fn only_cell(
        &self,
        place: &Place,
        role: Role,
        KnownPlaces(known): &mut KnownPlaces,
    ) -> Result<Pos, Error> {
        let find = || {
            let (mut last, mut count) = (None, 0);
            self.find(place, role, |pos| (last, count) = (Some(pos), count + 1))?;
            Ok::<_, Error>(last.filter(|_| count == 1))
        };
        let only = match place {
            Place::Cell(_) | Place::Pixel(_) => find()?,
            _ => match known.entry(place.text(self.notation)) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => *entry.insert(find()?),
            },
        };
        if let Some(pos) = only {
            return self.road_cell(role, pos);
        }
        let place = Quoted::new(&place.text(self.notation));
        let why = format!("the {role} {place} is not one cell: give {}", self.notation);
        Err(ErrorKind::Place.because(why))
    }
}
