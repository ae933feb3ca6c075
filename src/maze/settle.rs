//! Settling the start and the ends: by what the caller gives, else by what the file states or
//! marks, else by the openings in its outer wall.

use super::markers::Markers;
use super::notes::{Note, Notes, Position};
use super::picture::Quantifier;
use super::table::{Meaning, Symbol, Table};
use super::{Ends, Map, Maze};
use crate::error::{Doubt, Error, ErrorKind};
use crate::grid::{Grid, Moves, Notation, Opening, Pair, Pos, Spot};
use crate::place::{Place, Role};

impl Map {
    /// The maze that leads from `start` to any of `ends`. What is left out comes from the map's
    /// markers, or else from the openings in its outer wall.
    ///
    /// # Errors
    /// A place is a wall or off the grid, or the map leaves a doubt about one that is left out.
    pub fn maze(&self, start: Option<&Place>, ends: &[Place]) -> Result<Maze, Error> {
        let mut found = Found::new(self, start, ends, Quantifier::Any)?;
        let grid = &found.grid;
        if !(found.has(Role::End) || grid.has_outer_wall() && grid.openings().next().is_some()) {
            let cause = "no end is given or marked, and there is no outer wall with an opening";
            return Err(Doubt::Ends.because(format!("{cause}: give --end")));
        }
        let start = found.settle_start()?;
        if ends.contains(&Place::Exit) || found.ends.is_empty() {
            found.ends.are_exits = found.ends.is_empty();
            found.grid.exits(start).for_each(|pos| found.ends.add(pos));
        }
        found.into_maze(start)
    }

    /// A maze with no end, for [`distances`](crate::distances). Its start is settled as for
    /// [`Self::maze`], but its symbol may repeat.
    ///
    /// # Errors
    /// The start is a wall or off the grid, or it is left out and the map leaves a doubt about it.
    pub fn maze_from(&self, start: Option<&Place>) -> Result<Maze, Error> {
        let mut found = Found::new(self, start, &[], Quantifier::Each)?;
        let start = found.settle_start()?;
        found.into_maze(start)
    }

    /// A maze whose ends are all the cells of `targets`, for [`reach`](crate::reach). A symbol that
    /// is wall stays wall.
    ///
    /// # Errors
    /// As for [`Self::maze`].
    pub fn maze_reaching(&self, start: Option<&Place>, targets: &[Place]) -> Result<Maze, Error> {
        let mut found = Found::new(self, start, &[], Quantifier::All)?;
        let (start, Found { grid, ends, .. }) = (found.settle_start()?, &mut found);
        if targets.contains(&Place::All) {
            *ends = Ends::all(grid.road());
        }
        for target in distinct(targets).filter(|it| **it != Place::All) {
            self.find(target, Role::End, |pos| ends.add(pos))?;
        }
        if targets.contains(&Place::Exit) && grid.exits(start).map(|it| ends.add(it)).count() == 0 {
            let why = "there is no exit to reach: the border has no opening but the start's";
            return Err(ErrorKind::Place.because(why));
        }
        found.into_maze(start)
    }
}

/// Leaves out a symbol that has come before, since finding its cells takes a pass over the grid.
fn distinct(places: &[Place]) -> impl Iterator<Item = &Place> {
    let is_new = |&i: &usize| places[i].symbol().is_none() || !places[..i].contains(&places[i]);
    (0..places.len()).filter(is_new).map(|i| &places[i])
}

/// The ends so far.
struct Found<'a> {
    map: &'a Map,
    quantifier: Quantifier,
    grid: Grid,
    start: Option<Pos>,
    /// Every start, if there may be several.
    starts: Option<Ends>,
    ends: Ends,
    /// The question needs no end, or the caller has given one.
    is_end_settled: bool,
    start_marker: Option<&'a Symbol>,
    end_marker: Option<&'a Symbol>,
}

impl<'a> Found<'a> {
    /// Takes what is given, and then what the file states or marks.
    fn new(
        map: &'a Map,
        start: Option<&Place>,
        ends: &[Place],
        quantifier: Quantifier,
    ) -> Result<Self, Error> {
        let none = || Ends::none(map.grid.shape());
        let mut found = Self {
            map,
            quantifier,
            grid: map.grid.clone(),
            start: None,
            starts: (quantifier == Quantifier::Each).then(none),
            ends: none(),
            is_end_settled: quantifier != Quantifier::Any || !ends.is_empty(),
            start_marker: None,
            end_marker: None,
        };
        start.map_or(Ok(()), |place| found.add_place(Role::Start, place))?;
        distinct(ends).try_for_each(|place| found.add_place(Role::End, place))?;
        found.end_marker.take_if(|_| ends.len() > 1);
        if let Some(table) = map.table() {
            let named_ends = distinct(ends).filter_map(|it| map.symbol(it)).collect();
            let markers = Markers::new(table, found.start_marker, named_ends);
            found.take_members(table, &markers)?;
            found.take_markers(table, markers)?;
            found.check_other_numbers(table)?;
            found.close_idle_markers(table);
        } else if let Some(spots) = map.picture().and_then(|it| Spot::lone_pair(&it.spots)) {
            found.take_spots(spots);
        }
        Ok(found)
    }

    /// Whether nothing more is needed for `role`.
    fn has(&self, role: Role) -> bool {
        match role {
            Role::Start => self.start.is_some(),
            Role::End => self.is_end_settled || !self.ends.is_empty(),
        }
    }

    fn holds(&self, pos: Pos) -> bool {
        let mut sets = self.starts.iter().chain([&self.ends]);
        self.start == Some(pos) || sets.any(|it| it.has_pos(pos))
    }

    fn add(&mut self, role: Role, pos: Pos) {
        self.grid.set_road(pos, true);
        match role {
            Role::Start => {
                self.start.get_or_insert(pos);
                self.starts.iter_mut().for_each(|starts| starts.add(pos));
            }
            Role::End => self.ends.add(pos),
        }
    }

    fn add_place(&mut self, role: Role, place: &Place) -> Result<(), Error> {
        let (map, symbol) = (self.map, self.map.symbol(place));
        match (role, symbol) {
            (Role::Start, Some(it)) if it.count > 1 && self.starts.is_none() => {
                return Err(repeated(it, role));
            }
            (Role::Start, _) => self.start_marker = symbol,
            (Role::End, _) => self.end_marker = symbol,
        }
        map.find(place, role, |pos| self.add(role, pos))
    }

    fn take_members(&mut self, table: &Table, markers: &Markers) -> Result<(), Error> {
        let Notation { coords, base } = self.map.notation;
        let is_marked = !markers.starts.is_empty() && !markers.ends.is_empty();
        let Notes { start, end, .. } = table.notes;
        for (role, member) in [(Role::Start, start), (Role::End, end)] {
            let point = match member.filter(|_| !self.has(role)) {
                None => continue,
                Some(Position::Own(point)) => point,
                Some(Position::RowCol(pair)) => Notation { coords: None, base }.read(pair),
                Some(Position::Bare(_)) if coords.is_none() && is_marked => continue,
                Some(Position::Bare(pair @ Pair([a, b]))) if coords.is_none() && a != b => {
                    let cause =
                        format!("the {role} {pair} could have the row first, or x: give --coords");
                    return Err(Doubt::Order.because(cause));
                }
                Some(Position::Bare(pair)) => self.map.notation.read(pair),
                Some(Position::Lost) => {
                    let cause = "the answer for an unsolvable maze does not say where the end was";
                    return Err(Doubt::Ends.because(format!("{cause}: give --end")));
                }
            };
            self.add(role, self.map.road_cell(role, point)?);
        }
        Ok(())
    }

    fn take_markers(&mut self, table: &'a Table, mut markers: Markers<'a>) -> Result<(), Error> {
        let is_free = |it: &&Symbol| !table.cells(it).positions().any(|pos| self.holds(pos));
        if let Some(two) = table.meaning(Meaning::LoneTwo).find(is_free) {
            let lacks_start = !self.has(Role::Start) && markers.starts.is_empty();
            let lacks_end = !self.has(Role::End) && markers.ends.is_empty();
            if lacks_start && lacks_end {
                let cause = "a lone 2 could be the start or the end: give --start 2, or --end 2";
                return Err(Doubt::Ends.because(cause).at(two.first));
            }
            markers.starts.extend(lacks_start.then_some(two));
            markers.ends.extend(lacks_end.then_some(two));
        }
        if !self.has(Role::Start)
            && let Some(marker) = markers.only(Role::Start)?
        {
            self.add_place(Role::Start, &Place::Symbol(marker.text.to_string()))?;
        }
        if !self.has(Role::End)
            && let Some(marker) = markers.only(Role::End)?
        {
            self.add_place(Role::End, &Place::Symbol(marker.text.to_string()))?;
            if marker.count > 1 && !table.is_block(marker, &self.grid) {
                return Err(repeated(marker, Role::End));
            } else if self.start.is_some_and(|start| self.ends.has_pos(start)) {
                let cause = format!("the start is on the file's end marker {}", marker.quoted());
                return Err(Doubt::Ends.because(format!("{cause}: give --end too")));
            }
        }
        Ok(())
    }

    fn check_other_numbers(&self, table: &Table) -> Result<(), Error> {
        let Some(Note { text, at }) = &table.notes.other_numbers else {
            return Ok(());
        };
        let options = match [Role::Start, Role::End].map(|role| self.has(role)) {
            [true, true] => return Ok(()),
            _ if self.quantifier == Quantifier::Any => "--start and --end",
            _ => "--start",
        };
        let cause = format!("{text} may say where the ends are: give {options}");
        Err(Doubt::Ends.because(cause).at(*at))
    }

    /// Where only the listed symbols are road, a marker that is not in use is wall. Distances
    /// override no end, so its marker stays road.
    fn close_idle_markers(&mut self, table: &Table) {
        let is_marker = |it: &Symbol| match it.meaning {
            Meaning::Marker(Role::End) => self.quantifier != Quantifier::Each,
            meaning => matches!(meaning, Meaning::Marker(_) | Meaning::LoneTwo),
        };
        if table.listed_as == Some(Meaning::Road) && table.symbols().any(is_marker) {
            for pos in table.cells_of(is_marker).positions() {
                self.grid.set_road(pos, self.holds(pos));
            }
        }
    }

    /// If the caller has taken one of a picture's two spots, the other is for what is missing.
    fn take_spots(&mut self, mut spots: [Pos; 2]) {
        if self.start == Some(spots[1]) || self.ends.has_pos(spots[0]) {
            spots.reverse();
        }
        for (role, pos) in [Role::Start, Role::End].into_iter().zip(spots) {
            if !self.has(role) {
                self.add(role, pos);
            }
        }
    }

    fn settle_start(&mut self) -> Result<Pos, Error> {
        let start = self.start.map_or_else(|| self.entrance(), Ok)?;
        self.add(Role::Start, start);
        let table = self.map.table();
        table.map_or(Ok(()), |it| check_earlier_marks(it, start))?;
        Ok(start)
    }

    /// The start, where the openings leave no doubt of it.
    fn entrance(&self) -> Result<Pos, Error> {
        let is_free = |opening: &Opening| !opening.positions().any(|pos| self.ends.has_pos(pos));
        let mut free: Vec<_> = self.grid.openings().filter(is_free).take(3).collect();
        free.sort_by_key(Opening::first);
        let needs_end = self.ends.is_empty() && self.quantifier == Quantifier::Any;
        let are_apart = |a: &Opening, b: &Opening| !b.positions().any(|it| a.holds(it));
        match &free[..] {
            [only] if !needs_end => Ok(only.middle()),
            [first, other] if self.ends.is_empty() && are_apart(first, other) => Ok(first.middle()),
            _ => {
                let count = self.grid.openings().count();
                let s = if count == 1 { "" } else { "s" };
                let cause = "no start is given or marked, and the border has";
                Err(Doubt::Ends.because(format!("{cause} {count} opening{s}: give --start")))
            }
        }
    }

    /// Fails if a picture's doubtful pixels would decide the answer.
    fn into_maze(self, start: Pos) -> Result<Maze, Error> {
        if let Some(picture) = self.map.picture() {
            let targets = match self.quantifier {
                Quantifier::Any | Quantifier::All => self.ends.plane(),
                Quantifier::Each => self.grid.road(),
            };
            picture.check_verdict(start, targets, self.quantifier)?;
        }
        Ok(Maze {
            map: self.map.clone(),
            grid: self.grid,
            start,
            starts: self.starts,
            ends: self.ends,
            start_marker: self.start_marker.map(|it| it.text.to_string()),
            end_marker: self.end_marker.map(|it| it.text.to_string()),
        })
    }
}

fn repeated(marker: &Symbol, role: Role) -> Error {
    let cause = format!("{} is in {} cells", marker.quoted(), marker.count);
    let cause = format!("{cause}, so it marks the {role} more than once: give --{role}");
    Doubt::Ends.because(cause).at(marker.first)
}

/// An earlier run's marks touch one another, if only at corners, and hold the start.
fn check_earlier_marks(table: &Table, start: Pos) -> Result<(), Error> {
    let Some(twos) = table.meaning(Meaning::Visited).next() else {
        return Ok(());
    };
    let marks = table.cells(twos);
    if marks.connected_to(start, Moves::Eight) != marks {
        let cause = "the 2s are not an earlier run's marks, which form one patch with the start";
        return Err(table.ask_for_walls(cause.into()).at(twos.first));
    }
    Ok(())
}
